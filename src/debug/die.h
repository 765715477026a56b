/* Reads debugging information entries. */
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdbool.h>

#include "base/memory.h"
#include "types/node.h"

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
	AT_COUNT
};

/* An entry's attributes, found in one pass: each dwarf_attr() would make a pass of its own. */
struct attributes {
	uint32_t present, wanted;
	Dwarf_Attribute values[AT_COUNT];
};

#define AT_BIT(attribute) (1U << (attribute))

void attributes_read(Dwarf_Die *die, struct attributes *attributes);
/* Stops once it has met all of some AT_BITs. */
void attributes_read_some(Dwarf_Die *die, struct attributes *attributes, uint32_t wanted);
/*
 * Adds what the entry inherits from its origin and its declaration. Moves `die` to the entry that
 * is no instance, whose children are those of the source.
 */
void attributes_inherit(Dwarf_Die *die, struct attributes *attributes);

/* NULL if it is absent, which libdw's dwarf_form functions accept. */
static inline Dwarf_Attribute *attribute(struct attributes *attributes, enum attribute which)
{
	return attributes->present & AT_BIT(which) ? &attributes->values[which] : NULL;
}

static inline const char *attribute_text(struct attributes *attributes, enum attribute which)
{
	return attribute(attributes, which) ? dwarf_formstring(&attributes->values[which]) : NULL;
}

static inline bool attribute_flag(struct attributes *attributes, enum attribute which)
{
	bool flag;

	return attribute(attributes, which) &&
	       dwarf_formflag(&attributes->values[which], &flag) == 0 && flag;
}

/* Zero if it is absent or no constant. */
static inline uint64_t attribute_number(struct attributes *attributes, enum attribute which)
{
	Dwarf_Word number;

	if (!attribute(attributes, which) || dwarf_formudata(&attributes->values[which], &number))
		return 0;
	return number;
}

/* The name of a type or namespace, which may be left to its declaration or its type unit. */
const char *scope_name(struct attributes *attributes);
bool die_number(Dwarf_Die *die, unsigned name, uint64_t *number);
/* As the unit that holds the entry states it. */
enum language die_language(Dwarf_Die *die);

static inline struct type_origin origin_of(const Dwarf_Die *die)
{
	return (struct type_origin){ die->addr, die->cu };
}

static inline Dwarf_Die die_at(struct type_origin origin)
{
	return (Dwarf_Die){ .addr = origin.entry, .cu = origin.unit };
}
