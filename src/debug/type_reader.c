#include "debug/type_reader.h"

enum {
	DEPTH_LIMIT = 80, /* of types that wait for their target; reached only by a cycle */
	DIMENSION_LIMIT = 32,
};

enum language language_in(struct debug_reader *reader, Dwarf_Die *die, enum language language)
{
	enum language stated = die_language(reader, die);

	if (stated != LANGUAGE_UNSTATED)
		return stated;
	return language == LANGUAGE_UNSTATED || language == LANGUAGE_ASSEMBLY ? LANGUAGE_C
									      : language;
}

struct type_entry {
	struct debug_reader *reader;
	Dwarf_Die *die;
	struct attributes *attributes;
	enum language language;
};

static const struct type *target_of(const struct type_entry *entry)
{
	return type_referred(entry->reader, attribute(entry->attributes, AT_TYPE), entry->language);
}

static struct type_node *node_for(const struct type_entry *entry, enum type_kind kind,
				  const struct type *target)
{
	struct type_node *node = type_new(&entry->reader->types, kind, target);

	node->origin = origin_of(entry->die);
	node->language = entry->language;
	if (kind != TYPE_FUNCTION && kind != TYPE_ARRAY)
		node->type.name = reader_name(entry->reader, scope_name(entry->attributes));
	return node;
}

/* A type that states its own size. */
static struct type_node *sized_node(const struct type_entry *entry, enum type_kind kind)
{
	struct type_node *node = node_for(entry, kind, NULL);
	uint64_t size = attribute_number(entry->attributes, AT_BYTE_SIZE);

	node->type.size = size < TYPE_SIZE_LIMIT ? size : 0;
	if (!node->type.name)
		node->line = (uint32_t)attribute_number(entry->attributes, AT_LINE);
	return node;
}

static const struct type *read_base_type(const struct type_entry *entry)
{
	uint64_t encoding = attribute_number(entry->attributes, AT_ENCODING);
	bool is_float = encoding == DW_ATE_float || encoding == DW_ATE_complex_float ||
			encoding == DW_ATE_decimal_float;
	struct type_node *node = sized_node(entry, is_float ? TYPE_FLOAT : TYPE_INTEGER);

	node->type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
	node->full_name = node->type.name;
	/* Rust's unit type, (). */
	if (!node->type.size)
		node->type.kind = TYPE_VOID;
	return &node->type;
}

static const struct type *read_enum(const struct type_entry *entry)
{
	struct type_node *node = sized_node(entry, TYPE_ENUM);
	const struct type *underlying = target_of(entry);

	node->type.is_signed = underlying->is_signed;
	if (!node->type.size && underlying->plain->kind == TYPE_INTEGER)
		node->type.size = underlying->size;
	return &node->type;
}

static const struct type *read_record(const struct type_entry *entry, enum type_kind kind)
{
	struct type_node *node = sized_node(entry, kind);

	node->type.incomplete = attribute_flag(entry->attributes, AT_DECLARATION);
	if (node->type.incomplete)
		node->type.size = 0;
	return &node->type;
}

static const struct type *read_pointer(const struct type_entry *entry, char sign)
{
	struct type_node *node = node_for(entry, TYPE_POINTER, target_of(entry));

	node->pointer_sign = sign;
	node->type.is_reference = sign == '&';
	node->full_name = node->type.name;
	return &node->type;
}

/* It holds an offset or, for a method, an address and an offset: nothing that can be followed. */
static const struct type *read_member_pointer(const struct type_entry *entry)
{
	struct type_node *node = node_for(entry, TYPE_INTEGER, NULL);

	node->type.size = target_of(entry)->plain->kind == TYPE_FUNCTION ? 16 : 8;
	node->type.name = node->full_name = "<pointer to member>";
	return &node->type;
}

/* Zero where it is unstated or known only at run time. */
static uint64_t dimension_length(Dwarf_Die *subrange)
{
	uint64_t count, lower = 0;

	if (die_number(subrange, DW_AT_count, &count))
		return count;
	die_number(subrange, DW_AT_lower_bound, &lower);
	return die_number(subrange, DW_AT_upper_bound, &count) ? count - lower + 1 : 0;
}

static const struct type *read_array(const struct type_entry *entry)
{
	const struct type *type = type_definition(target_of(entry));
	uint64_t lengths[DIMENSION_LIMIT] = { 0 }, size;
	unsigned count = 0;

	FOR_CHILDREN (child, entry->reader, entry->die) {
		if (count < DIMENSION_LIMIT && child.tag == DW_TAG_subrange_type)
			lengths[count++] = dimension_length(&child.die);
	}
	for (unsigned i = count ? count : 1; i-- > 0;) {
		struct type_node *array = node_for(entry, TYPE_ARRAY, type);

		if (!__builtin_mul_overflow(lengths[i], array->type.target->size, &size) &&
		    size < TYPE_SIZE_LIMIT)
			array->type.size = size;
		type = &array->type;
	}
	return type;
}

