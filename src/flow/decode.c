/* From text to steps: effects, calls, and the edges that do not depend on values. */
#include "flow/decode.h"

#include "flow/effect_cache.h"
#include "flow/passes.h"

/*
 * Code reads a scratch register after a call only if the compiler knew that the callee leaves it
 * alone. So a call costs only the registers that may carry its result.
 */
static regset_t call_clobbers(const struct function *function, const struct call *call)
{
	const struct calling_convention *convention = &function->arch->convention;
	regset_t clobbers = convention->call_results | REG_BIT(convention->link_register);

	if (call->callee->routine)
		return call->callee->routine->clobbers;
	if (call->prototype && call->prototype->has_plain_abi &&
	    call->prototype->type->target->plain->size <= 8 && !call->prototype->signature_changed)
		clobbers &= ~REG_BIT(convention->results[1]);
	return clobbers;
}

static void add_call(struct function *function, uint32_t index, const struct effect *effect,
		     const struct call_target *target)
{
	struct step *step = &function->steps[index];
	struct call *call = step->call = ARENA_NEW(function->arena, struct call, 1);
	const struct callee *callee = call->callee = &target->callee;

	call->instruction = index;
	call->is_tail = effect->kind == EFFECT_JUMP;
	call->is_direct = effect->a == REG_IMAGE;
	if (target->prototype.type && !callee->routine)
		call->prototype = &target->prototype;
	if (call->is_tail)
		return;
	call->clobbers = call_clobbers(function, call);
	if (!(effect->flags & EFFECT_CONDITIONAL) &&
	    (callee->never_returns || (call->prototype && call->prototype->no_return)))
		step->falls_through = false;
}

static void decode_transfer(struct function *function, uint32_t index, struct effect *effect)
{
	static const struct call_target unknown;
	const struct call_target *target = &unknown;

	if (effect->a == REG_IMAGE) {
		if (effect->kind == EFFECT_JUMP &&
		    range_has(function->range, (uint64_t)effect->imm)) {
			add_edge(function, index, (uint64_t)effect->imm);
			return;
		}
		target = debug_call_target(function->reader, (uint64_t)effect->imm);
		if (effect->kind == EFFECT_JUMP && target->callee.is_part)
			return;
	}
	const struct routine *routine = target->callee.routine;

	if (routine && routine->kind == ROUTINE_RETURN_THUNK) {
		effect->kind = EFFECT_RETURN;
		return;
	}
	if (routine && routine->kind == ROUTINE_INDIRECT_THUNK) {
		effect->a = routine->reg;
		effect->imm = 0;
		target = &unknown;
	}
	add_call(function, index, effect, target);
}

/* Code that cannot reach far in one instruction builds the target in the one before. */
static void fold_far_target(const struct step *step, struct effect *transfer)
{
	const struct effect *before = transfer - step->effect_count;

	if (step->effect_count <= 2 && before[1].dst != transfer->a && step[-1].effect_count &&
	    before->kind == EFFECT_ADD && before->dst == transfer->a && before->a == REG_IMAGE &&
	    !before->b && transfer->a >= REG_FIRST) {
		transfer->a = REG_IMAGE;
		transfer->imm = value_plus(value_number(transfer->imm), before->imm).offset;
	}
}

static void decode_control(struct function *function, uint32_t index, struct effect *last)
{
	bool leaves = last->kind == EFFECT_JUMP || last->kind == EFFECT_RETURN ||
		      last->kind == EFFECT_TRAP;

	if (leaves && !(last->flags & EFFECT_CONDITIONAL))
		function->steps[index].falls_through = false;
	if (last->kind != EFFECT_JUMP && last->kind != EFFECT_CALL)
		return;
	if (index && function->arch->convention.link_register)
		fold_far_target(&function->steps[index], last);
	decode_transfer(function, index, last);
}

/* All but the relocations. `section` may be NULL. */
static struct decode_input decode_input_for(const struct instruction *instruction,
					    const struct section *section)
{
	struct decode_input input = { .instruction = instruction };

	if (section && section->bytes && instruction->address - section->address < section->size) {
		input.bytes_before = instruction->address - section->address;
		input.bytes = section->bytes + input.bytes_before;
		input.byte_count = section->size - input.bytes_before;
	}
	return input;
}

