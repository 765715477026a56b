/* The type of a value itself, as opposed to what it points at. */
#include "infer/answer.h"

enum {
	VISIT_BUDGET = 24
};

struct search {
	struct inference *inference;
	const struct site *site;
	const struct node *seen[VISIT_BUDGET];
	unsigned seen_count;
};

/* A type and the claim that names the value, if one does. */
struct content {
	const struct type *type;
	const struct claim *claim;
	bool is_conflict;
};

static struct content content_of(struct search *search, struct value value);

static bool is_whole_number(const struct type *type)
{
	return type->plain->kind == TYPE_INTEGER || type->plain->kind == TYPE_ENUM;
}

/* A narrow integer is often kept at the width of its register. */
static bool fills(const struct type *type, uint64_t size)
{
	return type->plain->size == size ||
	       (is_whole_number(type) && type->plain->size < size && size <= 8);
}

/* A variable's word counts most, then where the value came from, then where it goes. */
static unsigned clue_weight(const struct clue *clue)
{
	if (clue->location)
		return clue->location->variable->scope->inline_depth ? 4 : 6;
	return clue->is_origin ? 5 : 2;
}

static unsigned weight_of(const struct search *search, const struct claim *claim,
			  const struct type *type)
{
	enum {
		SAME_SIZE = 16,
		KNOWN_POINTEE = 32
	};
	bool holds_here = false;
	unsigned best = 0;

	for (const struct clue *clue = claim->clues; clue; clue = clue->next) {
		bool holds = clue_standing(search->inference, clue, search->site->instruction) ==
			     STANDING_HERE;
		unsigned weight = clue->is_weak ? 0 : 2 * clue_weight(clue) + holds;

		holds_here |= holds;
		best = weight > best ? weight : best;
	}
	if (!best)
		return 0;
	/* A `void *` that is cast only on some other path is a `void *` here. */
	return best + (points_at_something(claim) && holds_here ? KNOWN_POINTEE : 0) +
	       (type->plain->size == search->site->size ? SAME_SIZE : 0);
}

static struct content claimed_content(const struct search *search, struct value value)
{
	struct content best = { 0 };
	unsigned best_weight = 0;

	for (const struct claim *claim = claims_of(value.node); claim; claim = claim->next) {
		if (claim->offset != wrapping_difference(0, value.offset) ||
		    (!claim->declared && claim->stride))
			continue;
		const struct type *type =
			claim->declared ? claim->declared : type_pointer_to(claim->pointee);
		unsigned weight =
			fills(type, search->site->size) ? weight_of(search, claim, type) : 0;

		if (weight > best_weight) {
			best = (struct content){ type, claim, false };
			best_weight = weight;
		}
	}
	return best;
}

/* The outermost thing that starts where an answer points. */
static const struct type *type_starting_at(const struct answer *answer)
{
	const struct path *path = answer->members;
	unsigned depth = path->depth;

	if (!answer->extent.offset)
		return answer->type;
	if (!depth)
		return NULL;
	return path->skew ? NULL : path_outermost_start(path, &depth);
}

static struct content pointer_content(const struct search *search, struct value value)
{
	struct site pointer = { .instruction = search->site->instruction,
				.address = value,
				.repeats = 1 };
	struct answer answer;

	choose_answer(search->inference, &pointer, &answer);
	const struct type *pointee = answer.type && answer.support.standing != STANDING_ELSEWHERE &&
						     answer.rank != RANK_BEYOND
					     ? type_starting_at(&answer)
					     : NULL;

	return (struct content){ .type = pointee ? type_pointer_to(pointee) : NULL };
}

static struct content agree(struct content one, struct content other)
{
	if (one.is_conflict || (!other.type && !other.is_conflict))
		return one;
	if (!one.type || other.is_conflict)
		return other;
	if (!type_same(one.type, other.type))
		return (struct content){ .is_conflict =
						 !is_whole_number(one.type) ||
						 !is_whole_number(other.type) ||
						 one.type->plain->size != other.type->plain->size,
					 .type = NULL };
	one.claim = one.claim == other.claim ? one.claim : NULL;
	return one;
}

