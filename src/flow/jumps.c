/* Where indirect jumps go: to the entries of a table or, failing that, to all unreached code. */
#include "flow/passes.h"

enum {
	ENTRY_LIMIT = 1 << 16,
	BLIND_EDGE_LIMIT = 1 << 16,
	NEIGHBOUR_LIMIT = 256,
	PEEL_LIMIT = 8
};

/* Each target is base + entry * scale. */
struct table {
	struct site *site;
	uint64_t address, base;
	int64_t scale;
	bool is_signed;
	struct node *index; /* NULL while it is one constant on all the paths that are known */
};

/* Splits `constant + something`, where the constant is an address. */
static struct node *beside_address(const struct function *function, struct value value)
{
	struct node *node = value.node;

	if (value_is(value, NODE_SUM) && value_is(node->a, NODE_IMAGE))
		return node->b.node;
	if (value_is(value, NODE_SUM) && value_is(node->b, NODE_IMAGE))
		return node->a.node;
	return function->traits->fixed_addresses ? node : NULL;
}

static bool find_table(const struct function *function, struct value target, struct table *table)
{
	struct node *entry =
		value_is(target, NODE_LOAD) ? target.node : beside_address(function, target);

	*table = (struct table){ .base = (uint64_t)target.offset, .scale = 1 };
	if (entry && entry->kind == NODE_SCALED) {
		table->scale = entry->number;
		entry = entry->a.node;
	}
	if (entry && entry->kind == NODE_BITS && !entry->shift) {
		table->is_signed = entry->is_signed;
		entry = entry->a.node;
	}
	if (!entry || entry->kind != NODE_LOAD || !entry->site || !entry->site->size)
		return false;
	table->site = entry->site;
	table->is_signed |= entry->site->size == 4 || (entry->site->flags & EFFECT_SIGNED);
	table->address = (uint64_t)entry->site->address.offset;
	table->index = beside_address(function, entry->site->address);

	const struct section *section = binary_section_at(function->binary, table->address);

	if (!section || !section->bytes)
		return false;
	if (table->index)
		return section->kind != SECTION_PER_CPU;
	return value_address(function, entry->site->address, &table->address) &&
	       (section->kind == SECTION_CONSTANT || section->kind == SECTION_CODE);
}

/* The variable under an index's scaling and extension, and the constant that was added to it. */
static struct value peel(struct value value)
{
	for (unsigned i = 0; i < PEEL_LIMIT && (value_is(value, NODE_SCALED) ||
						(value_is(value, NODE_BITS) && !value.node->shift));
	     i++)
		value = value_plus(value_resolve(value.node->a), value.offset);
	return value;
}

static bool same_number(struct value one, struct value other)
{
	if (value_is(one, NODE_LOAD) && value_is(other, NODE_LOAD) && one.offset == other.offset)
		return value_equal(one.node->a, other.node->a);
	return value_equal(one, other);
}

/* How many entries the range check before the jump allows, or 0 if there is none. */
static uint64_t checked_count(const struct block *block, const struct table *table)
{
	struct value index = peel((struct value){ table->index, 0 });

	for (unsigned i = 0; block && i < PEEL_LIMIT; i++, block = block->dominator)
		if (block->compared.node && block->compared_with > 0 &&
		    block->compared_with < ENTRY_LIMIT &&
		    same_number(peel(value_resolve(block->compared)), index))
			return (uint64_t)block->compared_with + 1;
	return 0;
}

/* Without a range check, a table ends at the latest where the function's next one starts. */
static uint64_t count_before_next_table(const struct function *function, const struct table *table)
{
	uint64_t count = ENTRY_LIMIT;
	struct table other;

	for (size_t i = 0; i < function->indirect_jumps.count && i < NEIGHBOUR_LIMIT; i++) {
		if (!find_table(function, value_resolve(function->indirect_jumps.items[i].value),
				&other) ||
		    other.address <= table->address)
			continue;
		uint64_t before = (other.address - table->address) / table->site->size;

		count = before < count ? before : count;
	}
	return count;
}

