#include "binary/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/printable.h"

enum {
	MESSAGE_LIMIT = 16 * 1024
};

bool binary_fail(struct binary_error *error, enum binary_failure failure, const char *format, ...)
{
	struct arena scratch = { 0 };
	char *text = arena_take(&scratch, MESSAGE_LIMIT);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, MESSAGE_LIMIT, format, arguments);
	va_end(arguments);
	free(error->message);
	*error = (struct binary_error){ failure, xstrdup(printable(&scratch, text)) };
	arena_free(&scratch);
	return false;
}