static struct content choice_content(struct search *search, const struct node *choice)
{
	struct content common = { 0 };
	struct value input;

	for (unsigned i = 0; i < choice_count(choice) && !common.is_conflict; i++)
		if (choice_input(search->inference->function, choice, i, &input))
			common = agree(common, content_of(search, value_resolve(input)));
	common.claim = NULL;
	return common;
}

/* Arithmetic on integers of one type gives that type. */
static struct content arithmetic_content(struct search *search, struct value value)
{
	const struct node *node = value.node;
	struct content content = { 0 };

	if (value.offset)
		content = content_of(search, (struct value){ value.node, 0 });
	else if (node->kind == NODE_SUM || node->kind == NODE_BITWISE)
		content = agree(content_of(search, value_resolve(node->a)),
				content_of(search, value_resolve(node->b)));
	else if (node->kind == NODE_BITS || node->kind == NODE_INSERT || node->kind == NODE_SCALED)
		content = content_of(search, value_resolve(node->a));
	if (!content.type || content.type->plain->kind != TYPE_INTEGER ||
	    content.type->plain->size != search->site->size)
		return (struct content){ 0 };
	return (struct content){ .type = content.type };
}

static bool is_new(struct search *search, const struct node *node)
{
	for (unsigned i = 0; i < search->seen_count; i++)
		if (search->seen[i] == node)
			return false;
	if (search->seen_count == VISIT_BUDGET)
		return false;
	search->seen[search->seen_count++] = node;
	return true;
}

static struct content content_of(struct search *search, struct value value)
{
	struct content content = claimed_content(search, value);

	if (content.type || search->seen_count == VISIT_BUDGET)
		return content;
	if (search->site->size == 8 && (value.node || value.offset))
		content = pointer_content(search, value);
	if (content.type || !value.node || (!value.offset && !is_new(search, value.node)))
		return content;
	if (!value.offset && (value.node->kind == NODE_JOIN || value.node->kind == NODE_SELECT))
		return choice_content(search, value.node);
	return arithmetic_content(search, value);
}

/* The variable of which a claim's value is one member, where only that names the value. */
static const struct location *whole_of(const struct claim *claim)
{
	const struct location *whole = NULL;

	for (const struct clue *clue = claim ? claim->clues : NULL; clue; clue = clue->next) {
		if (clue->evidence != EVIDENCE_VARIABLE)
			continue;
		if (!clue->is_part && !clue->location->variable->scope->inline_depth)
			return NULL;
		if (clue->is_part && (!whole || !clue->location->variable->scope->inline_depth))
			whole = clue->location;
	}
	return whole && !whole->variable->scope->inline_depth ? whole : NULL;
}

/* A small struct, or one member of a struct that the compiler took apart, has members to name. */
static void name_members(struct inference *inference, struct answer *answer)
{
	const struct location *whole = whole_of(answer->content);
	struct site content = { .size = answer->extent.size, .repeats = 1 };
	struct answer members = *answer;

	if (!whole && !type_is_record(answer->type))
		return;
	members.target.type = whole ? whole->variable->type : answer->type;
	members.target.offset = whole ? whole->piece_offset : 0;
	members.content_whole = whole ? whole->variable : NULL;
	fit_target(inference, &content, &members);
	if (members.fit)
		*answer = members;
}

bool type_of_value(struct inference *inference, struct value value, const struct site *site,
		   struct answer *answer)
{
	struct search search = { .inference = inference, .site = site };
	struct content content = content_of(&search, value);

	if (!content.type)
		return false;
	*answer = (struct answer){
		.evidence = EVIDENCE_SPILL,
		.type = content.type,
		.extent = { .size = content.type->plain->size },
		.target = { .storage = STORAGE_STACK },
		.content = content.claim,
		.content_site = site,
	};
	if (site->repeats)
		name_members(inference, answer);
	return true;
}
