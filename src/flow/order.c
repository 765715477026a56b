/* The order in which blocks are traced, their loops and their dominators. */
#include "flow/passes.h"

enum {
	LOOP_VISITS_PER_BLOCK = 32,
	DOMINATOR_PASSES = 16,
	SEARCH_LIMIT = 256
};

struct walk {
	struct function *function;
	struct block **stack;
	uint32_t *next_successor; /* beside the stack */
	uint32_t finished;
	uint64_t loop_budget;
};

/* Appends all that is newly reached to the order, each block after its successors. */
static void walk_from(struct walk *walk, struct block *root, bool from_entry)
{
	uint32_t depth = 0;

	root->is_root = root->visited = true;
	walk->stack[0] = root;
	walk->next_successor[depth++] = 0;
	while (depth) {
		struct block *block = walk->stack[depth - 1];

		if (walk->next_successor[depth - 1] == block->successor_count) {
			block->from_entry = from_entry;
			walk->function->order[walk->finished++] = block;
			depth--;
			continue;
		}
		struct block *next = block->successors[walk->next_successor[depth - 1]++];

		if (!next->visited) {
			next->visited = true;
			walk->stack[depth] = next;
			walk->next_successor[depth++] = 0;
		}
	}
}

/* Padding and data are the unreachable blocks that are not worth a look. */
static bool does_something(const struct function *function, const struct block *block)
{
	for (uint32_t i = block->first; i < block->end; i++) {
		const struct step *step = &function->steps[i];

		if (step->effect_count && !step->is_data && step->effects[0].kind != EFFECT_TRAP)
			return true;
	}
	return false;
}

static void walk_unreached(struct walk *walk, bool only_without_predecessors)
{
	struct function *function = walk->function;

	for (uint32_t i = 0; i < function->block_count; i++) {
		struct block *block = &function->blocks[i];

		if (!block->visited && !(only_without_predecessors && block->predecessor_count) &&
		    does_something(function, block))
			walk_from(walk, block, false);
	}
}

/* Code whose own inputs are unknown must not blur what is known on the paths from the entry. */
static void drop_blind_predecessors(struct block *block)
{
	uint32_t kept = 0;

	for (uint32_t i = 0; i < block->predecessor_count; i++) {
		struct block *from = block->predecessors[i];

		if (from->order && (from->from_entry || !block->from_entry))
			block->predecessors[kept++] = from;
	}
	block->predecessor_count = kept;
}

static bool is_in_loop(const struct block *block, const struct block *head)
{
	return block_dominates(head, block);
}

/*
 * The registers that may differ when control comes round to the head again. A loop with a second
 * way in also counts all that happens since the last block that both ways share.
 */
static regset_t loop_writes(struct walk *walk, struct block *head)
{
	bool has_one_entry = true;
	regset_t writes = 0;
	uint32_t depth = 0;

	for (uint32_t i = 0; i < head->predecessor_count; i++)
		has_one_entry &= head->predecessors[i]->order < head->order ||
				 is_in_loop(head->predecessors[i], head);
	head->loop_mark = head;
	walk->stack[depth++] = head;
	while (depth) {
		struct block *block = walk->stack[--depth];

		if ((block->is_root && block != head) || !walk->loop_budget)
			return ~(regset_t)0;
		walk->loop_budget--;
		writes |= block->writes;
		for (uint32_t i = 0; i < block->predecessor_count; i++) {
			struct block *from = block->predecessors[i];

			if (from->loop_mark != head &&
			    (has_one_entry ? is_in_loop(from, head) : from != head->dominator)) {
				from->loop_mark = head;
				walk->stack[depth++] = from;
			}
		}
	}
	return writes;
}

static bool is_loop_head(const struct block *block)
{
	for (uint32_t i = 0; i < block->predecessor_count; i++)
		if (block->predecessors[i]->order >= block->order)
			return true;
	return false;
}

static struct block *common_dominator(struct block *one, struct block *other)
{
	while (one && other && one != other) {
		if (one->order > other->order)
			one = one->dominator;
		else
			other = other->dominator;
	}
	return one == other ? one : NULL;
}

