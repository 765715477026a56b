/* Picks one among the targets of an access, or none. */
#include "infer/answer.h"

/* In a last array that is longer than declared, or with an index of unknown steps. */
static bool is_stretched(const struct answer *answer)
{
	return answer->is_loose || is_past_declared_end(answer);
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

static enum silence reason_for_none(const struct inference *inference, const struct site *site,
				    const struct targets *targets)
{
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

/* Two that hold here, of which one is the other from further out, end in the outer either way. */
static bool needs_nearness(const struct answer *answers, unsigned count, enum rank top)
{
	const struct answer *equals[2];
	unsigned found = 0;

	for (const struct answer *answer = answers; answer < answers + count; answer++) {
		if (answer->rank != top)
			continue;
		if (found == COUNT_OF(equals))
			return true;
		equals[found++] = answer;
	}
	if (found < 2)
		return false;
	return top != RANK_CERTAIN || equals[0]->member_count != 1 ||
	       equals[1]->member_count != 1 ||
	       equals[0]->type->plain->size == equals[1]->type->plain->size ||
	       !answers_nest(equals[0], equals[1]);
}

static enum rank top_rank(const struct answer *answers, unsigned count)
{
	enum rank top = RANK_NONE;

	for (unsigned i = 0; i < count; i++)
		top = answers[i].rank > top ? answers[i].rank : top;
	return top;
}

/* Finding the nearest clue is slow, and decides only between answers of the top rank. */
static void find_nearest_clues(const struct inference *inference, const struct site *site,
			       struct answer *answers, unsigned count)
{
	enum rank top = top_rank(answers, count);

	if (!top || !needs_nearness(answers, count, top))
		return;
	for (struct answer *answer = answers; answer < answers + count; answer++) {
		if (answer->rank != top || !answer->target.claim)
			continue;
		struct support nearest =
			claim_support(inference, answer->target.claim, site->instruction);

		answer->support.clue = nearest.clue;
		answer->support.nearness = nearest.nearness;
		answer->evidence = nearest.clue->evidence;
	}
}

static void choose_among(struct inference *inference, const struct site *site,
			 const struct targets *targets, struct answer *answer)
{
	struct answer answers[TARGET_LIMIT], *best = NULL;

	for (unsigned i = 0; i < targets->count; i++) {
		answers[i] = (struct answer){ .target = targets->items[i] };
		rank_target(inference, site, targets, &answers[i]);
	}
	if (top_rank(answers, targets->count) < RANK_CERTAIN)
		drop_other_paths(inference, site, answers, targets->count);
	if (targets->count > 1) {
		drop_overruns(answers, targets->count);
		find_nearest_clues(inference, site, answers, targets->count);
	}
	for (unsigned i = 0; i < targets->count; i++)
		if (answers[i].rank && (!best || is_better(&answers[i], best)))
			best = &answers[i];
	if (!best) {
		*answer = (struct answer){ .silence = reason_for_none(inference, site, targets) };
		if (targets->count)
			answer->target = targets->items[0];
		return;
	}
	best = settle_rivalry(inference, site, best, answers, targets->count);
	*answer = best ? *widen_answer(best, answers, targets->count)
		       : (struct answer){ .silence = SILENCE_CONFLICT };
}

static void try_casts(struct inference *inference, const struct site *site,
		      const struct targets *known, struct answer *answer)
{
	struct targets targets;
	struct answer cast;

	targets.saw_void = targets.saw_global = false;
	targets.address = 0;
	find_mentioned(inference, site, known, &targets);
	choose_among(inference, site, &targets, &cast);
	if (cast.type) {
		*answer = cast;
		return;
	}
	find_derived(inference, site, known, &targets);
	choose_among(inference, site, &targets, &cast);
	/* The next element of an array and the rest of a derived struct are equally likely. */
	if (answer->type &&
	    (cast.type ? !answers_nest(answer, &cast) : cast.silence == SILENCE_CONFLICT))
		*answer = (struct answer){ .silence = SILENCE_CONFLICT };
	else if (!answer->type && cast.type)
		*answer = cast;
}

/* A pointer to a scalar is never certain, and has no say where something else is. */
static void drop_scalars(struct targets *targets)
{
	unsigned kept = 0;

	for (const struct target *target = targets->items; target < targets->items + targets->count;
	     target++)
		if (!target->claim || type_is_record(target->type) ||
		    target->type->plain->kind == TYPE_ARRAY)
			targets->items[kept++] = *target;
	targets->count = kept;
}

void choose_answer(struct inference *inference, const struct site *site, struct answer *answer)
{
	struct question question = { .pointer = site->address,
				     .at = site->instruction,
				     .is_write = site->writes,
				     .is_block = site->repeats != 1,
				     .size = (uint16_t)site->size,
				     .steps_back = site->displacement == -(int64_t)site->size };
	bool is_on_stack = value_is(site->address, NODE_FRAME);
	struct targets targets;

	find_targets(inference, &question, &targets);
	if (!is_on_stack)
		drop_scalars(&targets);
	choose_among(inference, site, &targets, answer);
	if (answer->rank == RANK_CERTAIN || is_on_stack)
		return;
	question.thorough = true;
	find_targets(inference, &question, &targets);
	choose_among(inference, site, &targets, answer);
	if (answer->rank < RANK_MENTIONED && site->size && site->address.node &&
	    inference->function->debug)
		try_casts(inference, site, &targets, answer);
	if (answer->silence == SILENCE_UNNAMED_GLOBAL && !site->writes) {
		answer->memory_class = classify_unnamed_global(inference, targets.address);
		answer->silence = answer->memory_class ? SILENCE_NONE : answer->silence;
	}
}
