/* Types a value from those that meet in it. */
#include "infer/target.h"

enum {
	WEB_LIMIT = 48,
	VIEW_LIMIT = 12,
	INPUT_LIMIT = 64
};

/* One way to see what a pointer points at. */
struct view {
	struct claim claim;
	const struct clue *cause;
	bool is_weak, keeps_name;
};

struct views {
	struct view items[VIEW_LIMIT];
	unsigned count;
};

/* Joins that feed one another, as in nested loops, are worked out together. */
struct web {
	struct inference *inference;
	unsigned depth;
	struct value joins[WEB_LIMIT]; /* the first join, in terms of each */
	unsigned join_count;
	uint64_t stride; /* by which the pointer steps as it goes round */
	struct views common;
	bool has_typed_input, has_untyped_input;
	bool skips_nulls, has_skipped;
};

static void add_view(struct views *views, struct view view)
{
	if (views->count < VIEW_LIMIT)
		views->items[views->count++] = view;
}

struct descent {
	struct views *views;
	struct view outer;
};

/* A pointer into a struct also points into the structs that it holds at that offset. */
static bool add_inner_views(const struct path *path, void *context)
{
	struct descent *descent = context;
	struct view view = descent->outer;

	view.keeps_name = false;

	for (unsigned i = 0; i + 1 < path->depth; i++) {
		const struct path_step *step = &path->steps[i];

		if (step->owner->plain->kind == TYPE_UNION || step->index < 0)
			break;
		view.claim.offset -= step->member
					     ? (int64_t)step->member->offset
					     : step->index * (int64_t)step[1].owner->plain->size;
		view.claim.pointee = step[1].owner;
		if (type_is_record(view.claim.pointee) &&
		    (!step->member || step->member->name || step->member->is_base))
			add_view(descent->views, view);
	}
	return false;
}

static struct view view_of(const struct web *web, const struct target *target, uint32_t at)
{
	struct support support = target->claim ? claim_support(web->inference, target->claim, at)
					       : (struct support){ .standing = STANDING_HERE };
	struct view view = {
		.claim = { .pointee = target->type,
			   .offset = target->offset,
			   .stride = target->stride,
			   .storage = target->storage },
		.cause = support.clue,
		.keeps_name = true,
		.is_weak = target->is_weak || support.standing != STANDING_HERE,
	};

	/* A pointer into an array points at an element. */
	while (view.claim.pointee->plain->kind == TYPE_ARRAY &&
	       view.claim.pointee->plain->target->plain->size) {
		view.claim.pointee = view.claim.pointee->plain->target;
		view.claim.stride =
			common_divisor(view.claim.stride, view.claim.pointee->plain->size);
	}
	return view;
}

static void views_of(struct web *web, struct value input, uint32_t at, struct views *views)
{
	struct question question = {
		.pointer = input, .at = at, .thorough = true, .depth = web->depth
	};
	struct targets targets;

	find_targets(web->inference, &question, &targets);
	views->count = 0;
	for (unsigned i = 0; i < targets.count; i++)
		add_view(views, view_of(web, &targets.items[i], at));
	for (unsigned i = 0, outer = views->count; i < outer; i++) {
		struct descent descent = { views, views->items[i] };
		const struct claim *claim = &descent.outer.claim;

		if (!claim->stride && claim->offset >= 0 &&
		    (uint64_t)claim->offset < claim->pointee->plain->size)
			path_walk(claim->pointee, (struct extent){ claim->offset, 1, 0 },
				  add_inner_views, &descent);
	}
}

static const struct variable *variable_of(const struct clue *clue)
{
	return clue && clue->location ? clue->location->variable : NULL;
}

/* Widens a view so that it covers another input too. False if no view of that input agrees. */
static bool reconcile(struct view *view, const struct views *others)
{
	const struct view *best = NULL;

	for (const struct view *other = others->items; other < others->items + others->count;
	     other++)
		if (type_same(view->claim.pointee, other->claim.pointee) &&
		    (!best || other->claim.offset == view->claim.offset))
			best = other;
	if (!best)
		return false;
	uint64_t distance = magnitude(wrapping_difference(view->claim.offset, best->claim.offset));

	view->claim.stride =
		common_divisor(common_divisor(view->claim.stride, best->claim.stride), distance);
	view->is_weak |= best->is_weak;
	view->keeps_name &=
		best->keeps_name && variable_of(view->cause) == variable_of(best->cause);
	if (view->claim.storage != best->claim.storage)
		view->claim.storage = STORAGE_POINTER;
	return true;
}

