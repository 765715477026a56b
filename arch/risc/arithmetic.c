/* Instructions on registers. Each has one spelling in effects, whichever alias was printed. */
#include "arch/risc/risc.h"

enum {
	SCALE_SHIFT_LIMIT = 31 /* a larger power of two does not fit an effect's scale */
};

static unsigned signedness(const struct risc_decoder *decoder)
{
	return decoder->opcode->flags & EFFECT_SIGNED;
}

static bool has_number(const struct risc_decoder *decoder, unsigned position)
{
	return decoder->text.operands[position].kind == RISC_NUMBER;
}

static void emit_sized_sum(struct effects *out, reg_t dst, struct address sum, unsigned size,
			   unsigned flags)
{
	if (!dst)
		return;
	if (!sum.base && sum.scale == 1) {
		sum.base = sum.index;
		sum.index = REG_NONE;
	}
	if (!sum.base && !sum.index && size == 4)
		sum.offset =
			flags ? sign_extend((uint64_t)sum.offset, 32) : sum.offset & UINT32_MAX;
	emit_sum(out, dst, sum, size)->flags = (uint8_t)(size == 4 ? flags : 0);
}

void risc_emit_sum(struct risc_decoder *decoder, reg_t dst, struct address sum)
{
	emit_sized_sum(decoder->out, dst, sum, decoder->size, signedness(decoder));
}

void risc_emit_compute(struct risc_decoder *decoder, reg_t a, reg_t b, unsigned flags)
{
	reg_t dst = risc_reg(decoder, 0);

	if (!a || a == b) {
		a = b;
		b = REG_NONE;
	}
	if (dst || flags)
		emit_binary(decoder->out, EFFECT_COMPUTE, dst, a, b, decoder->size)->flags =
			(uint8_t)flags;
}

static void emit_field(struct effects *out, reg_t dst, reg_t src, unsigned shift, uint64_t mask,
		       unsigned size, unsigned flags)
{
	struct address copy = { .base = src };

	mask &= mask_of_bytes(size) >> shift;
	if (!src || !mask)
		emit_sized_sum(out, dst, (struct address){ 0 }, size, 0);
	else if (dst && !shift && (mask == UINT32_MAX || mask == UINT64_MAX))
		emit_sized_sum(out, dst, copy, mask == UINT32_MAX ? 4 : 8, flags);
	else
		emit_bits(out, dst, src, shift, mask, size)->flags = (uint8_t)flags;
}

void risc_emit_extract(struct risc_decoder *decoder, reg_t dst, reg_t src, unsigned shift,
		       uint64_t mask)
{
	emit_field(decoder->out, dst, src, shift & 63, mask, decoder->size, signedness(decoder));
}

/* `src << shift` as the index of a sum. Uses REG_TEMP1. */
static struct address scaled(struct risc_decoder *decoder, reg_t src, unsigned shift)
{
	if (shift < SCALE_SHIFT_LIMIT)
		return (struct address){ .index = src, .scale = 1 << shift };
	emit_add(decoder->out, REG_TEMP1, REG_NONE, (int64_t)(UINT64_C(1) << shift), 8);
	emit_binary(decoder->out, EFFECT_MULTIPLY, REG_TEMP1, src, REG_TEMP1, 8);
	return (struct address){ .index = REG_TEMP1, .scale = 1 };
}

void risc_emit_deposit(struct risc_decoder *decoder, reg_t dst, reg_t src, unsigned shift,
		       uint64_t mask)
{
	uint64_t kept = mask_of_bytes(decoder->size) >> (shift &= 63);

	if (!shift) {
		risc_emit_extract(decoder, dst, src, 0, mask);
		return;
	}
	/* An index that is widened from 32 bits is still that index. */
	if ((mask & kept) != kept && mask != UINT32_MAX) {
		risc_emit_extract(decoder, REG_TEMP0, src, 0, mask & kept);
		src = REG_TEMP0;
	}
	risc_emit_sum(decoder, dst, scaled(decoder, src, shift));
}

void risc_emit_insert(struct risc_decoder *decoder, reg_t dst, reg_t src, unsigned shift,
		      uint64_t mask)
{
	mask &= mask_of_bytes(decoder->size);
	if (!dst || !mask)
		return;
	if (src)
		risc_emit_extract(decoder, REG_TEMP0, src, shift, mask >> __builtin_ctzll(mask));
	emit_insert(decoder->out, dst, dst, mask, 0, decoder->size)->flags =
		src ? EFFECT_UNKNOWN_BITS : 0;
}

