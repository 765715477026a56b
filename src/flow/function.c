#include "flow/function.h"

#include <stdlib.h>

#include "flow/passes.h"

enum {
	SPAN_LIMIT = 64 << 20,
	FILL_STRIDE = 16,
	/* A switch that is reached only through another shows its table one round later. */
	JUMP_ROUNDS = 5,
};

static bool index_addresses(struct function *function)
{
	uint64_t span = function->range.high - function->range.low, offset = 0;

	if (span > SPAN_LIMIT)
		return false;
	uint32_t *index = function->index_by_offset =
		arena_take(function->arena, (span + FILL_STRIDE) * sizeof(uint32_t));

	/* Each fills more than its share, which the next overwrites: that takes fewer branches. */
	for (uint32_t i = 0; i <= function->count; i++) {
		uint64_t end = address_of(function, i) - function->range.low + 1;

		end = end < span ? end : span;
		for (uint64_t at = offset; at < end; at += FILL_STRIDE)
			for (unsigned k = 0; k < FILL_STRIDE; k++)
				index[at + k] = i;
		offset = end > offset ? end : offset;
	}
	return true;
}

static bool uses_memory(const struct function *function)
{
	for (const struct effect *effect = function->effects.items;
	     effect < function->effects.items + function->effects.count; effect++) {
		if ((effect->kind == EFFECT_LOAD || effect->kind == EFFECT_STORE) &&
		    !(effect->flags & EFFECT_IMPLICIT))
			return true;
		if ((effect->kind == EFFECT_CALL || effect->kind == EFFECT_JUMP) &&
		    effect->a != REG_IMAGE)
			return true;
	}
	return false;
}

const char *flow_build(struct function *function)
{
	function->is_traced = false;
	if (!index_addresses(function))
		return "its addresses span more than 64 MiB";
	function->inspect_at = function->inspect_address
				       ? index_at(function, *function->inspect_address)
				       : function->count;
	decode_function(function);
	if (!function->record_formed && !function->inspect_address && !uses_memory(function))
		return NULL;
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
	function->is_traced = true;
	return NULL;
}

void flow_free(struct function *function)
{
	free(function->effect_cache);
	free(function->effects.items);
	free(function->edges.items);
	free(function->joins.items);
	free(function->pending.items);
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
	*address = value.node ? (uint64_t)value.offset
			      : instruction_locate(function->instructions, (uint64_t)value.offset);
	return value.node ? value.node->kind == NODE_IMAGE : function->traits->fixed_addresses;
}
