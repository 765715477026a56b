/* The structs of the current unit that start with another. */
#include "debug/reader.h"
#include "debug/type_reader.h"

enum {
	/* Every struct's members have to be read, which a large unit is not worth. */
	UNIT_TYPE_LIMIT = 640,
	BASE_DEPTH_LIMIT = 6,
};

static bool starts_with(const struct type *type, const struct type *base)
{
	for (unsigned depth = 0;
	     depth < BASE_DEPTH_LIMIT && type->plain->size >= base->plain->size &&
	     type_member_count(type->plain);
	     depth++) {
		const struct member *first = type_member(type->plain, 0);

		type = member_type(first);
		if (first->offset)
			return false;
		if (type_same(type, base))
			return true;
	}
	return false;
}

/* The smallest comes first: where one starts with another, the access shows only the smaller. */
static void sort_by_size(const struct type **types, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		const struct type *type = types[i];
		size_t at = i;

		for (; at && types[at - 1]->plain->size > type->plain->size; at--)
			types[at] = types[at - 1];
		types[at] = type;
	}
}

/* False if there is no room for them all. */
static bool add_derived_in(struct debug_reader *reader, struct unit *unit, const struct type *base,
			   struct derived_structs *derived)
{
	const struct unit_index *index = unit_index(reader, unit, SCAN_OUTER, NULL);
	size_t total = unit_type_count(index);
	Dwarf_Die root;

	if (!total || !unit_root(reader, unit, &root))
		return true;
	for (size_t i = 0; i < total; i++) {
		bool is_typedef = i >= index->records.count;
		const struct type *type = unit_type(reader, index, &root, i);

		if ((is_typedef && type->plain->name) || !starts_with(type, base))
			continue;
		if (derived->count == COUNT_OF(derived->types))
			return false;
		derived->types[derived->count++] = type;
	}
	return true;
}

static bool find_derived(struct debug_reader *reader, const struct type *base,
			 struct derived_structs *derived)
{
	const unit_list *family = current_family(reader);
	size_t total = 0;

	for (size_t i = 0; i < family->count && total <= UNIT_TYPE_LIMIT; i++)
		total += unit_type_count(unit_index(reader, family->items[i], SCAN_OUTER, NULL));
	if (total > UNIT_TYPE_LIMIT)
		return false;
	for (size_t i = 0; i < family->count; i++)
		if (!add_derived_in(reader, family->items[i], base, derived))
			return false;
	return true;
}

const struct derived_structs *debug_derived_structs(struct debug_reader *reader,
						    const struct type *base)
{
	struct map *known = &reader->current.open->derived;
	struct derived_structs *derived = map_get(known, (uintptr_t)base->plain).pointer;

	if (!derived) {
		derived = ARENA_NEW(&reader->types.arena, struct derived_structs, 1);
		if (!find_derived(reader, base, derived))
			derived->count = 0;
		sort_by_size(derived->types, derived->count);
		map_put(known, (uintptr_t)base->plain)->pointer = derived;
	}
	return derived;
}