/* The register of an operand, once it is extended or shifted right. Uses REG_TEMP0. */
static reg_t modified(struct risc_decoder *decoder, const struct risc_operand *operand)
{
	static const struct {
		uint16_t mask; /* 0 for a shift */
		uint8_t flags;
	} fields[] = {
		[RISC_SHIFT_RIGHT_SIGNED] = { 0, EFFECT_SIGNED },
		[RISC_EXTEND_8] = { UINT8_MAX, 0 },
		[RISC_EXTEND_8_SIGNED] = { UINT8_MAX, EFFECT_SIGNED },
		[RISC_EXTEND_16] = { UINT16_MAX, 0 },
		[RISC_EXTEND_16_SIGNED] = { UINT16_MAX, EFFECT_SIGNED },
	};
	reg_t reg = operand->kind == RISC_REGISTER ? risc_reg_of(operand->reg) : REG_NONE;
	unsigned modifier = operand->modifier;

	if (modifier == RISC_PLAIN || modifier >= RISC_EXTEND_32)
		return reg;
	if (modifier == RISC_ROTATE)
		emit_binary(decoder->out, EFFECT_COMPUTE, REG_TEMP0, reg, REG_NONE, decoder->size);
	else if (fields[modifier].mask)
		emit_field(decoder->out, REG_TEMP0, reg, 0, fields[modifier].mask, decoder->size,
			   fields[modifier].flags);
	else
		emit_field(decoder->out, REG_TEMP0, reg, operand->amount, UINT64_MAX, decoder->size,
			   fields[modifier].flags);
	return REG_TEMP0;
}

/* A last source operand as a sum without a base: a number, or a scaled register. */
static struct address source_term(struct risc_decoder *decoder, unsigned position)
{
	const struct risc_operand *operand = &decoder->text.operands[position];
	bool shifts_left = operand->modifier == RISC_PLAIN || operand->modifier >= RISC_EXTEND_8;
	unsigned shift = shifts_left ? (operand->amount + decoder->opcode->argument) & 63 : 0;
	bool negated = decoder->opcode->traits & RISC_NEGATED;

	if (operand->kind == RISC_NUMBER) {
		uint64_t number = (uint64_t)operand->number << shift;

		return (struct address){ .offset = (int64_t)(negated ? -number : number) };
	}

	struct address term = scaled(decoder, modified(decoder, operand), shift);

	if (negated)
		term.scale = -term.scale;
	return term;
}

/* Likewise in one register, which is REG_NONE for a number. */
static reg_t source_register(struct risc_decoder *decoder, unsigned position)
{
	struct address term = source_term(decoder, position);

	if (!term.index || term.scale == 1)
		return term.index;
	emit_sum(decoder->out, REG_TEMP0, term, decoder->size);
	return REG_TEMP0;
}

static uint64_t source_bits(struct risc_decoder *decoder)
{
	return (uint64_t)source_term(decoder, 2).offset & mask_of_bytes(decoder->size);
}

void risc_emit_compare(struct risc_decoder *decoder, unsigned position)
{
	reg_t a = risc_reg(decoder, position), b = source_register(decoder, position + 1);
	struct effect *effect = emit_binary(decoder->out, EFFECT_COMPARE, REG_NONE, a ? a : b,
					    a ? b : REG_NONE, decoder->size);

	effect->flags = decoder->opcode->flags & EFFECT_FLOAT;
	if (has_number(decoder, position + 1))
		effect->imm = source_term(decoder, position + 1).offset;
}

void risc_add(struct risc_decoder *decoder)
{
	struct address sum = source_term(decoder, 2);

	sum.base = risc_reg(decoder, 1);
	/* ppc subtracts from a number. */
	if (has_number(decoder, 1))
		sum.offset = risc_number(decoder, 1);
	/* riscv's `mv` is an addition of 0, which a relocation may fill in. */
	if (!sum.index)
		sum = risc_relocate(decoder, sum);
	risc_emit_sum(decoder, risc_reg(decoder, 0), sum);
}

void risc_compute(struct risc_decoder *decoder)
{
	reg_t b = source_register(decoder, 2);

	risc_emit_compute(decoder, risc_reg(decoder, 1), b,
			  decoder->opcode->flags & (EFFECT_BITWISE | EFFECT_FLOAT));
}

