/* Runs a function's effects on values, one block after another. */
#include <stdlib.h>

#include "flow/passes.h"

enum {
	CELL_BUDGET = 8 << 20, /* slots times blocks */
};

void set_register(struct machine *machine, reg_t reg, struct value value)
{
	if (machine->fixed & REG_BIT(reg))
		return;
	machine->registers[reg] = value;
	machine->stale &= ~REG_BIT(reg);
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
		trace_comparison(machine, effect);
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
		trace_assignment(machine, step, effect);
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
	for (unsigned reg = REG_FIRST; reg < function->arch->register_count; reg++) {
		if (!(wanted & ~machine->fixed & REG_BIT(reg)))
			continue;
		machine->tracked |= REG_BIT(reg);
		function->position[reg] = (uint8_t)function->tracked_count;
		function->tracked[function->tracked_count++] = (reg_t)reg;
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
