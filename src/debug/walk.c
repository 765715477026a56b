#include "debug/walk.h"

enum {
	/* A walk skips from sibling to sibling, which the processor does not foresee. */
	READ_AHEAD = 1024
};

static inline void identify(struct children *children)
{
	if (children->status != 0)
		return;
	children->shape = shape_of(children->unit, &children->die);
	children->tag = children->shape ? children->shape->tag : dwarf_tag(&children->die);
}

/* `start` is in the unit. */
static inline void move_to(struct children *children, char *start)
{
	__builtin_prefetch(start + READ_AHEAD);
	children->die.addr = start;
	children->die.abbrev = NULL;
	children->status = *start == 0;
	children->terminator = children->status ? start : NULL;
}

struct children children_of(struct debug_reader *reader, Dwarf_Die *parent)
{
	struct children children = { .die.cu = parent->cu, .unit = open_unit_of(reader, parent) };
	const struct shape *shape = shape_of(children.unit, parent);

	if (shape && shape->has_children && shape->is_whole)
		move_to(&children, (char *)parent->addr + shape->reach);
	else
		children.status = dwarf_child(parent, &children.die);
	identify(&children);
	return children;
}

/* Where the entry and its children end, if its shape tells. Else NULL. */
static inline char *end_by_shape(const struct children *children)
{
	const struct shape *shape = children->shape;
	const Dwarf_Die *die = &children->die;
	Dwarf_Die next;

	if (!shape)
		return NULL;
	if (!(shape->fixed & AT_BIT(AT_SIBLING)))
		return shape->is_whole && !shape->has_children ? (char *)die->addr + shape->reach
							       : NULL;
	Dwarf_Attribute sibling = field_value(shape, AT_SIBLING, die);

	return dwarf_formref_die(&sibling, &next) && next.cu == die->cu && next.addr > die->addr
		       ? next.addr
		       : NULL;
}

void children_next(struct children *children)
{
	char *start = children->next ? children->next : end_by_shape(children);
	Dwarf_Die next;

	children->next = NULL;
	if (start) {
		move_to(children, start);
	} else {
		children->status = dwarf_siblingof(&children->die, &next);
		children->terminator = children->status == 1 ? next.addr : NULL;
		children->die = next;
	}
	identify(children);
}
