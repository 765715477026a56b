#include "infer/target.h"

enum {
	VISIT_BUDGET = 32,
	DEPTH_LIMIT = 4,
	TWIN_LIMIT = 16,
	/* A smaller constant beside a register is a member's offset sooner than an address. */
	LOWEST_ADDRESS = 0x10000,
	LOWEST_PER_CPU_ADDRESS = 0x1000,
	TAG_BITS = 7,
};

struct search {
	struct inference *inference;
	const struct question *question;
	struct targets *targets;
	unsigned budget;
};

/* `sum` holds all that has been added to the node on the way down. */
static void search_node(struct search *search, struct node *node, struct target sum);

static struct target *add_target(struct search *search, struct target target)
{
	struct targets *targets = search->targets;

	if (targets->count == TARGET_LIMIT)
		targets->count--;
	targets->items[targets->count] = target;
	return &targets->items[targets->count++];
}

static void add_claims(struct search *search, const struct node *node, struct target sum)
{
	for (const struct claim *claim = claims_of(node); claim; claim = claim->next) {
		search->targets->saw_void |= claim->pointee != NULL;
		/* What a union holds with a tag is none of the pointers that it declares. */
		if (!points_at_something(claim) || (sum.is_untagged && claim->clues->is_arm))
			continue;
		struct target *target = add_target(search, sum);

		target->type = claim->pointee;
		target->claim = claim;
		target->offset = value_plus(value_number(sum.offset), claim->offset).offset;
		target->stride = common_divisor(sum.stride, claim->stride);
		if (!sum.storage)
			target->storage = claim->storage;
	}
}

/* Where a variable's place is in the displacement, a copy's last word shows only by its end. */
static bool may_end_copy(const struct question *question, struct target sum)
{
	return sum.stride == 1 && question->size > 1 && !question->steps_back;
}

static bool starts_buffer(const struct target *target)
{
	const struct type *type = target->type->plain;

	return !target->offset && type->kind == TYPE_ARRAY && type->target->plain->size == 1;
}

static void search_image(struct search *search, uint64_t address, struct target sum)
{
	struct target next = sum;

	if (may_end_copy(search->question, sum) &&
	    find_global(search->inference, address + search->question->size, 0, 0, &next) &&
	    starts_buffer(&next)) {
		add_target(search, next);
		return;
	}
	if (!find_global(search->inference, address, sum.stride, sum.bias, &sum)) {
		search->targets->saw_global = true;
		search->targets->address = address;
		return;
	}
	add_target(search, sum);
}

static bool is_variable_array(const struct claim *claim, uint64_t offset)
{
	return claim->pointee->plain->kind == TYPE_ARRAY && !claim->pointee->plain->size &&
	       (int64_t)offset >= 0;
}

static void search_frame(struct search *search, struct node *node, struct target sum)
{
	const struct question *question = search->question;
	struct value address = { node, sum.offset };
	struct target home = sum;

	if ((may_end_copy(question, sum) &&
	     find_home(search->inference, value_plus(address, question->size), question, &home) &&
	     starts_buffer(&home)) ||
	    find_home(search->inference, address, question, &home)) {
		add_target(search, home);
		if (!home.is_out_of_scope)
			return;
	}
	/* A temporary is known by the pointers to it, and by no others into the frame. */
	for (const struct claim *claim = claims_of(node); claim; claim = claim->next) {
		uint64_t offset = (uint64_t)sum.offset + (uint64_t)claim->offset;

		if (points_at_something(claim) && !claim->stride &&
		    (offset < claim->pointee->plain->size || is_variable_array(claim, offset)))
			add_target(search, (struct target){ .type = claim->pointee,
							    .offset = (int64_t)offset,
							    .stride = sum.stride,
							    .storage = STORAGE_STACK,
							    .claim = claim });
	}
}

static bool is_thread_pointer(const struct node *node)
{
	return node && node->kind == NODE_FIXED && node->fixed->role == ROLE_THREAD_POINTER;
}

/* Adds a base that moves an address to this cpu's or this thread's copy. False if it is none. */
static bool add_base(const struct search *search, const struct node *node, struct target *sum)
{
	enum meaning base = per_cpu_base(search->inference, node);

	if (!base && !is_thread_pointer(node))
		return false;
	sum->base = base;
	sum->storage = base ? STORAGE_PER_CPU : STORAGE_THREAD;
	return true;
}

/* The constant alone is an address, or an offset from the thread pointer. */
static void search_constant(struct search *search, struct target sum)
{
	const struct function *function = search->inference->function;
	uint64_t address = (uint64_t)sum.offset;

	if (sum.storage == STORAGE_THREAD)
		address = binary_thread_address(function->binary, sum.offset);
	else if (!function->traits->fixed_addresses)
		return;
	else if (address >= LOWEST_ADDRESS)
		address = instruction_locate(function->instructions, address);
	if (address >= LOWEST_ADDRESS ||
	    (sum.storage == STORAGE_PER_CPU && (!sum.stride || address >= LOWEST_PER_CPU_ADDRESS)))
		search_image(search, address, sum);
}

