/* Logic, right shifts and single bits. Their masks are exact, since masks pick out bitfields. */
#include "arch/x86_64/decoder.h"

/* The first operand, as some bits of a register. */
struct field {
	reg_t value, result;
	unsigned shift;
	unsigned size;      /* of the result */
	uint64_t left_over; /* the register's other bits, which a write leaves as they are */
};

static struct field read_field(struct decoder *decoder)
{
	const struct x86_operand *operand = decoder->first;

	if (x86_is_high_byte(operand) || (x86_whole_register(operand) && decoder->size < 4)) {
		reg_t reg = RAX + operand->reg.number;
		unsigned shift = x86_is_high_byte(operand) ? 8 : 0;

		return (struct field){ reg, reg, shift, 8,
				       ~(mask_of_bytes(decoder->size) << shift) };
	}
	return (struct field){ .value = x86_read(decoder, operand, FIRST_VALUE),
			       .result = x86_result_register(operand),
			       .size = decoder->size };
}

static void write_field(struct decoder *decoder, struct field field)
{
	if (!field.left_over)
		x86_write(decoder, decoder->first, field.result);
}

static void keep_bits(struct decoder *decoder, uint64_t mask)
{
	struct field field = read_field(decoder);

	mask = mask << field.shift | field.left_over;
	if (mask)
		emit_bits(decoder->out, field.result, field.value, 0, mask, field.size);
	else
		emit_add(decoder->out, field.result, REG_NONE, 0, field.size);
	write_field(decoder, field);
}

static void set_bits(struct decoder *decoder, uint64_t mask)
{
	struct field field = read_field(decoder);

	mask <<= field.shift;
	/* `or $0` probes the stack or orders memory, and `or $-1` is a short way to load -1. */
	if (mask == 0)
		x86_copy(decoder, field.result, field.value, field.size);
	else if (mask == mask_of_bytes(field.size))
		emit_add(decoder->out, field.result, REG_NONE, (int64_t)mask, field.size);
	else
		emit_insert(decoder->out, field.result, field.value, mask, mask, field.size);
	write_field(decoder, field);
}

static void flip_bits(struct decoder *decoder, uint64_t mask)
{
	struct field field = read_field(decoder);

	emit_insert(decoder->out, field.result, field.value, mask << field.shift, 0, field.size)
		->flags = EFFECT_UNKNOWN_BITS;
	write_field(decoder, field);
}

static void test_bits(struct decoder *decoder, uint64_t mask)
{
	struct field field = read_field(decoder);

	emit_bits(decoder->out, REG_NONE, field.value, 0, mask << field.shift, field.size);
}

typedef void mask_operation(struct decoder *decoder, uint64_t mask);

static void apply_mask(struct decoder *decoder, mask_operation *constant, x86_handler *variable)
{
	if (x86_is_constant(decoder, decoder->second))
		constant(decoder, (uint64_t)decoder->second->value & mask_of_bytes(decoder->size));
	else
		variable(decoder);
}

void x86_and(struct decoder *decoder)
{
	apply_mask(decoder, keep_bits, x86_modify_first);
}

void x86_or(struct decoder *decoder)
{
	apply_mask(decoder, set_bits, x86_modify_first);
}

void x86_xor(struct decoder *decoder)
{
	if (x86_same_register(decoder->first, decoder->second))
		keep_bits(decoder, 0);
	else
		apply_mask(decoder, flip_bits, x86_modify_first);
}

static void test_variable_bits(struct decoder *decoder)
{
	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);
	reg_t other = x86_read(decoder, decoder->second, SECOND_VALUE);

	if (value == other)
		emit_binary(decoder->out, EFFECT_COMPARE, REG_NONE, value, REG_NONE, decoder->size);
	else
		emit_binary(decoder->out, EFFECT_COMPUTE, REG_NONE, value, other, decoder->size)
			->flags = EFFECT_BITWISE;
}

void x86_test(struct decoder *decoder)
{
	apply_mask(decoder, test_bits, test_variable_bits);
}

/* Fails if the count is in a register. A count of 1 is not always printed. */
bool x86_shift_count(const struct decoder *decoder, unsigned *count)
{
	*count = 1;
	if (decoder->text.operand_count == 1)
		return true;
	*count = (unsigned)decoder->second->value & (decoder->size == 8 ? 63 : 31);
	return x86_is_constant(decoder, decoder->second);
}

void x86_shift_right(struct decoder *decoder)
{
	unsigned count;

	if (!x86_shift_count(decoder, &count) || count >= decoder->size * 8) {
		x86_modify_first(decoder);
		return;
	}

	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);
	reg_t result = x86_result_register(decoder->first);

	emit_bits(decoder->out, result, value, count, mask_of_bytes(decoder->size) >> count,
		  decoder->size)
		->flags = decoder->opcode->flags;
	x86_write(decoder, decoder->first, result);
}

static void apply_bit(struct decoder *decoder, mask_operation *constant, x86_handler *variable)
{
	uint64_t number = (uint64_t)decoder->second->value % (decoder->size * UINT64_C(8));

	if (x86_is_constant(decoder, decoder->second)) {
		constant(decoder, UINT64_C(1) << number);
		return;
	}
	if (decoder->first->kind == X86_MEMORY && x86_whole_register(decoder->second))
		x86_move_to_bit(decoder, x86_whole_register(decoder->second));
	variable(decoder);
}

static void clear_bits(struct decoder *decoder, uint64_t mask)
{
	keep_bits(decoder, ~mask & mask_of_bytes(decoder->size));
}

void x86_test_bit(struct decoder *decoder)
{
	apply_bit(decoder, test_bits, x86_read_operands);
}

void x86_set_bit(struct decoder *decoder)
{
	apply_bit(decoder, set_bits, x86_modify_first);
}

void x86_clear_bit(struct decoder *decoder)
{
	apply_bit(decoder, clear_bits, x86_modify_first);
}

void x86_flip_bit(struct decoder *decoder)
{
	apply_bit(decoder, flip_bits, x86_modify_first);
}
