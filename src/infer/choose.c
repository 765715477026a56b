/* Weighs the targets of an access against one another. */
#include "infer/answer.h"

enum {
	SIBLING_LIMIT = 12
};

static bool is_bytes(const struct answer *answer)
{
	const struct path *path = &answer->members[0];
	bool in_array = !path->depth || (!path->steps[path->depth - 1].member &&
					 path->steps[path->depth - 1].index != INDEX_ALL);

	return answer->member_count == 1 && in_array && path->type->plain->size == 1;
}

static bool is_past_pointee(const struct answer *answer)
{
	return answer->element && answer->element != ELEMENT_VARIABLE && !answer->dimensions;
}

static enum rank rank_record(const struct inference *inference, const struct site *site,
			     const struct answer *answer, enum standing standing)
{
	if (is_past_pointee(answer))
		return standing == STANDING_HERE && is_in_neighbour(inference, site, answer)
			       ? RANK_BEYOND
			       : RANK_NONE;
	/* Only a block copy cuts across members. */
	if (answer->fit == FIT_LOOSE && answer->extent.size < 8)
		return RANK_NONE;
	if (standing == STANDING_HERE)
		return answer->fit == FIT_LOOSE || (is_bytes(answer) && answer->extent.size > 1)
			       ? RANK_BUFFER
			       : RANK_CERTAIN;
	if (answer->fit == FIT_LOOSE || answer->is_loose ||
	    (answer->fit == FIT_WHOLE && answer->extent.size < 8))
		return RANK_NONE;
	if (answer->evidence == EVIDENCE_CAST)
		return answer->fit == FIT_WHOLE ? RANK_NONE : RANK_MENTIONED;
	return standing == STANDING_LATER ? RANK_LATER : RANK_ELSEWHERE;
}

static enum rank rank_scalar(const struct answer *answer, enum standing standing)
{
	bool is_odd = answer->fit != FIT_EXACT && !is_bytes(answer);

	if (answer->fit == FIT_LOOSE || (standing != STANDING_HERE && is_odd))
		return RANK_NONE;
	/* Around a pointee lies the struct that holds it, unless it is one of a row. */
	if (is_odd && is_past_pointee(answer) && (answer->element < 0 || answer->fit == FIT_PART))
		return RANK_NONE;
	return standing == STANDING_HERE && !is_bytes(answer) && answer->fit != FIT_WHOLE
		       ? RANK_SCALAR
		       : RANK_BUFFER;
}

/* What a pointer is cast to on one branch says nothing of it on the other. */
static bool has_clue_on_path(struct inference *inference, const struct claim *claim, uint32_t at,
			     bool is_alone)
{
	struct function *function = inference->function;
	const struct clue *clue = claim->clues;

	for (unsigned i = 0; clue && i < SIBLING_LIMIT; i++, clue = clue->next)
		if (clue->is_origin || blocks_share_path(function, function->steps[clue->at].block,
							 function->steps[at].block))
			return true;
	/* A struct with this many clues and no rival is what the pointer always is. */
	return clue && is_alone;
}

static void weigh(struct inference *inference, const struct site *site, struct answer *answer,
		  bool is_alone)
{
	const struct target *target = &answer->target;

	fit_target(inference, site, answer);
	if (!answer->fit)
		return;
	if (!target->claim) {
		answer->evidence = target->home ? EVIDENCE_STACK_VARIABLE : EVIDENCE_GLOBAL;
		answer->support.standing = STANDING_HERE;
		answer->rank =
			is_bytes(answer) && answer->extent.size > 1 ? RANK_BUFFER : RANK_CERTAIN;
		return;
	}
	answer->support = is_alone ? claim_standing(inference, target->claim, site->instruction)
				   : claim_support(inference, target->claim, site->instruction);
	answer->evidence = answer->support.clue->evidence;
	if (answer->support.standing == STANDING_ELSEWHERE &&
	    !has_clue_on_path(inference, target->claim, site->instruction, is_alone))
		return;
	if (answer->element && !answer->dimensions && is_reference(target->claim))
		return;
	if (target->is_weak)
		answer->support.standing = STANDING_ELSEWHERE;
	answer->rank = type_is_record(answer->type)
			       ? rank_record(inference, site, answer, answer->support.standing)
			       : rank_scalar(answer, answer->support.standing);
}

bool path_passes(const struct path *path, const struct type *type)
{
	for (unsigned i = 0; i < path->depth; i++)
		if (path->steps[i].member && type_same(path->steps[i].owner, type))
			return true;
	return false;
}

static bool same_member(const struct path *one, const struct path *other)
{
	const struct member *mine = path_last_member(one), *theirs = path_last_member(other);

	if (!mine || !theirs || one->skew != other->skew)
		return false;
	return mine == theirs || (mine->offset == theirs->offset && mine->name && theirs->name &&
				  !strcmp(mine->name, theirs->name));
}

