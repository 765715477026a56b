/* How many elements a repeated access touches. */
#include "flow/passes.h"

enum {
	REPEAT_LIMIT = 1 << 24,
	TRIAL_BUDGET = 32
};

struct trial {
	const struct node *pointer;
	int64_t address; /* that it is taken to hold */
	unsigned budget;
};

/* Works out a value that depends on one pointer at most. */
static bool evaluate_with(struct trial *trial, struct value value, int64_t *number)
{
	const struct node *node = value.node;
	int64_t a = 0, b = 0;

	if (!trial->budget)
		return false;
	trial->budget--;
	if (node &&
	    (node->kind == NODE_SUM || node->kind == NODE_SCALED || node->kind == NODE_BITS)) {
		if (!evaluate_with(trial, node->a, &a) || !evaluate_with(trial, node->b, &b))
			return false;
		a = node->kind == NODE_BITS ? (int64_t)((uint64_t)a >> node->shift) & node->number
		    : node->kind == NODE_SCALED ? wrapping_product(a, node->number)
						: a;
	} else if (node) {
		if (trial->pointer && trial->pointer != node)
			return false;
		trial->pointer = node;
		a = trial->address;
	}
	*number = value_plus(value_plus(value, a), b).offset;
	return true;
}

/* A block of known size is done in aligned words, whose count is the same at any aligned address.
 */
uint64_t repeats_of(const struct machine *machine, const struct effect *effect)
{
	struct value count = machine->registers[effect->count];
	int64_t here, there;

	if (!(effect->flags & EFFECT_REPEATED))
		return 1;
	if (!evaluate_with(&(struct trial){ NULL, 0x1000, TRIAL_BUDGET }, count, &here) ||
	    !evaluate_with(&(struct trial){ NULL, 0x7fe8, TRIAL_BUDGET }, count, &there))
		return 0;
	return here == there && here > 0 && here < REPEAT_LIMIT ? (uint64_t)here : 0;
}
