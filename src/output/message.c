#include "output/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "output/text.h"

static bool progress_shown; /* guarded by the lock of stderr */

static void replace_progress(const char *text, bool is_progress)
{
	struct buffer line = { 0 };

	flockfile(stderr);
	if (progress_shown)
		buffer_text(&line, "\r\033[K");
	if (text) {
		buffer_text(&line, "typeann: ");
		text_append(&line, span_of(text));
		buffer_text(&line, is_progress ? "" : "\n");
	}
	progress_shown = text && is_progress;
	if (line.length)
		fwrite(line.bytes, 1, line.length, stderr);
	funlockfile(stderr);
	buffer_free(&line);
}

void message(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);
	va_end(arguments);
	if (length < 0)
		return;
	replace_progress(text, false);
	free(text);
}

void message_progress(const char *text)
{
	replace_progress(text, true);
}
