/* Which blocks come before which on every path, or on some. */
#include "flow/passes.h"

enum {
	DOMINATOR_PASSES = 16,
	SEARCH_LIMIT = 256
};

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

static void find_parents(struct function *function)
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

		block->tree.size++;
		if (block->dominator)
			block->dominator->tree.size += block->tree.size;
	}
	for (uint32_t i = 0; i < function->order_count; i++) {
		struct block *block = function->order[i];
		uint32_t *next = block->dominator ? &block->dominator->tree_next : &next_root;

		block->tree.first = *next;
		block->tree_next = *next + 1;
		*next += block->tree.size;
	}
}

void find_dominators(struct function *function)
{
	find_parents(function);
	number_tree(function);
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
