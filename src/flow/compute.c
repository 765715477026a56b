/* Arithmetic and comparisons while tracing. */
#include "flow/passes.h"

enum {
	STACK_ALIGNMENT = 16
};

static void set_stack_pointer(struct machine *machine, struct value value)
{
	struct value *stack = &machine->registers[machine->convention->stack_pointer];

	if (!value_is(value, NODE_FRAME))
		value = value_fresh(machine->values, NODE_FRAME);
	/* A probe or a parameter may be stored before the frame is complete. */
	if (!machine->has_called && value.node == stack->node &&
	    wrapping_difference(stack->offset, value.offset) > STACK_ALIGNMENT)
		machine->in_body = false;
	*stack = value;
}

static struct value add(struct machine *machine, const struct effect *effect)
{
	struct value sum = value_plus(machine->registers[effect->a], effect->imm);

	if (effect->b) {
		struct value index =
			value_scaled(machine->values, machine->registers[effect->b], effect->scale);

		if (sum.node && index.node && effect->dst != machine->convention->stack_pointer) {
			frame_expose(machine, sum);
			frame_expose(machine, index);
		}
		sum = value_sum(machine->values, sum, index);
	}
	if (effect->size == 4)
		return value_narrow(machine->values, sum, effect->flags & EFFECT_SIGNED);
	if (machine->function->record_formed)
		trace_formed(machine, effect, sum);
	return sum;
}

static struct value multiply(struct values *values, struct value a, struct value b)
{
	if (a.node && b.node)
		return value_fresh(values, NODE_UNKNOWN);
	return a.node ? value_scaled(values, a, b.offset) : value_scaled(values, b, a.offset);
}

static struct value insert(struct machine *machine, const struct effect *effect, struct value a)
{
	bool known = !(effect->flags & EFFECT_UNKNOWN_BITS);

	if (known && !a.node)
		return value_number((int64_t)((uint64_t)a.offset & ~effect->mask) | effect->imm);
	/* The stack's alignment lets compilers add to an address by setting its low bits. */
	if (known && value_is(a, NODE_FRAME) && effect->mask < STACK_ALIGNMENT &&
	    !((uint64_t)a.offset & effect->mask))
		return value_plus(a, effect->imm);
	struct value value = value_derived(machine->values, NODE_INSERT, a, value_number(0));

	value.node->number = (int64_t)effect->mask;
	return value;
}

static struct value select_value(struct machine *machine, struct value a, struct value b)
{
	if (value_equal(a, b))
		return a;
	frame_expose(machine, a);
	frame_expose(machine, b);
	return value_derived(machine->values, NODE_SELECT, a, b);
}

static struct site *site_of(struct value value)
{
	return value_is(value, NODE_LOAD) ? value.node->site : NULL;
}

static void note_operand(struct value value, struct value peer, uint16_t size)
{
	struct site *site = site_of(value);

	if (!site)
		return;
	if (size > site->kept_bytes)
		site->kept_bytes = size;
	if (value.offset)
		return;
	if (peer.node) {
		site->peer = peer;
	} else if (site->comparisons < UINT8_MAX) {
		site->comparisons++;
		site->compared_with = peer.offset;
	}
}

void trace_comparison(struct machine *machine, const struct effect *effect)
{
	struct value a = machine->registers[effect->a];
	struct value b = effect->b ? machine->registers[effect->b] : value_number(effect->imm);
	uint16_t size = effect->size ? effect->size : 8;

	note_operand(a, b, size);
	note_operand(b, a, size);
	if (!a.node != !b.node) {
		machine->block->compared = a.node ? a : b;
		machine->block->compared_with = a.node ? b.offset : a.offset;
	}
}

static void note_float(struct value value)
{
	struct site *site = site_of(value);

	if (site)
		site->flags |= EFFECT_FLOAT;
}

static struct value compute(struct machine *machine, const struct effect *effect)
{
	struct values *values = machine->values;
	struct value a = machine->registers[effect->a], b = machine->registers[effect->b];

	if (effect->flags & EFFECT_FLOAT) {
		note_float(a);
		note_float(b);
	}
	switch (effect->kind) {
	case EFFECT_ADD:
		return add(machine, effect);
	case EFFECT_MULTIPLY:
		return multiply(values, a, b);
	case EFFECT_BITS:
		return value_bits(values, a, effect->shift, effect->mask,
				  effect->flags & EFFECT_SIGNED);
	case EFFECT_INSERT:
		return insert(machine, effect, a);
	case EFFECT_SELECT:
		return select_value(machine, a, b);
	default:
		if (!(effect->flags & EFFECT_BITWISE))
			return value_fresh(values, NODE_UNKNOWN);
		return value_derived(values, NODE_BITWISE, a, b);
	}
}

void trace_assignment(struct machine *machine, const struct step *step, const struct effect *effect)
{
	struct value value = compute(machine, effect);

	if (step->runtime_constant && !value.node)
		value = trace_runtime_constant(machine, step->runtime_constant);
	if (effect->dst != machine->convention->stack_pointer) {
		set_register(machine, effect->dst, value);
		return;
	}
	if (effect->kind == EFFECT_BITS && !machine->has_called)
		machine->in_body = false;
	set_stack_pointer(machine, value);
}
