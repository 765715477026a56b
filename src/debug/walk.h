/* Steps through the tree of debugging information entries. */
#pragma once

#include "debug/die.h"

enum {
	/* Entries nested deeper are not read. */
	DIE_DEPTH_LIMIT = 256
};

/* Steps through an entry's children. `status` ends up negative if one could not be read. */
struct children {
	Dwarf_Die die;
	int tag, status;
	struct open_unit *unit;
	const struct shape *shape; /* of `die`, or NULL */
	char *terminator;          /* of the list, once it has been reached */
	char *next;                /* what follows `die` and all its children, if that is known */
};

struct children children_of(struct debug_reader *reader, Dwarf_Die *parent);
void children_next(struct children *children);

/* False only if the child has none of these AT_BITs. */
static inline bool child_may_have(const struct children *child, uint32_t attributes)
{
	return !child->shape || child->shape->present & attributes;
}

/*
 * Notes that `inner` has been through the children of the entry that `outer` is at. libdw would
 * go through them again to find the next, once for each level that they are nested in.
 */
static inline void children_passed(struct children *outer, const struct children *inner)
{
	if (inner->terminator && inner->terminator + 1 < inner->unit->end)
		outer->next = inner->terminator + 1;
}

#define FOR_CHILDREN(child, reader, parent)                                                        \
	for (struct children child = children_of(reader, parent); (child).status == 0;             \
	     children_next(&(child)))
