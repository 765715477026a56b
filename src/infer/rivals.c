/* Decides between answers that the evidence supports equally well. */
#include "infer/answer.h"

enum {
	SIBLING_LIMIT = 12,
	NEAR_ELEMENTS = 4,
};

/* Among the pointers in a union, one to scalars that fit is as likely as one to a struct. */
static bool is_scalar_arm(const struct site *site, const struct answer *answer)
{
	if (answer->rank != RANK_BUFFER || !rests_on_arm(answer) || answer->fit != FIT_EXACT ||
	    type_is_record(answer->type) ||
	    (answer->element != ELEMENT_VARIABLE && (uint64_t)answer->element >= NEAR_ELEMENTS))
		return false;
	return answer->type->plain->kind == TYPE_POINTER || !access_through_loaded(site);
}

static bool are_rivals(const struct site *site, const struct answer *one,
		       const struct answer *other)
{
	if (one == other)
		return false;
	if (one->rank != other->rank)
		return other->rank == RANK_ELSEWHERE && rests_on_arm(other) &&
		       is_scalar_arm(site, one);
	return (one->rank == RANK_MENTIONED ||
		((one->fit == FIT_EXACT) == (other->fit == FIT_EXACT) &&
		 is_bytes(one) == is_bytes(other))) &&
	       !answers_nest(one, other);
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

static bool is_confirmed(const struct site *site, const struct answer *answer)
{
	const struct type *member = answer->members->type->plain;

	return answer->fit == FIT_EXACT && answer->member_count == 1 &&
	       type_points_at_record(member) && loads_pointer_to(site, member->target);
}

/* The one, among an answer and its rivals, whose member has the type of what is loaded. Or NULL. */
static struct answer *only_confirmed(const struct site *site, struct answer *best,
				     struct answer *answers, unsigned count)
{
	struct answer *found = NULL;

	for (struct answer *answer = answers; answer < answers + count; answer++) {
		if ((answer != best && !are_rivals(site, answer, best)) ||
		    !is_confirmed(site, answer))
			continue;
		if (found && !answers_nest(found, answer))
			return NULL;
		found = answer;
	}
	return found;
}

/* The one, among an answer and its rivals, that the other accesses fit too. Or NULL. */
static struct answer *only_fitting(struct inference *inference, const struct site *site,
				   struct answer *best, struct answer *answers, unsigned count)
{
	struct answer *winner = NULL;
	bool is_contested = false;

	for (unsigned i = 0; i < count && best->support.standing != STANDING_HERE; i++) {
		if (!are_rivals(site, &answers[i], best))
			continue;
		is_contested = true;
		if (!fits_siblings(inference, site, &answers[i]))
			continue;
		if (winner &&
		    (winner->rank != answers[i].rank || are_rivals(site, winner, &answers[i])))
			return NULL;
		winner = &answers[i];
	}
	if (!is_contested && best->rank > RANK_MENTIONED)
		return best;
	if (!fits_siblings(inference, site, best) && (is_contested || best->rank == RANK_MENTIONED))
		return winner;
	return winner ? NULL : best;
}

struct answer *settle_rivalry(struct inference *inference, const struct site *site,
			      struct answer *best, struct answer *answers, unsigned count)
{
	struct answer *winner = only_fitting(inference, site, best, answers, count);

	return winner ? winner : only_confirmed(site, best, answers, count);
}
