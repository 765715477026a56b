/* Shorthand for the effects that every decoder makes. Each returns its effect, to be refined. */
#pragma once

#include "arch/effects.h"
#include "base/numbers.h"

/* base + index * scale + offset */
struct address {
	reg_t base, index;
	int32_t scale;
	int64_t offset;
};

static inline struct effect *emit(struct effects *out, enum effect_kind kind, reg_t dst,
				  unsigned size)
{
	struct effect effect = { .kind = kind, .dst = dst, .size = (uint16_t)size };

	return effects_add(out, effect);
}

static inline struct effect *effect_at(struct effect *effect, struct address address)
{
	effect->a = address.base;
	effect->b = address.index;
	effect->scale = address.index ? address.scale : 0;
	effect->imm = address.offset;
	return effect;
}

static inline struct effect *emit_sum(struct effects *out, reg_t dst, struct address sum,
				      unsigned size)
{
	return effect_at(emit(out, EFFECT_ADD, dst, size), sum);
}

/* dst = a + imm: with REG_NONE a constant, with 0 a copy. */
static inline struct effect *emit_add(struct effects *out, reg_t dst, reg_t a, int64_t imm,
				      unsigned size)
{
	return emit_sum(out, dst, (struct address){ .base = a, .offset = imm }, size);
}

/* For MULTIPLY, COMPUTE, SELECT and COMPARE. */
static inline struct effect *emit_binary(struct effects *out, enum effect_kind kind, reg_t dst,
					 reg_t a, reg_t b, unsigned size)
{
	struct effect *effect = emit(out, kind, dst, size);

	effect->a = a;
	effect->b = b;
	return effect;
}

static inline struct effect *emit_clobber(struct effects *out, reg_t dst)
{
	return emit(out, EFFECT_COMPUTE, dst, 8);
}

static inline struct effect *emit_bits(struct effects *out, reg_t dst, reg_t a, unsigned shift,
				       uint64_t mask, unsigned size)
{
	struct effect *effect = emit_binary(out, EFFECT_BITS, dst, a, REG_NONE, size);

	effect->shift = (uint8_t)shift;
	effect->mask = mask;
	return effect;
}

static inline struct effect *emit_insert(struct effects *out, reg_t dst, reg_t a, uint64_t mask,
					 uint64_t bits, unsigned size)
{
	struct effect *effect = emit_binary(out, EFFECT_INSERT, dst, a, REG_NONE, size);

	effect->mask = mask;
	effect->imm = (int64_t)bits;
	return effect;
}

static inline struct effect *emit_load(struct effects *out, reg_t dst, struct address from,
				       unsigned size)
{
	return effect_at(emit(out, EFFECT_LOAD, dst, size), from);
}

static inline struct effect *emit_store(struct effects *out, reg_t src, struct address to,
					unsigned size)
{
	struct effect *effect = effect_at(emit(out, EFFECT_STORE, REG_NONE, size), to);

	effect->src = src;
	return effect;
}

/* For CALL, JUMP, RETURN, TRAP and UNKNOWN. */
static inline struct effect *emit_control(struct effects *out, enum effect_kind kind, reg_t a,
					  int64_t imm)
{
	return effect_at(emit(out, kind, REG_NONE, 0),
			 (struct address){ .base = a, .offset = imm });
}
