/* Calls and indirect jumps while tracing. */
#include "flow/passes.h"

/* The address that a call for a thread-local variable yields, or 0. */
static uint64_t tls_result(struct function *function, const struct call *call)
{
	struct value entry = call->arguments[0];
	const struct symbol *callee = call->callee->symbol;
	uint64_t address;

	/* Without a PLT, the look-up is called through the GOT. */
	if (!call->is_direct && value_address(function, call->target, &address))
		callee = binary_callee(function->binary, address).symbol;
	if ((call->is_direct || callee) && !(callee && strstr(callee->name, "__tls_get_addr")))
		return 0;
	if (!call->is_direct && value_is(call->target, NODE_LOAD))
		entry = call->target.node->a;
	if (!value_address(function, entry, &address))
		return 0;
	struct got_entry got = binary_got_entry(function->binary, address);

	return got.kind == (callee ? GOT_TLS_INDEX : GOT_TLS_DESCRIPTOR) ? got.target : 0;
}

static size_t parameter_count(const struct call *call)
{
	return call->prototype ? type_signature(call->prototype->type).count : 0;
}

static void note_stack_arguments(struct machine *machine, struct call *call)
{
	const struct calling_convention *convention = machine->convention;
	struct value address = value_plus(machine->registers[convention->stack_pointer],
					  convention->stack_arguments_offset);

	call->stack_arguments = ARENA_NEW(machine->function->arena, struct node *, STACK_ARGUMENTS);
	for (unsigned i = 0; i < STACK_ARGUMENTS; i++, address = value_plus(address, 8))
		call->stack_arguments[i] = frame_read(machine, address, 0);
}

static void note_arguments(struct machine *machine, struct call *call)
{
	const struct calling_convention *convention = machine->convention;
	unsigned count = 0;

	for (; count < ARGUMENT_REGISTERS && convention->arguments[count]; count++) {
		call->arguments[count] = machine->registers[convention->arguments[count]];
		if (!(machine->stale & REG_BIT(convention->arguments[count])))
			frame_expose(machine, call->arguments[count]);
	}
	call->result_pointer = convention->result_pointer
				       ? machine->registers[convention->result_pointer]
				       : call->arguments[0];
	if (convention->result_pointer)
		frame_expose(machine, call->result_pointer);
	/* A hidden pointer for the result may take one more. */
	call->argument_count = count;
	if (call->prototype && parameter_count(call) < count)
		call->argument_count = (unsigned)parameter_count(call) +
				       type_is_record(call->prototype->type->target);
	call->stack_arguments = NULL;
	if (!call->is_tail && machine->function->slots.count && parameter_count(call) > count)
		note_stack_arguments(machine, call);
}

static void clobber(struct machine *machine, regset_t registers)
{
	for (registers &= machine->tracked; registers; registers &= registers - 1)
		set_register(machine, lowest_register(registers),
			     value_fresh(machine->values, NODE_UNKNOWN));
}

static void note_result(struct machine *machine, struct call *call)
{
	const struct calling_convention *convention = machine->convention;
	bool is_float = call->prototype && call->prototype->type->target->plain->kind == TYPE_FLOAT;
	reg_t reg = is_float ? convention->float_result : convention->results[0];
	uint64_t variable = machine->function->traits->world == WORLD_USER
				    ? tls_result(machine->function, call)
				    : 0;

	call->is_tls_lookup = variable;
	if (variable) {
		set_register(machine, reg,
			     (struct value){ machine->values->image, (int64_t)variable });
		return;
	}
	clobber(machine, call->clobbers);
	if (call->callee->routine) {
		struct value *stack = &machine->registers[convention->stack_pointer];

		*stack = value_plus(*stack, call->callee->routine->stack_change);
		return;
	}
	/* Here the next instruction may be reached only from code that is not in sight. */
	if (!machine->block->from_entry)
		clobber(machine, ~convention->callee_saved & ~REG_BIT(convention->stack_pointer));
	machine->stale |=
		~convention->callee_saved & ~REG_BIT(reg) & ~REG_BIT(convention->stack_pointer);
	if (machine->tracked & REG_BIT(reg)) {
		call->result = machine->registers[reg].node;
		call->result->kind = NODE_RESULT;
		call->result->call = call;
	}
}

void trace_call(struct machine *machine, const struct effect *effect, struct call *call)
{
	struct function *function = machine->function;
	struct value stack = machine->registers[machine->convention->stack_pointer];

	call->target = value_plus(machine->registers[effect->a], effect->imm);
	call->result = NULL;
	call->next = NULL;
	*machine->calls_end = call;
	machine->calls_end = &call->next;
	if (!call->is_tail && !call->callee->routine) {
		homes_reach_body(machine);
		machine->has_called = true;
	}
	note_arguments(machine, call);
	if (!call->is_tail)
		note_result(machine, call);
	else if (!call->is_direct)
		*LIST_PUSH(&function->indirect_jumps) = (struct departure){
			call->target, call->instruction,
			value_equal(stack,
				    (struct value){ function->frame,
						    machine->convention->entry_stack_offset })
		};
}
