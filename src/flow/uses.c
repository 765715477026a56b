/* What the code does with the memory that it loads and stores. It tells bitfields and union arms
 * apart. */
#include "flow/passes.h"

enum {
	CHAIN_LIMIT = 12
};

static struct site *load_site(struct value value)
{
	value = value_resolve(value);
	return value_is(value, NODE_LOAD) && !value.offset ? value.node->site : NULL;
}

/* The bits that can be set in a value. */
static uint64_t possible_bits(struct value value)
{
	value = value_resolve(value);
	if (!value.node)
		return (uint64_t)value.offset;
	if (value.offset)
		return UINT64_MAX;
	if (value.node->kind == NODE_BITS)
		return (uint64_t)value.node->number;
	if (value.node->kind == NODE_SCALED && value_is(value.node->a, NODE_BITS) &&
	    __builtin_popcountll((uint64_t)value.node->number) == 1)
		return possible_bits(value.node->a) * (uint64_t)value.node->number;
	return UINT64_MAX;
}

struct update {
	const struct site *store;
	struct site *load;
	uint64_t changed;
	unsigned budget;
};

static bool trace_update(struct update *update, struct value value);

/* A mask in a register sets a few bits or clears a few. */
static uint64_t minority_bits(uint64_t mask, uint64_t size)
{
	mask &= mask_of_bytes(size);
	return (uint64_t)__builtin_popcountll(mask) > 4 * size ? ~mask : mask;
}

static bool trace_combination(struct update *update, struct value old, struct value new_bits)
{
	if (!trace_update(update, old))
		return false;
	new_bits = value_resolve(new_bits);
	/* New bits go where old ones were cleared; without that, only their own mask can tell. */
	if (!new_bits.node)
		update->changed |= minority_bits((uint64_t)new_bits.offset, update->store->size);
	else if (!(update->changed & mask_of_bytes(update->store->size)))
		update->changed = possible_bits(new_bits);
	return true;
}

/* Follows a stored value back to a load of the same memory, gathering the bits that it changed. */
static bool trace_update(struct update *update, struct value value)
{
	value = value_resolve(value);
	struct node *node = value.node;

	if (!node || value.offset || !update->budget)
		return false;
	update->budget--;
	if (node->kind == NODE_LOAD) {
		update->load = node->site;
		return node->site && value_equal(node->site->address, update->store->address);
	}
	if (node->kind == NODE_BITWISE)
		return trace_combination(update, node->a, node->b) ||
		       trace_combination(update, node->b, node->a);
	if ((node->kind != NODE_INSERT && (node->kind != NODE_BITS || node->shift)) ||
	    !trace_update(update, node->a))
		return false;
	update->changed |=
		node->kind == NODE_BITS ? ~(uint64_t)node->number : (uint64_t)node->number;
	node->narrowed = true;
	return true;
}

static void find_changed_bits(struct site *store)
{
	struct update update = { .store = store, .budget = CHAIN_LIMIT };

	if (!trace_update(&update, store->stored))
		return;
	store->bits = update.changed & mask_of_bytes(store->size);
	update.load->bits |= store->bits;
}

/* A narrow member is often loaded with its neighbour, and then only the low end is kept. */
static void find_kept_bits(const struct site *store)
{
	struct value value = store->stored;

	if (value_is(value, NODE_SCALED) && value.node->number == 1)
		value = value.node->a;
	struct site *load = load_site((struct value){ value.node, 0 });

	if (load && load != store)
		load->kept_bytes =
			store->size > load->kept_bytes ? (uint16_t)store->size : load->kept_bytes;
}

static void mark_number(struct value value)
{
	struct site *site = load_site((struct value){ value.node, 0 });

	if (site)
		site->is_number = true;
}

static bool is_negation(struct value value)
{
	return value_is(value, NODE_SCALED) && value.node->number == -1;
}

static void find_numbers(const struct node *node)
{
	if (node->kind == NODE_SCALED || (node->kind == NODE_BITS && node->shift))
		mark_number(node->a);
	if (node->kind == NODE_SUM && (is_negation(node->a) || is_negation(node->b)))
		mark_number(is_negation(node->a) ? node->b : node->a);
}

void find_uses(struct function *function)
{
	for (struct site *site = function->sites; site; site = site->next) {

		if (site->address.node && !site->is_formed) {
			site->next_through = site->address.node->accesses;
			site->address.node->accesses = site;
		}
		if (site->writes) {
			find_changed_bits(site);
			find_kept_bits(site);
		}
	}
	for (const struct call *call = function->calls; call; call = call->next) {
		struct site *source = load_site(call->target);

		if (source)
			source->is_called = true;
	}
	for (const struct node *node = function->values.first_derived; node; node = node->next) {
		struct site *site =
			node->kind == NODE_BITS && !node->narrowed ? load_site(node->a) : NULL;

		if (site)
			site->bits |=
				(uint64_t)node->number << node->shift & mask_of_bytes(site->size);
		find_numbers(node);
	}
}
