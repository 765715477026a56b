/* Ties variables to the values that their locations hold while tracing. */
#include "flow/passes.h"

enum {
	TERM_DEPTH = 8,
	VISITS_PER_INSTRUCTION = 256
};

/* One location, to be looked at before some instructions. */
struct watch {
	const struct location *location;
	struct value last;
	size_t binding; /* one past the index of the last that it made */
};

struct event {
	struct watch *watch;
	struct event *next;
};

bool scope_has(const struct scope *scope, uint64_t address)
{
	while (scope && !scope->range_count)
		scope = scope->parent;
	for (uint32_t i = 0; scope && i < scope->range_count; i++)
		if (range_has(scope->ranges[i], address))
			return true;
	return !scope;
}

bool location_holds(const struct location *location, uint64_t address)
{
	return range_has(location->range, address) &&
	       (!location->whole_scope || scope_has(location->variable->scope, address));
}

static void add_event(struct function *function, struct event **events, struct watch *watch)
{
	struct event *event = arena_take(function->arena, sizeof(*event));

	*event = (struct event){ watch, *events };
	*events = event;
}

/* The registers that a location reads. False if one of them is not followed. */
static bool registers_read(const struct machine *machine, const struct location *location,
			   regset_t *read)
{
	*read = 0;
	for (unsigned i = 0; i < location->term_count; i++) {
		const struct term *term = &location->terms[i];

		if (term->kind == TERM_ENTRY_REGISTER &&
		    !(machine->function->has_entry && (machine->tracked & REG_BIT(term->reg))))
			return false;
		if (term->kind == TERM_REGISTER)
			*read |= REG_BIT(term->reg);
	}
	*read &= ~machine->fixed;
	return !(*read & ~machine->tracked);
}

/* An empty range at a label belongs to the code that falls into it, if any does. */
static void plan_point(struct function *function, struct watch *watch, uint32_t at)
{
	struct step *step = &function->steps[at];

	if (at && step->starts_block && step[-1].falls_through && step[-1].block->order)
		add_event(function, &step[-1].block->exit_events, watch);
	else if (!at || !step->starts_block || step->block->predecessor_count == 1)
		add_event(function, &step->events, watch);
}

/*
 * GCC gives a variable that never moves one location for its whole scope, although the register
 * holds other things before the variable is set. So only the last value counts.
 */
static bool is_set_late(const struct location *location)
{
	return location->whole_scope &&
	       !(location->variable->is_parameter && !location->variable->scope->depth);
}

/* An array of variable length is found through a pointer, which is set somewhere in its scope. */
static uint32_t last_in_scope(const struct function *function, const struct scope *scope,
			      uint32_t first, uint32_t end)
{
	uint32_t at = end - 1;

	while (at > first && !(function->steps[at].call && function->steps[at].falls_through &&
			       scope_has(scope, address_of(function, at))))
		at--;
	return at > first ? at : first + (end - first) / 2;
}

static bool is_entered_from_outside(const struct block *block, uint32_t first, uint32_t end)
{
	if (block->predecessor_count != 1 || block->is_root)
		return true;
	const struct block *from = block->predecessors[0];

	return from->end <= first || from->end > end;
}

static void plan_at(struct function *function, struct watch *watch, uint32_t at)
{
	if (!watch->location->whole_scope ||
	    scope_has(watch->location->variable->scope, address_of(function, at)))
		add_event(function, &function->steps[at].events, watch);
}

/* The value may be another one wherever paths meet, and after each write. Returns the work done. */
static uint64_t plan_range(struct function *function, struct watch *watch, regset_t read,
			   uint32_t first, uint32_t end)
{
	const struct block *block = function->steps[first].block,
			   *last = function->steps[end - 1].block;
	uint64_t visits = 0;

	plan_at(function, watch, first);
	for (; read && block <= last; block++, visits++) {
		bool written = block > function->blocks && (block[-1].writes & read);

		if (block->first > first && (written || is_entered_from_outside(block, first, end)))
			plan_at(function, watch, block->first);
		if (!(block->writes & read))
			continue;
		for (uint32_t at = block->first > first ? block->first : first;
		     at + 1 < block->end && at + 1 < end; at++, visits++)
			if (function->steps[at].writes & read)
				plan_at(function, watch, at + 1);
	}
	return visits;
}

/* Homes are placed elsewhere, and of a scalar in other memory only a pointer tells something. */
static bool is_worth_watching(const struct location *location)
{
	const struct term *term = location->terms;

	if (!location->term_count || !location->in_memory)
		return location->term_count;
	return location->term_count > 1 || term->kind != TERM_REGISTER || term->reg != REG_FRAME;
}

