/* Heap allocation that ends the program with status 2 when memory runs out. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
	CACHE_LINE = 64
};

/* Call it before any thread starts. */
void tune_heap(void);

void *xcalloc(size_t count, size_t size);
void *xreallocarray(void *old, size_t count, size_t size);
char *xstrdup(const char *text);
char *xasprintf(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A growing array on the heap. Zero is empty; free(list.items) releases it. */
#define LIST(type)                                                                                 \
	struct {                                                                                   \
		type *items;                                                                       \
		size_t count, capacity;                                                            \
	}

/* Appends one uninitialised item and yields its address. Earlier addresses may go stale. */
#define LIST_PUSH(list)                                                                            \
	((list)->count == (list)->capacity                                                         \
		 ? (void)((list)->items = list_grow((list)->items, &(list)->capacity,              \
						    sizeof(*(list)->items)))                       \
		 : (void)0,                                                                        \
	 &(list)->items[(list)->count++])

void *list_grow(void *items, size_t *capacity, size_t item_size);
