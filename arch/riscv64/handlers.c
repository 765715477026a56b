/* The riscv64 instructions that have no counterpart in the other RISC ports. */
#include "arch/riscv64/riscv64.h"

/* Vector registers are not tracked, and the size of an access depends on the machine's state. */
static void vector(struct risc_decoder *decoder)
{
	unsigned position = risc_memory_position(decoder);
	bool stores = span_starts_with(decoder->text.mnemonic, "vs");

	if (position < decoder->text.count) {
		/* What follows is a stride or a mask. */
		decoder->text.count = position + 1;
		risc_emit_opaque_access(decoder, stores ? EFFECT_STORE : EFFECT_LOAD, 0);
	}
	risc_clobber(decoder);
}

void riscv_other(struct risc_decoder *decoder)
{
	char family = decoder->text.mnemonic.start[0];

	if (family == 'v')
		vector(decoder);
	else if (risc_memory_position(decoder) < decoder->text.count ||
		 span_starts_with(decoder->text.mnemonic, "cm."))
		risc_unknown(decoder);
	else if (family == 'f')
		risc_clobber(decoder);
	else
		risc_emit_worst_case(decoder);
}

/* The argument is REG_IMAGE for auipc, and REG_NONE for lui. */
void riscv_upper(struct risc_decoder *decoder)
{
	struct address sum = {
		.base = decoder->opcode->argument,
		.offset = sign_extend((uint64_t)risc_number(decoder, 1) << 12, 32),
	};

	if (sum.base)
		sum.offset = wrapping_sum(decoder->input->instruction->address, sum.offset);
	risc_emit_sum(decoder, risc_reg(decoder, 0), risc_relocate(decoder, sum));
}

void riscv_not(struct risc_decoder *decoder)
{
	decoder->text.operands[2] = (struct risc_operand){ .kind = RISC_NUMBER, .number = -1 };
	risc_xor(decoder);
}

/* add.uw, with its operands reversed. Adding a word to zero is how a word is widened. */
void riscv_add_word(struct risc_decoder *decoder)
{
	if (risc_reg(decoder, 1))
		risc_add(decoder);
	else
		risc_emit_extract(decoder, risc_reg(decoder, 0), risc_reg(decoder, 2), 0,
				  UINT32_MAX);
}

void riscv_single_bit(struct risc_decoder *decoder)
{
	unsigned position = risc_number(decoder, 2) & 63, action = decoder->opcode->argument;
	uint64_t bit = UINT64_C(1) << position;
	reg_t dst = risc_reg(decoder, 0), src = risc_reg(decoder, 1);

	if (action == BIT_EXTRACT)
		risc_emit_extract(decoder, dst, src, position, 1);
	else if (action == BIT_CLEAR)
		risc_emit_extract(decoder, dst, src, 0, ~bit);
	else if (!src)
		risc_emit_sum(decoder, dst, (struct address){ .offset = (int64_t)bit });
	else
		emit_insert(decoder->out, dst, src, bit, action == BIT_SET ? bit : 0, 8)->flags =
			action == BIT_SET ? 0 : EFFECT_UNKNOWN_BITS;
}

void riscv_zero_if(struct risc_decoder *decoder)
{
	decoder->text.operands[2].reg = RISC_ZERO;
	risc_select(decoder);
}

void riscv_copy_sign(struct risc_decoder *decoder)
{
	if (risc_reg(decoder, 1) == risc_reg(decoder, 2))
		risc_copy(decoder);
	else
		risc_clobber(decoder);
}

/* The destination is not printed if it is the zero register. */
void riscv_swap_control(struct risc_decoder *decoder)
{
	if (decoder->text.count > 1)
		risc_clobber(decoder);
}

/* The argument is the register that receives the return address, unless one is printed. */
static void transfer(struct risc_decoder *decoder, struct address target)
{
	reg_t link = decoder->text.count > 1 ? risc_reg(decoder, 0) : decoder->opcode->argument;

	if (!link && target.base == RISCV_RA && !target.offset) {
		riscv_return(decoder);
		return;
	}
	/* Inference knows of ra alone, and the target must outlive the link. */
	if (link && link != RISCV_RA) {
		if (target.base == link) {
			emit_add(decoder->out, REG_TEMP0, link, 0, 8);
			target.base = REG_TEMP0;
		}
		emit_clobber(decoder->out, link);
	}
	risc_emit_control(decoder, link ? EFFECT_CALL : EFFECT_JUMP, target);
}

void riscv_jump_and_link(struct risc_decoder *decoder)
{
	transfer(decoder, risc_target(decoder));
}

void riscv_jump_register(struct risc_decoder *decoder)
{
	const struct risc_operand *last = &decoder->text.operands[decoder->text.count > 1];
	struct address target = { .base = risc_reg_of(last->reg), .offset = last->number };

	transfer(decoder, risc_relocate(decoder, target));
}

void riscv_return(struct risc_decoder *decoder)
{
	emit_control(decoder->out, EFFECT_RETURN, RISCV_RA, 0);
}

void riscv_system_call(struct risc_decoder *decoder)
{
	risc_emit_clobbers(decoder, REG_RANGE(RISCV_A0, RISCV_A0 + 1));
}
