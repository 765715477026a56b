/* Runs a function's effects on values, one block after another. */
#include <stdlib.h>

#include "flow/passes.h"

enum {
	CELL_BUDGET = 8 << 20, /* slots times blocks */
	STACK_ALIGNMENT = 16,
};

void set_register(struct machine *machine, reg_t reg, struct value value)
{
	if (machine->fixed & REG_BIT(reg))
		return;
	machine->registers[reg] = value;
	machine->stale &= ~REG_BIT(reg);
}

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

static void note_peer(struct value value, struct value peer)
{
	if (value_is(value, NODE_LOAD) && value.node->site && !value.offset)
		value.node->site->peer = peer;
}

static void note_width(struct value value, uint16_t size)
{
	struct site *site = value_is(value, NODE_LOAD) ? value.node->site : NULL;

	if (site && size > site->kept_bytes)
		site->kept_bytes = size;
}

static void compare(struct machine *machine, const struct effect *effect)
{
	struct value a = machine->registers[effect->a];
	struct value b = effect->b ? machine->registers[effect->b] : value_number(effect->imm);

	note_width(a, effect->size ? effect->size : 8);
	note_width(b, effect->size ? effect->size : 8);
	if (a.node && b.node) {
		note_peer(a, b);
		note_peer(b, a);
	}
	if (!a.node == !b.node)
		return;
	struct value variable = a.node ? a : b;
	int64_t constant = a.node ? b.offset : a.offset;
	struct site *site =
		value_is(variable, NODE_LOAD) && !variable.offset ? variable.node->site : NULL;

	machine->block->compared = variable;
	machine->block->compared_with = constant;
	if (site && site->comparisons < UINT8_MAX) {
		site->comparisons++;
		site->compared_with = constant;
	}
}

