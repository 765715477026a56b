/* Calls, jumps, returns and traps. */
#include "arch/x86_64/decoder.h"

static void transfer(struct decoder *decoder, enum effect_kind kind)
{
	const struct x86_operand *operand = decoder->first;
	reg_t base = REG_IMAGE;
	uint64_t target = 0;

	if (operand->kind != X86_TARGET && operand->kind != X86_SYMBOL_TARGET) {
		base = x86_read(decoder, operand, FIRST_VALUE);
	} else if (!x86_branch_target(decoder, &target)) {
		base = emit_clobber(decoder->out, FIRST_VALUE)->dst;
		target = 0;
	}
	emit_control(decoder->out, kind, base, (int64_t)target)->flags = decoder->opcode->flags;
}

void x86_call(struct decoder *decoder)
{
	transfer(decoder, EFFECT_CALL);
}

void x86_jump(struct decoder *decoder)
{
	transfer(decoder, EFFECT_JUMP);
}

void x86_return(struct decoder *decoder)
{
	emit_control(decoder->out, EFFECT_RETURN, REG_NONE, 0);
}

void x86_trap(struct decoder *decoder)
{
	emit_control(decoder->out, EFFECT_TRAP, REG_NONE, 0);
}
