/*
 * Tells types apart. Every unit has its own copy of a struct, so copies are known by their name
 * and their members. Scalars go by size and sign, since compilers spell their names differently.
 */
#include "base/map.h"
#include "types/node.h"

static uint64_t mix_name(uint64_t hash, const char *name)
{
	return hash_mix(hash, name ? hash_text(span_of(name)) : 0);
}

static uint64_t layout_key(const struct type *record)
{
	uint64_t key = record->size;

	for (size_t i = 0, count = type_member_count(record); i < count; i++) {
		const struct member *member = type_member(record, i);

		key = hash_mix(mix_name(key, member->name), member->offset);
		key = hash_mix(key, member->bit_size * 8U + member->bit_offset);
	}
	return key;
}

/* What a mere declaration has in common with the definition. It never looks at members' types. */
static uint64_t name_key(const struct type *type)
{
	struct type_node *node = type_node(type->plain);
	uint64_t key;

	if (node->name_key)
		return node->name_key;
	type = type->plain;
	if (type->kind == TYPE_ENUM || type_is_record(type))
		key = type->name ? mix_name(0, type_full_name(type))
				 : hash_mix(layout_key(type), node->line);
	else if (type->target)
		key = name_key(type->target);
	else
		key = type->size * 4 + type->is_vtable_slot * 2U + type->is_signed;
	node->name_key = hash_mix(hash_mix(0, key), type->kind) | 1;
	return node->name_key;
}

static uint64_t record_identity(const struct type *record)
{
	const struct type_node *node = type_node(record);
	uint64_t key = hash_mix(name_key(record), layout_key(record));

	/* member_type() might search every unit for a definition, of which only the name counts. */
	for (size_t i = 0, count = type_member_count(record); i < count; i++)
		key = hash_mix(key, name_key(node->store->loader->member_type(&node->members[i])));
	return key;
}

static uint64_t function_identity(const struct type *function)
{
	struct signature signature = type_signature(function);
	uint64_t key = hash_mix(name_key(function), signature.variadic);

	for (size_t i = 0; i < signature.count; i++)
		key = hash_mix(key, name_key(signature.parameters[i]));
	return key;
}

uint64_t type_identity(const struct type *type)
{
	struct type_node *node = type_node(type->plain);

	if (node->identity)
		return node->identity;
	type = type->plain;
	if (type_is_record(type))
		node->identity = record_identity(type) | 1;
	else if (type->kind == TYPE_FUNCTION)
		node->identity = function_identity(type) | 1;
	else
		node->identity = name_key(type);
	return node->identity;
}

bool type_same(const struct type *one, const struct type *other)
{
	one = one->plain;
	other = other->plain;
	if (one == other)
		return true;
	if (one->kind != other->kind || name_key(one) != name_key(other))
		return false;
	if (one->size && other->size && one->size != other->size)
		return false;
	if (one->kind == TYPE_POINTER || one->kind == TYPE_ARRAY)
		return type_same(one->target, other->target);
	return one->incomplete || other->incomplete || type_identity(one) == type_identity(other);
}

bool type_same_name(const struct type *one, const struct type *other)
{
	if (one == other)
		return true;
	if (one->kind != other->kind || one->size != other->size || !type_same(one, other))
		return false;
	if (!one->name || !other->name)
		return one->name == other->name;
	return strcmp(one->name, other->name) == 0 &&
	       strcmp(type_full_name(one), type_full_name(other)) == 0;
}
