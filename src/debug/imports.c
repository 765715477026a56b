/* dwz moves what several units have in common into units of its own, which they import. */
#include <stdlib.h>

#include "debug/reader.h"

static void add_imports(struct debug_reader *reader, struct unit *unit, unit_list *family,
			struct map *seen)
{
	const struct unit_index *index = unit_index(reader, unit, SCAN_OUTER, NULL);

	for (size_t i = 0; i < index->imports.count; i++) {
		struct unit *imported = unit_at(reader, index->imports.items[i]);

		if (!map_put(seen, (uintptr_t)imported)->number++)
			*LIST_PUSH(family) = imported;
	}
}

const unit_list *current_family(struct debug_reader *reader)
{
	unit_list *family = &reader->current.open->family;
	struct map seen = { 0 };

	if (family->count || !reader->current.unit)
		return family;
	*LIST_PUSH(family) = reader->current.unit;
	for (size_t i = 0; i < family->count; i++)
		add_imports(reader, family->items[i], family, &seen);
	map_free(&seen);
	return family;
}

static void note_names(struct debug_reader *reader, size_t position, enum scan_depth depth)
{
	struct open_unit *open = reader->current.open;
	const struct unit_index *index =
		unit_index(reader, open->family.items[position], depth, NULL);

	for (size_t i = 0; i < index->names.count; i++) {
		struct map_entry *entry =
			map_put(&open->imported_names, hash_mix(index->names.items[i].key, depth));

		entry->number = entry->number ? entry->number : position;
	}
}

size_t first_import_with(struct debug_reader *reader, uint64_t key, enum scan_depth depth)
{
	struct open_unit *open = reader->current.open;
	const unit_list *family = current_family(reader);

	for (size_t i = 1; i < family->count && !(open->imported_depths >> depth & 1); i++)
		note_names(reader, i, depth);
	open->imported_depths |= 1U << depth;
	return map_get(&open->imported_names, hash_mix(key, depth)).number;
}
