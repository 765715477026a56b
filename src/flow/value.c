#include "flow/value.h"

void values_start(struct values *values, struct arena *arena)
{
	map_clear(&values->known);
	values->arena = arena;
	values->now = 0;
	values->first_derived = NULL;
	values->derived_end = &values->first_derived;
	values->image = value_fresh(values, NODE_IMAGE).node;
}

struct value value_fresh(struct values *values, enum node_kind kind)
{
	struct node *node = arena_take(values->arena, sizeof(*node));

	*node = (struct node){ .kind = kind, .at = values->now };
	return (struct value){ node, 0 };
}

struct value value_derived(struct values *values, enum node_kind kind, struct value a,
			   struct value b)
{
	struct value value = value_fresh(values, kind);

	value.node->a = a;
	value.node->b = b;
	*values->derived_end = value.node;
	values->derived_end = &value.node->next;
	return value;
}

void node_replace(struct node *node, struct value value)
{
	if (value_resolve(value).node == node)
		return;
	node->a = value;
	node->replaced = true;
}

static struct value shared(struct values *values, enum node_kind kind, struct value a,
			   struct value b, int64_t number, unsigned shift)
{
	uint64_t operands = value_hash(a) + value_hash(b);
	struct map_entry *entry = map_put(
		&values->known, hash_mix(hash_mix(operands, (uint64_t)number), kind << 8 | shift));

	if (!entry->pointer) {
		struct node *node = value_derived(values, kind, a, b).node;

		node->number = number;
		node->shift = (uint8_t)shift;
		entry->pointer = node;
	}
	return value_resolve((struct value){ entry->pointer, 0 });
}

struct value value_scaled(struct values *values, struct value a, int64_t factor)
{
	if (!a.node || !factor)
		return value_number(wrapping_product(a.offset, factor));
	if (factor == 1)
		return a;
	if (a.node->kind == NODE_SCALED && !a.offset) {
		factor = wrapping_product(factor, a.node->number);
		a = a.node->a;
	}
	return shared(values, NODE_SCALED, a, value_number(0), factor, 0);
}

/* Sees a value as `unit * factor + rest`. */
struct multiple {
	struct value unit;
	int64_t factor, rest;
};

static bool as_multiple(struct value value, struct value unit, struct multiple *multiple)
{
	if (value.node == unit.node)
		*multiple = (struct multiple){ unit, 1,
					       wrapping_difference(value.offset, unit.offset) };
	else if (value.node->kind == NODE_SCALED && value_equal(value.node->a, unit))
		*multiple = (struct multiple){ unit, value.node->number, value.offset };
	else
		return false;
	return true;
}

/* Compilers multiply by adding shifted copies: i * 8 + i. */
static bool add_like_terms(struct values *values, struct value a, struct value b, struct value *sum)
{
	struct value units[] = { a, a.node->a, b };
	struct multiple left, right;

	for (unsigned i = 0; i < 3; i++) {
		if (i == 1 && a.node->kind != NODE_SCALED)
			continue;
		if (!as_multiple(a, units[i], &left) || !as_multiple(b, units[i], &right))
			continue;
		int64_t factor = value_plus(value_number(left.factor), right.factor).offset;

		*sum = value_plus(value_plus(value_scaled(values, units[i], factor), left.rest),
				  right.rest);
		return true;
	}
	return false;
}

struct value value_sum(struct values *values, struct value a, struct value b)
{
	struct value sum;

	if (!b.node)
		return value_plus(a, b.offset);
	if (!a.node)
		return value_plus(b, a.offset);
	if (add_like_terms(values, a, b, &sum))
		return sum;
	sum = shared(values, NODE_SUM, (struct value){ a.node, 0 }, (struct value){ b.node, 0 }, 0,
		     0);
	return value_plus(value_plus(sum, a.offset), b.offset);
}

struct value value_narrow(struct values *values, struct value a, bool is_signed)
{
	if (!a.node)
		return value_number(is_signed ? (int64_t)(int32_t)a.offset
					      : (int64_t)(uint32_t)a.offset);
	if (!a.offset || a.node->kind == NODE_IMAGE)
		return a;
	/* The constant stays inside: in table[c - '0'] it is part of the index, not of the address.
	 */
	a.offset = (int32_t)a.offset;
	return shared(values, NODE_SCALED, a, value_number(0), 1, 0);
}

static int64_t constant_bits(int64_t number, unsigned shift, uint64_t mask, bool is_signed)
{
	uint64_t bits = (uint64_t)number >> shift & mask, sign = mask & ~(mask >> 1);

	return (int64_t)(is_signed && (bits & sign) ? bits | ~mask : bits);
}

struct value value_bits(struct values *values, struct value a, unsigned shift, uint64_t mask,
			bool is_signed)
{
	shift &= 63;
	if (!a.node)
		return value_number(constant_bits(a.offset, shift, mask, is_signed));
	if (!shift && mask == UINT32_MAX)
		return value_narrow(values, a, is_signed);

	struct node *inner = a.offset ? NULL : a.node;

	/* A field is cut out in two steps: a shift either way, then a shift or a mask. */
	if (inner && inner->kind == NODE_BITS && inner->shift + shift < 64) {
		uint64_t kept = (uint64_t)inner->number >> shift;

		inner->narrowed |= shift || (kept & ~mask);
		mask &= kept;
		shift += inner->shift;
		a = inner->a;
	} else if (inner && inner->kind == NODE_SCALED &&
		   __builtin_popcountll((uint64_t)inner->number) == 1) {
		unsigned left = (unsigned)__builtin_ctzll((uint64_t)inner->number);

		mask &= UINT64_MAX >> shift;
		/* An index is widened and scaled at once: (i << 32) >> 29. */
		if (left > shift)
			return value_scaled(
				values,
				value_bits(values, inner->a, 0, mask >> (left - shift), is_signed),
				(int64_t)((uint64_t)1 << (left - shift)));
		shift -= left;
		a = inner->a;
	}
	struct value bits = shared(values, NODE_BITS, a, value_number(0), (int64_t)mask, shift);

	if (bits.node)
		bits.node->is_signed |= is_signed;
	return bits;
}
