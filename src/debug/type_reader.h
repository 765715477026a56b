/* Makes types from DWARF. `language` is that of what refers to the entry. */
#pragma once

#include "debug/reader.h"

extern const struct type_loader dwarf_type_loader;

/* Sizes and offsets from here up are taken for damage. */
#define TYPE_SIZE_LIMIT ((uint64_t)1 << 40)

const struct type *type_read(struct debug_reader *reader, Dwarf_Die *die, enum language language);
/* Void if `reference` is NULL. */
const struct type *type_referred(struct debug_reader *reader, Dwarf_Attribute *reference,
				 enum language language);
/* Of a subprogram or a subroutine type. `language` is its own. */
const struct type *function_type_read(struct debug_reader *reader, Dwarf_Die *die,
				      struct attributes *attributes, enum language language);
/* The language of the entry's unit or, if that states none, the one given. */
enum language language_in(struct debug_reader *reader, Dwarf_Die *die, enum language language);

/* A unit's named records, then its typedefs, which may name others. */
static inline size_t unit_type_count(const struct unit_index *index)
{
	return index->records.count + index->typedefs.count;
}

const struct type *unit_type(struct debug_reader *reader, const struct unit_index *index,
			     const Dwarf_Die *root, size_t number);

/* The rest are the loader's functions, which types/node.h describes. */

/* members.c */
void members_load(struct type_node *record);
const struct type *member_type_load(const struct member_node *member);

/* methods.c */
void signature_load(struct type_node *function);
struct class_traits class_traits_load(struct type_node *record);
const struct type *virtual_base_load(struct type_node *record, int64_t vtable_offset);
const struct type *method_type_load(const struct virtual_method *method);

/* records.c */
const char *full_name_load(struct type_node *node);
const struct type *definition_load(struct type_node *record);
