/* The size of an operation and of its memory operand, which each dialect tells in its own way. */
#include "arch/x86_64/decoder.h"
#include "base/lookup.h"

static const struct suffix {
	char text[3];
	uint8_t width, size;
} suffixes[] = {
	{ "q", WIDTH_INTEGER, 8 },    { "l", WIDTH_INTEGER, 4 },    { "b", WIDTH_INTEGER, 1 },
	{ "w", WIDTH_INTEGER, 2 },    { "s", WIDTH_REAL, 4 },       { "l", WIDTH_REAL, 8 },
	{ "t", WIDTH_REAL, 10 },      { "s", WIDTH_WHOLE, 2 },      { "l", WIDTH_WHOLE, 4 },
	{ "ll", WIDTH_WHOLE, 8 },     { "x", WIDTH_NARROWING, 16 }, { "y", WIDTH_NARROWING, 32 },
	{ "z", WIDTH_NARROWING, 64 }, { "d", WIDTH_INTEGER, 4 },
};

/* Finds a mnemonic as it stands or, failing that, less a suffix that its opcode can have. */
const struct opcode *x86_find_suffixed(struct lookup *lookup, struct span mnemonic,
				       unsigned *suffix_size)
{
	const struct opcode *opcode = lookup_find(lookup, mnemonic);

	*suffix_size = 0;
	if (opcode || mnemonic.length < 3)
		return opcode;
	for (const struct suffix *suffix = suffixes; suffix < suffixes + COUNT_OF(suffixes);
	     suffix++) {
		size_t length = suffix->text[1] ? 2 : 1;
		struct span stem = { mnemonic.start, mnemonic.length - length };

		if (*span_end(stem) != suffix->text[0] ||
		    span_end(mnemonic)[-1] != suffix->text[length - 1])
			continue;
		opcode = lookup_find(lookup, stem);
		if (opcode && opcode->width == suffix->width) {
			*suffix_size = suffix->size;
			return opcode;
		}
	}
	return NULL;
}

static unsigned widest_vector(const struct x86_instruction *text)
{
	unsigned widest = 0;

	for (unsigned i = 0; i < text->operand_count; i++) {
		struct x86_register reg = text->operands[i].reg;

		if ((reg.kind == X86_VECTOR || reg.kind == X86_MMX) && reg.size > widest)
			widest = reg.size;
	}
	return widest;
}

/* What the instruction reads or writes when it has neither a mask nor a broadcast. */
static unsigned whole_memory_size(const struct decoder *decoder, unsigned stated)
{
	const struct opcode *opcode = decoder->opcode;

	switch (opcode->width) {
	case WIDTH_FIXED:
		return opcode->size;
	case WIDTH_INTEGER:
		return opcode->size ? opcode->size : stated ? stated : decoder->size;
	case WIDTH_REAL:
	case WIDTH_WHOLE:
		return stated;
	case WIDTH_NARROWING:
		/* AT&T syntax leaves out the suffix where only one size is possible. */
		return stated ? stated : *decoder->text.mnemonic.start == 'v' ? 64 : 16;
	}

	unsigned vector = widest_vector(&decoder->text);

	switch (opcode->width) {
	case WIDTH_SHIFT:
		return decoder->immediate || vector < 16 ? vector : 16;
	case WIDTH_DUPLICATE:
		return vector == 16 ? 8 : vector;
	case WIDTH_INTERLEAVE:
		return vector == 8 ? 4 : vector;
	default:
		return vector / opcode->size;
	}
}

static unsigned memory_size(const struct decoder *decoder)
{
	const struct x86_instruction *text = &decoder->text;
	unsigned stated = decoder->memory->size ? decoder->memory->size : decoder->suffix_size;
	unsigned whole = whole_memory_size(decoder, stated);

	if (whole && text->modifiers & X86_BROADCAST) {
		if (decoder->opcode->width == WIDTH_NARROWING)
			return decoder->opcode->size;
		return decoder->memory->size || !text->copies ? stated : whole / text->copies;
	}
	/* Which bytes of a vector are touched depends on the mask. */
	return text->modifiers & X86_MASKED && whole >= 16 ? 0 : whole;
}

static unsigned operation_size(const struct decoder *decoder)
{
	const struct x86_instruction *text = &decoder->text;

	if (text->operand_count > 0 && decoder->first->size)
		return decoder->first->size;
	if (decoder->suffix_size)
		return decoder->suffix_size;
	return text->operand_count > 1 && decoder->second->size ? decoder->second->size : 8;
}

void x86_find_sizes(struct decoder *decoder)
{
	decoder->size = operation_size(decoder);
	decoder->memory_size = decoder->memory ? memory_size(decoder) : 0;
	if (decoder->memory == decoder->first)
		decoder->size = decoder->memory_size;
	/* No more of a vector register is tracked than could be a pointer. */
	if (decoder->size == 0 || decoder->size > 8)
		decoder->size = 8;
}