static void note_float(struct value value)
{
	if (value_is(value, NODE_LOAD) && value.node->site)
		value.node->site->flags |= EFFECT_FLOAT;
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

static void assign(struct machine *machine, const struct step *step, const struct effect *effect)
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

static void forget_everything(struct machine *machine)
{
	for (unsigned i = 0; i < machine->function->tracked_count; i++) {
		reg_t reg = machine->function->tracked[i];

		if (reg != machine->convention->stack_pointer)
			set_register(machine, reg, value_fresh(machine->values, NODE_UNKNOWN));
	}
}

static void run_effect(struct machine *machine, const struct step *step,
		       const struct effect *effect)
{
	switch (effect->kind) {
	case EFFECT_LOAD:
		trace_load(machine, effect);
		break;
	case EFFECT_STORE:
		trace_store(machine, effect);
		break;
	case EFFECT_COMPARE:
		compare(machine, effect);
		break;
	case EFFECT_CALL:
	case EFFECT_JUMP:
		if (step->call)
			trace_call(machine, effect, step->call);
		break;
	case EFFECT_RETURN:
		*LIST_PUSH(&machine->function->returns) = (struct departure){
			.value = machine->registers[machine->convention->results[0]],
			.instruction = machine->values->now
		};
		break;
	case EFFECT_TRAP:
		break;
	case EFFECT_UNKNOWN:
		forget_everything(machine);
		break;
	default:
		assign(machine, step, effect);
	}
}

static void take_snapshot(struct machine *machine)
{
	struct function *function = machine->function;
	struct snapshot *snapshot = function->inspected =
		ARENA_NEW(function->arena, struct snapshot, 1);

	memcpy(snapshot->registers, machine->registers, sizeof(snapshot->registers));
	snapshot->stale = machine->stale;
	snapshot->cell_count = (uint32_t)function->slots.count;
	snapshot->cells = ARENA_NEW(function->arena, struct node *, snapshot->cell_count);
	memcpy(snapshot->cells, machine->cells, snapshot->cell_count * sizeof(struct node *));
}

static void run_block(struct machine *machine, struct block *block)
{
	machine->values->now = block->first;
	enter_block(machine, block);
	for (uint32_t at = block->first; at < block->end; at++) {
		const struct step *step = &machine->function->steps[at];

		machine->values->now = at;
		if (step->events)
			run_events(machine, step->events, at);
		if (at == machine->function->inspect_at)
			take_snapshot(machine);
		for (unsigned i = 0; i < step->effect_count; i++)
			run_effect(machine, step, &step->effects[i]);
	}
	run_events(machine, block->exit_events, block->end - 1);
	leave_block(machine, block);
}

/*
 * A function that has no use for the symbol may put other things in its register. One that sets
 * the register up has a second entry point, and a reload after a call only restores it.
 */
static bool is_borrowed(const struct function *function, reg_t reg)
{
	const struct symbol *symbol = binary_symbol_covering(function->binary, function->range.low);

	if (symbol && symbol->entry_offset)
		return false;
	for (uint32_t at = 0; at < function->count; at++) {
		const struct step *step = &function->steps[at];

		for (unsigned i = 0; i < step->effect_count; i++)
			if (step->effects[i].dst == reg &&
			    !(at && step[-1].call && step->effects[i].kind == EFFECT_LOAD &&
			      step->effects[i].a == function->arch->convention.stack_pointer))
				return true;
	}
	return false;
}

static void set_fixed_registers(struct machine *machine)
{
	struct function *function = machine->function;

	machine->fixed = REG_BIT(REG_NONE) | REG_BIT(REG_IMAGE) | REG_BIT(REG_FRAME);
	machine->registers[REG_IMAGE].node = function->values.image;
	machine->registers[REG_FRAME].node = function->frame;
	for (const struct fixed_register *fixed = function->arch->fixed_registers;
	     fixed && fixed->reg; fixed++) {
		struct value value = { function->values.image,
				       (int64_t)function->traits->symbol_register };

		if (!(fixed->world & function->traits->world) ||
		    (fixed->role == ROLE_SYMBOL && is_borrowed(function, fixed->reg)))
			continue;
		if (fixed->role != ROLE_SYMBOL || !value.offset) {
			value = value_derived(machine->values, NODE_FIXED, value_number(0),
					      value_number(0));
			value.node->fixed = fixed;
		}
		machine->registers[fixed->reg] = value;
		machine->fixed |= REG_BIT(fixed->reg);
	}
}

/* Blocks carry only the registers that the function has to do with. */
static void choose_tracked(struct machine *machine)
{
	struct function *function = machine->function;
	const struct calling_convention *convention = machine->convention;
	regset_t wanted = function->mentioned | REG_BIT(convention->stack_pointer) |
			  REG_BIT(convention->results[0]);

	for (const reg_t *reg = convention->arguments; *reg; reg++)
		wanted |= REG_BIT(*reg);
	if (function->inspect_at < function->count)
		wanted = ~(regset_t)0;
	function->tracked_count = 0;
	for (reg_t reg = REG_FIRST; reg < function->arch->register_count; reg++) {
		if (!(wanted & ~machine->fixed & REG_BIT(reg)))
			continue;
		machine->tracked |= REG_BIT(reg);
		function->position[reg] = (uint8_t)function->tracked_count;
		function->tracked[function->tracked_count++] = reg;
	}
}

static void clear_results(struct function *function)
{
	values_start(&function->values, function->arena);
	function->frame = value_fresh(&function->values, NODE_FRAME).node;
	function->sites = NULL;
	memset(function->entry, 0, function->arch->register_count * sizeof(struct value));
	function->calls = NULL;
	function->inspected = NULL;
	function->bindings.count = function->homes.count = function->slots.count = 0;
	function->joins.count = function->returns.count = function->indirect_jumps.count = 0;
	map_clear(&function->slot_numbers);
	for (uint32_t i = 0; i < function->count; i++) {
		function->steps[i].events = NULL;
		function->steps[i].site_count = 0;
	}
}

void trace_function(struct function *function)
{
	struct node *cells[SLOT_LIMIT];
	struct machine machine = {
		.function = function,
		.values = &function->values,
		.convention = &function->arch->convention,
		.sites_end = &function->sites,
		.calls_end = &function->calls,
		.cells = cells,
		.slot_limit = function->block_count > CELL_BUDGET / SLOT_LIMIT
				      ? CELL_BUDGET / function->block_count
				      : SLOT_LIMIT,
	};

	clear_results(function);
	set_fixed_registers(&machine);
	choose_tracked(&machine);
	homes_start(function);
	plan_bindings(&machine);
	for (uint32_t i = 0; i < function->order_count; i++)
		run_block(&machine, function->order[i]);
	homes_finish(function);
	free(machine.exposures.items);
}
