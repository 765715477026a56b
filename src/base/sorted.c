/* A radix sort: qsort would take most of a short run on a kernel's symbols. */
#include "base/sorted.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
	/* A pass costs as much for each value of a digit as for each item. */
	WIDE_DIGIT_BITS = 11,
	NARROW_DIGIT_BITS = 6,
};

static uint64_t key_of(const char *item)
{
	return *(const uint64_t *)item;
}

static size_t digit_of(const char *item, unsigned shift, size_t values)
{
	return key_of(item) >> shift & (values - 1);
}

static bool is_sorted(const char *items, size_t count, size_t item_size)
{
	for (size_t i = 1; i < count; i++, items += item_size)
		if (key_of(items) > key_of(items + item_size))
			return false;
	return true;
}

static void sort_by_digit(char *to, const char *from, size_t count, size_t item_size,
			  unsigned shift, size_t values)
{
	const char *end = from + count * item_size;
	size_t places[1 << WIDE_DIGIT_BITS], total = 0;

	memset(places, 0, values * sizeof(*places));
	for (const char *item = from; item < end; item += item_size)
		places[digit_of(item, shift, values)]++;
	for (size_t digit = 0; digit < values; digit++) {
		size_t with_digit = places[digit];

		places[digit] = total;
		total += with_digit;
	}
	for (const char *item = from; item < end; item += item_size)
		memcpy(to + places[digit_of(item, shift, values)]++ * item_size, item, item_size);
}

void *sort_by_key(void *items, size_t count, size_t item_size)
{
	void *spare = NULL;
	unsigned bits = count >> WIDE_DIGIT_BITS ? WIDE_DIGIT_BITS : NARROW_DIGIT_BITS;

	/* Addresses seldom differ in their high digits alone, so the last passes seldom run. */
	for (unsigned shift = 0; !is_sorted(items, count, item_size); shift += bits) {
		void *from = items;

		if (!spare)
			spare = xreallocarray(NULL, count, item_size);
		sort_by_digit(spare, from, count, item_size, shift, (size_t)1 << bits);
		items = spare;
		spare = from;
	}
	free(spare);
	return items;
}
