#include "base/lookup.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

/* A name packed into words, so that hashing and comparing it take no loop. */
struct key {
	uint64_t head, middle, tail;
	size_t length;
};

struct slot {
	struct key key;
	const void *row; /* NULL when free */
};

struct lookup_index {
	size_t mask;
	struct slot slots[];
};

/* The reads overlap, so they cover every byte without passing the end. */
static inline struct key key_of(struct span name)
{
	const char *start = name.start, *end = span_end(name);
	struct key key = { .length = name.length };

	if (name.length <= 8) {
		key.head = short_text_word(name);
	} else {
		memcpy(&key.head, start, 8);
		memcpy(&key.middle, start + (name.length - 8) / 2, 8);
		memcpy(&key.tail, end - 8, 8);
	}
	return key;
}

/* The name's slot, or the free one where it belongs. */
static inline struct slot *slot_for(struct lookup_index *index, struct span name, struct key *key)
{
	*key = key_of(name);
	for (size_t at = (key->head + key->tail * 3) * 0x9e3779b97f4a7c15 >> 40;; at++) {
		struct slot *slot = &index->slots[at & index->mask];

		if (!slot->row || (slot->key.head == key->head && slot->key.middle == key->middle &&
				   slot->key.tail == key->tail && slot->key.length == key->length))
			return slot;
	}
}

/* Counts the table's names and, given an index, enters them. */
static size_t enter_names(const struct lookup *lookup, struct lookup_index *index)
{
	size_t count = 0;

	for (size_t i = 0; i < lookup->row_count; i++) {
		const void *row = (const char *)lookup->rows + i * lookup->row_size;

		for (const char *names = *(const char *const *)row; names && *names; count++) {
			struct span name = span_between(names, strchrnul(names, ' '));
			struct key key;

			assert(name.length > 0 && name.length <= LOOKUP_NAME_LIMIT);
			struct slot *slot = index ? slot_for(index, name, &key) : NULL;
			if (slot && !slot->row)
				*slot = (struct slot){ key, row };
			names += name.length + (names[name.length] == ' ');
		}
	}
	return count;
}

/* Threads may race to build it: the first to finish wins. */
__attribute__((cold, noinline)) static struct lookup_index *build_index(struct lookup *lookup)
{
	size_t count = enter_names(lookup, NULL), capacity = 2;
	struct lookup_index *index, *winner = NULL;

	while (capacity < count * 2)
		capacity *= 2;
	index = xcalloc(1, sizeof(*index) + capacity * sizeof(struct slot));
	index->mask = capacity - 1;
	enter_names(lookup, index);
	if (atomic_compare_exchange_strong(&lookup->index, &winner, index))
		return index;
	free(index);
	return winner;
}

const void *lookup_find(struct lookup *lookup, struct span name)
{
	struct lookup_index *index = atomic_load_explicit(&lookup->index, memory_order_acquire);
	struct key key;

	if (name.length == 0 || name.length > LOOKUP_NAME_LIMIT)
		return NULL;
	return slot_for(index ? index : build_index(lookup), name, &key)->row;
}
