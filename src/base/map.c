#include "base/map.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
	FIRST_CAPACITY = 64,
	KEPT_CAPACITY = 256
};

static struct map_entry *probe(const struct map *map, uint64_t key)
{
	size_t last = map->capacity - 1, at = hash_mix(0, key) & last;

	while (map->entries[at].number && map->entries[at].key != key)
		at = (at + 1) & last;
	return &map->entries[at];
}

static void grow(struct map *map)
{
	struct map old = *map;

	map->capacity = old.capacity ? 4 * old.capacity : FIRST_CAPACITY;
	map->entries = xreallocarray(NULL, map->capacity, sizeof(*map->entries));
	/* A probe would read calloc's untouched pages first, and so fault on each of them twice. */
	explicit_bzero(map->entries, map->capacity * sizeof(*map->entries));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.entries[i].number)
			*probe(map, old.entries[i].key) = old.entries[i];
	free(old.entries);
}

struct map_entry *map_put(struct map *map, uint64_t key)
{
	if (3 * map->count >= 2 * map->capacity)
		grow(map);
	struct map_entry *entry = probe(map, key);

	map->count += !entry->number;
	entry->key = key;
	return entry;
}

struct map_entry map_get(const struct map *map, uint64_t key)
{
	return map->count ? *probe(map, key) : (struct map_entry){ 0 };
}

void map_clear(struct map *map)
{
	if (map->capacity > KEPT_CAPACITY)
		map_free(map);
	else if (map->count)
		memset(map->entries, 0, map->capacity * sizeof(*map->entries));
	map->count = 0;
}

void map_free(struct map *map)
{
	free(map->entries);
	*map = (struct map){ 0 };
}

uint64_t hash_text(struct span text)
{
	uint64_t hash = hash_mix(0, text.length), word;

	for (; text.length >= sizeof(word);
	     text.start += sizeof(word), text.length -= sizeof(word)) {
		memcpy(&word, text.start, sizeof(word));
		hash = hash_mix(hash, word);
	}
	return hash_mix(hash, text.length ? short_text_word(text) : 0);
}
