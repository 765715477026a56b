/* The aarch64 instructions that have no counterpart in the other RISC ports. */
#include <strings.h>

#include "arch/aarch64/aarch64.h"

static bool is_integer(const struct risc_operand *operand)
{
	return operand->kind == RISC_REGISTER && operand->reg < RISC_FLOAT;
}

static regset_t registers_of(const struct risc_operand *operand)
{
	if (operand->kind == RISC_LIST)
		return (regset_t)(uint32_t)operand->number << AARCH64_V0;
	return operand->kind == RISC_REGISTER ? REG_BIT(risc_reg_of(operand->reg)) : 0;
}

/* With -M no-aliases, LLVM prints a shift on every index register, whether it has one or not. */
void aarch64_amend(struct risc_decoder *decoder)
{
	const uint32_t unshifted_mask = 0x3b201c00, unshifted_index = 0x38200800;
	const struct decode_input *input = decoder->input;
	struct risc_operand *memory = &decoder->text.operands[1];

	if (memory->index && input->bytes &&
	    (risc_word(input->bytes, input->byte_count, 0) & unshifted_mask) == unshifted_index)
		memory->amount = 0;
}

/* SVE's loads and stores, and whatever else has a memory operand. Sizes are not known. */
static void other_access(struct risc_decoder *decoder)
{
	const struct risc_operand *first = &decoder->text.operands[0];
	bool loads = span_starts_with(decoder->text.mnemonic, "ld");

	if (loads || span_starts_with(decoder->text.mnemonic, "st"))
		risc_emit_opaque_access(decoder, loads ? EFFECT_LOAD : EFFECT_STORE, 0);
	if (is_integer(first) || first->kind == RISC_MEMORY)
		risc_emit_worst_case(decoder);
	else if (!span_starts_with(decoder->text.mnemonic, "st"))
		risc_emit_clobbers(decoder, registers_of(first));
}

/* Above all, floating-point and vector arithmetic, which writes its first operand alone. */
void aarch64_other(struct risc_decoder *decoder)
{
	const struct risc_operand *first = &decoder->text.operands[0];

	if (risc_memory_position(decoder) < decoder->text.count)
		other_access(decoder);
	else if (decoder->text.mnemonic.start[0] == 'f' && first->kind == RISC_REGISTER)
		risc_emit_compute(decoder, risc_reg(decoder, 1), risc_reg(decoder, 2),
				  EFFECT_FLOAT);
	else if (is_integer(first) || decoder->text.ends_in_symbol)
		risc_emit_worst_case(decoder);
	else
		risc_emit_clobbers(decoder, registers_of(first));
}

static bool is_whole_register(const struct risc_operand *operand)
{
	return operand->kind == RISC_REGISTER && !operand->lane && operand->size >= 4;
}

void aarch64_move(struct risc_decoder *decoder)
{
	struct risc_operand *operands = decoder->text.operands;

	if (is_integer(&operands[0]) && operands[1].kind == RISC_NUMBER) {
		operands[2] = operands[1];
		operands[1] = (struct risc_operand){ 0 };
		risc_add(decoder);
	} else if (is_whole_register(&operands[0]) && is_whole_register(&operands[1])) {
		risc_copy(decoder);
	} else {
		risc_clobber(decoder);
	}
}

void aarch64_or(struct risc_decoder *decoder)
{
	if (is_integer(&decoder->text.operands[0]))
		risc_or(decoder);
	else if (risc_reg(decoder, 1) == risc_reg(decoder, 2))
		aarch64_move(decoder);
	else
		risc_clobber(decoder);
}

void aarch64_move_not(struct risc_decoder *decoder)
{
	struct risc_operand *number = &decoder->text.operands[1];

	number->number = (int64_t)~((uint64_t)number->number << number->amount);
	number->amount = 0;
	aarch64_move(decoder);
}

void aarch64_move_keep(struct risc_decoder *decoder)
{
	const struct risc_operand *number = &decoder->text.operands[1];
	reg_t dst = risc_reg(decoder, 0);

	if (decoder->input->relocation_count)
		aarch64_move(decoder);
	else if (dst)
		emit_insert(decoder->out, dst, dst, (uint64_t)UINT16_MAX << number->amount,
			    ((uint64_t)number->number & UINT16_MAX) << number->amount,
			    decoder->size);
}

/* LLVM 14 prints the distance to some targets, rather than their address. */
static struct address data_target(struct risc_decoder *decoder)
{
	struct address target = { .base = REG_IMAGE };
	uint64_t from = decoder->input->instruction->address;

	if (decoder->text.operands[1].kind != RISC_NUMBER)
		return risc_target(decoder);
	if (span_is(decoder->text.mnemonic, "adrp"))
		from &= ~mask_of_bits(12);
	target.offset = wrapping_sum(from, risc_number(decoder, 1));
	return risc_relocate(decoder, target);
}

void aarch64_address(struct risc_decoder *decoder)
{
	risc_emit_sum(decoder, risc_reg(decoder, 0), data_target(decoder));
}

