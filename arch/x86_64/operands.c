/* Reading and writing operands of any kind, so that each operation is written for registers. */
#include "arch/x86_64/decoder.h"

static struct address memory_address(struct decoder *decoder)
{
	if (!decoder->address_is_known)
		decoder->address = x86_segmented_address(decoder, decoder->memory);
	decoder->address_is_known = true;
	return decoder->address;
}

static reg_t read_memory(struct decoder *decoder, reg_t temporary)
{
	struct address address = memory_address(decoder);
	/* The ABI keeps the thread pointer in the word that it points at. */
	bool is_thread_pointer = address.base == FS_BASE && !address.index && !address.offset &&
				 decoder->memory_size == 8;

	emit_load(decoder->out, is_thread_pointer ? REG_NONE : temporary, address,
		  decoder->memory_size)
		->flags = decoder->memory_flags;
	return is_thread_pointer ? FS_BASE : temporary;
}

/* Returns a register with the operand's value: its own, or `temporary`, which may be any. */
reg_t x86_read(struct decoder *decoder, const struct x86_operand *operand, reg_t temporary)
{
	reg_t reg = x86_whole_register(operand);

	if (reg)
		return reg;
	if (operand->kind == X86_MEMORY)
		return read_memory(decoder, temporary);
	if (operand->kind == X86_IMMEDIATE) {
		struct address value = x86_immediate(decoder, temporary);

		/* The linker sees to it that an address fits, whatever the operation's size. */
		emit_sum(decoder->out, temporary, value, value.base ? 8 : decoder->size);
	} else if (x86_is_high_byte(operand)) {
		emit_bits(decoder->out, temporary, RAX + operand->reg.number, 8, 0xff, 1);
	} else {
		emit_clobber(decoder->out, temporary);
	}
	return temporary;
}

/* A bit number in a register reaches beyond a memory operand, into the word that holds the bit. */
void x86_move_to_bit(struct decoder *decoder, reg_t number)
{
	struct address address = memory_address(decoder);
	unsigned shift = (unsigned)__builtin_ctz(8 * decoder->size);

	if (address.index) {
		emit_sum(decoder->out, ADDRESS_PART,
			 (struct address){ address.base, address.index, address.scale, 0 }, 8);
		address.base = ADDRESS_PART;
	}
	emit_bits(decoder->out, SECOND_VALUE, number, shift, UINT64_MAX >> shift, 8);
	decoder->address = (struct address){ address.base, SECOND_VALUE, (int32_t)decoder->size,
					     address.offset };
}

/* Where to compute a result, so that x86_write has the least left to do. */
reg_t x86_result_register(const struct x86_operand *operand)
{
	reg_t reg = x86_whole_register(operand);

	return reg ? reg : FIRST_VALUE;
}

/* A copy of a byte or a word is a new value: the register's other bits are left over. */
void x86_copy(struct decoder *decoder, reg_t dst, reg_t value, unsigned size)
{
	if (size < 4)
		emit_bits(decoder->out, dst, value, 0, mask_of_bytes(size), size);
	else
		emit_add(decoder->out, dst, value, 0, size);
}

void x86_write(struct decoder *decoder, const struct x86_operand *operand, reg_t value)
{
	reg_t reg = x86_whole_register(operand);

	if (reg) {
		if (reg != value)
			x86_copy(decoder, reg, value, decoder->size);
	} else if (operand->kind == X86_MEMORY) {
		emit_store(decoder->out, value, memory_address(decoder), decoder->memory_size)
			->flags = decoder->memory_flags;
	} else if (x86_is_high_byte(operand)) {
		reg = RAX + operand->reg.number;
		emit_insert(decoder->out, reg, reg, 0xff00, 0, 8)->flags = EFFECT_UNKNOWN_BITS;
	}
}
