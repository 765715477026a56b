/* A hash table from 64-bit keys to non-zero 64-bit values or pointers. Zero is an empty map. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/span.h"

struct map_entry {
	uint64_t key;
	union {
		uint64_t number;
		void *pointer;
	};
};

struct map {
	struct map_entry *entries; /* those whose value is zero are free */
	size_t count, capacity;
};

/* Returns the key's entry. A new one has the value zero, and the caller gives it another. */
struct map_entry *map_put(struct map *map, uint64_t key);
/* Returns the key's entry, or one with the value zero. */
struct map_entry map_get(const struct map *map, uint64_t key);
void map_clear(struct map *map);
void map_free(struct map *map);

static inline uint64_t hash_mix(uint64_t hash, uint64_t more)
{
	hash = (hash ^ more) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

uint64_t hash_text(struct span text);
