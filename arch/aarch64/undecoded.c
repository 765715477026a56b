/*
 * Instructions that an older disassembler prints as <unknown> or .inst. They are common in the
 * kernel, where forgetting every register at each of them would change the answers around it.
 */
#include "arch/aarch64/aarch64.h"

static void clobber_vector(struct risc_decoder *decoder)
{
	emit_clobber(decoder->out, (reg_t)(risc_reg(decoder, 0) - AARCH64_X0 + AARCH64_V0));
}

/* An SVE instruction that is no access writes the register that its low bits name. */
static void scalable_result(struct risc_decoder *decoder)
{
	if (risc_reg(decoder, 0) != AARCH64_SP)
		risc_clobber(decoder);
	clobber_vector(decoder);
}

/*
 * The form says where each operand is: t in bits 0 to 4 and T there with sp for 31, n and memory m
 * in bits 5 to 9, s in bits 16 to 20, and + for the register after the last one.
 */
static const struct encoding {
	uint32_t mask, match;
	struct risc_opcode opcode;
} encodings[] = {
	{ 0x3f208c00, 0x38200000, { "ldadd", risc_atomic, "stm", 0, EFFECT_ATOMIC, 0, 1 } },
	{ 0x3f20fc00, 0x38208000, { "swp", risc_swap, "stm", 0, EFFECT_ATOMIC, 0, 1 } },
	{ 0x3fa07c00, 0x08a07c00, { "cas", risc_compare_and_swap, "stm", 0, EFFECT_ATOMIC } },
	{ 0xffa17c01, 0x48207c00, { "casp", aarch64_swap_pair, "s+t+m", 8, EFFECT_ATOMIC } },
	{ 0x3ffffc00, 0x38bfc000, { "ldapr", risc_load, "tm" } },
	{ 0xfffffbff, 0xd65f0bff, { "retaa", aarch64_return, "" } },
	{ 0xfefff800, 0xd61f0800, { "braa", aarch64_branch_register, "n", 0, 0, 0, EFFECT_JUMP } },
	{ 0xfefff800, 0xd63f0800, { "blraa", aarch64_branch_register, "n", 0, 0, 0, EFFECT_CALL } },
	{ 0xffff8000, 0xdac10000, { "pacia", NULL, "" } },
	{ 0xfffffff0, 0x2518e400, { "pfalse", NULL, "" } },
	{ 0xffa0f000, 0x04205000, { "addvl", risc_clobber, "T" } },
	{ 0x9e000000, 0x04000000, { "rdvl", scalable_result, "T" } },
	{ 0xffc0e000, 0x85804000, { "ldr z", clobber_vector, "T" } },
	{ 0xffc0e010, 0x85800000, { "ldr p", NULL, "" } },
	{ 0xffc0a000, 0xe5800000, { "str z or p", NULL, "" } },
	{ 0xff000000, 0xe1000000, { "ldr or str za", NULL, "" } },
};

static void add_operand(struct risc_instruction *text, uint32_t word, char letter)
{
	struct risc_operand *operand = risc_next_operand(text);
	unsigned low = letter == 's' ? 16 : letter == 'n' || letter == 'm' ? 5 : 0;
	unsigned reg = letter == '+' ? operand[-1].reg + 1U
				     : RISC_INTEGER + (unsigned)risc_field(word, low, 5);
	bool is_zero = reg == RISC_INTEGER + 31 && letter != 'm' && letter != 'T';

	operand->kind = letter == 'm' ? RISC_MEMORY : RISC_REGISTER;
	operand->reg = (uint8_t)(is_zero ? RISC_ZERO : reg);
}

void aarch64_undecoded(struct risc_decoder *decoder)
{
	const struct decode_input *input = decoder->input;
	uint32_t word = input->bytes ? risc_word(input->bytes, input->byte_count, 0) : 0;
	bool is_code = span_starts_with(input->instruction->text, "<unknown>") ||
		       span_starts_with(input->instruction->text, ".inst");

	for (size_t i = 0; is_code && i < COUNT_OF(encodings); i++) {
		const struct risc_opcode *opcode = &encodings[i].opcode;

		if ((word & encodings[i].mask) != encodings[i].match)
			continue;
		decoder->text = (struct risc_instruction){ 0 };
		for (const char *letter = opcode->form; *letter; letter++)
			add_operand(&decoder->text, word, *letter);
		decoder->opcode = opcode;
		decoder->size = opcode->size ? opcode->size : 1U << (word >> 30);
		if (opcode->handler)
			opcode->handler(decoder);
		return;
	}
	risc_unknown(decoder);
}
