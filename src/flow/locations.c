/* Reads the variables that can matter. Reading locations is the largest cost of a run. */
#include "flow/passes.h"

/* How many of the instructions before one have a stack operand, and how many use memory or call. */
struct tally {
	uint32_t stack, pointers;
};

struct survey {
	const struct function *function;
	struct tally *before;
};

/* A number's variable matters only as the name of a stack slot. */
static enum interest interest_in(const struct scope *scope, void *context)
{
	const struct survey *survey = context;
	enum interest interest = scope->depth ? INTEREST_NONE : INTEREST_POINTERS;

	for (const struct range *range = scope->ranges; range < scope->ranges + scope->range_count;
	     range++) {
		struct tally low = survey->before[index_from(survey->function, range->low)];
		struct tally high = survey->before[index_from(survey->function, range->high)];

		if (high.stack > low.stack)
			return INTEREST_ALL;
		if (high.pointers > low.pointers)
			interest = INTEREST_POINTERS;
	}
	return scope->range_count ? interest : INTEREST_ALL;
}

/* Where prologues store registers in pairs, those are no variables. */
static bool is_save(const struct function *function, const struct step *step,
		    const struct effect *effect)
{
	const struct calling_convention *convention = &function->arch->convention;
	regset_t saved = callers_registers(convention);

	return convention->link_register && step->effect_count > 1 &&
	       (saved & REG_BIT(effect->kind == EFFECT_LOAD ? effect->dst : effect->src));
}

/* `frame_base` is the frame pointer once that is set up, and the stack pointer until then. */
static void count_step(const struct function *function, const struct step *step, reg_t *frame_base,
		       struct tally *tally)
{
	const struct calling_convention *convention = &function->arch->convention;

	tally->stack += function->inspect_address != NULL;
	for (const struct effect *effect = step->effects;
	     effect < step->effects + step->effect_count; effect++) {
		bool is_access = (effect->kind == EFFECT_LOAD || effect->kind == EFFECT_STORE) &&
				 !(effect->flags & EFFECT_IMPLICIT);

		tally->pointers += is_access || step->call;
		if (effect->a != convention->stack_pointer && effect->a != *frame_base)
			continue;
		tally->stack += is_access && !is_save(function, step, effect);
		if (effect->kind == EFFECT_ADD && effect->dst == convention->frame_pointer)
			*frame_base = effect->dst;
	}
}

bool read_locations(struct function *function)
{
	const struct calling_convention *convention = &function->arch->convention;
	struct survey survey = {
		function, arena_take(function->arena, (function->count + 1) * sizeof(struct tally))
	};
	reg_t frame_base =
		function->has_entry ? convention->stack_pointer : convention->frame_pointer;

	survey.before[0] = (struct tally){ 0 };
	for (uint32_t i = 0; i < function->count; i++) {
		survey.before[i + 1] = survey.before[i];
		count_step(function, &function->steps[i], &frame_base, &survey.before[i + 1]);
	}
	function->locations = debug_locations(
		function->reader,
		&(struct location_request){ function->range, interest_in, &survey });
	return !function->locations.damaged;
}
