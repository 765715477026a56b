/* Weighs the targets of an access against one another. */
#include "infer/answer.h"

enum {
	/* Past the end of a larger struct lies the rest of an outer one sooner than a neighbour. */
	NEIGHBOUR_SIZE_LIMIT = 128,
	NEIGHBOUR_MEMBERS = 3,
};

static bool is_bytes(const struct answer *answer)
{
	const struct path *path = &answer->members[0];
	bool in_array = !path->depth || (!path->steps[path->depth - 1].member &&
					 path->steps[path->depth - 1].index != INDEX_ALL);

	return answer->member_count == 1 && in_array && path->type->plain->size == 1;
}

static bool may_be_neighbour(const struct answer *answer)
{
	const struct type *record = answer->type->plain;

	return answer->fit == FIT_EXACT && answer->element == 1 &&
	       record->size <= NEIGHBOUR_SIZE_LIMIT &&
	       type_member_count(record) >= NEIGHBOUR_MEMBERS;
}

static enum rank rank_record(const struct answer *answer, enum standing standing)
{
	if (answer->element && answer->element != ELEMENT_VARIABLE && !answer->dimensions)
		return standing == STANDING_HERE && may_be_neighbour(answer) ? RANK_BEYOND
									     : RANK_NONE;
	if (standing == STANDING_HERE)
		return answer->fit == FIT_LOOSE || (is_bytes(answer) && answer->extent.size > 1)
			       ? RANK_BUFFER
			       : RANK_CERTAIN;
	if (answer->fit == FIT_LOOSE)
		return RANK_NONE;
	return standing == STANDING_LATER ? RANK_LATER : RANK_ELSEWHERE;
}

static enum rank rank_scalar(const struct answer *answer, enum standing standing)
{
	if (answer->fit == FIT_LOOSE ||
	    (standing != STANDING_HERE && answer->fit != FIT_EXACT && !is_bytes(answer)))
		return RANK_NONE;
	/* Before the start of a pointee lies the struct that holds it, unless it is stepped
	 * through. */
	if (answer->element < 0 && answer->element != ELEMENT_VARIABLE &&
	    answer->fit != FIT_EXACT && !is_bytes(answer))
		return RANK_NONE;
	return standing == STANDING_HERE && !is_bytes(answer) && answer->fit != FIT_WHOLE
		       ? RANK_SCALAR
		       : RANK_BUFFER;
}

static void weigh(struct inference *inference, const struct site *site, struct answer *answer)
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
	answer->support = claim_support(inference, target->claim, site->instruction);
	answer->evidence = answer->support.clue->evidence;
	if (target->is_weak)
		answer->support.standing = STANDING_ELSEWHERE;
	answer->rank = type_is_record(answer->type) ? rank_record(answer, answer->support.standing)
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

static bool is_better(const struct answer *one, const struct answer *other)
{
	if (one->rank != other->rank)
		return one->rank > other->rank;
	if (is_bytes(one) != is_bytes(other))
		return is_bytes(other);
	if ((one->fit == FIT_EXACT) != (other->fit == FIT_EXACT))
		return one->fit == FIT_EXACT;
	if (one->support.standing != other->support.standing)
		return one->support.standing > other->support.standing;
	return one->support.nearness > other->support.nearness;
}

/* Evidence that holds at the access is a cast, and the nearest wins. Other evidence must agree. */
static bool is_contested(const struct answer *best, const struct answer *answers, unsigned count)
{
	if (best->support.standing == STANDING_HERE)
		return false;
	for (const struct answer *other = answers; other < answers + count; other++)
		if (other != best && other->rank == best->rank &&
		    (other->fit == FIT_EXACT) == (best->fit == FIT_EXACT) &&
		    is_bytes(other) == is_bytes(best) && !contains(other, best) &&
		    !contains(best, other))
			return true;
	return false;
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
		if (answers[i].fit == FIT_EXACT && best->member_count < answers[i].member_count)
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

static void choose_among(struct inference *inference, const struct site *site,
			 const struct targets *targets, struct answer *answer)
{
	struct answer answers[TARGET_LIMIT], *best = NULL;

	for (unsigned i = 0; i < targets->count; i++) {
		answers[i] = (struct answer){ .target = targets->items[i] };
		weigh(inference, site, &answers[i]);
		if (answers[i].rank && (!best || is_better(&answers[i], best)))
			best = &answers[i];
	}
	if (!best)
		*answer = (struct answer){ .silence = reason_for_none(inference, site, targets) };
	else if (is_contested(best, answers, targets->count))
		*answer = (struct answer){ .silence = SILENCE_CONFLICT };
	else
		*answer = *widen(best, answers, targets->count);
	if (!best && targets->count)
		answer->target = targets->items[0];
}

void choose_answer(struct inference *inference, const struct site *site, struct answer *answer)
{
	struct question question = { .pointer = site->address,
				     .at = site->instruction,
				     .is_write = site->writes };
	struct targets targets;

	find_targets(inference, &question, &targets);
	choose_among(inference, site, &targets, answer);
	if (answer->rank == RANK_CERTAIN || value_is(site->address, NODE_FRAME))
		return;
	question.thorough = true;
	find_targets(inference, &question, &targets);
	choose_among(inference, site, &targets, answer);
	if (answer->silence == SILENCE_UNNAMED_GLOBAL && !site->writes) {
		answer->memory_class = classify_unnamed_global(inference, targets.address);
		answer->silence = answer->memory_class ? SILENCE_NONE : answer->silence;
	}
}