/* Whether a path of an outer answer is the inner answer, seen from further out. */
static bool continues_as(const struct path *path, const void *context)
{
	const struct answer *inner = context;

	if (!type_is_record(inner->type))
		return type_same(path->type, inner->type);
	for (unsigned i = 0; i < inner->member_count; i++)
		if (same_member(path, &inner->members[i]))
			return path_passes(path, inner->type);
	return false;
}

static bool contains(const struct answer *outer, const struct answer *inner)
{
	for (unsigned i = 0; i < outer->member_count; i++)
		if (continues_as(&outer->members[i], inner))
			return true;
	return false;
}

/* In a last array that is longer than declared, or with an index of unknown steps. */
static bool is_stretched(const struct answer *answer)
{
	return answer->is_loose || (uint64_t)answer->extent.offset >= answer->type->plain->size;
}

static bool is_better(const struct answer *one, const struct answer *other)
{
	if (one->rank != other->rank)
		return one->rank > other->rank;
	if (is_bytes(one) != is_bytes(other))
		return is_bytes(other);
	if (is_stretched(one) != is_stretched(other))
		return is_stretched(other);
	if ((one->fit == FIT_EXACT) != (other->fit == FIT_EXACT))
		return one->fit == FIT_EXACT;
	if (one->support.standing != other->support.standing)
		return one->support.standing > other->support.standing;
	if (is_past_pointee(one) != is_past_pointee(other))
		return is_past_pointee(other);
	return one->support.nearness > other->support.nearness;
}

static bool are_rivals(const struct answer *one, const struct answer *other)
{
	return one != other && one->rank == other->rank &&
	       (one->fit == FIT_EXACT) == (other->fit == FIT_EXACT) &&
	       is_bytes(one) == is_bytes(other) && !contains(one, other) && !contains(other, one);
}

/* Whether the other accesses through the same pointer, on the same paths, fit a target too. */
static bool fits_siblings(struct inference *inference, const struct site *site,
			  const struct answer *answer)
{
	const struct step *steps = inference->function->steps;
	const struct block *block = steps[site->instruction].block;
	const struct site *sibling = site->address.node ? site->address.node->accesses : NULL;

	for (unsigned i = 0; sibling && i < SIBLING_LIMIT; i++, sibling = sibling->next_through) {
		const struct block *other = steps[sibling->instruction].block;
		struct answer trial = { .target = answer->target };

		if (sibling == site ||
		    !(block_dominates(block, other) || block_dominates(other, block)))
			continue;
		trial.target.offset +=
			(int32_t)wrapping_difference(sibling->address.offset, site->address.offset);
		fit_target(inference, sibling, &trial);
		if (trial.element != answer->element ||
		    (trial.fit != FIT_EXACT && !(trial.fit == FIT_PART && sibling->bits) &&
		     !(trial.fit == FIT_WHOLE && sibling->size > 8)))
			return false;
	}
	return true;
}

/*
 * Evidence that holds at the access is a cast, and the nearest wins. Other evidence must have no
 * rival that fits as well. Returns NULL if it has.
 */
static struct answer *settle_rivalry(struct inference *inference, const struct site *site,
				     struct answer *best, struct answer *answers, unsigned count)
{
	struct answer *winner = NULL;
	bool is_contested = false;

	for (unsigned i = 0; i < count && best->support.standing != STANDING_HERE; i++) {
		if (!are_rivals(&answers[i], best))
			continue;
		is_contested = true;
		if (!fits_siblings(inference, site, &answers[i]))
			continue;
		if (winner && are_rivals(winner, &answers[i]))
			return NULL;
		winner = &answers[i];
	}
	if (!is_contested && best->rank > RANK_MENTIONED)
		return best;
	if (!fits_siblings(inference, site, best) && (is_contested || best->rank == RANK_MENTIONED))
		return winner;
	return winner ? NULL : best;
}

/* Of two views of one object, a variable that is the object says more than a pointer into it. */
static bool is_further_out(const struct answer *outer, const struct answer *inner)
{
	if (!outer->rank || outer->rank == RANK_BEYOND || outer->support.standing != STANDING_HERE)
		return false;
	if (type_same(outer->type, inner->type) && (outer->target.claim || !inner->target.claim))
		return false;
	return contains(outer, inner);
}

static struct answer *widen(struct answer *best, struct answer *answers, unsigned count)
{
	for (unsigned steps = 0, i = 0; i < count && steps < count; i++) {
		if (&answers[i] == best || !is_further_out(&answers[i], best))
			continue;
		if (best->member_count < answers[i].member_count)
			keep_members(&answers[i], continues_as, best);
		if (answers[i].rank < best->rank)
			answers[i].rank = best->rank;
		best = &answers[i];
		steps++;
		i = UINT32_MAX;
	}
	return best;
}

