/* The beliefs that need no reasoning: variables, prototypes and the ABI. */
#include "infer/solve.h"

/* A larger struct is passed and returned in memory. */
enum {
	REGISTER_PAIR = 16
};

struct piece {
	const struct type *type;
	uint64_t size;
};

static bool take_exact_member(const struct path *path, void *context)
{
	struct piece *piece = context;

	if (!path->skew && path_size(path) == piece->size &&
	    (!piece->type || path->type->plain->kind == TYPE_POINTER))
		piece->type = path->type;
	return true;
}

/* The type of the part of a variable that a register holds. */
static const struct type *type_in_register(const struct location *location)
{
	const struct type *type = location->variable->type;
	struct piece piece = { NULL,
			       location->piece_size ? location->piece_size : type->plain->size };

	if (!type_is_record(type) && type->plain->kind != TYPE_ARRAY)
		return location->piece_offset ? NULL : type;
	if (piece.size == 8)
		path_walk(type, (struct extent){ location->piece_offset, piece.size, 0 },
			  take_exact_member, &piece);
	if (piece.type && piece.type->plain->kind == TYPE_POINTER)
		return piece.type;
	return piece.size == type->plain->size ? type : piece.type;
}

static void seed_binding(struct inference *inference, const struct binding *binding)
{
	const struct location *location = binding->location;
	const struct variable *variable = location->variable;
	struct value value = value_resolve(binding->value);
	struct clue clue = { .evidence = EVIDENCE_VARIABLE,
			     .at = binding->at,
			     .location = location,
			     .is_address = binding->is_address };

	if (binding->is_address) {
		struct claim like = { .pointee = variable->type,
				      .offset = wrapping_difference(0, value.offset) };

		if (!location->piece_size &&
		    (type_is_record(variable->type) || variable->type->plain->kind == TYPE_ARRAY))
			believe(inference, value.node, &like, clue);
		return;
	}
	const struct type *type = type_in_register(location);

	clue.is_part = type != variable->type;
	if (type)
		believe_type(inference, value, type, clue);
}

static bool is_returned_in_memory(const struct type *type)
{
	return type_is_record(type) &&
	       (type->plain->size > REGISTER_PAIR || type_passed_by_reference(type->plain));
}

static void believe_argument(struct inference *inference, struct call *call, unsigned position,
			     unsigned registers, const struct type *type)
{
	struct clue clue = { .evidence = EVIDENCE_ARGUMENT,
			     .at = call->instruction,
			     .is_origin = call->is_entry,
			     .call = call->is_entry ? NULL : call };

	if (position < registers) {
		call->argument_types[position] = type;
		believe_type(inference, call->arguments[position], type, clue);
		return;
	}
	struct node *cell = call->stack_arguments && position - registers < STACK_ARGUMENTS
				    ? call->stack_arguments[position - registers]
				    : NULL;

	if (!cell)
		return;
	believe_type(inference, (struct value){ cell, 0 }, type, clue);
	/* The slot has the parameter's type even where it holds a constant. */
	if (cell->kind == NODE_CELL)
		believe(inference, cell, &(struct claim){ .declared = type }, clue);
}

static unsigned argument_register_count(const struct calling_convention *convention)
{
	unsigned count = 0;

	while (count < ARGUMENT_REGISTERS && convention->arguments[count])
		count++;
	return count;
}

/* Stops at the first parameter whose place takes more than counting to find. */
static void learn_arguments(struct inference *inference, struct call *call,
			    const struct type *function_type)
{
	const struct calling_convention *convention = &inference->function->arch->convention;
	struct signature signature = type_signature(function_type);
	unsigned registers = argument_register_count(convention), floats = 0;
	unsigned position =
		is_returned_in_memory(function_type->target) && !convention->result_pointer;

	for (size_t i = 0; i < signature.count; i++) {
		const struct type *type = signature.parameters[i], *plain = type->plain;

		if (plain->kind == TYPE_FLOAT && plain->size <= 8 &&
		    floats++ < convention->float_argument_count) {
			position += convention->floats_use_argument_registers;
			continue;
		}
		if (plain->size > 8 || !plain->size || plain->kind == TYPE_FLOAT)
			return;
		if (type_is_record(type) && inference->function->traits->world != WORLD_KERNEL)
			return;
		believe_argument(inference, call, position++, registers, type);
	}
}

static void learn_call(struct inference *inference, struct call *call,
		       const struct type *function_type, bool places_arguments)
{
	const struct type *result = function_type->target;

	call->is_learnt = true;
	if (places_arguments)
		learn_arguments(inference, call, function_type);
	if (is_returned_in_memory(result) &&
	    !(call->prototype && call->prototype->signature_changed))
		believe_type(inference, call->result_pointer, type_pointer_to(result),
			     (struct clue){ .evidence = EVIDENCE_ARGUMENT,
					    .at = call->instruction,
					    .call = call });
	if (call->result && !type_is_record(result))
		believe_type(inference, (struct value){ call->result, 0 }, result,
			     (struct clue){ .evidence = EVIDENCE_CALL_RESULT,
					    .at = call->instruction,
					    .is_origin = true,
					    .call = call });
}

