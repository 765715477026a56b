/* Reads debugging information entries. */
#pragma once

#include "base/memory.h"
#include "debug/debug.h"
#include "debug/shape.h"

/* An entry's attributes, found in one pass: each dwarf_attr() would make a pass of its own. */
struct attributes {
	uint32_t present, wanted;
	uint32_t deferred; /* those that `shape` finds in `die` when they are asked for */
	const struct shape *shape;
	Dwarf_Die die;
	Dwarf_Attribute values[AT_COUNT];
};

#define ALL_ATTRIBUTES (~(AT_BIT(AT_OTHER) | AT_BIT(AT_SIBLING)))

void attributes_read(struct debug_reader *reader, Dwarf_Die *die, struct attributes *attributes);
/* Only some AT_BITs. */
void attributes_read_some(struct debug_reader *reader, Dwarf_Die *die,
			  struct attributes *attributes, uint32_t wanted);
/*
 * Adds what the entry inherits from its origin and its declaration. Moves `die` to the entry that
 * is no instance, whose children are those of the source.
 */
void attributes_inherit(struct debug_reader *reader, Dwarf_Die *die, struct attributes *attributes);

/* NULL if it is absent, which libdw's dwarf_form functions accept. */
static inline Dwarf_Attribute *attribute(struct attributes *attributes, enum attribute which)
{
	if (!(attributes->present & AT_BIT(which)))
		return NULL;
	if (attributes->deferred & AT_BIT(which))
		attributes->values[which] = field_value(attributes->shape, which, &attributes->die);
	return &attributes->values[which];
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

/* libdw would follow DWARF 5's reference to a dwz file into the wrong one, but not its GNU twin. */
static inline bool die_referred(Dwarf_Attribute *reference, Dwarf_Die *target)
{
	if (reference && reference->form == DW_FORM_ref_sup4)
		reference->form = DW_FORM_GNU_ref_alt;
	return reference && reference->form != DW_FORM_ref_sup8 &&
	       dwarf_formref_die(reference, target);
}

/* Its own, or that of its origin or its declaration. */
const char *die_name(Dwarf_Die *die);
/* The name of a type or namespace, which may be left to its declaration or its type unit. */
const char *scope_name(struct attributes *attributes);
bool die_number(Dwarf_Die *die, unsigned name, uint64_t *number);
/* Finds the entry that an attribute refers to. */
bool die_follow(struct debug_reader *reader, Dwarf_Die *die, enum attribute link,
		Dwarf_Die *target);

/* Steps through the stretches of an entry's code. It starts with only `die` set. */
struct stretches {
	Dwarf_Die *die;
	ptrdiff_t position;
	Dwarf_Addr base;
	struct range range;
};

bool stretches_next(struct debug_reader *reader, struct stretches *stretches);

#define FOR_STRETCHES(stretch, reader, owner)                                                      \
	for (struct stretches stretch = { .die = (owner) }; stretches_next(reader, &(stretch));)

/* As the unit that holds the entry states it. */
static inline enum language die_language(struct debug_reader *reader, const Dwarf_Die *die)
{
	return open_unit_of(reader, die)->language;
}

static inline struct type_origin origin_of(const Dwarf_Die *die)
{
	return (struct type_origin){ die->addr, die->cu };
}

static inline Dwarf_Die die_at(struct type_origin origin)
{
	return (Dwarf_Die){ .addr = origin.entry, .cu = origin.unit };
}
