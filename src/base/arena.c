#include "base/arena.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
	BLOCK_SIZE = 256 * 1024
};

struct arena_block {
	struct arena_block *older;
	size_t size;
	_Alignas(16) char bytes[];
};

static void start_using(struct arena *arena, struct arena_block *block)
{
	arena->blocks = block;
	arena->next = block->bytes;
	arena->end = block->bytes + block->size;
}

void arena_grow(struct arena *arena, size_t size)
{
	size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
	struct arena_block *block = xreallocarray(NULL, 1, sizeof(*block) + size);

	block->older = arena->blocks;
	block->size = size;
	arena->reserved += size;
	start_using(arena, block);
}

void arena_reset(struct arena *arena)
{
	struct arena_block *block = arena->blocks;

	if (!block)
		return;
	while (block->older) {
		struct arena_block *older = block->older;

		free(block);
		block = older;
	}
	arena->reserved = block->size;
	start_using(arena, block);
}

void arena_free(struct arena *arena)
{
	arena_reset(arena);
	free(arena->blocks);
	*arena = (struct arena){ 0 };
}

char *arena_string(struct arena *arena, struct span text)
{
	char *copy = arena_take(arena, text.length + 1);

	if (text.length)
		memcpy(copy, text.start, text.length);
	copy[text.length] = '\0';
	return copy;
}
