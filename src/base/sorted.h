/* Arrays of structs whose first member is a uint64_t key, such as an address. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Takes an array on the heap and returns it sorted, perhaps moved. Equals keep their order. */
void *sort_by_key(void *items, size_t count, size_t item_size);

static inline uint64_t key_at(const void *items, size_t index, size_t item_size)
{
	return *(const uint64_t *)((const char *)items + index * item_size);
}

/* How many items of a sorted array have a lower key. No branch depends on a key. */
static inline size_t count_below(const void *items, size_t count, size_t item_size, uint64_t key)
{
	size_t low = 0;

	if (!count)
		return 0;
	for (size_t half; (half = count / 2); count -= half) {
		__builtin_prefetch((const char *)items + (low + half / 2) * item_size);
		__builtin_prefetch((const char *)items + (low + half + half / 2) * item_size);
		low += key_at(items, low + half, item_size) < key ? half : 0;
	}
	return low + (key_at(items, low, item_size) < key);
}

static inline size_t count_up_to(const void *items, size_t count, size_t item_size, uint64_t key)
{
	return key == UINT64_MAX ? count : count_below(items, count, item_size, key + 1);
}

/* The items with keys in [low, high), or NULL if there are none. */
static inline const void *items_between(const void *items, size_t count, size_t item_size,
					uint64_t low, uint64_t high, size_t *found)
{
	size_t first = count_below(items, count, item_size, low), end = first;

	while (end < count && key_at(items, end, item_size) < high)
		end++;
	*found = end - first;
	return *found ? (const char *)items + first * item_size : NULL;
}

/* The same for a LIST. */
#define ARRAY_OF(list) (list)->items, (list)->count, sizeof(*(list)->items)
#define SORT_BY_KEY(list)                                                                          \
	((list)->items = sort_by_key(ARRAY_OF(list)), (list)->capacity = (list)->count)
#define COUNT_BELOW(list, key) count_below(ARRAY_OF(list), key)
#define COUNT_UP_TO(list, key) count_up_to(ARRAY_OF(list), key)
#define ITEMS_BETWEEN(list, low, high, found) items_between(ARRAY_OF(list), low, high, found)