static bool add_index(const struct search *search, const struct node *node, struct target *sum)
{
	/* The index may have been added to the base before the address was. */
	if (node && node->kind == NODE_SUM && add_base(search, node->a.node, sum))
		node = node->b.node;
	else if (node && node->kind == NODE_SUM && add_base(search, node->b.node, sum))
		node = node->a.node;
	struct index index = index_of(search->inference, node);

	sum->stride = common_divisor(sum->stride, index.stride);
	sum->bias = value_plus(value_number(sum->bias), index.bias).offset;
	return !index.subtracts_pointer;
}

static bool is_anchor(const struct node *node)
{
	return node && (node->kind == NODE_IMAGE || node->kind == NODE_FRAME);
}

static void search_sum(struct search *search, const struct node *node, struct target sum)
{
	struct value parts[2] = { value_resolve(node->a), value_resolve(node->b) };

	sum.offset = value_plus(value_plus(parts[0], parts[1].offset), sum.offset).offset;
	for (unsigned i = 0; i < 2; i++) {
		if (add_base(search, parts[i].node, &sum)) {
			search_node(search, parts[!i].node, sum);
			return;
		}
	}
	for (unsigned i = 0; i < 2; i++) {
		struct node *pointer = parts[i].node, *other = parts[!i].node;
		struct target indexed = sum;

		if (!pointer || is_anchor(other) || !add_index(search, other, &indexed))
			continue;
		/* A copy of n bytes ends with the word at start + n - size. */
		if (search->question->steps_back && indexed.stride == 1 && !sum.stride)
			indexed.offset =
				value_plus(value_number(sum.offset), search->question->size).offset;
		search_node(search, pointer, indexed);
	}
}

static void link_twins(struct inference *inference)
{
	map_clear(&inference->twins);
	inference->has_twins = true;
	for (struct node *node = inference->function->values.first_derived; node;
	     node = node->next) {
		if (node->kind != NODE_LOAD || node->replaced ||
		    (node->site && node->site->writes) || value_is(node->a, NODE_FRAME))
			continue;
		struct map_entry *entry = map_put(&inference->twins, value_hash(node->a));
		struct node *first = entry->pointer;

		if (!first) {
			entry->pointer = node;
			continue;
		}
		struct belief *ring = belief_of(inference, first);

		belief_of(inference, node)->next_twin = ring->next_twin ? ring->next_twin : first;
		ring->next_twin = node;
	}
}

/* A `void *` member that is loaded twice seldom changes its type in between. */
static void search_twins(struct search *search, const struct node *load, struct target sum)
{
	if (!search->inference->has_twins)
		link_twins(search->inference);
	const struct node *twin = load->belief ? load->belief->next_twin : NULL;

	sum.is_weak = true;
	for (unsigned i = 0; twin && twin != load && i < TWIN_LIMIT;
	     i++, twin = twin->belief->next_twin)
		add_claims(search, twin, sum);
}

/* A block is cleared or copied from its first aligned word on. A tag is cleared off a pointer. */
static void search_masked(struct search *search, const struct node *node, struct target sum)
{
	struct value masked = value_resolve(node->a);

	if (masked.offset && !search->question->is_block)
		return;
	sum.is_weak = sum.is_untagged = !search->question->is_block;
	sum.offset = value_plus(value_number(masked.offset & node->number), sum.offset).offset;
	search_node(search, masked.node, sum);
}

static void search_further(struct search *search, struct node *node, struct target sum)
{
	if (node->kind == NODE_LOAD) {
		search_twins(search, node, sum);
	} else if (node->kind == NODE_BITS && !node->shift &&
		   ((uint64_t)node->number | TAG_BITS) == UINT64_MAX) {
		search_masked(search, node, sum);
	}
}

/* What is no pointer is an index, and then the constant may be the array. */
static void search_as_index(struct search *search, const struct node *node, struct target sum)
{
	if ((sum.storage || magnitude(sum.offset) >= LOWEST_ADDRESS) &&
	    add_index(search, node, &sum))
		search_constant(search, sum);
}

static void search_node(struct search *search, struct node *node, struct target sum)
{
	bool thorough = search->question->thorough;
	unsigned known = search->targets->count;

	if (!search->budget)
		return;
	search->budget--;
	if (!node || add_base(search, node, &sum)) {
		search_constant(search, sum);
		return;
	}
	if (node->kind == NODE_IMAGE) {
		search_image(search, (uint64_t)sum.offset, sum);
		return;
	}
	if (node->kind == NODE_FRAME) {
		search_frame(search, node, sum);
		return;
	}
	if (thorough && (node->kind == NODE_JOIN || node->kind == NODE_SELECT) &&
	    search->question->depth < DEPTH_LIMIT)
		merge_inputs(search->inference, node, search->question->depth + 1);
	if (node->kind == NODE_SUM)
		believe_virtual_base(search->inference, node);
	add_claims(search, node, sum);
	if (node->kind == NODE_SUM)
		search_sum(search, node, sum);
	else if (thorough)
		search_further(search, node, sum);
	/* A multiple has claims only as part of an address, where its constant is the array. */
	if (node->kind == NODE_SCALED ||
	    (known == search->targets->count && node->kind != NODE_SUM))
		search_as_index(search, node, sum);
}

void find_targets(struct inference *inference, const struct question *question,
		  struct targets *targets)
{
	struct search search = { inference, question, targets, VISIT_BUDGET };
	struct value pointer = value_resolve(question->pointer);

	targets->count = 0;
	targets->saw_void = targets->saw_global = false;
	search_node(&search, pointer.node, (struct target){ .offset = pointer.offset });
}
