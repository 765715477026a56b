/* Reads the members of structs, unions, classes and Rust's enums. */
#include <stdlib.h>

#include "debug/type_reader.h"

/* False for a virtual base, whose place is computed at run time. */
static bool read_offset(Dwarf_Attribute *location, uint64_t *offset)
{
	Dwarf_Op *ops;
	size_t count;

	*offset = 0;
	if (!location || dwarf_formudata(location, offset) == 0)
		return true;
	if (dwarf_getlocation(location, &ops, &count) != 0 || count != 1 ||
	    ops->atom != DW_OP_plus_uconst)
		return false;
	*offset = ops->number;
	return true;
}

static bool place_bitfield(struct member_node *node, struct attributes *attributes)
{
	uint64_t size = attribute_number(attributes, AT_BIT_SIZE);
	uint64_t bit = node->member.offset * 8 + attribute_number(attributes, AT_DATA_BIT_OFFSET);

	/* The older form counts from the top bit of a storage unit. */
	if (attribute(attributes, AT_BIT_OFFSET)) {
		uint64_t unit = attribute_number(attributes, AT_BYTE_SIZE);

		if (!unit)
			unit = member_type_load(node)->size;
		bit += unit * 8 - attribute_number(attributes, AT_BIT_OFFSET) - size;
	}
	node->member.offset = bit / 8;
	node->member.bit_offset = bit % 8;
	node->member.bit_size = (uint16_t)size;
	return size <= UINT16_MAX;
}

static struct member_node *add_member(struct type_node *owner, Dwarf_Die *die)
{
	struct member_node node = { .owner = owner, .origin = origin_of(die) };
	struct member *member = &node.member;
	struct attributes attributes;

	attributes_read(reader_of(owner), die, &attributes);
	if (attribute(&attributes, AT_DECLARATION) || attribute(&attributes, AT_EXTERNAL) ||
	    attribute_number(&attributes, AT_VIRTUALITY) ||
	    !read_offset(attribute(&attributes, AT_LOCATION), &member->offset))
		return NULL;
	if (attributes.present & (AT_BIT(AT_BIT_SIZE) | AT_BIT(AT_DATA_BIT_OFFSET)) &&
	    !place_bitfield(&node, &attributes))
		return NULL;
	if (member->offset >= TYPE_SIZE_LIMIT)
		return NULL;
	member->name = reader_name(reader_of(owner), attribute_text(&attributes, AT_NAME));
	member->is_base = dwarf_tag(die) == DW_TAG_inheritance;
	member->is_vtable_pointer = attribute_flag(&attributes, AT_ARTIFICIAL) && member->name &&
				    text_starts_with(member->name, "_vptr");
	return memcpy(LIST_PUSH(&reader_of(owner)->members), &node, sizeof(node));
}

static int compare_members(const void *left, const void *right)
{
	const struct member_node *a = left, *b = right;
	uint64_t a_bit = a->member.offset * 8 + a->member.bit_offset;
	uint64_t b_bit = b->member.offset * 8 + b->member.bit_offset;

	if (a_bit != b_bit)
		return a_bit < b_bit ? -1 : 1;
	/* In the source's order, and last the variants, which have no entry. */
	uintptr_t a_entry = (uintptr_t)a->origin.entry - 1,
		  b_entry = (uintptr_t)b->origin.entry - 1;

	return (a_entry > b_entry) - (a_entry < b_entry);
}

/* Moves the reader's members from `first` on into the record. */
static void install(struct type_node *record, size_t first)
{
	struct debug_reader *reader = reader_of(record);
	size_t count = reader->members.count - first;
	struct member_node *members =
		count ? arena_copy(&record->store->arena, reader->members.items + first,
				   count * sizeof(*members))
		      : NULL;

	for (size_t i = 1; i < count; i++) {
		if (compare_members(&members[i - 1], &members[i]) > 0) {
			qsort(members, count, sizeof(*members), compare_members);
			break;
		}
	}
	record->members = members;
	record->member_count = count;
	record->parts_loaded = true;
	reader->members.count = first;
}

/*
 * A variant that has no tag value is known by what it holds. The tag then lies in one of its
 * fields, and is no member.
 */
