/* Turns DWARF expressions into terms. */
#pragma once

#include "debug/unit.h"

enum {
	TERM_LIMIT = 16
};

struct expression {
	const struct debug_info *info;
	Dwarf_Attribute *attribute;
	const struct term *frame_base; /* or NULL */
	const Dwarf_Op *ops;           /* those that are left to read */
	size_t count;
	uint64_t offset; /* in the variable, of the next piece */
	Dwarf_Op only;   /* room for the operation of a one-byte expression */
};

/* Where some bytes of a variable are. */
struct piece {
	struct term terms[TERM_LIMIT];
	unsigned term_count;
	unsigned stack_depth; /* how many values those leave */
	bool in_memory;
	uint32_t offset, size; /* size 0 for all */
};

/* Decodes the one expression that the attribute holds. */
bool expression_start(struct expression *expression);
/* Yields the next piece that terms can express. */
bool expression_next(struct expression *expression, struct piece *piece);

static inline bool piece_is_static(const struct piece *piece)
{
	return piece->in_memory && piece->term_count == 1 && piece->terms[0].reg == REG_IMAGE;
}

/* Whether a location attribute holds one expression, and not a list of them. */
bool location_is_single(const Dwarf_Attribute *location);

enum placing {
	PLACED_NOWHERE,
	PLACED_SOMEWHERE,
	PLACED_AT_ZERO, /* dropped by the linker, or the kernel's first per-cpu variable */
};

/* Adds the static addresses that a location attribute gives, but never 0. */
enum placing expression_placements(const struct debug_info *info, Dwarf_Attribute *location,
				   entry_t entry, placement_list *placements);
void placements_add(placement_list *placements, const struct piece *piece, entry_t entry);
