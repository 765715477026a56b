/* From an instruction's text to its opcode, and from there to its effects. */
#include "arch/x86_64/decoder.h"

static const struct opcode unknown_opcode = { .decode = x86_unknown };

/* Points out the operands that have a role, and says whether any is a vector register. */
static bool survey_operands(struct decoder *decoder)
{
	struct x86_instruction *text = &decoder->text;
	bool has_vector = false;

	decoder->first = decoder->last = &text->operands[0];
	decoder->second = &text->operands[1];
	decoder->memory = decoder->immediate = NULL;
	for (unsigned i = 0; i < text->operand_count; i++) {
		struct x86_operand *operand = &text->operands[i];

		if (operand->kind == X86_MEMORY)
			decoder->memory = operand;
		else if (operand->kind == X86_IMMEDIATE)
			decoder->immediate = operand;
		else if (operand->reg.kind == X86_VECTOR || operand->reg.kind == X86_MMX)
			has_vector = true;
		decoder->last = operand;
	}
	return has_vector;
}

/* Some names, such as movq and movsd, mean one thing with vector registers and another without. */
static const struct opcode *find_opcode(struct decoder *decoder, bool has_vector)
{
	struct span mnemonic = decoder->text.mnemonic;
	const struct opcode *opcode = NULL;

	if (!has_vector)
		opcode = x86_find_opcode(mnemonic, &decoder->suffix_size);
	if (!opcode)
		opcode = x86_find_vector_opcode(mnemonic, has_vector, &decoder->suffix_size);
	if (!opcode || (opcode->operand_counts &&
			!(opcode->operand_counts & OPERANDS(decoder->text.operand_count))))
		return &unknown_opcode;
	return opcode;
}

/* `lock orq $0,(%rsp)` is a memory barrier, whatever variable is there. */
static bool is_barrier(const struct decoder *decoder)
{
	const struct x86_operand *memory = decoder->memory;
	struct span mnemonic = decoder->text.mnemonic;

	return decoder->text.modifiers & X86_LOCK && decoder->immediate &&
	       !decoder->immediate->value && memory && memory->reg.kind == X86_GENERAL &&
	       RAX + memory->reg.number == RSP && !memory->index.kind &&
	       (span_starts_with(mnemonic, "or") || span_starts_with(mnemonic, "add"));
}

void x86_decode(const struct decode_input *input, struct effects *effects)
{
	struct decoder decoder;

	if (!x86_parse(input->instruction->text, input->instruction->syntax, &decoder.text)) {
		emit_control(effects, EFFECT_UNKNOWN, REG_NONE, 0);
		return;
	}
	if (decoder.text.mnemonic.length == 0)
		return;
	decoder.input = input;
	decoder.out = effects;
	decoder.address_is_known = false;
	decoder.opcode = find_opcode(&decoder, survey_operands(&decoder));
	if (is_barrier(&decoder))
		return;
	decoder.memory_flags = decoder.opcode->flags & EFFECT_FLOAT;
	if (decoder.text.modifiers & X86_LOCK)
		decoder.memory_flags |= EFFECT_ATOMIC;
	x86_find_sizes(&decoder);

	/* A branch comes last, and anything else reads its operands before it changes registers. */
	bool branches = decoder.opcode->decode == x86_jump;

	if (!branches)
		decoder.opcode->decode(&decoder);
	for (uint32_t writes = decoder.opcode->writes; writes; writes &= writes - 1)
		emit_clobber(effects, (reg_t)__builtin_ctz(writes));
	if (branches)
		x86_jump(&decoder);
}
