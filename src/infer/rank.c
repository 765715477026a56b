/* How far one target of an access can be trusted. */
#include "infer/answer.h"

enum {
	CLUES_TRIED = 12
};

static bool is_word_in_bytes(const struct answer *answer)
{
	return is_bytes(answer) && answer->extent.size > 1;
}

static bool loads_pointer_to_bytes(const struct site *site)
{
	for (const struct claim *claim = claims_of_loaded(site); claim; claim = claim->next)
		if (claim->pointee && claim->pointee->plain->size == 1 &&
		    claim_is_independent(claim, site))
			return true;
	return false;
}

/*
 * Whether the code does with what it loads what cannot be done with the member: it follows two
 * members as one pointer, or calls a struct. Reading code, or a struct as bytes, needs a sure clue.
 */
static bool is_misused(const struct site *site, const struct answer *answer)
{
	const struct type *member = answer->members->type->plain;

	if (answer->member_count > 1)
		return answer->fit == FIT_WHOLE && site->size == sizeof(uint64_t) &&
		       access_through_loaded(site);
	if (type_points_at_record(member))
		return site->is_called || (rests_on_arm(answer) && loads_pointer_to_bytes(site));
	return answer->support.standing != STANDING_HERE && access_through_loaded(site) &&
	       member->kind == TYPE_POINTER && member->target->plain->kind == TYPE_FUNCTION;
}

/*
 * Without a clue that holds, an access to part of a member is more often the sign of a wrong
 * struct. It needs a reason: it works on some bits, or it narrows a number. One of a union's many
 * arms may only narrow it to an int, and a mere guess not at all.
 */
static bool is_unlikely_part(const struct site *site, const struct answer *answer)
{
	if (answer->fit != FIT_PART || site->repeats != 1)
		return false;
	if (are_all_pointers(answer))
		return !works_on_tag(site) || rests_on_arm(answer);
	return !site->bits && (site->writes || answer->evidence == EVIDENCE_CAST ||
			       (site->size != 4 && rests_on_arm(answer)));
}

/*
 * Anything fits a flexible array, so that tells nothing of a struct that no code mentions. And an
 * inlined function that loads its result does not find it around its argument.
 */
static bool supports_guess(const struct site *site, const struct answer *answer)
{
	const struct mention *mention = answer->support.clue->mention;
	const struct type *member = answer->members->type->plain;

	if (answer->fit == FIT_WHOLE)
		return false;
	if (!mention)
		return !is_past_declared_end(answer);
	return !mention->is_call || !loads_pointer_to(site, answer->type) ||
	       (member->kind == TYPE_POINTER && type_same(member->target, answer->type));
}

static enum rank rank_record(const struct inference *inference, const struct site *site,
			     const struct answer *answer, enum standing standing)
{
	if (is_past_pointee(answer))
		return standing == STANDING_HERE && is_in_neighbour(inference, site, answer)
			       ? RANK_BEYOND
			       : RANK_NONE;
	if (is_past_header(site, answer) || is_beside_link(answer) || is_misused(site, answer))
		return RANK_NONE;
	/* Only a block copy cuts across members. */
	if (answer->fit == FIT_ASTRIDE && answer->extent.size < 8)
		return RANK_NONE;
	if (standing == STANDING_HERE)
		return answer->fit == FIT_ASTRIDE || is_word_in_bytes(answer) ? RANK_BUFFER
									      : RANK_CERTAIN;
	if (answer->fit == FIT_ASTRIDE || answer->is_loose || is_unlikely_part(site, answer) ||
	    (answer->fit == FIT_WHOLE && answer->extent.size < 8))
		return RANK_NONE;
	if (answer->evidence == EVIDENCE_CAST)
		return supports_guess(site, answer) ? RANK_MENTIONED : RANK_NONE;
	if (is_word_in_bytes(answer))
		return RANK_BUFFER;
	return standing == STANDING_LATER ? RANK_LATER : RANK_ELSEWHERE;
}

static enum rank rank_scalar(const struct answer *answer, enum standing standing)
{
	bool is_odd = answer->fit != FIT_EXACT && !is_bytes(answer);

	if (answer->fit == FIT_ASTRIDE || (standing != STANDING_HERE && is_odd))
		return RANK_NONE;
	/* Bytes read as words are something else if taken in long steps, or from a union. */
	if (is_word_in_bytes(answer) &&
	    (answer->target.stride > answer->extent.size || rests_on_arm(answer)))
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

	for (unsigned i = 0; clue && i < CLUES_TRIED; i++, clue = clue->next)
		if (clue->is_origin || blocks_share_path(function, function->steps[clue->at].block,
							 function->steps[at].block))
			return true;
	/* A struct with this many clues and no rival is what the pointer always is. */
	return clue && is_alone;
}

void drop_other_paths(struct inference *inference, const struct site *site, struct answer *answers,
		      unsigned count)
{
	for (struct answer *answer = answers; answer < answers + count; answer++)
		if (answer->rank && answer->may_be_off_path &&
		    !has_clue_on_path(inference, answer->target.claim, site->instruction,
				      count == 1))
			answer->rank = RANK_NONE;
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
		answer->rank = is_word_in_bytes(answer) ? RANK_BUFFER : RANK_CERTAIN;
		return;
	}
	answer->support = claim_standing(inference, target->claim, site->instruction);
	answer->evidence = answer->support.clue->evidence;
	answer->may_be_off_path = answer->support.standing == STANDING_ELSEWHERE;
	if (is_subscripted(answer) && is_reference(target->claim))
		return;
	if (target->is_weak)
		answer->support.standing = STANDING_ELSEWHERE;
	answer->rank = type_is_record(answer->type)
			       ? rank_record(inference, site, answer, answer->support.standing)
			       : rank_scalar(answer, answer->support.standing);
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
	if (!answer->rank ||
	    (type_is_record(answer->type) ? answer->support.standing != STANDING_ELSEWHERE
					  : !is_past_pointee(answer)))
		return false;
	for (unsigned i = 0; i < targets->count; i++)
		if (rules_out(inference, site, &targets->items[i], answer))
			return true;
	return false;
}

void rank_target(struct inference *inference, const struct site *site,
		 const struct targets *targets, struct answer *answer)
{
	weigh(inference, site, answer);
	if (is_ruled_out(inference, site, answer, targets))
		answer->rank = RANK_NONE;
}