void plan_bindings(struct machine *machine)
{
	struct function *function = machine->function;
	uint64_t visits = 0, budget = (uint64_t)VISITS_PER_INSTRUCTION * function->count;

	for (size_t i = 0; i < function->locations.count; i++) {
		const struct location *location = &function->locations.items[i];
		const struct variable *variable = location->variable;
		uint32_t first = index_from(function, location->range.low),
			 end = index_from(function, location->range.high);
		regset_t read;

		if (first == function->count || !is_worth_watching(location) ||
		    !registers_read(machine, location, &read))
			continue;
		struct watch *watch = arena_take(function->arena, sizeof(*watch));

		*watch = (struct watch){ .location = location };
		if (first >= end) {
			if (address_of(function, first) == location->range.low)
				plan_point(function, watch, first);
			continue;
		}
		/* GCC ends a range one byte short of the end of a call, which may be two
		 * instructions. */
		if (end - first > 1 && function->steps[end - 2].call &&
		    address_of(function, end) - 1 == location->range.high)
			end--;
		if (is_set_late(location) && location->term_count > 1)
			first = last_in_scope(function, variable->scope, first, end);
		visits += plan_range(function, watch, visits < budget ? read : 0, first, end);
	}
}

static struct value apply(struct values *values, enum term_kind kind, struct value left,
			  struct value right)
{
	if (kind == TERM_ADD)
		return value_sum(values, left, right);
	if (kind == TERM_SUBTRACT)
		return value_sum(values, left, value_scaled(values, right, -1));
	if (right.node && !left.node && kind != TERM_SHIFT_LEFT)
		return apply(values, kind, right, left);
	if (right.node)
		return value_fresh(values, NODE_UNKNOWN);
	if (kind == TERM_AND)
		return value_bits(values, left, 0, (uint64_t)right.offset, false);
	return value_scaled(values, left,
			    kind == TERM_MULTIPLY ? right.offset
						  : (int64_t)((uint64_t)1 << (right.offset & 63)));
}

static struct value peek(struct machine *machine, struct value address, uint64_t size)
{
	struct node *cell =
		value_is(address, NODE_FRAME) ? frame_read(machine, address, size) : NULL;

	return cell ? value_resolve((struct value){ cell, 0 })
		    : value_derived(machine->values, NODE_LOAD, address, value_number(0));
}

static struct value evaluate(struct machine *machine, const struct location *location)
{
	struct value stack[TERM_DEPTH];
	unsigned depth = 0;

	for (const struct term *term = location->terms;
	     term < location->terms + location->term_count; term++) {
		bool pushes = term->kind == TERM_REGISTER || term->kind == TERM_ENTRY_REGISTER;

		if (pushes ? depth == TERM_DEPTH : depth < (term->kind == TERM_LOAD ? 1u : 2u))
			return value_number(0);
		if (pushes) {
			const struct value *registers = term->kind == TERM_REGISTER
								? machine->registers
								: machine->function->entry;

			stack[depth++] = value_plus(registers[term->reg], term->number);
		} else if (term->kind == TERM_LOAD) {
			stack[depth - 1] = peek(machine, stack[depth - 1], (uint64_t)term->number);
		} else {
			depth--;
			stack[depth - 1] =
				apply(machine->values, term->kind, stack[depth - 1], stack[depth]);
		}
	}
	return depth == 1 ? stack[0] : value_number(0);
}

static void bind(struct machine *machine, struct watch *watch, struct value value, uint32_t at)
{
	const struct location *location = watch->location;
	struct function *function = machine->function;
	struct binding binding = { value, location, at, location->in_memory };

	if (location->in_memory && value_is(value, NODE_FRAME) &&
	    location->variable->type->plain->size) {
		if (!location->whole_scope || location->term_count > 1)
			homes_add(function, location, value);
		return;
	}
	if (location->in_memory && location->variable->type->plain->kind == TYPE_POINTER)
		binding = (struct binding){ peek(machine, value, 8), location, at, false };
	if (watch->binding && is_set_late(location)) {
		function->bindings.items[watch->binding - 1] = binding;
		return;
	}
	*LIST_PUSH(&function->bindings) = binding;
	watch->binding = function->bindings.count;
}

void run_events(struct machine *machine, const struct event *events, uint32_t at)
{
	for (; events; events = events->next) {
		struct watch *watch = events->watch;
		struct value value = evaluate(machine, watch->location);

		if (value.node && !value_equal(value, watch->last))
			bind(machine, watch, value, at);
		watch->last = value;
	}
}