/* The one function type that the claims on a call's target agree on, or NULL. */
static const struct type *called_type(struct inference *inference, const struct call *call)
{
	struct question question = { .pointer = call->target,
				     .at = call->instruction,
				     .thorough = true };
	struct value target = value_resolve(call->target);
	const struct answer *source =
		value_is(target, NODE_LOAD) && target.node->site ? target.node->site->answer : NULL;
	const struct type *type = NULL;
	struct targets targets;

	if (source && source->method)
		return source->method->type;
	find_targets(inference, &question, &targets);
	for (unsigned i = 0; i < targets.count; i++) {
		const struct type *candidate = targets.items[i].type->plain;

		if (candidate->kind != TYPE_FUNCTION || targets.items[i].offset)
			continue;
		if (type && !type_same(type, candidate))
			return NULL;
		type = candidate;
	}
	return type;
}

void learn_from_indirect_calls(struct inference *inference)
{
	const struct function *function = inference->function;

	for (struct call *call = function->calls; call; call = call->next) {
		if (call->is_direct || call->is_learnt ||
		    function->steps[call->instruction].jumps_within)
			continue;
		const struct type *type = called_type(inference, call);

		if (type)
			learn_call(inference, call, type,
				   function->debug && function->debug->has_plain_abi);
	}
}

static void seed_call(struct inference *inference, struct call *call)
{
	const struct function *function = inference->function;
	uint64_t address;

	/* A call through the GOT is as good as a direct one. */
	if (!call->is_direct && value_address(function, call->target, &address)) {
		const struct call_target *target = debug_call_target(function->reader, address);

		call->callee = &target->callee;
		call->prototype = target->prototype.type ? &target->prototype : NULL;
	}
	if (call->prototype)
		learn_call(inference, call, call->prototype->type,
			   call->prototype->has_plain_abi && !call->prototype->signature_changed);
}

/* A function that the compiler merged with its twin keeps its prototype and loses its variables. */
static void seed_parameters(struct inference *inference)
{
	const struct function *function = inference->function;
	const reg_t *registers = function->arch->convention.arguments;
	struct call entry = { .is_entry = true };

	for (unsigned i = 0; i < ARGUMENT_REGISTERS && registers[i]; i++)
		if (!claims_of(function->entry[registers[i]].node))
			entry.arguments[i] = function->entry[registers[i]];
	if (function->has_entry && function->debug->has_plain_abi &&
	    !function->debug->signature_changed)
		learn_arguments(inference, &entry, function->debug->type);
}

static void seed_result(struct inference *inference)
{
	const struct function *function = inference->function;
	const struct calling_convention *convention = &function->arch->convention;
	const struct type *result = function->debug->type->target;

	if (function->debug->signature_changed)
		return;
	if (is_returned_in_memory(result) && function->has_entry) {
		reg_t reg = convention->result_pointer ? convention->result_pointer
						       : convention->arguments[0];

		believe(inference, function->entry[reg].node, &(struct claim){ .pointee = result },
			(struct clue){ .evidence = EVIDENCE_RETURN, .is_origin = true });
	}
	for (size_t i = 0; i < function->returns.count && !type_is_record(result) &&
			   result->plain->kind != TYPE_FLOAT;
	     i++)
		believe_type(inference, function->returns.items[i].value, result,
			     (struct clue){ .evidence = EVIDENCE_RETURN,
					    .at = function->returns.items[i].instruction });
}

static void seed_fixed_register(struct inference *inference, struct node *node)
{
	const struct fixed_register *fixed = node->fixed;

	if (fixed->role == ROLE_PER_CPU_BASE)
		belief_of(inference, node)->meaning = MEANING_THIS_CPU;
	if (fixed->role != ROLE_STRUCT_POINTER ||
	    !(inference->function->mentioned & REG_BIT(fixed->reg)))
		return;
	const struct type *type = debug_struct_named(inference->function->reader, fixed->name);

	if (type)
		believe(inference, node, &(struct claim){ .pointee = type },
			(struct clue){ .evidence = EVIDENCE_ABI,
				       .is_origin = true,
				       .name = fixed->spelling });
}

void seed_beliefs(struct inference *inference)
{
	struct function *function = inference->function;

	for (size_t i = 0; i < function->bindings.count; i++)
		seed_binding(inference, &function->bindings.items[i]);
	if (function->debug)
		seed_parameters(inference);
	for (struct node *node = function->values.first_derived; node && node->kind == NODE_FIXED;
	     node = node->next)
		seed_fixed_register(inference, node);
	for (struct call *call = function->calls; call; call = call->next)
		seed_call(inference, call);
	if (function->debug)
		seed_result(inference);
}