static void add_variants(struct type_node *record, Dwarf_Die *part)
{
	struct type_node *variants = type_new(record->store, TYPE_UNION, NULL);
	size_t first_arm = reader_of(record)->members.count;
	Dwarf_Die tag = { 0 };
	bool tag_is_apart = true;

	variants->type.size = record->type.size;
	variants->language = record->language;
	FOR_CHILDREN (child, reader_of(record), part) {
		if (child.tag == DW_TAG_member)
			tag = child.die;
		if (child.tag != DW_TAG_variant)
			continue;
		tag_is_apart &= dwarf_hasattr(&child.die, DW_AT_discr_value);
		FOR_CHILDREN (arm, reader_of(record), &child.die) {
			if (arm.tag == DW_TAG_member)
				add_member(variants, &arm.die);
		}
	}
	install(variants, first_arm);
	struct member_node *added = tag.addr && tag_is_apart ? add_member(record, &tag) : NULL;

	if (added && !added->member.name)
		added->member.name = "tag";
	*LIST_PUSH(&reader_of(record)->members) =
		(struct member_node){ .owner = record, .type = &variants->type };
}

void members_load(struct type_node *record)
{
	Dwarf_Die die = die_at(record->origin);
	size_t first = reader_of(record)->members.count;

	FOR_CHILDREN (child, reader_of(record), &die) {
		if (child.tag == DW_TAG_member || child.tag == DW_TAG_inheritance)
			add_member(record, &child.die);
		else if (child.tag == DW_TAG_variant_part)
			add_variants(record, &child.die);
	}
	install(record, first);
}

/* A virtual base is at `dup, deref, N, minus, deref, plus`: its distance is N below the vtable. */
static bool is_placed_by(Dwarf_Attribute *location, int64_t vtable_offset)
{
	Dwarf_Op *ops;
	size_t count;

	if (dwarf_getlocation(location, &ops, &count) != 0 || count != 6 ||
	    ops[1].atom != DW_OP_deref || ops[3].atom != DW_OP_minus)
		return false;
	bool is_literal = ops[2].atom >= DW_OP_lit0 && ops[2].atom <= DW_OP_lit31;

	return (is_literal ? ops[2].atom - (uint64_t)DW_OP_lit0 : ops[2].number) ==
	       -(uint64_t)vtable_offset;
}

const struct type *virtual_base_load(struct type_node *record, int64_t vtable_offset)
{
	Dwarf_Die die = die_at(record->origin);
	Dwarf_Attribute value;

	FOR_CHILDREN (child, reader_of(record), &die) {
		if (child.tag == DW_TAG_inheritance &&
		    is_placed_by(dwarf_attr(&child.die, DW_AT_data_member_location, &value),
				 vtable_offset))
			return type_referred(reader_of(record),
					     dwarf_attr(&child.die, DW_AT_type, &value),
					     record->language);
	}
	return NULL;
}

/* rustc describes a slice as a pointer to one element, and a length. */
static bool is_slice_data(const struct member_node *member)
{
	const struct type_node *owner = member->owner;

	return owner->language == LANGUAGE_RUST && owner->member_count == 2 &&
	       member->member.name && strcmp(member->member.name, "data_ptr") == 0 &&
	       owner->type.name &&
	       (strchr(owner->type.name, '[') || strstr(owner->type.name, "str"));
}

static const struct type *pointer_to_run(const struct type *element)
{
	return type_pointer_to(&type_new(type_node(element)->store, TYPE_ARRAY, element)->type);
}

/* rustc describes a trait object's vtable as an array of numbers. */
static bool leads_to_vtable(const struct member_node *member, const struct type *pointer)
{
	const struct type_node *owner = member->owner;

	return member->member.is_vtable_pointer ||
	       (owner->language == LANGUAGE_RUST && pointer->target->kind == TYPE_ARRAY &&
		member->member.name && strcmp(member->member.name, "vtable") == 0 &&
		owner->type.name && strstr(owner->type.name, "dyn "));
}

/* It is spelled as the compiler declared it. */
static const struct type *pointer_to_vtable(const struct type *declared)
{
	struct type_store *store = type_node(declared)->store;
	struct type_node *slot = type_new(store, TYPE_INTEGER, NULL);
	struct type_node *pointer = type_new(store, TYPE_POINTER, &slot->type);
	struct buffer name = { 0 };

	slot->type.name = "<vtable slot>";
	slot->type.size = declared->size;
	slot->type.is_vtable_slot = true;
	type_spell(declared, &name);
	pointer->type.name = arena_string(&store->arena, buffer_contents(&name));
	buffer_free(&name);
	return &pointer->type;
}

const struct type *member_type_load(const struct member_node *member)
{
	Dwarf_Die die = die_at(member->origin);
	struct debug_reader *reader = reader_of(member->owner);
	struct attributes attributes;

	if (!die.cu)
		return member->type;
	attributes_read_some(reader, &die, &attributes, AT_BIT(AT_TYPE));
	const struct type *type =
		type_referred(reader, attribute(&attributes, AT_TYPE), member->owner->language);

	if (type->kind != TYPE_POINTER)
		return type;
	if (leads_to_vtable(member, type))
		return pointer_to_vtable(type);
	return is_slice_data(member) ? pointer_to_run(type->target) : type;
}
