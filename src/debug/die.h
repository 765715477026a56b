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
	AT_SPECIFICATION, /* the declaration that this completes, or the type unit that it stands
			     for */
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
	/* Likewise, of entries that all have one length; 0 until it is known, and 1 if they vary.
	 */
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

static inline bool tag_is_record(int tag)
{
	return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static inline struct type_origin origin_of(const Dwarf_Die *die)
{
	return (struct type_origin){ die->addr, die->cu };
}

static inline Dwarf_Die die_at(struct type_origin origin)
{
	return (Dwarf_Die){ .addr = origin.entry, .cu = origin.unit };
}
