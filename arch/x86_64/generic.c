/* Instructions whose results are not followed: all that matters is what they read and write. */
#include "arch/x86_64/decoder.h"

void x86_nothing(struct decoder *decoder __attribute__((unused)))
{
}

void x86_read_operands(struct decoder *decoder)
{
	if (decoder->memory)
		x86_read(decoder, decoder->memory, REG_NONE);
}

/* Makes the first operand from the operands that start at `from`, naming two at most. */
static void compute(struct decoder *decoder, unsigned from)
{
	reg_t inputs[2] = { REG_NONE, REG_NONE };
	reg_t result = x86_result_register(decoder->first);
	unsigned count = 0;

	for (unsigned i = from; i < decoder->text.operand_count; i++) {
		const struct x86_operand *operand = &decoder->text.operands[i];
		bool tracked = x86_whole_register(operand) || x86_is_high_byte(operand);

		if (count == 2 && operand->kind == X86_MEMORY) {
			x86_read(decoder, operand, REG_NONE);
		} else if (count < 2 && (tracked || operand->kind == X86_MEMORY)) {
			inputs[count] =
				x86_read(decoder, operand, count ? SECOND_VALUE : FIRST_VALUE);
			count++;
		}
	}
	emit_binary(decoder->out, EFFECT_COMPUTE, result, inputs[0], inputs[1], decoder->size)
		->flags = decoder->opcode->flags & EFFECT_BITWISE;
	x86_write(decoder, decoder->first, result);
}

/* x87 instructions may leave their operands out. */
void x86_replace_first(struct decoder *decoder)
{
	if (decoder->text.operand_count && decoder->first->reg.kind != X86_SPECIAL)
		compute(decoder, 1);
}

void x86_modify_first(struct decoder *decoder)
{
	compute(decoder, 0);
}

void x86_replace_two(struct decoder *decoder)
{
	compute(decoder, 2);
	emit_clobber(decoder->out, x86_result_register(decoder->second));
}

/* The value of a vector register is that of its lowest element. */
void x86_move_vector(struct decoder *decoder)
{
	if (decoder->text.modifiers & X86_MASKED || decoder->last->reg.kind == X86_MMX) {
		compute(decoder, 1);
		return;
	}
	if (decoder->opcode->width == WIDTH_FIXED)
		decoder->size = decoder->opcode->size;
	x86_move(decoder);
}

/* An operation that gives zero when its two inputs are the same. */
void x86_cancel_vector(struct decoder *decoder)
{
	if (x86_same_register(decoder->last - 1, decoder->last) &&
	    !(decoder->text.modifiers & X86_MASKED))
		emit_add(decoder->out, x86_result_register(decoder->first), REG_NONE, 0, 8);
	else
		compute(decoder, 1);
}

/* Without a mask register, the last operand is the mask, and is cleared. */
void x86_gather(struct decoder *decoder)
{
	compute(decoder, 1);
	if (x86_whole_register(decoder->last))
		emit_clobber(decoder->out, x86_whole_register(decoder->last));
}

/* There are more vector registers to overwrite than there is room for effects. */
void x86_restore_registers(struct decoder *decoder)
{
	x86_read_operands(decoder);
	emit_control(decoder->out, EFFECT_UNKNOWN, REG_NONE, 0);
}

void x86_unknown(struct decoder *decoder)
{
	const struct x86_instruction *text = &decoder->text;

	if (text->operand_count == 0 || decoder->first->kind >= X86_TARGET) {
		emit_control(decoder->out, EFFECT_UNKNOWN, REG_NONE, 0);
		return;
	}
	x86_read_operands(decoder);
	if (decoder->first->kind == X86_MEMORY)
		x86_write(decoder, decoder->first, emit_clobber(decoder->out, FIRST_VALUE)->dst);
	for (const struct x86_operand *operand = decoder->first; operand <= decoder->last;
	     operand++)
		if (x86_is_high_byte(operand))
			emit_clobber(decoder->out, RAX + operand->reg.number);
		else if (x86_whole_register(operand))
			emit_clobber(decoder->out, x86_whole_register(operand));
}
