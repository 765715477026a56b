/* Where a repeated access starts, and how many elements it touches. */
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

/* A block of known size is done in aligned words: any aligned address gives the same number. */
static bool is_same_if_aligned(struct value value, int64_t *number)
{
	int64_t elsewhere;

	return evaluate_with(&(struct trial){ NULL, 0x1000, TRIAL_BUDGET }, value, number) &&
	       evaluate_with(&(struct trial){ NULL, 0x7fe8, TRIAL_BUDGET }, value, &elsewhere) &&
	       *number == elsewhere;
}

uint64_t repeats_of(const struct machine *machine, const struct effect *effect)
{
	int64_t count;

	if (!(effect->flags & EFFECT_REPEATED))
		return 1;
	return is_same_if_aligned(machine->registers[effect->count], &count) && count > 0 &&
			       count < REPEAT_LIMIT
		       ? (uint64_t)count
		       : 0;
}

/* The source of a copy moves on by as much as its destination did to be aligned. */
struct value repeats_start(struct value address)
{
	const struct node *sum = address.node;
	int64_t moved;

	if (!value_is(address, NODE_SUM) || !is_same_if_aligned(sum->b, &moved))
		return address;
	return value_plus(value_plus(sum->a, moved), address.offset);
}
