/* Types the values that meet in a typed one. */
#include "infer/solve.h"

enum {
	HANDLE_INPUTS = 8
};

static bool has_claim(const struct node *node, const struct claim *like)
{
	for (const struct claim *claim = claims_of(node); claim; claim = claim->next)
		if (claim->offset == like->offset && claim->pointee &&
		    type_same(claim->pointee, like->pointee))
			return true;
	return false;
}

static bool find_pointer(const struct path *path, void *context)
{
	bool *is_found = context;

	*is_found = path->type->plain->kind == TYPE_POINTER;
	return !*is_found;
}

/* Whether a struct has something other than a pointer at an offset. */
static bool lacks_pointer_at(const struct type *record, int64_t offset)
{
	bool is_pointer = false;

	if (!type_is_record(record) || (uint64_t)offset >= record->plain->size)
		return false;
	path_walk(record, (struct extent){ offset, sizeof(uint64_t), 0 }, find_pointer,
		  &is_pointer);
	return !is_pointer;
}

/* In `p = flag ? p->member : p`, p lacks the result's type if that has no pointer there. */
static bool is_handle(const struct function *function, const struct node *choice,
		      const struct node *input, const struct claim *like)
{
	struct value other;

	for (unsigned i = 0; input->accesses && i < choice_count(choice) && i < HANDLE_INPUTS;
	     i++) {
		if (!choice_input(function, choice, i, &other))
			continue;
		other = value_resolve(other);
		if (value_is(other, NODE_LOAD) && other.node->a.node == input &&
		    lacks_pointer_at(like->pointee, value_plus(other.node->a, like->offset).offset))
			return true;
	}
	return false;
}

static void spread_claim(struct inference *inference, const struct node *choice,
			 const struct claim *claim)
{
	struct support support = claim_support(inference, claim, choice->at);
	struct value input;

	for (unsigned i = 0; i < choice_count(choice); i++) {
		if (!choice_input(inference->function, choice, i, &input))
			continue;
		input = value_resolve(input);
		struct claim like = *claim;

		like.offset = wrapping_difference(claim->offset, input.offset);
		if (!input.node || input.node == choice || input.node->kind == NODE_FRAME ||
		    !takes_new_claims(input.node) || has_claim(input.node, &like) ||
		    may_be_null(inference, choice, i, input) ||
		    is_handle(inference->function, choice, input.node, &like))
			continue;
		believe(inference, input.node, &like,
			(struct clue){ .evidence = EVIDENCE_MERGE,
				       .at = choice_point(choice, i),
				       .is_weak = support.standing != STANDING_HERE,
				       .keeps_name = true,
				       .cause = support.clue });
	}
}

static void spread_claims(struct inference *inference, const struct node *choice)
{
	for (struct claim *claim = claims_of(choice); claim; claim = claim->next) {
		if (claim->is_spread || !points_at_something(claim))
			continue;
		claim->is_spread = true;
		/* One that came from the inputs is nothing new to them. */
		if (claim->clues->evidence != EVIDENCE_MERGE || !claim->clues->is_origin)
			spread_claim(inference, choice, claim);
	}
}

/* Backwards, so that a claim passes through a chain of joins in one go. */
void spread_to_inputs(struct inference *inference)
{
	const struct function *function = inference->function;

	for (const struct node *node = function->values.first_derived; node; node = node->next)
		if (node->kind == NODE_SELECT)
			spread_claims(inference, node);
	for (size_t i = function->joins.count; i--;)
		spread_claims(inference, function->joins.items[i]);
}
