/* Basic blocks and the edges between them. */
#include "flow/passes.h"

void add_edge(struct function *function, uint32_t from, uint64_t target)
{
	uint32_t to = index_at(function, target);

	if (from < function->count && to < function->count)
		*LIST_PUSH(&function->edges) = (struct edge){ from, to };
}

static bool ends_block(const struct step *step)
{
	return !step->falls_through || step->is_data;
}

static uint32_t mark_block_starts(struct function *function)
{
	struct step *steps = function->steps;
	uint32_t count = 0;

	for (size_t i = 0; i < function->edges.count; i++) {
		struct edge edge = function->edges.items[i];

		steps[edge.to].starts_block = true;
		if (edge.from + 1 < function->count)
			steps[edge.from + 1].starts_block = true;
	}
	for (uint32_t i = 0; i < function->count; i++) {
		if (!i || ends_block(&steps[i - 1]) || steps[i].is_data)
			steps[i].starts_block = true;
		count += steps[i].starts_block;
	}
	return count;
}

static void cut_blocks(struct function *function)
{
	struct block *block = function->blocks;

	for (uint32_t i = 0; i < function->count; i++) {
		struct step *step = &function->steps[i];

		if (i && step->starts_block)
			(++block)->first = i;
		block->end = i + 1;
		block->writes |= step->writes;
		step->block = block;
	}
}

/* Counts the edge or, once there is room for it, stores it. */
static void link_blocks(struct block *from, struct block *to)
{
	if (from->successors) {
		from->successors[from->successor_count] = to;
		to->predecessors[to->predecessor_count] = from;
	}
	from->successor_count++;
	to->predecessor_count++;
}

static void link_all(struct function *function)
{
	for (size_t i = 0; i < function->edges.count; i++) {
		struct edge edge = function->edges.items[i];

		link_blocks(function->steps[edge.from].block, function->steps[edge.to].block);
	}
	for (uint32_t i = 0; i + 1 < function->block_count; i++) {
		struct block *block = &function->blocks[i];

		if (!ends_block(&function->steps[block->end - 1]))
			link_blocks(block, block + 1);
	}
}

void build_graph(struct function *function)
{
	function->block_count = mark_block_starts(function);
	function->blocks = ARENA_NEW(function->arena, struct block, function->block_count);
	cut_blocks(function);
	link_all(function);

	struct block **room =
		arena_take(function->arena, 2 * (function->edges.count + function->block_count) *
						    sizeof(struct block *));

	for (uint32_t i = 0; i < function->block_count; i++) {
		struct block *block = &function->blocks[i];

		block->successors = room;
		block->predecessors = room + block->successor_count;
		room = block->predecessors + block->predecessor_count;
		block->successor_count = block->predecessor_count = 0;
	}
	link_all(function);
}
