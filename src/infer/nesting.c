/* Answers that are one object, seen from further in or out. */
#include "infer/answer.h"

static bool path_passes(const struct path *path, const struct type *type)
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

static bool is_around(const struct answer *outer, const struct answer *inner)
{
	for (unsigned i = 0; i < outer->member_count; i++)
		if (continues_as(&outer->members[i], inner))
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
	return is_around(outer, inner);
}

bool answers_nest(const struct answer *one, const struct answer *other)
{
	const struct answer *pair[] = { one, other };

	return is_around(pair[0], pair[1]) || is_around(pair[1], pair[0]);
}

static bool passes_union(const struct path *path)
{
	for (unsigned i = 0; i < path->depth; i++)
		if (path->steps[i].owner->plain->kind == TYPE_UNION)
			return true;
	return false;
}

/*
 * A pointer to a struct's lock is no array that reaches over the rest of it, and what it is cast to
 * is no larger than the lock. A struct found by container_of() may not be there at all.
 */
static bool overruns(const struct answer *inner, const struct answer *outer)
{
	const struct path *path = outer->members;
	uint64_t start = (uint64_t)wrapping_difference(outer->target.offset, inner->target.offset);
	int64_t offset;

	if (start >= outer->type->plain->size)
		return false;
	if (is_subscripted(inner))
		return type_count_embedded(outer->type, inner->type, &offset);
	return start && !outer->target.stride &&
	       !(outer->target.claim && outer->target.claim->offset) &&
	       path->steps[path->depth - 1].member && (uint64_t)path->offset > start &&
	       !passes_union(path);
}

void drop_overruns(struct answer *answers, unsigned count)
{
	for (const struct answer *outer = answers; outer < answers + count; outer++) {
		if (outer->rank != RANK_CERTAIN || outer->fit < FIT_WHOLE || outer->element ||
		    !type_is_record(outer->type))
			continue;
		for (struct answer *inner = answers; inner < answers + count; inner++)
			if (inner != outer && inner->rank && inner->target.claim &&
			    type_is_record(inner->type) && overruns(inner, outer) &&
			    !answers_nest(inner, outer))
				inner->rank = RANK_NONE;
	}
}

static struct answer *next_outwards(const struct answer *inner, struct answer *answers,
				    unsigned count)
{
	for (unsigned i = 0; i < count; i++)
		if (&answers[i] != inner && is_further_out(&answers[i], inner))
			return &answers[i];
	return NULL;
}

struct answer *widen_answer(struct answer *best, struct answer *answers, unsigned count)
{
	struct answer *outer;

	for (unsigned steps = 0; steps < count && (outer = next_outwards(best, answers, count));
	     steps++) {
		/* The inner view tells which arm of a union is meant. */
		if (best->member_count < outer->member_count)
			keep_members(outer, continues_as, best);
		if (outer->rank < best->rank)
			outer->rank = best->rank;
		best = outer;
	}
	return best;
}
