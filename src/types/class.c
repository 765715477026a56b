/* What the Itanium C++ ABI makes of a class: its primary vtable, and how it is passed. */
#include "types/node.h"

enum {
	DEPTH_LIMIT = 64, /* of bases and members within each other */
	SLOT_LIMIT = 4096,
};

struct class_facts {
	struct class_traits traits;
	const struct virtual_method **slots; /* NULL where it is not known */
	size_t slot_count;
	size_t destructor_end; /* one past the second of its two slots, or 0 */
	bool has_gaps;         /* a base may have slots that are not known */
	bool has_slots, has_passing, by_reference;
};

static struct class_facts *facts_of(const struct type *record)
{
	struct type_node *node = type_node(record->plain);

	if (!node->class_facts) {
		node->class_facts = ARENA_NEW(&node->store->arena, struct class_facts, 1);
		if (node->language == LANGUAGE_CXX && type_is_record(record) && !record->incomplete)
			node->class_facts->traits = node->store->loader->class_traits(node);
	}
	return node->class_facts;
}

static const struct class_facts *vtable_of(const struct type *record, unsigned depth);

/* The vtable that the class extends is that of its base at offset 0, empty bases aside. */
static struct class_facts inherited_vtable(const struct type *record, unsigned depth)
{
	struct class_facts inherited = { .has_gaps = record->incomplete || depth >= DEPTH_LIMIT };

	for (size_t i = 0; i < type_member_count(record) && depth < DEPTH_LIMIT; i++) {
		const struct member *member = type_member(record, i);

		if (member->offset > 0)
			break;
		if (!member->is_base)
			continue;
		const struct class_facts *base = vtable_of(member_type(member), depth + 1);

		if (base->slot_count)
			return *base;
		inherited.has_gaps |= base->has_gaps;
	}
	return inherited;
}

/* No compiler states where a destructor's two slots are, but they are the first ones left free. */
static void place_destructor(struct class_facts *facts, const struct virtual_method *destructor)
{
	if (!facts->destructor_end) {
		size_t slot = 0;

		while (facts->slots[slot])
			slot++;
		if (facts->has_gaps || facts->slots[slot + 1])
			return;
		facts->destructor_end = slot + 2;
	}
	facts->slots[facts->destructor_end - 2] = destructor;
	facts->slots[facts->destructor_end - 1] = destructor;
	if (facts->slot_count < facts->destructor_end)
		facts->slot_count = facts->destructor_end;
}

static const struct class_facts *vtable_of(const struct type *record, unsigned depth)
{
	struct class_facts *facts = facts_of(record);
	const struct virtual_method *methods = facts->traits.methods, *destructor = NULL;

	if (facts->has_slots)
		return facts;
	facts->has_slots = true;
	struct class_facts base = inherited_vtable(record, depth);

	facts->slot_count = base.slot_count;
	facts->destructor_end = base.destructor_end;
	facts->has_gaps = base.has_gaps || facts->traits.has_virtual_base;
	for (size_t i = 0; i < facts->traits.method_count; i++)
		if (methods[i].slot >= facts->slot_count && methods[i].slot < SLOT_LIMIT &&
		    !methods[i].is_destructor)
			facts->slot_count = methods[i].slot + 1;
	facts->slots = ARENA_NEW(&type_node(record)->store->arena, const struct virtual_method *,
				 facts->slot_count + 2);
	for (size_t slot = 0; slot < base.slot_count; slot++)
		facts->slots[slot] = base.slots[slot];
	for (size_t i = 0; i < facts->traits.method_count; i++) {
		if (methods[i].is_destructor)
			destructor = &methods[i];
		else if (methods[i].slot < SLOT_LIMIT)
			facts->slots[methods[i].slot] = &methods[i];
	}
	if (destructor)
		place_destructor(facts, destructor);
	return facts;
}

bool type_virtual_method(const struct type *record, uint64_t slot, struct method *method)
{
	const struct class_facts *facts = vtable_of(type_definition(record), 0);
	const struct virtual_method *found = slot < facts->slot_count ? facts->slots[slot] : NULL;
	struct buffer name = { 0 };

	if (!found)
		return false;
	type_spell(&found->owner->type, &name);
	buffer_printf(&name, "::%s", found->name);
	method->name = arena_string(&found->owner->store->arena, buffer_contents(&name));
	method->type = found->owner->store->loader->method_type(found);
	buffer_free(&name);
	return true;
}

/* The base at offset 0 that has a vtable, which the class then extends; or NULL. */
static const struct type *primary_base(const struct type *record)
{
	for (size_t i = 0; i < type_member_count(record) && !type_member(record, i)->offset; i++)
		if (type_member(record, i)->is_base &&
		    member_type(type_member(record, i))->size > 1)
			return member_type(type_member(record, i));
	return NULL;
}

const struct type *type_virtual_base(const struct type *record, int64_t vtable_offset)
{
	for (unsigned depth = 0; record && depth < DEPTH_LIMIT; depth++) {
		struct type_node *node = type_node(record->plain);
		const struct type *base = NULL;

		if (facts_of(record)->traits.has_virtual_base)
			base = node->store->loader->virtual_base(node, vtable_offset);
		if (base)
			return type_definition(base);
		record = primary_base(record);
	}
	return NULL;
}

static bool passed_by_reference(const struct type *type, unsigned depth)
{
	while (type->plain->kind == TYPE_ARRAY)
		type = type->plain->target;
	if (!type_is_record(type) || type_node(type->plain)->language != LANGUAGE_CXX)
		return false;
	type = type_definition(type);
	struct class_facts *facts = facts_of(type);

	if (facts->has_passing)
		return facts->by_reference;
	facts->has_passing = true;
	/* A compiler leaves out a class's definition only if it has a vtable or a constructor. */
	facts->by_reference = facts->traits.by_reference || type->incomplete;
	if (facts->traits.states_passing || depth >= DEPTH_LIMIT)
		return facts->by_reference;
	for (size_t i = 0; !facts->by_reference && i < type_member_count(type); i++)
		facts->by_reference =
			passed_by_reference(member_type(type_member(type, i)), depth + 1);
	return facts->by_reference;
}

bool type_passed_by_reference(const struct type *record)
{
	return passed_by_reference(record, 0);
}
