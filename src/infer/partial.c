/*
 * Part of a function gets the whole one's answer, or none. Code that is not listed may have formed
 * a pointer, may jump in with another, and may show what is done with the value moved.
 */
#include "infer/solve.h"

/* Which arm or field is meant shows in the value's uses, and which element in all paths here. */
static bool is_plain_step(const struct site *site, const struct path_step *step)
{
	const struct answer *answer = site->answer;

	if (step->member)
		return answer->member_count == 1 ||
		       !(step->member->bit_size || step->owner->plain->kind == TYPE_UNION);
	if (step->index == INDEX_VARIABLE)
		return !answer->target.claim && value_is(site->address, NODE_SUM);
	return step->index == INDEX_ALL || answer->target.home;
}

static bool has_plain_members(const struct site *site)
{
	const struct answer *answer = site->answer;

	for (const struct path *path = answer->members;
	     path < answer->members + answer->member_count; path++)
		for (unsigned i = 0; i < path->depth; i++)
			if (!is_plain_step(site, &path->steps[i]))
				return false;
	return true;
}

/* A pointer into the middle of an object may meet others, of which only their own type is known. */
static bool is_reached_from_within(const struct site *site)
{
	const struct target *target = &site->answer->target;

	if (target->claim)
		return target->offset != site->displacement;
	return target->global && site->answer->dimensions &&
	       site->address.offset != site->displacement;
}

static bool stop_at_vtable_pointer(const struct path *path, void *context)
{
	const struct member *member = path_last_member(path);

	*(bool *)context = member && member->is_vtable_pointer;
	return false;
}

/* A unit only declares most classes with virtual functions, so it does not show their bases. */
static bool may_be_embedded(const struct inference *inference, const struct type *record)
{
	bool is_virtual = false;

	path_walk(record, (struct extent){ .size = 1 }, stop_at_vtable_pointer, &is_virtual);
	return is_virtual || debug_is_embedded(inference->function->reader, record->plain);
}

/* The whole function names the outermost struct that it knows of. */
static bool is_outermost(const struct inference *inference, const struct answer *answer)
{
	const struct target *target = &answer->target;

	if (answer->has_other_view || target->is_out_of_scope)
		return false;
	/* Several variables may share a slot for a while, and the stores to it choose among them.
	 */
	if (!target->claim)
		return !target->home || target->home->location->whole_scope ||
		       type_is_record(answer->type);
	return answer->rank == RANK_CERTAIN && !may_be_embedded(inference, answer->type);
}

static bool is_safe(const struct inference *inference, const struct site *site)
{
	const struct answer *answer = site->answer;

	if (!answer->type)
		return answer->memory_class;
	return site->repeats == 1 && has_plain_members(site) && !is_reached_from_within(site) &&
	       is_outermost(inference, answer);
}

/* The halves of a pair make one answer. */
static bool is_step_safe(const struct inference *inference, const struct step *step)
{
	const struct site *site = step->sites;

	for (unsigned i = 0; i < step->site_count; i++, site = site->next)
		if (site->answer && !is_safe(inference, site))
			return false;
	return true;
}

void withdraw_unsafe_answers(struct inference *inference)
{
	const struct function *function = inference->function;

	for (struct site *site = function->sites; site; site = site->next) {
		if (!site->answer)
			continue;
		site->answer->method = NULL; /* it is named after the class that is known */
		if (!is_step_safe(inference, &function->steps[site->instruction]))
			*site->answer = (struct answer){ .silence = SILENCE_PARTIAL_LISTING };
	}
}
