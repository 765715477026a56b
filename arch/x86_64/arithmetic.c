/* Sums, products and comparisons. */
#include "arch/x86_64/decoder.h"

enum {
	LARGEST_SCALE_SHIFT = 30
};

/* A sum of bytes or words wraps too early to be followed. */
void x86_emit_sum(struct decoder *decoder, reg_t dst, struct address sum)
{
	if (decoder->size < 4)
		emit_binary(decoder->out, EFFECT_COMPUTE, dst, sum.base ? sum.base : sum.index,
			    sum.base ? sum.index : REG_NONE, decoder->size);
	else
		emit_sum(decoder->out, dst, sum, decoder->size);
}

static void write_sum(struct decoder *decoder, struct address sum)
{
	reg_t result = x86_result_register(decoder->first);

	x86_emit_sum(decoder, result, sum);
	x86_write(decoder, decoder->first, result);
}

static int64_t signed_constant(const struct decoder *decoder)
{
	return sign_extend((uint64_t)decoder->immediate->value, decoder->size * 8);
}

static void add_constant(struct decoder *decoder, int64_t constant)
{
	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);

	write_sum(decoder, (struct address){ .base = value, .offset = constant });
}

static void add_multiple(struct decoder *decoder, int32_t sign)
{
	if (x86_is_constant(decoder, decoder->second)) {
		add_constant(decoder, wrapping_product(signed_constant(decoder), sign));
		return;
	}

	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);
	reg_t other = x86_read(decoder, decoder->second, SECOND_VALUE);

	write_sum(decoder, (struct address){ value, other, sign, 0 });
}

void x86_add(struct decoder *decoder)
{
	add_multiple(decoder, 1);
}

void x86_subtract(struct decoder *decoder)
{
	if (x86_same_register(decoder->first, decoder->second))
		x86_xor(decoder);
	else
		add_multiple(decoder, -1);
}

void x86_increment(struct decoder *decoder)
{
	add_constant(decoder, 1);
}

void x86_decrement(struct decoder *decoder)
{
	add_constant(decoder, -1);
}

void x86_negate(struct decoder *decoder)
{
	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);

	write_sum(decoder, (struct address){ .index = value, .scale = -1 });
}

void x86_shift_left(struct decoder *decoder)
{
	unsigned count;

	if (!x86_shift_count(decoder, &count)) {
		x86_modify_first(decoder);
		return;
	}

	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);

	for (; count > LARGEST_SCALE_SHIFT; count -= LARGEST_SCALE_SHIFT) {
		x86_emit_sum(decoder, FIRST_VALUE,
			     (struct address){ .index = value, .scale = 1 << LARGEST_SCALE_SHIFT });
		value = FIRST_VALUE;
	}
	write_sum(decoder, (struct address){ .index = value, .scale = 1 << count });
}

/* The forms with one operand, which work on rdx and rax, or on ax alone. */
static void update_accumulator(struct decoder *decoder, enum effect_kind kind)
{
	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);

	emit_binary(decoder->out, decoder->size < 4 ? EFFECT_COMPUTE : kind, RAX, RAX, value,
		    decoder->size);
	if (decoder->size > 1)
		emit_clobber(decoder->out, RDX);
}

void x86_multiply(struct decoder *decoder)
{
	if (decoder->text.operand_count == 1) {
		update_accumulator(decoder, EFFECT_MULTIPLY);
		return;
	}

	reg_t value = x86_read(decoder, decoder->last - 1, FIRST_VALUE);

	if (x86_is_constant(decoder, decoder->last))
		write_sum(decoder, (struct address){ .index = value,
						     .scale = (int32_t)signed_constant(decoder) });
	else
		emit_binary(decoder->out, decoder->size < 4 ? EFFECT_COMPUTE : EFFECT_MULTIPLY,
			    x86_result_register(decoder->first), value,
			    x86_read(decoder, decoder->last, SECOND_VALUE), decoder->size);
}

void x86_divide(struct decoder *decoder)
{
	update_accumulator(decoder, EFFECT_COMPUTE);
}

void x86_compare(struct decoder *decoder)
{
	bool constant = x86_is_constant(decoder, decoder->second);
	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);
	reg_t other = constant ? REG_NONE : x86_read(decoder, decoder->second, SECOND_VALUE);

	emit_binary(decoder->out, EFFECT_COMPARE, REG_NONE, value, other, decoder->size)->imm =
		constant ? signed_constant(decoder) : 0;
}
