/* Reads the parameters of functions, and what a class's methods say about it. */
#include <stdlib.h>

#include "debug/type_reader.h"

enum {
	PARAMETER_LIMIT = 128
};

struct parameters {
	const struct type *types[PARAMETER_LIMIT];
	size_t count;
	bool variadic;
};

static void add_parameter(struct parameters *parameters, const struct type_node *function,
			  Dwarf_Die *die)
{
	struct attributes attributes;
	Dwarf_Die source = *die;

	attributes_read(reader_of(function), die, &attributes);
	attributes_inherit(reader_of(function), &source, &attributes);
	/* GCC gives constructors and destructors parameters that only some variants have. */
	if (parameters->count && attribute_flag(&attributes, AT_ARTIFICIAL) &&
	    function->language == LANGUAGE_CXX) {
		const char *name = attribute_text(&attributes, AT_NAME);

		if (!name || strcmp(name, "__in_chrg") == 0)
			return;
	}
	if (parameters->count == PARAMETER_LIMIT)
		parameters->variadic = true;
	else
		parameters->types[parameters->count++] = type_referred(
			reader_of(function), attribute(&attributes, AT_TYPE), function->language);
}

static void read_parameters(struct parameters *parameters, const struct type_node *function,
			    Dwarf_Die *die)
{
	parameters->count = 0;
	parameters->variadic = false;
	FOR_CHILDREN (child, reader_of(function), die) {
		int tag = child.tag;

		if (tag == DW_TAG_formal_parameter) {
			add_parameter(parameters, function, &child.die);
		} else if (tag == DW_TAG_unspecified_parameters) {
			parameters->variadic = true;
		} else if (tag == DW_TAG_GNU_formal_parameter_pack) {
			FOR_CHILDREN (packed, reader_of(function), &child.die)
				add_parameter(parameters, function, &packed.die);
		} else if (tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block) {
			break;
		}
	}
}

void signature_load(struct type_node *function)
{
	Dwarf_Die die = die_at(function->origin);
	struct parameters parameters;

	read_parameters(&parameters, function, &die);
	size_t bytes = parameters.count * sizeof(const struct type *);

	function->signature.parameters =
		arena_copy(&function->store->arena, parameters.types, bytes);
	function->signature.count = parameters.count;
	function->signature.variadic |= parameters.variadic;
}

const struct type *method_type_load(const struct virtual_method *method)
{
	Dwarf_Die die = die_at(method->origin);

	return entity_of(reader_of(method->owner), &die, LANGUAGE_CXX)->type;
}

/* Whether a method is named as its class is, and takes a reference to the class. */
static bool copies_or_moves(struct type_node *record, Dwarf_Die *die, const char *name)
{
	const char *class_name = record->type.name;
	struct parameters parameters;

	if (!class_name || !span_is((struct span){ class_name, strcspn(class_name, "<") }, name))
		return false;
	read_parameters(&parameters, record, die);
	if (parameters.count != 2)
		return false;
	const struct type *other = parameters.types[1]->plain;

	return type_node(other)->pointer_sign == '&' && type_same(other->target, &record->type);
}

static bool read_slot(struct attributes *attributes, uint64_t *slot)
{
	Dwarf_Op *ops;
	size_t count;

	if (dwarf_getlocation(attribute(attributes, AT_LOCATION), &ops, &count) != 0 || count != 1)
		return false;
	*slot = ops->number;
	return ops->atom == DW_OP_constu;
}

struct class_reading {
	struct type_node *record;
	LIST(struct virtual_method) methods;
	bool is_trivial; /* to copy and to destroy */
	bool has_deleted_copy, has_usable_copy;
};

static void read_method(struct class_reading *reading, Dwarf_Die *die)
{
	struct attributes attributes;

	attributes_read(reader_of(reading->record), die, &attributes);
	const char *name = attribute_text(&attributes, AT_NAME);

	if (!name || !*name)
		return;
	struct virtual_method method = { .is_destructor = name[0] == '~' };
	bool is_deleted = attribute_flag(&attributes, AT_DELETED);
	bool is_written = !is_deleted && !attribute_flag(&attributes, AT_ARTIFICIAL) &&
			  attribute_number(&attributes, AT_DEFAULTED) != DW_DEFAULTED_in_class;

	if (attribute_number(&attributes, AT_VIRTUALITY)) {
		reading->is_trivial = false;
		method.name = reader_name(reader_of(reading->record), name);
		method.owner = reading->record;
		method.origin = origin_of(die);
		if (method.is_destructor || read_slot(&attributes, &method.slot))
			*LIST_PUSH(&reading->methods) = method;
	} else if (method.is_destructor) {
		reading->is_trivial &= !is_written;
	} else if (reading->is_trivial && copies_or_moves(reading->record, die, name)) {
		reading->is_trivial = !is_written;
		reading->has_deleted_copy |= is_deleted;
		reading->has_usable_copy |= !is_deleted;
	}
}

struct class_traits class_traits_load(struct type_node *record)
{
	struct class_reading reading = { .record = record, .is_trivial = true };
	struct class_traits traits = { 0 };
	Dwarf_Die die = die_at(record->origin);
	uint64_t number;

	if (!die.cu)
		return traits;
	FOR_CHILDREN (child, reader_of(record), &die) {
		int tag = child.tag;

		if (tag == DW_TAG_subprogram)
			read_method(&reading, &child.die);
		else if (tag == DW_TAG_inheritance &&
			 die_number(&child.die, DW_AT_virtuality, &number))
			traits.has_virtual_base |= number != DW_VIRTUALITY_none;
	}
	size_t bytes = reading.methods.count * sizeof(*reading.methods.items);

	traits.methods = arena_copy(&record->store->arena, reading.methods.items, bytes);
	traits.method_count = reading.methods.count;
	free(reading.methods.items);
	traits.states_passing = die_number(&die, DW_AT_calling_convention, &number);
	if (traits.states_passing)
		traits.by_reference = number == DW_CC_pass_by_reference;
	else
		traits.by_reference = !reading.is_trivial || traits.has_virtual_base ||
				      (reading.has_deleted_copy && !reading.has_usable_copy);
	return traits;
}
