/* Arrays of structs whose first member is a uint64_t address. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Takes an array on the heap and returns it sorted, perhaps moved. Equals keep their order. */
void *sort_by_address(void *items, size_t count, size_t item_size);

/* How many items of a sorted array lie below an address. */
static inline size_t count_below(const void *items, size_t count, size_t item_size,
				 uint64_t address)
{
	size_t low = 0;

	while (count) {
		size_t half = count / 2;

		if (*(const uint64_t *)((const char *)items + (low + half) * item_size) < address) {
			low += half + 1;
			count -= half + 1;
		} else {
			count = half;
		}
	}
	return low;
}

/* These take a LIST. */
#define SORT_BY_ADDRESS(list)                                                                      \
	((list)->items = sort_by_address((list)->items, (list)->count, sizeof(*(list)->items)),    \
	 (list)->capacity = (list)->count)
#define COUNT_BELOW(list, address)                                                                 \
	count_below((list)->items, (list)->count, sizeof(*(list)->items), address)
#define COUNT_UP_TO(list, address)                                                                 \
	((address) == UINT64_MAX ? (list)->count : COUNT_BELOW(list, (address) + 1))
