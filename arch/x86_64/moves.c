/* Instructions that move values between registers, memory and the stack. */
#include "arch/x86_64/decoder.h"

void x86_move(struct decoder *decoder)
{
	reg_t result = x86_result_register(decoder->first);

	/* `mov %eax,%eax` clears the upper half. */
	if (x86_same_register(decoder->first, decoder->last))
		x86_copy(decoder, result, result, decoder->size);
	else
		x86_write(decoder, decoder->first, x86_read(decoder, decoder->last, result));
}

static void extend(struct decoder *decoder, reg_t dst, reg_t value, unsigned shift, unsigned from,
		   unsigned to)
{
	struct effect *effect =
		from == 4 ? emit_add(decoder->out, dst, value, 0, 4)
			  : emit_bits(decoder->out, dst, value, shift, mask_of_bytes(from), to);

	effect->flags = decoder->opcode->flags;
}

void x86_extend(struct decoder *decoder)
{
	const struct x86_operand *source = decoder->second;

	if (source->kind == X86_REGISTER && source->reg.kind <= X86_HIGH_BYTE) {
		extend(decoder, x86_result_register(decoder->first), RAX + source->reg.number,
		       x86_is_high_byte(source) ? 8 : 0, source->size, decoder->size);
	} else {
		decoder->memory_flags |= decoder->opcode->flags;
		x86_move(decoder);
	}
}

void x86_widen_accumulator(struct decoder *decoder)
{
	extend(decoder, RAX, RAX, 0, decoder->opcode->size, decoder->opcode->size * 2);
}

void x86_load_address(struct decoder *decoder)
{
	reg_t result = x86_result_register(decoder->first);

	if (decoder->size < 4 || !decoder->memory)
		emit_clobber(decoder->out, result);
	else
		emit_sum(decoder->out, result, x86_effective_address(decoder, decoder->memory),
			 decoder->size);
}

void x86_select(struct decoder *decoder)
{
	reg_t result = x86_result_register(decoder->first);
	reg_t other = x86_read(decoder, decoder->second, SECOND_VALUE);

	emit_binary(decoder->out, decoder->size < 4 ? EFFECT_COMPUTE : EFFECT_SELECT, result,
		    result, other, decoder->size);
}

/* The first operand's value, in a temporary that outlasts a write to the operand. */
static reg_t save_first(struct decoder *decoder)
{
	reg_t value = x86_read(decoder, decoder->first, FIRST_VALUE);

	if (value != FIRST_VALUE)
		x86_copy(decoder, FIRST_VALUE, value, decoder->size);
	return FIRST_VALUE;
}

static unsigned register_rank(const struct x86_operand *operand)
{
	return operand->reg.number * 2u + x86_is_high_byte(operand);
}

void x86_exchange(struct decoder *decoder)
{
	struct x86_operand *first = decoder->first, *second = decoder->second;

	/* `xchg %ax,%ax` is how GNU prints a two-byte nop. */
	if (x86_same_register(first, second)) {
		if (decoder->size == 4)
			x86_move(decoder);
		return;
	}
	/* The disassemblers print two registers in opposite orders. */
	if (!decoder->memory && register_rank(first) > register_rank(second)) {
		decoder->first = second;
		decoder->second = first;
	}
	decoder->memory_flags |= EFFECT_ATOMIC;

	reg_t old = save_first(decoder);

	x86_write(decoder, decoder->first, x86_read(decoder, decoder->second, SECOND_VALUE));
	x86_write(decoder, decoder->second, old);
}

void x86_exchange_add(struct decoder *decoder)
{
	reg_t old = save_first(decoder);
	reg_t addend = x86_read(decoder, decoder->second, SECOND_VALUE);

	x86_emit_sum(decoder, SECOND_VALUE, (struct address){ old, addend, 1, 0 });
	x86_write(decoder, decoder->first, SECOND_VALUE);
	if (!x86_same_register(decoder->first, decoder->second))
		x86_write(decoder, decoder->second, old);
}

/* Taken to succeed. Either way, rax ends up with the old value. */
void x86_compare_exchange(struct decoder *decoder)
{
	reg_t old = save_first(decoder);

	emit_binary(decoder->out, EFFECT_COMPARE, REG_NONE, old, RAX, decoder->size);
	x86_write(decoder, decoder->first, x86_read(decoder, decoder->second, SECOND_VALUE));
	x86_copy(decoder, RAX, old, decoder->size);
}

void x86_read_fs_base(struct decoder *decoder)
{
	x86_write(decoder, decoder->first, FS_BASE);
}

void x86_read_gs_base(struct decoder *decoder)
{
	x86_write(decoder, decoder->first, GS_BASE);
}

/* A segment register, which has two bytes, takes a whole slot. */
static unsigned stack_slot_size(const struct decoder *decoder)
{
	if (decoder->text.operand_count && decoder->first->reg.kind == X86_SEGMENT)
		return 8;
	return decoder->size == 2 ? 2 : 8;
}

static void push(struct decoder *decoder, reg_t value, unsigned size)
{
	struct address slot = { .base = RSP, .offset = -(int64_t)size };

	emit_store(decoder->out, value, slot, size)->flags = EFFECT_IMPLICIT;
	emit_sum(decoder->out, RSP, slot, 8);
}

static void pop(struct decoder *decoder, reg_t dst, unsigned size)
{
	emit_load(decoder->out, dst, (struct address){ .base = RSP }, size)->flags =
		EFFECT_IMPLICIT;
	if (dst != RSP)
		emit_add(decoder->out, RSP, RSP, size, 8);
}

/* Without an operand, these push and pop the flags. */
void x86_push(struct decoder *decoder)
{
	reg_t value = FIRST_VALUE;

	if (decoder->text.operand_count)
		value = x86_read(decoder, decoder->first, value);
	else
		emit_clobber(decoder->out, value);
	push(decoder, value, stack_slot_size(decoder));
}

void x86_pop(struct decoder *decoder)
{
	reg_t result = decoder->text.operand_count ? x86_result_register(decoder->first) : REG_NONE;

	pop(decoder, result, stack_slot_size(decoder));
	if (result)
		x86_write(decoder, decoder->first, result);
}

void x86_enter(struct decoder *decoder)
{
	int64_t frame_size = decoder->first->value & 0xffff, nesting = decoder->second->value & 31;

	push(decoder, RBP, 8);
	emit_add(decoder->out, RBP, RSP, 0, 8);
	emit_add(decoder->out, RSP, RSP, -frame_size - nesting * 8, 8);
}

void x86_leave(struct decoder *decoder)
{
	emit_add(decoder->out, RSP, RBP, 0, 8);
	pop(decoder, RBP, 8);
}