static bool read_target(struct function *function, const struct table *table, uint64_t index,
			uint64_t *target)
{
	uint64_t size = table->site->size, entry;

	if (size > 8 ||
	    !binary_read(function->binary, table->address + index * size, (unsigned)size, &entry))
		return false;
	entry &= mask_of_bytes(size);
	if (table->is_signed && entry >> (8 * size - 1))
		entry |= ~mask_of_bytes(size);
	*target = table->base + entry * (uint64_t)table->scale;
	return true;
}

/* A case may be in the cold part or, if it cannot happen, at the very end of the code. */
static bool is_case_outside(const struct function *function, uint64_t address)
{
	const struct symbol *symbol = binary_symbol_covering(function->binary, address);

	return address == function->range.high || (symbol && symbol_is_cold(symbol));
}

/* Some compilers put the table in the code, and the listing shows it as instructions. */
static void mark_data(struct function *function, uint64_t low, uint64_t high)
{
	for (uint32_t at = index_from(function, low);
	     range_has(function->range, low) && at < index_from(function, high); at++)
		function->steps[at].is_data = true;
}

/* Returns how many entries lead into the function. */
static uint64_t add_table_edges(struct function *function, uint32_t jump, const struct table *table)
{
	uint64_t checked = checked_count(function->steps[jump].block, table), found = 0, index = 0,
		 target;
	uint64_t count = checked ? checked : count_before_next_table(function, table);
	struct map seen = { 0 };

	for (; index < count && read_target(function, table, index, &target); index++) {
		uint32_t to = index_at(function, target);

		if (to == function->count && !checked && !is_case_outside(function, target))
			break;
		if (to == function->count)
			continue;
		if (!map_put(&seen, to)->number++)
			*LIST_PUSH(&function->edges) = (struct edge){ jump, to };
		found++;
	}
	map_free(&seen);
	if (found)
		mark_data(function, table->address, table->address + index * table->site->size);
	return found;
}

/* A state machine starts in one state. Its others show once that case has led back to the switch.
 */
static bool add_first_edge(struct function *function, uint32_t jump, const struct table *table)
{
	uint64_t target;

	if (!read_target(function, table, 0, &target) || target == function->range.low ||
	    index_at(function, target) == function->count)
		return false;
	add_edge(function, jump, target);
	return true;
}

static void follow_table(struct function *function, uint32_t jump, const struct table *table)
{
	struct step *step = &function->steps[jump];

	if (table->index && !step->has_table_edges)
		step->has_table_edges = add_table_edges(function, jump, table);
	if (!table->index && !step->jumps_within)
		step->jumps_within = add_first_edge(function, jump, table);
	step->jumps_within |= step->has_table_edges;
	table->site->is_jump_table = step->jumps_within;
}

static void add_blind_edges(struct function *function, uint32_t jump)
{
	for (uint32_t i = 0; i < function->order_count && function->edges.count < BLIND_EDGE_LIMIT;
	     i++)
		if (function->order[i]->is_root && !function->order[i]->from_entry)
			*LIST_PUSH(&function->edges) =
				(struct edge){ jump, function->order[i]->first };
}

bool resolve_jumps(struct function *function)
{
	size_t known = function->edges.count;
	struct table table;

	for (size_t i = 0; i < function->indirect_jumps.count; i++) {
		const struct departure *jump = &function->indirect_jumps.items[i];

		if (find_table(function, value_resolve(jump->value), &table))
			follow_table(function, jump->instruction, &table);
	}
	bool found_tables = function->edges.count > known;

	/* With its frame still up, a function cannot be leaving. */
	for (size_t i = 0; i < function->indirect_jumps.count && !found_tables; i++) {
		const struct departure *jump = &function->indirect_jumps.items[i];
		struct step *step = &function->steps[jump->instruction];

		if (!step->jumps_within && !jump->frame_is_empty && step->block->from_entry) {
			step->jumps_within = true;
			add_blind_edges(function, jump->instruction);
		}
	}
	return function->edges.count > known;
}
