/* The machine's state at the start of a block, from the states that lead to it. */
#include "flow/passes.h"

static struct node *cell_of(const struct state *state, uint32_t slot)
{
	return slot < state->cell_count ? state->cells[slot] : NULL;
}

unsigned choice_count(const struct node *node)
{
	return node->kind == NODE_SELECT ? 2
					 : node->block->predecessor_count + node->block->is_root;
}

bool choice_input(const struct function *function, const struct node *node, unsigned index,
		  struct value *input)
{
	if (node->kind == NODE_SELECT) {
		*input = index ? node->b : node->a;
		return true;
	}
	if (index == node->block->predecessor_count) {
		*input = node->b;
		return input->node;
	}
	const struct state *state = node->block->predecessors[index]->exit;

	*input = node->reg ? state->registers[function->position[node->reg]]
			   : (struct value){ cell_of(state, (uint32_t)node->number), 0 };
	return node->reg || input->node;
}

uint32_t choice_point(const struct node *node, unsigned index)
{
	if (node->kind == NODE_SELECT || index == node->block->predecessor_count)
		return node->at;
	return node->block->predecessors[index]->end - 1;
}

/* `initial` is the input from outside, which only a root has. */
static struct node *new_join(struct machine *machine, reg_t reg, uint32_t slot,
			     struct value initial)
{
	struct node *join = value_fresh(machine->values, NODE_JOIN).node;

	*LIST_PUSH(&machine->function->joins) = join;
	join->b = initial;
	join->block = machine->block;
	join->reg = reg;
	join->number = slot;
	return join;
}

static void start_at_entry(struct machine *machine)
{
	struct function *function = machine->function;

	for (unsigned i = 0; i < function->tracked_count; i++) {
		reg_t reg = function->tracked[i];

		machine->registers[reg].node->kind = NODE_ENTRY;
		machine->registers[reg].node->reg = reg;
	}
	machine->registers[machine->convention->stack_pointer] =
		(struct value){ function->frame, machine->convention->entry_stack_offset };
	memcpy(function->entry, machine->registers,
	       function->arch->register_count * sizeof(struct value));
}

/* The frame is all that the call frame information knows of a block that is reached unseen. */
static void start_from_rule(struct machine *machine, const struct frame_rule *rule)
{
	struct node *frame = machine->function->frame;

	set_register(machine, rule->reg, (struct value){ frame, -rule->offset });
	for (unsigned i = 0; i < rule->saved_count; i++) {
		struct value saved = value_fresh(machine->values, NODE_ENTRY);

		saved.node->reg = rule->saved[i].reg;
		frame_write(machine, (struct value){ frame, rule->saved[i].offset }, 8, saved);
	}
}

/* Padding after a return still has the epilogue's rule. */
static bool rule_at(const struct machine *machine, struct frame_rule *rule)
{
	const struct function *function = machine->function;
	uint32_t at = machine->block->first;

	while (at + 1 < machine->block->end && !function->steps[at].effect_count)
		at++;
	return function->debug &&
	       debug_frame_rule(function->reader, address_of(function, at), rule);
}

static void start_root(struct machine *machine, const struct block *block)
{
	struct function *function = machine->function;
	struct value *stack = &machine->registers[machine->convention->stack_pointer];
	struct frame_rule rule;

	for (unsigned i = 0; i < function->tracked_count; i++)
		machine->registers[function->tracked[i]] =
			value_fresh(machine->values, NODE_UNKNOWN);
	memset(machine->cells, 0, function->slots.count * sizeof(struct node *));
	machine->cells_changed = true;
	machine->stale = 0;
	if (block->from_entry) {
		start_at_entry(machine);
		return;
	}
	stack->node->kind = NODE_FRAME;
	if (!rule_at(machine, &rule))
		return;
	if (machine->in_body && machine->body_stack.node != function->frame)
		*stack = machine->body_stack;
	start_from_rule(machine, &rule);
}

static void restore(struct machine *machine, const struct state *state)
{
	const struct function *function = machine->function;

	for (unsigned i = 0; i < function->tracked_count && state != machine->present; i++)
		machine->registers[function->tracked[i]] = state->registers[i];
	if (machine->cells_source != state || machine->cells_changed)
		for (uint32_t slot = 0; slot < function->slots.count; slot++)
			machine->cells[slot] = cell_of(state, slot);
	machine->cells_source = state;
	machine->cells_changed = false;
	machine->stale = state->stale;
}

