/* Branches, and instructions of which little is known. */
#include "arch/risc/risc.h"

void risc_emit_control(struct risc_decoder *decoder, enum effect_kind kind, struct address target)
{
	emit_control(decoder->out, kind, target.base, target.offset)->flags =
		decoder->opcode->flags & EFFECT_CONDITIONAL;
}

void risc_emit_clobbers(struct risc_decoder *decoder, regset_t registers)
{
	for (reg_t reg = REG_FIRST; registers >> reg; reg++)
		if (registers & REG_BIT(reg))
			emit_clobber(decoder->out, reg);
}

void risc_emit_worst_case(struct risc_decoder *decoder)
{
	regset_t named = 0;

	for (unsigned i = 0; i < decoder->text.count; i++)
		named |= REG_BIT(risc_reg_of(decoder->text.operands[i].reg));
	risc_emit_clobbers(decoder, named);
	if (decoder->text.ends_in_symbol) {
		struct address target = risc_target(decoder);

		emit_control(decoder->out, EFFECT_JUMP, target.base, target.offset)->flags =
			EFFECT_CONDITIONAL;
	}
}

void risc_jump(struct risc_decoder *decoder)
{
	risc_emit_control(decoder, EFFECT_JUMP, risc_target(decoder));
}

void risc_call(struct risc_decoder *decoder)
{
	risc_emit_control(decoder, EFFECT_CALL, risc_target(decoder));
}

void risc_compare_and_jump(struct risc_decoder *decoder)
{
	risc_compare(decoder);
	risc_jump(decoder);
}

void risc_trap(struct risc_decoder *decoder)
{
	emit_control(decoder->out, EFFECT_TRAP, REG_NONE, 0);
}

void risc_leave_exception(struct risc_decoder *decoder)
{
	emit_control(decoder->out, EFFECT_RETURN, REG_NONE, 0);
}

void risc_unknown(struct risc_decoder *decoder)
{
	emit_control(decoder->out, EFFECT_UNKNOWN, REG_NONE, 0);
}