const struct type *function_type_read(struct debug_reader *reader, Dwarf_Die *die,
				      struct attributes *attributes, enum language language)
{
	struct type_entry entry = { reader, die, attributes, language };
	struct type_node *node = node_for(&entry, TYPE_FUNCTION, target_of(&entry));

	node->signature.variadic =
		language == LANGUAGE_C && !attribute_flag(attributes, AT_PROTOTYPED);
	return &node->type;
}

static const struct type *read_entry(const struct type_entry *entry)
{
	Dwarf_Attribute *link = attribute(entry->attributes, AT_SPECIFICATION);

	if (link && link->code == DW_AT_signature)
		return type_referred(entry->reader, link, entry->language);
	switch (dwarf_tag(entry->die)) {
	case DW_TAG_base_type:
		return read_base_type(entry);
	case DW_TAG_enumeration_type:
		return read_enum(entry);
	case DW_TAG_structure_type:
	case DW_TAG_class_type:
		return read_record(entry, TYPE_STRUCT);
	case DW_TAG_union_type:
		return read_record(entry, TYPE_UNION);
	case DW_TAG_pointer_type:
		return read_pointer(entry, '*');
	case DW_TAG_reference_type:
	case DW_TAG_rvalue_reference_type:
		return read_pointer(entry, '&');
	case DW_TAG_ptr_to_member_type:
		return read_member_pointer(entry);
	case DW_TAG_array_type:
		return read_array(entry);
	case DW_TAG_subroutine_type:
		return function_type_read(entry->reader, entry->die, entry->attributes,
					  entry->language);
	case DW_TAG_typedef:
	case DW_TAG_template_alias:
		return &node_for(entry, TYPE_TYPEDEF, target_of(entry))->type;
	case DW_TAG_const_type:
	case DW_TAG_volatile_type:
	case DW_TAG_restrict_type:
	case DW_TAG_atomic_type:
	case DW_TAG_immutable_type:
	case DW_TAG_subrange_type:
		return target_of(entry);
	default:
		return entry->reader->types.void_type;
	}
}

const struct type *type_read(struct debug_reader *reader, Dwarf_Die *die, enum language language)
{
	uint64_t key = die_key(die, language);
	struct open_unit *unit = open_unit_of(reader, die);
	const struct type *type = map_get(&unit->types, key).pointer;
	struct attributes attributes;

	if (type)
		return type;
	struct type_entry entry = { reader, die, &attributes, language_in(reader, die, language) };

	if (reader->type_depth == DEPTH_LIMIT)
		return reader->types.void_type;
	reader->type_depth++;
	if (entry.language == language) {
		attributes_read(reader, die, &attributes);
		type = read_entry(&entry);
	} else {
		type = type_read(reader, die, entry.language);
	}
	reader->type_depth--;
	map_put(&unit->types, key)->pointer = type_node(type);
	return type;
}

const struct type *type_referred(struct debug_reader *reader, Dwarf_Attribute *reference,
				 enum language language)
{
	Dwarf_Die die;

	return die_referred(reference, &die) ? type_read(reader, &die, language)
					     : reader->types.void_type;
}

const struct type *unit_type(struct debug_reader *reader, const struct unit_index *index,
			     const Dwarf_Die *root, size_t number)
{
	size_t records = index->records.count;
	Dwarf_Die die =
		die_in_unit(root, number < records ? index->records.items[number].entry
						   : index->typedefs.items[number - records]);

	return type_read(reader, &die, reader->current.language);
}

static const char *enumerator_load(struct type_node *node, uint64_t value)
{
	uint64_t mask = node->type.size ? mask_of_bytes(node->type.size) : UINT64_MAX;
	Dwarf_Die die = die_at(node->origin);

	FOR_CHILDREN (child, reader_of(node), &die) {
		uint64_t number;

		if (die_number(&child.die, DW_AT_const_value, &number) &&
		    !((number ^ value) & mask))
			return reader_name(reader_of(node), die_name(&child.die));
	}
	return NULL;
}

static void parts_load(struct type_node *node)
{
	if (node->type.kind == TYPE_FUNCTION)
		signature_load(node);
	else
		members_load(node);
}

const struct type_loader dwarf_type_loader = {
	.load_parts = parts_load,
	.member_type = member_type_load,
	.full_name = full_name_load,
	.definition = definition_load,
	.enumerator = enumerator_load,
	.class_traits = class_traits_load,
	.virtual_base = virtual_base_load,
	.method_type = method_type_load,
};
