/* Memory that is handed out piece by piece and released all at once. Zero is an empty arena. */
#pragma once

#include <stddef.h>
#include <string.h>

#include "base/span.h"

struct arena {
	struct arena_block *blocks;
	char *next, *end;
	size_t reserved; /* bytes taken from the heap */
};

void arena_grow(struct arena *arena, size_t size);
/* Forgets every allocation, but keeps a block for the next ones. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);
/* Returns a copy that ends in NUL. */
char *arena_string(struct arena *arena, struct span text);

/* Returns uninitialised memory, aligned to 16 bytes. */
static inline void *arena_take(struct arena *arena, size_t size)
{
	size = (size + 15) & ~(size_t)15;
	if (size >= (uintptr_t)arena->end - (uintptr_t)arena->next)
		arena_grow(arena, size);
	void *memory = arena->next;
	arena->next += size;
	return memory;
}

static inline void *arena_zeroed(struct arena *arena, size_t size)
{
	return memset(arena_take(arena, size), 0, size);
}

/* NULL if there is nothing to copy. */
static inline void *arena_copy(struct arena *arena, const void *memory, size_t size)
{
	return size ? memcpy(arena_take(arena, size), memory, size) : NULL;
}

/* A zeroed array. */
#define ARENA_NEW(arena, type, count) ((type *)arena_zeroed(arena, sizeof(type) * (count)))