static void compute_bitwise(struct risc_decoder *decoder)
{
	reg_t b = source_register(decoder, 2);

	risc_emit_compute(decoder, risc_reg(decoder, 1), b, EFFECT_BITWISE);
}

void risc_and(struct risc_decoder *decoder)
{
	if (has_number(decoder, 2))
		risc_emit_extract(decoder, risc_reg(decoder, 0), risc_reg(decoder, 1), 0,
				  source_bits(decoder));
	else
		compute_bitwise(decoder);
}

/* `or` and `xor` with a number. */
static void change_bits(struct risc_decoder *decoder, bool sets)
{
	reg_t dst = risc_reg(decoder, 0), src = risc_reg(decoder, 1);
	uint64_t bits = source_bits(decoder);

	if (!src || decoder->input->relocation_count)
		risc_add(decoder);
	else if (!bits)
		risc_copy(decoder);
	else if (dst)
		emit_insert(decoder->out, dst, src, bits, sets ? bits : 0, decoder->size)->flags =
			sets ? 0 : EFFECT_UNKNOWN_BITS;
}

void risc_or(struct risc_decoder *decoder)
{
	struct risc_operand *operands = decoder->text.operands;
	bool plain = operands[2].modifier == RISC_PLAIN && !operands[2].amount;

	if (has_number(decoder, 2)) {
		change_bits(decoder, true);
	} else if (plain && (!operands[1].reg || operands[1].reg == operands[2].reg)) {
		operands[1] = operands[2];
		risc_copy(decoder);
	} else {
		compute_bitwise(decoder);
	}
}

void risc_xor(struct risc_decoder *decoder)
{
	if (has_number(decoder, 2))
		change_bits(decoder, false);
	else
		compute_bitwise(decoder);
}

void risc_select(struct risc_decoder *decoder)
{
	if (risc_reg(decoder, 0))
		emit_binary(decoder->out, EFFECT_SELECT, risc_reg(decoder, 0), risc_reg(decoder, 1),
			    risc_reg(decoder, 2), decoder->size);
}

void risc_shift_left(struct risc_decoder *decoder)
{
	if (has_number(decoder, 2))
		risc_emit_deposit(decoder, risc_reg(decoder, 0), risc_reg(decoder, 1),
				  (unsigned)risc_number(decoder, 2), UINT64_MAX);
	else
		risc_compute(decoder);
}

void risc_shift_right(struct risc_decoder *decoder)
{
	if (has_number(decoder, 2))
		risc_emit_extract(decoder, risc_reg(decoder, 0), risc_reg(decoder, 1),
				  (unsigned)risc_number(decoder, 2), UINT64_MAX);
	else
		risc_compute(decoder);
}

void risc_multiply(struct risc_decoder *decoder)
{
	reg_t dst = risc_reg(decoder, 0), a = risc_reg(decoder, 1), b = risc_reg(decoder, 2);
	struct address sum = {
		.base = risc_reg(decoder, 3),
		.index = REG_TEMP0,
		.scale = decoder->opcode->traits & RISC_NEGATED ? -1 : 1,
	};

	if (has_number(decoder, 2)) {
		sum = (struct address){ .index = a, .scale = (int32_t)risc_number(decoder, 2) };
		risc_emit_sum(decoder, dst, sum.scale ? sum : (struct address){ 0 });
	} else if (sum.base || sum.scale < 0) {
		emit_binary(decoder->out, EFFECT_MULTIPLY, REG_TEMP0, a, b, decoder->size);
		risc_emit_sum(decoder, dst, sum);
	} else if (dst) {
		emit_binary(decoder->out, EFFECT_MULTIPLY, dst, a, b, decoder->size);
	}
}

void risc_copy(struct risc_decoder *decoder)
{
	reg_t dst = risc_reg(decoder, 0), src = risc_reg(decoder, 1);

	/* ppc spells its hints and its padding as copies of a register to itself. */
	if (dst != src || decoder->size < 8)
		risc_emit_sum(decoder, dst, (struct address){ .base = src });
}

void risc_extend(struct risc_decoder *decoder)
{
	risc_emit_extract(decoder, risc_reg(decoder, 0), risc_reg(decoder, 1), 0,
			  mask_of_bits(decoder->opcode->argument));
}

void risc_compare(struct risc_decoder *decoder)
{
	risc_emit_compare(decoder, 0);
}

void risc_clobber(struct risc_decoder *decoder)
{
	if (risc_reg(decoder, 0))
		emit_clobber(decoder->out, risc_reg(decoder, 0));
}
