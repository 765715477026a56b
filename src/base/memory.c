#include "base/memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/status.h"

enum {
	HUGE_PAGE = 2 << 20,
	/* Past its first step, a thread's heap grows by one system call for each page. */
	HEAP_STEP = 48 << 20,
};

/* libdw's many small blocks are freed all at once, and as many are needed again at once. */
void tune_heap(void)
{
	mallopt(M_MXFAST, 0);
	mallopt(M_TOP_PAD, HEAP_STEP);
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
	mallopt(M_MMAP_THRESHOLD, 768 << 10);
}

/* A kernel's tables would otherwise take longer to fault in than to fill. */
static void *on_huge_pages(void *memory, size_t size)
{
	if (size >= HUGE_PAGE) {
		size_t lead = (uintptr_t)memory % (size_t)getpagesize();

		madvise((char *)memory - lead, lead + size, MADV_HUGEPAGE);
	}
	return memory;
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
	return on_huge_pages(checked(reallocarray(old, count ? count : 1, size)), count * size);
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
