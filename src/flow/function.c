#include "flow/function.h"

#include <stdlib.h>

#include "flow/passes.h"

enum {
	SPAN_LIMIT = 64 << 20,
	/* A switch that is reached only through another shows its table one round later. */
	JUMP_ROUNDS = 5,
};

static bool index_addresses(struct function *function)
{
	uint64_t span = function->range.high - function->range.low, offset = 0;

	if (span > SPAN_LIMIT)
		return false;
	function->index_by_offset = arena_take(function->arena, span * sizeof(uint32_t));
	for (uint32_t i = 0; i < function->count; i++) {
		uint64_t start = function->instructions[i].address - function->range.low;

		while (offset <= start && offset < span)
			function->index_by_offset[offset++] = i;
	}
	while (offset < span)
		function->index_by_offset[offset++] = function->count;
	return true;
}

struct stack_use {
	const struct function *function;
	uint32_t *before; /* how many instructions before each have a stack operand */
};

static bool uses_stack(const struct scope *scope, void *context)
{
	const struct stack_use *use = context;

	for (const struct range *range = scope->ranges; range < scope->ranges + scope->range_count;
	     range++)
		if (use->before[index_from(use->function, range->high)] >
		    use->before[index_from(use->function, range->low)])
			return true;
	return !scope->range_count;
}

/* A number's variable matters only as the name of a stack slot. */
static bool read_locations(struct function *function)
{
	const struct calling_convention *convention = &function->arch->convention;
	struct stack_use use = { function, arena_take(function->arena,
						      (function->count + 1) * sizeof(uint32_t)) };
	struct location_request request = { function->range, uses_stack, &use };
	regset_t bases = REG_BIT(convention->stack_pointer);

	if (!function->has_entry)
		bases |= REG_BIT(convention->frame_pointer);
	use.before[0] = 0;
	for (uint32_t i = 0; i < function->count; i++) {
		const struct step *step = &function->steps[i];
		bool is_used = function->inspect_address;

		for (const struct effect *effect = step->effects;
		     effect < step->effects + step->effect_count; effect++) {
			if (!(bases & REG_BIT(effect->a)) || (effect->flags & EFFECT_IMPLICIT))
				continue;
			is_used |= effect->kind == EFFECT_LOAD || effect->kind == EFFECT_STORE;
			if (effect->kind == EFFECT_ADD && effect->dst == convention->frame_pointer)
				bases |= REG_BIT(effect->dst);
		}
		use.before[i + 1] = use.before[i] + is_used;
	}
	function->locations = debug_locations(function->reader, &request);
	return !function->locations.damaged;
}

const char *flow_build(struct function *function)
{
	if (!index_addresses(function))
		return "its addresses span more than 64 MiB";
	function->inspect_at = function->inspect_address
				       ? index_at(function, *function->inspect_address)
				       : function->count;
	decode_function(function);
	if (!read_locations(function))
		return "its variables are damaged";
	for (unsigned round = 1;; round++) {
		build_graph(function);
		order_blocks(function);
		trace_function(function);
		settle_values(function);
		if (!resolve_jumps(function) || round == JUMP_ROUNDS)
			break;
	}
	find_uses(function);
	return NULL;
}

void flow_free(struct function *function)
{
	free(function->effects.items);
	free(function->edges.items);
	free(function->bindings.items);
	free(function->homes.items);
	free(function->returns.items);
	free(function->indirect_jumps.items);
	free(function->slots.items);
	map_free(&function->slot_numbers);
	map_free(&function->values.known);
}

bool value_address(const struct function *function, struct value value, uint64_t *address)
{
	value = value_resolve(value);
	*address = (uint64_t)value.offset +
		   (value.node ? 0 : (uint64_t)function->instructions->target_bias);
	return value.node ? value.node->kind == NODE_IMAGE : function->traits->fixed_addresses;
}
