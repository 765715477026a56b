/* Makes types, and loads their parts on first use. */
#include "types/node.h"

enum {
	CHAIN_LIMIT = 64,
	POINTER_SIZE = 8,
};

void type_store_reset(struct type_store *store)
{
	arena_reset(&store->arena);
	store->void_type = &type_new(store, TYPE_VOID, NULL)->type;
}

struct type_node *type_new(struct type_store *store, enum type_kind kind, const struct type *target)
{
	struct type_node *node = ARENA_NEW(&store->arena, struct type_node, 1);

	node->store = store;
	node->type.kind = kind;
	node->type.plain = &node->type;
	if (!target)
		return node;
	if (type_node(target)->chain_length >= CHAIN_LIMIT)
		target = store->void_type;
	node->type.target = target;
	node->chain_length = type_node(target)->chain_length + 1;
	node->language = type_node(target)->language;
	if (kind == TYPE_POINTER) {
		node->type.size = POINTER_SIZE;
		node->pointer_sign = '*';
	} else if (kind == TYPE_TYPEDEF) {
		node->type.plain = target->plain;
		node->type.size = target->size;
		node->type.is_signed = target->is_signed;
		node->type.incomplete = target->incomplete;
	}
	return node;
}

const struct type *type_pointer_to(const struct type *type)
{
	struct type_node *node = type_node(type);

	if (!node->pointer)
		node->pointer = &type_new(node->store, TYPE_POINTER, type)->type;
	return node->pointer;
}

static struct type_node *with_parts(const struct type *type)
{
	struct type_node *node = type_node(type->plain);

	if (!node->parts_loaded) {
		node->parts_loaded = true;
		node->store->loader->load_parts(node);
	}
	return node;
}

size_t type_member_count(const struct type *record)
{
	if (!type_is_record(record) || record->incomplete)
		return 0;
	return with_parts(record)->member_count;
}

const struct member *type_member(const struct type *record, size_t index)
{
	return &type_node(record->plain)->members[index].member;
}

const struct type *member_type(const struct member *member)
{
	struct member_node *node = (struct member_node *)member;

	if (!node->type) {
		struct type_store *store = node->owner->store;
		const struct type *type = type_definition(store->loader->member_type(node));

		node->type = type->plain == &node->owner->type ? store->void_type : type;
	}
	return node->type;
}

struct signature type_signature(const struct type *function)
{
	if (function->plain->kind != TYPE_FUNCTION)
		return (struct signature){ .variadic = true };
	return with_parts(function)->signature;
}

const char *type_full_name(const struct type *type)
{
	struct type_node *node = type_node(type);

	if (!type->name || node->language == LANGUAGE_C)
		return type->name;
	if (!node->full_name)
		node->full_name = node->store->loader->full_name(node);
	return node->full_name;
}

const struct type *type_definition(const struct type *type)
{
	struct type_node *node = type_node(type->plain);

	if (!type->incomplete || !node->type.name)
		return type;
	if (!node->definition) {
		/* Damaged types can lead back here. */
		node->definition = &node->type;
		const struct type *found = node->store->loader->definition(node);

		if (found)
			node->definition = found;
	}
	return node->definition->incomplete ? type : node->definition;
}

const char *type_enumerator(const struct type *enumeration, uint64_t value)
{
	struct type_node *node = type_node(enumeration->plain);

	return node->type.kind == TYPE_ENUM ? node->store->loader->enumerator(node, value) : NULL;
}