static bool update_dominator(struct block *block, bool first_pass)
{
	struct block *dominator = NULL;
	bool seen = false;

	for (uint32_t i = 0; i < block->predecessor_count && !block->is_root; i++) {
		struct block *from = block->predecessors[i];

		if (first_pass && from->order >= block->order)
			continue;
		dominator = seen ? common_dominator(dominator, from) : from;
		seen = true;
	}
	bool changed = dominator != block->dominator;

	block->dominator = dominator;
	return changed;
}

static void find_dominators(struct function *function)
{
	bool changed = true;

	for (unsigned pass = 0; changed && pass < (function->has_loops ? DOMINATOR_PASSES : 1);
	     pass++) {
		changed = false;
		for (uint32_t i = 0; i < function->order_count; i++)
			changed |= update_dominator(function->order[i], pass == 0);
	}
}

/* Numbers the dominator tree so that a block's descendants follow it without a gap. */
static void number_tree(struct function *function)
{
	uint32_t next_root = 1;

	for (uint32_t i = function->order_count; i--;) {
		struct block *block = function->order[i];

		block->tree_size++;
		if (block->dominator)
			block->dominator->tree_size += block->tree_size;
	}
	for (uint32_t i = 0; i < function->order_count; i++) {
		struct block *block = function->order[i];
		uint32_t *next = block->dominator ? &block->dominator->tree_next : &next_root;

		block->tree_first = *next;
		block->tree_next = *next + 1;
		*next += block->tree_size;
	}
}

static void reverse(struct block **blocks, uint32_t count)
{
	for (uint32_t i = 0; i < count / 2; i++) {
		struct block *block = blocks[i];

		blocks[i] = blocks[count - 1 - i];
		blocks[count - 1 - i] = block;
	}
}

void order_blocks(struct function *function)
{
	size_t count = function->block_count;
	struct walk walk = {
		.function = function,
		.stack = arena_take(function->arena, count * sizeof(struct block *)),
		.next_successor = arena_take(function->arena, count * sizeof(uint32_t)),
		.loop_budget = LOOP_VISITS_PER_BLOCK * count,
	};

	function->order = arena_take(function->arena, count * sizeof(struct block *));
	if (function->has_entry)
		walk_from(&walk, function->blocks, true);
	uint32_t from_entry = walk.finished;

	walk_unreached(&walk, true);
	walk_unreached(&walk, false);
	function->order_count = walk.finished;
	reverse(function->order, from_entry);
	reverse(function->order + from_entry, walk.finished - from_entry);
	for (uint32_t i = 0; i < function->order_count; i++)
		function->order[i]->order = i + 1;
	function->has_loops = false;
	for (uint32_t i = 0; i < function->order_count; i++) {
		struct block *block = function->order[i];

		drop_blind_predecessors(block);
		block->is_loop_head = is_loop_head(block);
		function->has_loops |= block->is_loop_head;
	}
	find_dominators(function);
	number_tree(function);
	for (uint32_t i = 0; i < function->order_count; i++)
		if (function->order[i]->is_loop_head)
			function->order[i]->loop_writes = loop_writes(&walk, function->order[i]);
}

static bool reaches(struct function *function, struct block *from, const struct block *to)
{
	struct block *stack[SEARCH_LIMIT];
	unsigned depth = 0, visits = 1;

	from->search_mark = ++function->search_count;
	stack[depth++] = from;
	while (depth) {
		const struct block *block = stack[--depth];

		for (uint32_t i = 0; i < block->successor_count; i++) {
			struct block *next = block->successors[i];

			if (next == to)
				return true;
			if (next->search_mark == function->search_count ||
			    next->order > to->order || next->order < block->order ||
			    visits == SEARCH_LIMIT)
				continue;
			next->search_mark = function->search_count;
			stack[depth++] = next;
			visits++;
		}
	}
	return false;
}

bool blocks_share_path(struct function *function, struct block *one, struct block *other)
{
	return one == other || (one->order < other->order ? reaches(function, one, other)
							  : reaches(function, other, one));
}