static void add_input(struct web *web, struct value input, uint32_t at)
{
	struct views views;
	unsigned kept = 0;

	views_of(web, input, at, &views);
	if (!views.count) {
		/* NULL and error codes are pointers of any type. */
		web->has_untyped_input |= input.node != NULL;
		return;
	}
	if (!web->has_typed_input)
		web->common = views;
	for (unsigned i = 0; i < web->common.count; i++)
		if (!web->has_typed_input || reconcile(&web->common.items[i], &views))
			web->common.items[kept++] = web->common.items[i];
	web->common.count = kept;
	web->has_typed_input = true;
}

/* Whether a value is a join of the web come round again. If so, notes how far it has moved. */
static bool comes_round(struct web *web, struct value value)
{
	for (unsigned i = 0; i < web->join_count; i++) {
		if (web->joins[i].node == value.node) {
			web->stride = common_divisor(
				web->stride,
				magnitude(wrapping_difference(value.offset, web->joins[i].offset)));
			return true;
		}
	}
	if (!value_is(value, NODE_SUM))
		return false;
	struct node *parts[2] = { value_resolve(value.node->a).node,
				  value_resolve(value.node->b).node };

	for (unsigned i = 0; i < 2; i++) {
		if (parts[i] && parts[i]->kind != NODE_SUM &&
		    comes_round(web, (struct value){ parts[i], value.offset })) {
			web->stride = common_divisor(web->stride,
						     index_of(web->inference, parts[!i]).stride);
			return true;
		}
	}
	return false;
}

static bool is_untyped_choice(struct value value)
{
	if (!value_is(value, NODE_JOIN) && !value_is(value, NODE_SELECT))
		return false;
	for (const struct claim *claim = claims_of(value.node); claim; claim = claim->next)
		for (const struct clue *clue = claim->clues; clue && points_at_something(claim);
		     clue = clue->next)
			if (clue->evidence != EVIDENCE_MERGE)
				return false;
	return true;
}

bool may_be_null(const struct inference *inference, const struct node *choice, unsigned index,
		 struct value input)
{
	const struct block *block = inference->function->steps[choice_point(choice, index)].block;

	if (block->successor_count == 1 && block->predecessor_count == 1)
		block = block->predecessors[0];
	if (block->compared_with || !value_equal(value_resolve(block->compared), input))
		return false;
	return choice->kind == NODE_SELECT || !choice->block->is_loop_head;
}

static void add_inputs_of(struct web *web, struct value join)
{
	struct value input;

	for (unsigned i = 0;
	     i < choice_count(join.node) && (!web->has_typed_input || web->common.count); i++) {
		if (i >= INPUT_LIMIT ||
		    !choice_input(web->inference->function, join.node, i, &input)) {
			web->has_untyped_input = true;
			continue;
		}
		input = value_plus(value_resolve(input), join.offset);
		if (comes_round(web, input))
			continue;
		if (web->skips_nulls &&
		    may_be_null(web->inference, join.node, i,
				value_plus(input, wrapping_difference(0, join.offset))))
			web->has_skipped = true;
		else if (is_untyped_choice(input) && web->join_count < WEB_LIMIT)
			web->joins[web->join_count++] = input;
		else
			add_input(web, input, choice_point(join.node, i));
	}
}

static void gather_inputs(struct web *web, bool skips_nulls)
{
	web->skips_nulls = skips_nulls;
	web->join_count = 1;
	for (unsigned i = 0; i < web->join_count; i++)
		add_inputs_of(web, web->joins[i]);
}

void merge_inputs(struct inference *inference, struct node *choice, unsigned depth)
{
	struct belief *belief = belief_of(inference, choice);

	if (belief->merged_round >= inference->round)
		return;
	struct web web = { .inference = inference, .depth = depth, .joins = { { choice, 0 } } };

	belief->merged_round = inference->round;
	gather_inputs(&web, true);
	if (web.has_skipped && !web.has_typed_input && !web.has_untyped_input)
		gather_inputs(&web, false);
	if (web.has_typed_input && !web.has_untyped_input && web.common.count)
		belief->merged_round = UINT32_MAX;
	for (struct view *view = web.common.items; view < web.common.items + web.common.count;
	     view++) {
		struct clue clue = { .evidence = EVIDENCE_MERGE,
				     .at = choice->at,
				     .is_origin = true,
				     .is_weak = view->is_weak || web.has_untyped_input,
				     .keeps_name = view->keeps_name && !web.has_untyped_input,
				     .cause = view->cause };

		view->claim.stride = common_divisor(view->claim.stride, web.stride);
		believe(inference, choice, &view->claim, clue);
	}
}