/* Returns the registers in which another way into the block differs. */
static regset_t merge(struct machine *machine, const struct state *state, bool *slot_differs)
{
	const struct function *function = machine->function;
	regset_t differing = 0;

	for (unsigned i = 0; i < function->tracked_count; i++) {
		reg_t reg = function->tracked[i];

		differing |= value_equal(machine->registers[reg], state->registers[i])
				     ? 0
				     : REG_BIT(reg);
	}
	if (state->cells != machine->cells_source->cells)
		for (uint32_t slot = 0; slot < function->slots.count; slot++)
			slot_differs[slot] |= machine->cells[slot] != cell_of(state, slot);
	machine->stale |= state->stale;
	return differing;
}

/* Stack pointers differ after alloca, and where a call that never returns seems to fall through. */
static void repair_stack_pointer(struct machine *machine)
{
	reg_t stack = machine->convention->stack_pointer;
	struct frame_rule rule;

	if (rule_at(machine, &rule) && rule.reg == stack)
		machine->registers[stack] =
			(struct value){ machine->function->frame, -rule.offset };
	else
		machine->registers[stack] = value_fresh(machine->values, NODE_FRAME);
}

static void join_registers(struct machine *machine, regset_t registers)
{
	registers &= machine->tracked & ~REG_BIT(machine->convention->stack_pointer);
	for (; registers; registers &= registers - 1) {
		reg_t reg = lowest_register(registers);

		if (reg != machine->convention->frame_pointer)
			frame_expose(machine, machine->registers[reg]);
		machine->registers[reg] =
			(struct value){ new_join(machine, reg, 0, machine->registers[reg]), 0 };
	}
}

/* No loop writes over the caller's registers. */
static bool may_change_in_loop(const struct machine *machine, const struct node *cell)
{
	const struct calling_convention *convention = machine->convention;

	return cell && !(cell->kind == NODE_CELL && value_is(cell->a, NODE_ENTRY) &&
			 callers_registers(convention) & REG_BIT(cell->a.node->reg));
}

static void join_slots(struct machine *machine, const bool *differs, uint32_t count)
{
	for (uint32_t slot = 0; slot < count; slot++) {
		bool looped = machine->block->is_loop_head &&
			      may_change_in_loop(machine, machine->cells[slot]);

		if (!(differs[slot] || looped) || machine->function->slots.items[slot].exposed)
			continue;
		machine->cells[slot] = new_join(machine, REG_NONE, slot,
						(struct value){ machine->cells[slot], 0 });
		machine->cells_changed = true;
	}
}

/* A loop's head gets a join for all that the loop may change; the needless ones go later. */
void enter_block(struct machine *machine, struct block *block)
{
	bool slot_differs[SLOT_LIMIT], started = block->is_root;
	regset_t differing = 0;

	machine->block = block;
	if (block->is_root)
		start_root(machine, block);
	uint32_t slot_count = (uint32_t)machine->function->slots.count;

	memset(slot_differs, 0, slot_count);
	for (uint32_t i = 0; i < block->predecessor_count && !block->is_root; i++) {
		const struct state *state = block->predecessors[i]->exit;

		if (state && started)
			differing |= merge(machine, state, slot_differs);
		else if (state)
			restore(machine, state);
		started |= state != NULL;
	}
	if (block->predecessor_count + block->is_root == 1)
		return;
	if (differing & REG_BIT(machine->convention->stack_pointer))
		repair_stack_pointer(machine);
	join_registers(machine,
		       differing | (block->is_root && !block->from_entry ? ~(regset_t)0
									 : block->loop_writes));
	join_slots(machine, slot_differs, slot_count);
}

void leave_block(struct machine *machine, struct block *block)
{
	struct function *function = machine->function;

	machine->present = NULL;
	if (!block->successor_count)
		return;
	struct state *state = block->exit = arena_take(
		function->arena, sizeof(*state) + function->tracked_count * sizeof(struct value));

	for (unsigned i = 0; i < function->tracked_count; i++)
		state->registers[i] = machine->registers[function->tracked[i]];
	state->stale = machine->stale;
	if (machine->cells_changed) {
		state->cell_count = (uint32_t)function->slots.count;
		state->cells =
			arena_take(function->arena, state->cell_count * sizeof(struct node *));
		memcpy(state->cells, machine->cells, state->cell_count * sizeof(struct node *));
	} else {
		state->cell_count = machine->cells_source->cell_count;
		state->cells = machine->cells_source->cells;
	}
	machine->present = machine->cells_source = state;
	machine->cells_changed = false;
}
