/* The structs and unions that others of the current unit hold. */
#include "debug/reader.h"
#include "debug/type_reader.h"

enum {
	DEPTH_LIMIT = 16 /* of imports, and of structs within structs */
};

static void note_members(struct map *embedded, const struct type *record, unsigned depth)
{
	for (size_t i = 0, count = type_member_count(record); i < count && depth < DEPTH_LIMIT;
	     i++) {
		const struct type *type = member_type(type_member(record, i))->plain;

		while (type->kind == TYPE_ARRAY)
			type = type->target->plain;
		if (!type_is_record(type))
			continue;
		uint64_t identity = type_identity(type);

		if (!map_put(embedded, identity)->number++)
			note_members(embedded, type, depth + 1);
	}
}

static void note_unit(struct debug_reader *reader, struct unit *unit, unsigned depth)
{
	struct map *embedded = &reader->current.open->embedded;
	Dwarf_Die root;

	if (depth == DEPTH_LIMIT || map_put(embedded, (uintptr_t)unit)->number++ ||
	    !unit_root(reader, unit, &root))
		return;
	const struct unit_index *index = unit_index(reader, unit, SCAN_OUTER, &root);

	for (size_t i = 0; i < unit_type_count(index); i++)
		note_members(embedded, unit_type(reader, index, &root, i), 0);
	for (size_t i = 0; i < index->imports.count; i++)
		note_unit(reader, unit_at(reader, index->imports.items[i]), depth + 1);
}

bool debug_is_embedded(struct debug_reader *reader, const struct type *record)
{
	if (reader->current.unit)
		note_unit(reader, reader->current.unit, 0);
	return map_get(&reader->current.open->embedded, type_identity(record)).number;
}
