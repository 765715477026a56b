/* Loads, stores and atomic operations. */
#include "arch/risc/risc.h"

unsigned risc_memory_position(const struct risc_decoder *decoder)
{
	unsigned position = 0;

	while (position < decoder->text.count &&
	       decoder->text.operands[position].kind != RISC_MEMORY)
		position++;
	return position;
}

/* Uses REG_TEMP2. */
static struct address address_of(struct risc_decoder *decoder, unsigned position)
{
	const struct risc_operand *memory = &decoder->text.operands[position];
	struct address address = {
		.base = risc_reg_of(memory->reg),
		.index = risc_reg_of(memory->index),
		.scale = 1 << (memory->amount & 7),
		.offset = memory->number,
	};

	if (memory->relative) {
		address.base = REG_IMAGE;
		address.offset = wrapping_sum(decoder->input->instruction->address, memory->number);
	}
	if (memory->scalable) {
		emit_clobber(decoder->out, REG_TEMP2);
		return (struct address){ .base = REG_TEMP2 };
	}
	return risc_relocate(decoder, address);
}

/* Moves the base register after an access to `address`, if the instruction does. */
static void update_base(struct risc_decoder *decoder, unsigned position, struct address address)
{
	const struct risc_operand *memory = &decoder->text.operands[position];
	reg_t base = risc_reg_of(memory->reg);

	if (memory->writeback || decoder->opcode->traits & RISC_UPDATES) {
		emit_sum(decoder->out, base, address, 8);
	} else if (position + 1 < decoder->text.count) {
		struct address next = { base, risc_reg(decoder, position + 1), 1,
					memory[1].number };

		emit_sum(decoder->out, base, next, 8);
	}
}

static struct address past(struct address address, unsigned size)
{
	address.offset = wrapping_sum(address.offset, size);
	return address;
}

static uint8_t access_flags(const struct risc_decoder *decoder, enum effect_kind kind)
{
	return decoder->opcode->flags &
	       (EFFECT_ATOMIC | EFFECT_FLOAT | (kind == EFFECT_LOAD ? EFFECT_SIGNED : 0));
}

void risc_emit_load(struct risc_decoder *decoder, reg_t dst, struct address from)
{
	emit_load(decoder->out, dst, from, decoder->size)->flags =
		access_flags(decoder, EFFECT_LOAD);
}

static void store(struct risc_decoder *decoder, reg_t src, struct address to)
{
	emit_store(decoder->out, src, to, decoder->size)->flags =
		access_flags(decoder, EFFECT_STORE);
}

void risc_emit_opaque_access(struct risc_decoder *decoder, enum effect_kind kind, unsigned size)
{
	unsigned position = risc_memory_position(decoder);

	if (position == decoder->text.count)
		return;

	struct address address = address_of(decoder, position);

	decoder->size = size;
	if (kind == EFFECT_LOAD) {
		risc_emit_load(decoder, REG_NONE, address);
	} else {
		emit_clobber(decoder->out, REG_TEMP0);
		store(decoder, REG_TEMP0, address);
	}
	update_base(decoder, position, address);
}

void risc_load(struct risc_decoder *decoder)
{
	unsigned position = risc_memory_position(decoder);

	if (position == decoder->text.count) {
		risc_unknown(decoder);
		return;
	}

	struct address from = address_of(decoder, position);
	reg_t dst = risc_reg(decoder, 0);
	bool pair = position > 1, converted = decoder->opcode->traits & RISC_CONVERTED;
	bool address_is_reused = pair || decoder->opcode->traits & RISC_UPDATES;
	bool delayed = dst && address_is_reused && (dst == from.base || dst == from.index);

	risc_emit_load(decoder, delayed || converted ? REG_TEMP0 : dst, from);
	if (pair)
		risc_emit_load(decoder, risc_reg(decoder, 1), past(from, decoder->size));
	update_base(decoder, position, from);
	if (converted)
		emit_clobber(decoder->out, dst);
	else if (delayed)
		emit_add(decoder->out, dst, REG_TEMP0, 0, 8);
}

static void store_from(struct risc_decoder *decoder, unsigned first)
{
	unsigned position = risc_memory_position(decoder);

	if (position == decoder->text.count) {
		risc_unknown(decoder);
		return;
	}

	struct address to = address_of(decoder, position);

	store(decoder, risc_reg(decoder, first), to);
	if (position > first + 1)
		store(decoder, risc_reg(decoder, first + 1), past(to, decoder->size));
	update_base(decoder, position, to);
}

void risc_store(struct risc_decoder *decoder)
{
	if (decoder->opcode->traits & RISC_CONVERTED)
		risc_emit_opaque_access(decoder, EFFECT_STORE, decoder->size);
	else
		store_from(decoder, 0);
}

void risc_store_conditional(struct risc_decoder *decoder)
{
	if (!decoder->opcode->size)
		decoder->size = decoder->text.operands[1].size;
	store_from(decoder, 1);
	risc_clobber(decoder);
}

/* The old value waits in REG_TEMP0, since its register may be the base or the source too. */
static struct address begin_exchange(struct risc_decoder *decoder)
{
	struct address address = address_of(decoder, 2);

	risc_emit_load(decoder, REG_TEMP0, address);
	return address;
}

static void finish_exchange(struct risc_decoder *decoder, struct address address, reg_t stored,
			    reg_t old)
{
	store(decoder, stored, address);
	if (old)
		emit_add(decoder->out, old, REG_TEMP0, 0, 8);
}

void risc_atomic(struct risc_decoder *decoder)
{
	unsigned old = decoder->opcode->argument;
	struct address address = begin_exchange(decoder);

	emit_binary(decoder->out, EFFECT_COMPUTE, REG_TEMP1, REG_TEMP0, risc_reg(decoder, !old),
		    decoder->size);
	finish_exchange(decoder, address, REG_TEMP1, risc_reg(decoder, old));
}

void risc_swap(struct risc_decoder *decoder)
{
	unsigned old = decoder->opcode->argument;
	struct address address = begin_exchange(decoder);

	finish_exchange(decoder, address, risc_reg(decoder, !old), risc_reg(decoder, old));
}

void risc_compare_and_swap(struct risc_decoder *decoder)
{
	struct address address = begin_exchange(decoder);

	emit_binary(decoder->out, EFFECT_COMPARE, REG_NONE, REG_TEMP0, risc_reg(decoder, 0),
		    decoder->size);
	finish_exchange(decoder, address, risc_reg(decoder, 1), risc_reg(decoder, 0));
}