struct effects decode_alone(const struct binary *binary, const struct instruction *instruction,
			    struct effect *room)
{
	struct decode_input input =
		decode_input_for(instruction, binary_section_at(binary, instruction->address));
	struct effects effects = { .items = room };

	binary_traits(binary)->arch->decode(&input, &effects);
	return effects;
}

struct cursor {
	const struct relocation *next, *end;
	const struct section *section;
};

static struct decode_input input_for(const struct function *function, uint32_t index,
				     struct cursor *cursor)
{
	const struct instruction *instruction = &function->instructions[index];
	uint64_t end = instruction->length ? instruction_end(instruction)
					   : address_of(function, index + 1);
	struct decode_input input = decode_input_for(instruction, cursor->section);

	while (cursor->next != cursor->end && cursor->next->address < instruction->address)
		cursor->next++;
	for (input.relocations = cursor->next;
	     cursor->next != cursor->end && cursor->next->address < end; cursor->next++)
		input.relocation_count++;
	return input;
}

static const uint64_t *cache_keys(struct function *function)
{
	uint64_t *keys = arena_take(function->arena, function->count * sizeof(*keys));

	if (!function->effect_cache)
		function->effect_cache = effect_cache_new();
	for (uint32_t i = 0; i < function->count; i++)
		keys[i] = effect_cache_key(function->effect_cache, &function->instructions[i]);
	return keys;
}

static void decode_steps(struct function *function)
{
	const uint64_t *keys = cache_keys(function);
	size_t relocation_count;
	struct cursor cursor = { .section =
					 binary_section_at(function->binary, function->range.low) };

	cursor.next = binary_relocations(function->binary, function->range.low,
					 function->range.high, &relocation_count);
	cursor.end = relocation_count ? cursor.next + relocation_count : cursor.next;
	for (uint32_t i = 0; i < function->count; i++) {
		while (function->effects.capacity - function->effects.count < EFFECTS_LIMIT)
			function->effects.items =
				list_grow(function->effects.items, &function->effects.capacity,
					  sizeof(struct effect));
		struct decode_input input = input_for(function, i, &cursor);
		struct effects effects = { function->effects.items + function->effects.count, 0 };

		effect_cache_decode(function->effect_cache, keys[i], function->arch, &input,
				    &effects);
		function->steps[i] = (struct step){ .effect_count = (uint8_t)effects.count,
						    .falls_through = is_followed(function, i) };
		function->effects.count += effects.count;
		if (effects.count)
			decode_control(function, i, &effects.items[effects.count - 1]);
	}
}

/* Gives each step its effects, now that they no longer move, and notes the registers. */
static void survey_effects(struct function *function)
{
	const struct effect *effect = function->effects.items;
	bool is_mentioned[REG_LIMIT] = { false };

	for (struct step *step = function->steps; step < function->steps + function->count;
	     step++) {
		step->effects = effect;
		step->writes = step->call ? step->call->clobbers : 0;
		for (; effect < step->effects + step->effect_count; effect++) {
			step->writes |= effect->kind == EFFECT_UNKNOWN ? ~(regset_t)0
								       : REG_BIT(effect->dst);
			is_mentioned[effect->dst] = is_mentioned[effect->src] = true;
			is_mentioned[effect->a] = is_mentioned[effect->b] = true;
		}
	}
	function->mentioned = 0;
	for (unsigned reg = 0; reg < function->arch->register_count; reg++)
		if (is_mentioned[reg])
			function->mentioned |= REG_BIT(reg);
}

static bool starts_at_entry(const struct function *function)
{
	if (function->debug)
		return function->debug->entry == function->range.low;
	size_t count;
	const struct symbol *symbol =
		binary_symbols_at(function->binary, function->range.low, &count);

	return count && symbol->kind == SYMBOL_FUNCTION && !symbol_is_cold(symbol);
}

void decode_function(struct function *function)
{
	function->effects.count = function->edges.count = 0;
	function->steps = arena_take(function->arena, function->count * sizeof(struct step));
	function->has_entry = starts_at_entry(function);
	decode_steps(function);
	survey_effects(function);
	apply_hints(function);
}
