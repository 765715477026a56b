/*
 * What the entries with one abbreviation have in common. libdw works that out again for each entry
 * and each question, so its findings for the first entry are kept for the others.
 */
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdbool.h>

#include "debug/open_unit.h"

/* The attributes that typeann reads. Those that never meet in one entry share a place. */
enum attribute {
	AT_OTHER,
	AT_NAME,
	AT_LINKAGE_NAME,
	AT_TYPE,
	AT_ORIGIN,        /* the abstract entry that this is an instance of */
	AT_SPECIFICATION, /* the declaration that this completes, or its type unit */
	AT_DECLARATION,
	AT_EXTERNAL,
	AT_ARTIFICIAL,
	AT_LINE,
	AT_LOCATION, /* of a variable, a member or a vtable slot */
	AT_CODE,     /* low_pc or ranges */
	AT_CODE_END,
	AT_BYTE_SIZE,
	AT_BIT_SIZE,
	AT_BIT_OFFSET,
	AT_DATA_BIT_OFFSET,
	AT_ENCODING,
	AT_PROTOTYPED,
	AT_NO_RETURN,
	AT_CALLING_CONVENTION,
	AT_VIRTUALITY,
	AT_DEFAULTED,
	AT_DELETED,
	AT_INLINE,
	AT_CONSTANT,
	AT_SIBLING,
	AT_COUNT
};

#define AT_BIT(attribute) (1U << (attribute))

enum attribute attribute_place(unsigned code);

/* Where each entry has an attribute. */
struct field {
	unsigned char *constant; /* the value, if the abbreviation holds it */
	uint16_t code, form;
	uint16_t offset; /* otherwise, from the start of the entry */
};

struct shape {
	Dwarf_Abbrev *abbreviation;
	int tag;
	uint32_t present; /* AT_BITs */
	uint32_t fixed;   /* those that have a field */
	uint16_t reach;   /* up to where the entries are laid out alike */
	bool has_children;
	bool is_whole; /* they end there */
	uint8_t field_at[AT_COUNT];
	struct field fields[];
};

/* Makes the shape of an entry that has not been met yet, or has a long code. */
const struct shape *shape_find(struct open_unit *unit, Dwarf_Die *die);

/* NULL for an entry that is damaged or unusual, which is left to libdw. */
static inline const struct shape *shape_of(struct open_unit *unit, Dwarf_Die *die)
{
	const uint8_t *start = die->addr;
	const struct shape *shape = *start < SHORT_CODES ? unit->short_shapes[*start] : NULL;

	if (!shape)
		shape = shape_find(unit, die);
	if (!shape || unit->end - (const char *)start <= shape->reach)
		return NULL;
	die->abbrev = shape->abbreviation;
	return shape;
}

/* Of one of the shape's fixed attributes. */
static inline Dwarf_Attribute field_value(const struct shape *shape, enum attribute which,
					  const Dwarf_Die *die)
{
	const struct field *field = &shape->fields[shape->field_at[which]];
	unsigned char *value =
		field->constant ? field->constant : (unsigned char *)die->addr + field->offset;

	return (Dwarf_Attribute){ field->code, field->form, value, die->cu };
}