void aarch64_add_and_compare(struct risc_decoder *decoder)
{
	/* With no destination this is cmn, which compares with the negated operand. */
	static const struct risc_opcode cmn = { .traits = RISC_NEGATED };

	if (risc_reg(decoder, 0)) {
		risc_add(decoder);
		return;
	}
	decoder->opcode = &cmn;
	risc_emit_compare(decoder, 1);
}

void aarch64_subtract_and_compare(struct risc_decoder *decoder)
{
	static const struct risc_opcode sub = { .traits = RISC_NEGATED };

	risc_emit_compare(decoder, 1);
	decoder->opcode = &sub;
	if (risc_reg(decoder, 0))
		risc_add(decoder);
}

void aarch64_bitfield(struct risc_decoder *decoder)
{
	unsigned form = decoder->opcode->argument;
	unsigned position = risc_number(decoder, 2) & 63, width = risc_number(decoder, 3) & 127;
	reg_t dst = risc_reg(decoder, 0), src = risc_reg(decoder, 1);
	bool moves_up = form & BITFIELD_TO;

	if (!(form & (BITFIELD_FROM | BITFIELD_TO))) {
		moves_up = width < position;
		width += moves_up ? 1 : 1 - position;
		if (moves_up)
			position = (decoder->size * 8 - position) & 63;
	}

	uint64_t mask = mask_of_bits(width);

	if (form & BITFIELD_KEEPS)
		risc_emit_insert(decoder, dst, src, moves_up ? 0 : position,
				 moves_up ? mask << position : mask);
	else if (moves_up)
		risc_emit_deposit(decoder, dst, src, position, mask);
	else
		risc_emit_extract(decoder, dst, src, position, mask);
}

void aarch64_read_system(struct risc_decoder *decoder)
{
	static const struct {
		const char *name;
		reg_t reg;
	} tracked[] = {
		{ "sp_el0", AARCH64_SP_EL0 },
		{ "tpidr_el0", AARCH64_TPIDR_EL0 },
		{ "tpidr_el1", AARCH64_TPIDR_EL1 },
		{ "tpidr_el2", AARCH64_TPIDR_EL1 },
	};
	struct span name = decoder->text.operands[1].text;

	for (size_t i = 0; i < COUNT_OF(tracked); i++) {
		if (name.length == strlen(tracked[i].name) &&
		    strncasecmp(name.start, tracked[i].name, name.length) == 0) {
			risc_emit_sum(decoder, risc_reg(decoder, 0),
				      (struct address){ .base = tracked[i].reg });
			return;
		}
	}
	risc_clobber(decoder);
}

void aarch64_load(struct risc_decoder *decoder)
{
	if (decoder->text.operands[1].kind == RISC_MEMORY)
		risc_load(decoder);
	else
		risc_emit_load(decoder, risc_reg(decoder, 0), data_target(decoder));
}

static unsigned list_size(const struct risc_decoder *decoder)
{
	const struct risc_operand *list = &decoder->text.operands[0];
	unsigned each = decoder->opcode->argument == LIST_REPLICATED ? list->element : list->size;

	return each * (unsigned)__builtin_popcountll((uint64_t)list->number);
}

void aarch64_load_list(struct risc_decoder *decoder)
{
	risc_emit_opaque_access(decoder, EFFECT_LOAD, list_size(decoder));
	risc_emit_clobbers(decoder, registers_of(&decoder->text.operands[0]));
}

void aarch64_store_list(struct risc_decoder *decoder)
{
	risc_emit_opaque_access(decoder, EFFECT_STORE, list_size(decoder));
}

void aarch64_swap_pair(struct risc_decoder *decoder)
{
	unsigned size = 2 * decoder->size;

	risc_emit_opaque_access(decoder, EFFECT_LOAD, size);
	risc_emit_opaque_access(decoder, EFFECT_STORE, size);
	risc_emit_clobbers(decoder, REG_BIT(risc_reg(decoder, 0)) | REG_BIT(risc_reg(decoder, 1)));
}

void aarch64_test_and_jump(struct risc_decoder *decoder)
{
	risc_emit_extract(decoder, REG_NONE, risc_reg(decoder, 0), 0,
			  UINT64_C(1) << (risc_number(decoder, 1) & 63));
	risc_jump(decoder);
}

/* The argument is the effect's kind. */
void aarch64_branch_register(struct risc_decoder *decoder)
{
	emit_control(decoder->out, decoder->opcode->argument, risc_reg(decoder, 0), 0);
}

void aarch64_return(struct risc_decoder *decoder)
{
	reg_t target = risc_reg(decoder, 0);

	emit_control(decoder->out, EFFECT_RETURN, target ? target : AARCH64_LR, 0);
}

/* The argument is how many registers may hold results. */
void aarch64_service_call(struct risc_decoder *decoder)
{
	risc_emit_clobbers(decoder,
			   REG_RANGE(AARCH64_X0, AARCH64_X0 + decoder->opcode->argument - 1));
}
