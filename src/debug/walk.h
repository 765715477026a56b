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
	int status;
	char *terminator; /* of the list, once it has been reached */
	char *next;       /* what follows `die` and all its children, if that is known */
};

static inline struct children children_of(Dwarf_Die *parent)
{
	struct children children = { 0 };

	children.status = dwarf_child(parent, &children.die);
	return children;
}

void children_next(struct children *children);

/* Spares libdw some work in a long walk through one unit. Zero is a walk that knows nothing yet. */
struct unit_walk {
	const char *end;                  /* of the unit, or of less */
	Dwarf_Abbrev *abbreviations[128]; /* by their code, where that takes one byte */
	/* Likewise, where all such entries have one length: 0 until known, 1 if they vary. */
	uint8_t lengths[128];
};

/* `root` is the unit's own entry. */
void unit_walk_start(struct unit_walk *walk, Dwarf_Die *root);

/* Like dwarf_tag(), which takes a lock to look up each entry's abbreviation. */
static inline int unit_walk_tag(struct unit_walk *walk, Dwarf_Die *die)
{
	uint8_t code = *(const uint8_t *)die->addr;

	if (code >= COUNT_OF(walk->abbreviations))
		return dwarf_tag(die);
	die->abbrev = walk->abbreviations[code];
	int tag = dwarf_tag(die);

	walk->abbreviations[code] = die->abbrev;
	return tag;
}

/*
 * Notes that `inner` has been through the children of the entry that `outer` is at. libdw would
 * go through them again to find the next, once for each level that they are nested in.
 */
static inline void unit_walk_passed(const struct unit_walk *walk, struct children *outer,
				    const struct children *inner)
{
	if (inner->terminator && inner->terminator + 1 < walk->end)
		outer->next = inner->terminator + 1;
}

/* Like children_next(), but an entry of a kind whose length is known is not parsed again. */
void unit_walk_next(struct unit_walk *walk, struct children *children);

#define FOR_CHILDREN(child, parent)                                                                \
	for (struct children child = children_of(parent); (child).status == 0;                     \
	     children_next(&(child)))
