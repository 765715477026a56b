#include "base/memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/status.h"

/* libdw's many small blocks are freed all at once, and as many are needed again at once. */
void tune_heap(void)
{
	mallopt(M_MXFAST, 0);
	mallopt(M_TOP_PAD, 4 << 20);
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
	mallopt(M_MMAP_THRESHOLD, 768 << 10);
}

static void *checked(void *memory)
{
	if (!memory) {
		fputs("typeann: out of memory\n", stderr);
		_exit(STATUS_ERROR);
	}
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
	return checked(reallocarray(old, count ? count : 1, size));
}

char *xstrdup(const char *text)
{
	return checked(strdup(text));
}

char *xasprintf(const char *format, ...)
{
	char *text;
	va_list arguments;

	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);
	va_end(arguments);
	return checked(length < 0 ? NULL : text);
}

void *list_grow(void *items, size_t *capacity, size_t item_size)
{
	*capacity = *capacity ? 2 * *capacity : 16;
	return xreallocarray(items, *capacity, item_size);
}
