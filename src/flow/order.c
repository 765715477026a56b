/* The order in which blocks are traced, and their loops. */
#include "flow/passes.h"

enum {
	LOOP_VISITS_PER_BLOCK = 32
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

		if (step->effect_count && !step->is_data && step->effects[0].kind != EFFECT_TRAP &&
		    step->effects[0].kind != EFFECT_UNKNOWN)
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

	for (uint32_t i = 0; i < function->order_count; i++)
		if (function->order[i]->is_loop_head)
			function->order[i]->loop_writes = loop_writes(&walk, function->order[i]);
}
