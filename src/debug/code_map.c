/* Finds who owns the code at an address. */
#include <stdlib.h>

#include "debug/reader.h"

/* A linker moves what it drops to address 0, or to a tombstone outside every section. */
static bool is_kept(const struct binary *binary, struct range range)
{
	const struct section *section = binary_section_at(binary, range.low);

	if (range.low >= range.high || !section || section->kind != SECTION_CODE)
		return false;
	if (range.low != 0)
		return true;
	/* Firmware does have code at 0. */
	const struct symbol *last = binary_symbol_covering(binary, range.high - 1);

	return last && last->address + last->size == range.high;
}

void code_map_add(code_map *map, const struct binary *binary, struct range range, uint64_t owner)
{
	if (is_kept(binary, range))
		*LIST_PUSH(map) = (struct code_range){ range, owner };
}

void code_map_add_die(code_map *map, struct debug_reader *reader, Dwarf_Die *die, uint64_t owner)
{
	FOR_STRETCHES (code, reader, die)
		code_map_add(map, reader->info->binary, code.range, owner);
}

static int compare_ranges(const void *left, const void *right)
{
	const struct code_range *a = left, *b = right;

	if (a->range.low != b->range.low)
		return a->range.low < b->range.low ? -1 : 1;
	return (a->owner > b->owner) - (a->owner < b->owner);
}

void code_map_sort(code_map *map)
{
	size_t kept = 0;

	if (map->count)
		qsort(map->items, map->count, sizeof(*map->items), compare_ranges);
	/* Every unit with a copy of an inline function claims the one that the linker kept. */
	for (size_t i = 0; i < map->count; i++)
		if (!kept || map->items[i].range.high > map->items[kept - 1].range.high)
			map->items[kept++] = map->items[i];
	map->count = kept;
}

const struct code_range *code_map_find(const code_map *map, uint64_t address)
{
	if (!map->count)
		return NULL;
	size_t ended =
		count_up_to(&map->items->range.high, map->count, sizeof(*map->items), address);

	return ended < map->count && map->items[ended].range.low <= address ? &map->items[ended]
									    : NULL;
}
