/*
 * Accesses outside the struct pointed at. In a kernel, most that fit a member of the next element
 * exactly are in an outer struct or a payload all the same, so the fit alone is not enough.
 */
#include "infer/answer.h"

enum {
	/* A smaller struct is as likely a header, and a larger one the base of another. */
	SMALLEST_ELEMENT = 8,
	LARGEST_ELEMENT = 128,
	FURTHEST_ELEMENT = 16,
	SIBLING_LIMIT = 64,
};

struct shape {
	bool is_link; /* it points at its own kind, as the node of a list or tree does */
	bool is_flat; /* several plain members: a struct, a union or a callback suggests a base */
};

static struct shape shape_of(const struct type *record)
{
	struct shape shape = { .is_flat = type_member_count(record) > 1 };

	for (size_t i = 0, count = type_member_count(record); i < count; i++) {
		const struct type *type = member_type(type_member(record, i))->plain;

		shape.is_flat &=
			!type_is_record(type) && !type_member(record, i)->is_vtable_pointer;
		while (type->kind == TYPE_POINTER) {
			type = type->target->plain;
			shape.is_link |= type_same(type, record);
			shape.is_flat &= type->kind != TYPE_FUNCTION;
		}
	}
	return shape;
}

/* What follows a header is its payload, whatever that happens to fit. */
static bool is_named_header(const struct type *record)
{
	struct span name = span_of(record->name ? record->name : "");

	return span_ends_with(name, "hdr") || span_ends_with(name, "header") ||
	       span_ends_with(name, "Header");
}

/* Whether the same member of the struct pointed at is accessed too. */
static bool is_mirrored(const struct site *site, const struct answer *answer)
{
	int64_t distance = answer->element * (int64_t)answer->type->plain->size;
	const struct site *sibling = site->address.node ? site->address.node->accesses : NULL;

	for (unsigned i = 0; sibling && i < SIBLING_LIMIT; i++, sibling = sibling->next_through)
		if (wrapping_difference(site->address.offset, sibling->address.offset) ==
			    distance &&
		    sibling->size == site->size)
			return true;
	return false;
}

/* Whether the pointer moves through an array of this type. */
static bool is_stepped(const struct node *node, const struct type *record)
{
	for (const struct claim *claim = claims_of(node); claim; claim = claim->next)
		if (claim->stride && claim->stride % record->size == 0 &&
		    type_same(claim->pointee, record))
			return true;
	return false;
}

/* A pointer that is also known as one into another struct is a member's address. */
static bool is_only_struct(const struct node *node, const struct type *record)
{
	for (const struct claim *claim = claims_of(node); claim; claim = claim->next)
		if (claim->pointee && type_is_record(claim->pointee) &&
		    !type_same(claim->pointee, record))
			return false;
	return true;
}

bool is_in_neighbour(const struct inference *inference, const struct site *site,
		     const struct answer *answer)
{
	const struct type *record = answer->type->plain;

	if (answer->fit != FIT_EXACT || record->size < SMALLEST_ELEMENT ||
	    record->size > LARGEST_ELEMENT || magnitude(answer->element) > FURTHEST_ELEMENT)
		return false;
	if (is_stepped(site->address.node, record))
		return true;
	struct shape shape = shape_of(record);

	if (shape.is_link || is_named_header(record))
		return false;
	if (shape.is_flat && answer->element >= -1 &&
	    inference->function->traits->world != WORLD_KERNEL &&
	    is_only_struct(site->address.node, record))
		return true;
	return answer->element > 0 && is_mirrored(site, answer);
}

/* A pointer that steps by aligned lengths, or a table of words after it, looks like an array. */
bool is_past_header(const struct site *site, const struct answer *answer)
{
	const struct type *record = answer->type->plain;
	const struct target *target = &answer->target;
	/* Offsets in a file or a table count from its header, which often starts with a magic. */
	bool counts_bytes =
		answer->extent.stride == 1 && !target->offset && !is_past_declared_end(answer);
	bool is_in_small_row =
		is_subscripted(answer) && record->size < SMALLEST_ELEMENT && site->size;

	if ((!counts_bytes && !is_in_small_row) || type_member_count(record) < 2)
		return false;
	return is_named_header(answer->type) || is_named_header(record) ||
	       (is_in_small_row && !target->claim->offset &&
		target->offset >= (int64_t)record->size);
}

/* A link that is stepped back to its container on one path only seems to move through an array. */
bool is_beside_link(const struct answer *answer)
{
	const struct type *record = answer->type->plain;

	return is_subscripted(answer) &&
	       magnitude(value_plus(value_number(answer->target.offset), answer->target.bias)
				 .offset) > record->size &&
	       shape_of(record).is_link;
}
