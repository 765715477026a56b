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

static size_t find_derived(struct debug_reader *reader, const struct type *base,
			   const struct type **derived, size_t limit)
{
	struct current_function *current = &reader->current;
	const struct unit_index *index =
		current->unit ? unit_index(reader, current->unit, SCAN_OUTER, &current->root)
			      : NULL;
	size_t total = index ? unit_type_count(index) : 0, count = 0;

	for (size_t i = 0; i < total && total <= UNIT_TYPE_LIMIT; i++) {
		bool is_typedef = i >= index->records.count;
		const struct type *type = unit_type(reader, index, &current->root, i);

		if ((is_typedef && type->plain->name) || !starts_with(type, base))
			continue;
		if (count == limit)
			return 0;
		derived[count++] = type;
	}
	return count;
}

const struct derived_structs *debug_derived_structs(struct debug_reader *reader,
						    const struct type *base)
{
	struct map *known = &reader->current.open->derived;
	struct derived_structs *derived = map_get(known, (uintptr_t)base->plain).pointer;

	if (!derived) {
		derived = arena_take(&reader->types.arena, sizeof(*derived));
		derived->count =
			find_derived(reader, base, derived->types, COUNT_OF(derived->types));
		sort_by_size(derived->types, derived->count);
		map_put(known, (uintptr_t)base->plain)->pointer = derived;
	}
	return derived;
}