static enum silence reason_for_none(const struct inference *inference, const struct site *site,
				    const struct targets *targets)
{
	if (inference->function->is_partial)
		return SILENCE_PARTIAL_LISTING;
	if (value_is(site->address, NODE_FRAME))
		return inference->function->debug ? SILENCE_UNNAMED_SLOT : SILENCE_NO_DEBUG_INFO;
	if (targets->count)
		return SILENCE_NO_FIT;
	if (targets->saw_global)
		return SILENCE_UNNAMED_GLOBAL;
	if (!inference->function->debug)
		return SILENCE_NO_DEBUG_INFO;
	return targets->saw_void ? SILENCE_VOID_POINTER : SILENCE_UNTYPED_POINTER;
}

static bool rules_out(struct inference *inference, const struct site *site,
		      const struct target *known, const struct answer *answer)
{
	int64_t offset;

	if (!known->claim || known->is_weak || !type_is_record(known->type) ||
	    !known->type->plain->size)
		return false;
	/* A pointer to a struct's flags is no array that reaches over the rest of it. */
	if (!type_is_record(answer->type))
		return !is_bytes(answer) &&
		       (uint64_t)wrapping_difference(known->offset, answer->target.offset) <
			       known->type->plain->size;
	return known->offset == answer->target.offset && !type_same(known->type, answer->type) &&
	       claim_standing(inference, known->claim, site->instruction).standing ==
		       STANDING_HERE &&
	       !type_count_embedded(answer->type, known->type, &offset);
}

/* A struct that is known to be there rules out any other, but for one that is built around it. */
static bool is_ruled_out(struct inference *inference, const struct site *site,
			 const struct answer *answer, const struct targets *targets)
{
	if (!answer->rank || (type_is_record(answer->type) ? answer->rank != RANK_ELSEWHERE
							   : !is_past_pointee(answer)))
		return false;
	for (unsigned i = 0; i < targets->count; i++)
		if (rules_out(inference, site, &targets->items[i], answer))
			return true;
	return false;
}

/* The part of a function that is not listed may hold better evidence than a second best. */
static bool may_be_outdone(const struct inference *inference, const struct answer *answer)
{
	if (!inference->function->is_partial || !answer->target.claim)
		return false;
	return answer->rank != RANK_CERTAIN &&
	       (answer->rank != RANK_SCALAR || is_past_pointee(answer));
}

static void choose_among(struct inference *inference, const struct site *site,
			 const struct targets *targets, struct answer *answer)
{
	struct answer answers[TARGET_LIMIT], *best = NULL;

	for (unsigned i = 0; i < targets->count; i++) {
		answers[i] = (struct answer){ .target = targets->items[i] };
		weigh(inference, site, &answers[i], targets->count == 1);
		if (is_ruled_out(inference, site, &answers[i], targets) ||
		    may_be_outdone(inference, &answers[i]))
			answers[i].rank = RANK_NONE;
		if (answers[i].rank && (!best || is_better(&answers[i], best)))
			best = &answers[i];
	}
	if (!best) {
		*answer = (struct answer){ .silence = reason_for_none(inference, site, targets) };
		if (targets->count)
			answer->target = targets->items[0];
		return;
	}
	best = settle_rivalry(inference, site, best, answers, targets->count);
	*answer = best ? *widen(best, answers, targets->count)
		       : (struct answer){ .silence = SILENCE_CONFLICT };
}

static void try_mentions(struct inference *inference, const struct site *site,
			 const struct targets *known, struct answer *answer)
{
	struct targets targets;
	struct answer cast;

	find_mentioned(inference, site, known, &targets);
	if (!targets.count)
		return;
	choose_among(inference, site, &targets, &cast);
	if (cast.type)
		*answer = cast;
}

void choose_answer(struct inference *inference, const struct site *site, struct answer *answer)
{
	struct question question = { .pointer = site->address,
				     .at = site->instruction,
				     .is_write = site->writes,
				     .is_block = site->repeats != 1 };
	struct targets targets;

	find_targets(inference, &question, &targets);
	choose_among(inference, site, &targets, answer);
	if (answer->rank == RANK_CERTAIN || value_is(site->address, NODE_FRAME))
		return;
	question.thorough = true;
	find_targets(inference, &question, &targets);
	choose_among(inference, site, &targets, answer);
	if (answer->rank < RANK_MENTIONED && site->size && site->address.node &&
	    inference->function->debug)
		try_mentions(inference, site, &targets, answer);
	if (answer->silence == SILENCE_UNNAMED_GLOBAL && !site->writes) {
		answer->memory_class = classify_unnamed_global(inference, targets.address);
		answer->silence = answer->memory_class ? SILENCE_NONE : answer->silence;
	}
}
