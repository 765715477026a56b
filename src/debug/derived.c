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

size_t debug_derived_structs(struct debug_reader *reader, const struct type *base,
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
