#include "infer/belief.h"

/* They keep the work on a value that is used all over a huge function in bounds. */
enum {
	CLAIM_LIMIT = 48,
	CLUE_LIMIT = 96
};

uint64_t common_divisor(uint64_t one, uint64_t other)
{
	while (other) {
		uint64_t rest = one % other;

		one = other;
		other = rest;
	}
	return one;
}

struct belief *belief_of(struct inference *inference, struct node *node)
{
	if (!node->belief)
		node->belief = ARENA_NEW(inference->arena, struct belief, 1);
	return node->belief;
}

bool takes_new_claims(const struct node *node)
{
	return !node->belief || node->belief->claim_count < CLAIM_LIMIT;
}

static bool same_type(const struct type *one, const struct type *other)
{
	return one == other || (one && other && type_same(one, other));
}

static bool claims_agree(const struct claim *one, const struct claim *other)
{
	if (one->offset != other->offset || one->stride != other->stride)
		return false;
	return one->pointee || other->pointee ? same_type(one->pointee, other->pointee)
					      : type_same_name(one->declared, other->declared);
}

static struct claim *claim_like(struct inference *inference, struct belief *belief,
				const struct claim *like)
{
	struct claim **link = &belief->claims;

	for (; *link; link = &(*link)->next)
		if (claims_agree(*link, like))
			return *link;
	if (belief->claim_count == CLAIM_LIMIT)
		return NULL;
	belief->claim_count++;
	inference->learnt |= points_at_something(like);
	*link = arena_take(inference->arena, sizeof(struct claim));
	**link = (struct claim){ .pointee = like->pointee,
				 .offset = like->offset,
				 .stride = like->stride,
				 .storage = like->storage };
	return *link;
}

void believe(struct inference *inference, struct node *node, const struct claim *like,
	     struct clue clue)
{
	if (!node || node->kind == NODE_IMAGE)
		return;
	struct claim *claim = claim_like(inference, belief_of(inference, node), like);

	if (!claim)
		return;
	if (!claim->declared)
		claim->declared = like->declared;
	if (like->pointee && claim->pointee->plain->incomplete)
		claim->pointee = like->pointee;
	/* Sites are answered in order, so the latest clue is the one most likely to be needed. */
	if (claim->clue_count >= CLUE_LIMIT && !claim->last_clue->is_origin) {
		claim->last_clue = claim->before_last;
	}
	claim->clue_count++;
	clue.is_arm |= clue.cause && clue.cause->is_arm;
	clue.dominated = inference->function->steps[clue.at].block->tree;
	struct clue *added =
		memcpy(arena_take(inference->arena, sizeof(clue)), &clue, sizeof(clue));

	*(claim->last_clue ? &claim->last_clue->next : &claim->clues) = added;
	claim->before_last = claim->last_clue;
	claim->last_clue = added;
}

void believe_type(struct inference *inference, struct value value, const struct type *type,
		  struct clue clue)
{
	enum type_kind kind = type->plain->kind;
	struct claim like = { .declared = type,
			      .pointee = kind == TYPE_POINTER ? type->plain->target : NULL };

	value = value_resolve(value);
	like.offset = wrapping_difference(0, value.offset);
	if (kind != TYPE_VOID)
		believe(inference, value.node, &like, clue);
}

/* An instruction, in the terms that clues are compared with. */
struct spot {
	uint32_t at;
	uint64_t address;
	const struct block *block;
};

static struct spot spot_at(const struct inference *inference, uint32_t at)
{
	const struct function *function = inference->function;

	return (struct spot){ at, address_of(function, at), function->steps[at].block };
}

static inline enum standing standing_at(const struct clue *clue, struct spot spot)
{
	if (clue->is_weak)
		return STANDING_ELSEWHERE;
	if (clue->is_origin | subtree_holds(clue->dominated, spot.block->tree))
		return STANDING_HERE;
	if (clue->location && clue->evidence == EVIDENCE_VARIABLE && !clue->site &&
	    location_holds(clue->location, spot.address))
		return STANDING_HERE;
	return subtree_holds(spot.block->tree, clue->dominated) ? STANDING_LATER
								: STANDING_ELSEWHERE;
}

enum standing clue_standing(const struct inference *inference, const struct clue *clue, uint32_t at)
{
	return standing_at(clue, spot_at(inference, at));
}

/* Higher for a variable in scope, the deeper the better, then for one that is still there. */
static uint64_t variable_nearness(const struct clue *clue, uint64_t address)
{
	if (!clue->location || clue->site || clue->evidence != EVIDENCE_VARIABLE)
		return 0;
	const struct scope *scope = clue->location->variable->scope;
	uint64_t holds = range_has(clue->location->range, address);

	if (!holds && !scope->depth)
		return 0;
	return scope_has(scope, address) ? 2 + (holds << 12) + scope->depth : holds;
}

static uint64_t nearness_of(const struct inference *inference, const struct clue *clue,
			    struct spot spot)
{
	const struct block *block = inference->function->steps[clue->at].block;
	uint64_t nearness = variable_nearness(clue, spot.address) << 48;

	if (clue->at > spot.at && block == spot.block)
		return nearness;
	return nearness | (uint64_t)(block->order & 0xffffff) << 24 | (clue->at & 0xffffff);
}

struct support claim_standing(const struct inference *inference, const struct claim *claim,
			      uint32_t at)
{
	struct spot spot = spot_at(inference, at);
	struct support best = { 0 };

	for (const struct clue *clue = claim->clues; clue && best.standing != STANDING_HERE;
	     clue = clue->next) {
		enum standing standing = standing_at(clue, spot);

		if (standing > best.standing)
			best = (struct support){ .clue = clue, .standing = standing };
	}
	return best;
}

struct support claim_support(const struct inference *inference, const struct claim *claim,
			     uint32_t at)
{
	struct spot spot = spot_at(inference, at);
	struct support best = { 0 };

	for (const struct clue *clue = claim->clues; clue; clue = clue->next) {
		enum standing standing = standing_at(clue, spot);

		if (standing < best.standing)
			continue;
		uint64_t nearness = nearness_of(inference, clue, spot);

		if (standing > best.standing || nearness > best.nearness)
			best = (struct support){ clue, standing, nearness };
	}
	return best;
}

bool claim_is_independent(const struct claim *claim, const struct site *site)
{
	for (const struct clue *clue = claim->clues; clue; clue = clue->next)
		if (clue->site != site && !clue->is_weak)
			return true;
	return false;
}

bool loads_pointer_to(const struct site *site, const struct type *record)
{
	for (const struct claim *claim = claims_of_loaded(site); claim; claim = claim->next)
		if (claim->pointee && !claim->offset && type_same(claim->pointee, record) &&
		    claim_is_independent(claim, site))
			return true;
	return false;
}
