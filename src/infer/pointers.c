/* Answers about pointers that are not followed here: the targets of calls, and members' addresses.
 */
#include "infer/records.h"

enum {
	SOURCE_BUDGET = 16
};

struct sources {
	const struct function *function;
	const struct site *first;
	unsigned budget;
	bool differ;
};

static bool same_source(const struct answer *one, const struct answer *other)
{
	if (one->method || other->method)
		return one->method && other->method &&
		       !strcmp(one->method->name, other->method->name);
	return type_same(one->type, other->type) && one->extent.offset == other->extent.offset &&
	       (one->member_count == 0) == (other->member_count == 0);
}

/* A target may be loaded on each of several paths, as in a loop that tests the next one first. */
static void find_sources(struct sources *sources, struct value value, const struct node *parent)
{
	const struct node *node = value_resolve(value).node;
	struct value input;

	if (!node || node == parent || sources->differ)
		return;
	if ((node->kind == NODE_JOIN || node->kind == NODE_SELECT) && sources->budget) {
		sources->budget--;
		for (unsigned i = 0; i < choice_count(node); i++)
			if (choice_input(sources->function, node, i, &input))
				find_sources(sources, input, node);
		return;
	}
	const struct site *site = node->kind == NODE_LOAD ? node->site : NULL;

	if (!site || !site->answer || (!site->answer->type && !site->answer->method) ||
	    value_resolve(value).offset)
		sources->differ = true;
	else if (sources->first)
		sources->differ = !same_source(sources->first->answer, site->answer);
	else
		sources->first = site;
}

const struct site *trace_call_target(struct inference *inference, const struct call *call,
				     struct answer *answer)
{
	struct sources sources = { .function = inference->function, .budget = SOURCE_BUDGET };
	struct site *variable = ARENA_NEW(inference->arena, struct site, 1);

	find_sources(&sources, call->target, NULL);
	if (sources.first && !sources.differ) {
		*answer = *sources.first->answer;
		return sources.first;
	}
	*variable = (struct site){ .instruction = call->instruction, .size = 8 };
	if (type_of_value(inference, value_resolve(call->target), variable, answer) &&
	    answer->type->plain->kind == TYPE_POINTER) {
		answer->evidence = EVIDENCE_VARIABLE;
		answer->target.storage = STORAGE_POINTER;
	} else {
		*answer = (struct answer){ .silence = inference->function->debug
							      ? SILENCE_UNTYPED_POINTER
							      : SILENCE_NO_DEBUG_INFO };
	}
	return NULL;
}

/* How many steps of a path lead to the member of this type that starts where the path ends. */
static unsigned depth_of_type(const struct path *path, const struct type *type)
{
	if (type_same(path->type, type))
		return path->depth;
	for (unsigned i = path->depth; i--;) {
		const struct path_step *step = &path->steps[i];

		if (step->member ? step->member->offset : step->index > 0)
			break;
		if (type_same(step->owner, type))
			return i;
	}
	return UINT32_MAX;
}

static const struct type *claimed_pointee(struct value address)
{
	for (const struct claim *claim = claims_of(address.node); claim; claim = claim->next)
		if (points_at_something(claim) &&
		    claim->offset == wrapping_difference(0, address.offset) && !claim->stride)
			return claim->pointee;
	return NULL;
}

bool answer_address(struct inference *inference, struct value address, uint32_t at,
		    const struct type *pointee, struct answer *answer)
{
	struct site site = { .instruction = at,
			     .address = value_resolve(address),
			     .repeats = 1,
			     .is_formed = true };
	unsigned depth = UINT32_MAX;

	choose_answer(inference, &site, answer);
	if (!answer->type || answer->support.standing != STANDING_HERE ||
	    answer->rank == RANK_BEYOND || answer->fit != FIT_EXACT)
		return false;
	pointee = pointee ? pointee : claimed_pointee(site.address);
	struct path *path = answer->members;

	for (unsigned i = 0; pointee && i < answer->member_count && depth == UINT32_MAX; i++) {
		path = &answer->members[i];
		depth = path->skew ? UINT32_MAX : depth_of_type(path, pointee);
	}
	if (depth == UINT32_MAX) {
		path = answer->members;
		depth = 0;
		if (answer->extent.offset)
			path_outermost_start(path, &depth);
	}
	/* The address of a whole object is news only where the object is a global. */
	if (!depth && !answer->target.global)
		return false;
	path->type = depth < path->depth ? path->steps[depth].owner : path->type;
	path->depth = depth;
	answer->members = path;
	answer->member_count = 1;
	answer->more_members = false;
	answer->extent.size = path_size(path);
	return true;
}
