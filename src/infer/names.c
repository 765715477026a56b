/* The best name for a value, among the clues to its type. */
#include "infer/expression.h"

enum {
	LENGTH_LIMIT = 56
};

enum merit {
	MERIT_NONE,
	MERIT_CALL = 20,
	MERIT_MACRO = 30, /* a temporary such as __ptr */
	MERIT_MERGED = 40,
	MERIT_INLINED = 100, /* less two for each level */
	MERIT_LOAD = 150,
	MERIT_OWN = 200,
};

static bool names_variable(const struct clue *clue)
{
	return clue && clue->evidence == EVIDENCE_VARIABLE && !clue->is_part &&
	       clue->location->variable->name;
}

static bool variable_holds(const struct inference *inference, const struct clue *clue, uint32_t at)
{
	return clue->site ? clue->at <= at
			  : range_has(clue->location->range, address_of(inference->function, at));
}

static unsigned variable_merit(const struct inference *inference, const struct clue *clue,
			       uint32_t at)
{
	const struct variable *variable = clue->location->variable;
	unsigned depth = variable->scope->inline_depth, holds = variable_holds(inference, clue, at);

	/* On another path, the variable is something else. */
	if (!holds && clue_standing(inference, clue, at) == STANDING_ELSEWHERE)
		return MERIT_NONE;
	if (variable->name[0] == '_' && variable->scope->depth && !variable->is_parameter)
		return strstr(variable->name, "UNIQUE_ID") ? MERIT_NONE : MERIT_MACRO;
	return holds +
	       (depth ? MERIT_INLINED - 2 * (depth < 20 ? depth : 20) : (unsigned)MERIT_OWN);
}

/* A name of the function's own beats the way to the value, which beats an inlined function's name.
 */
static unsigned naming_merit(const struct inference *inference, const struct clue *clue,
			     uint32_t at)
{
	switch (clue->evidence) {
	case EVIDENCE_VARIABLE:
		return names_variable(clue) ? variable_merit(inference, clue, at) : MERIT_NONE;
	case EVIDENCE_LOAD:
	case EVIDENCE_ABI:
		return MERIT_LOAD;
	case EVIDENCE_MERGE:
		return names_variable(clue->cause) && clue->keeps_name &&
				       clue->cause->location->variable->name[0] != '_'
			       ? MERIT_MERGED
			       : MERIT_NONE;
	case EVIDENCE_CALL_RESULT:
		return MERIT_CALL;
	case EVIDENCE_CAST:
		return clue->mention ? MERIT_CALL : MERIT_NONE;
	default:
		return MERIT_NONE;
	}
}

static const char *spell_call(struct inference *inference, const char *name)
{
	if (name)
		buffer_printf(&inference->text, "%s()", name);
	return take_text(inference);
}

/* The load may have been found since to be of another member, such as another arm of a union. */
static bool loads_claimed(const struct answer *load, const struct claim *claim)
{
	if (!is_typed(load) || load->member_count != 1)
		return false;
	const struct type *loaded = load->members->type->plain;

	return !claim->pointee ||
	       (loaded->kind == TYPE_POINTER && type_same(loaded->target, claim->pointee));
}

static const char *spell_clue(struct inference *inference, const struct claim *claim,
			      const struct clue *clue)
{
	switch (clue->evidence) {
	case EVIDENCE_VARIABLE:
		return clue->location->variable->name;
	case EVIDENCE_LOAD:
		if (!loads_claimed(clue->site->answer, claim))
			return NULL;
		return spell_access(inference, clue->site->answer, clue->at);
	case EVIDENCE_CALL_RESULT:
		return spell_call(inference,
				  clue->call->prototype ? clue->call->prototype->name : NULL);
	case EVIDENCE_CAST:
		return clue->mention->is_call ? spell_call(inference, clue->mention->name)
					      : clue->mention->name;
	case EVIDENCE_MERGE:
		return clue->cause->location->variable->name;
	default:
		return clue->name;
	}
}

static bool is_of_inlined_variable(const struct clue *clue)
{
	return clue->evidence == EVIDENCE_VARIABLE && clue->location->variable->scope->inline_depth;
}

static const char *spell_best_clue(struct inference *inference, const struct claim *claim,
				   uint32_t at, const struct clue **chosen)
{
	for (unsigned ceiling = UINT32_MAX;;) {
		unsigned best = 0;

		for (const struct clue *clue = claim->clues; clue; clue = clue->next) {
			if (best > MERIT_INLINED && is_of_inlined_variable(clue))
				continue;
			unsigned merit = naming_merit(inference, clue, at);

			if (merit < ceiling &&
			    (merit > best || (merit == best && clue->site && clue->location))) {
				best = merit;
				*chosen = clue;
			}
		}
		if (!best)
			return NULL;
		const char *name = spell_clue(inference, claim, *chosen);

		if (name && strnlen(name, LENGTH_LIMIT) < LENGTH_LIMIT)
			return name;
		ceiling = best;
	}
}

const char *spell_claim(struct inference *inference, const struct claim *claim, uint32_t at)
{
	const struct clue *clue;

	return spell_best_clue(inference, claim, at, &clue);
}

/* Whether a clue's name stands for the object, not for a pointer to it. */
static bool names_object(const struct clue *clue)
{
	const struct clue *source = clue->evidence == EVIDENCE_MERGE ? clue->cause : clue;

	if (source->evidence == EVIDENCE_LOAD)
		return source->site->answer->members->type->plain->is_reference;
	if (source->evidence == EVIDENCE_CALL_RESULT)
		return source->call->prototype->type->target->plain->is_reference;
	return source->is_address ||
	       (source->location && source->location->variable->type->plain->is_reference);
}

struct base name_pointer(struct inference *inference, const struct answer *answer, uint32_t at)
{
	const struct clue *clue = NULL;
	struct base base = { .name = spell_best_clue(inference, answer->target.claim, at, &clue) };

	if (!base.name || !clue)
		return base;
	base.is_pointer = !names_object(clue);
	base.has_moved = clue->evidence == EVIDENCE_MERGE ||
			 (clue->evidence == EVIDENCE_VARIABLE &&
			  !variable_holds(inference, clue, at) && answer->element < 0);
	return base;
}
