/* String instructions. They are taken to go upward, as the ABI has the direction flag clear. */
#include "arch/x86_64/decoder.h"

static bool repeats(const struct decoder *decoder)
{
	return decoder->text.modifiers & X86_REPEAT;
}

/* The port of `ins` and `outs` is a register whose size is not the element's. */
static unsigned element_size(const struct decoder *decoder)
{
	if (decoder->suffix_size || !decoder->memory)
		return decoder->suffix_size;
	return decoder->memory_size;
}

/* Only the operand at rsi can be in another segment. */
static struct address source_address(struct decoder *decoder)
{
	for (unsigned i = 0; i < decoder->text.operand_count; i++) {
		const struct x86_operand *operand = &decoder->text.operands[i];

		if (operand->kind == X86_MEMORY && RAX + operand->reg.number == RSI)
			return x86_segmented_address(decoder, operand);
	}
	return (struct address){ .base = RSI };
}

static void describe(const struct decoder *decoder, struct effect *access, unsigned operand)
{
	access->operand = (uint8_t)operand;
	if (repeats(decoder)) {
		access->flags = EFFECT_REPEATED;
		access->count = RCX;
	}
}

static void load(struct decoder *decoder, reg_t dst, reg_t pointer, unsigned operand)
{
	struct address from =
		pointer == RSI ? source_address(decoder) : (struct address){ .base = pointer };

	describe(decoder, emit_load(decoder->out, dst, from, element_size(decoder)), operand);
}

static void store(struct decoder *decoder, reg_t value, unsigned operand)
{
	struct address to = { .base = RDI };

	describe(decoder, emit_store(decoder->out, value, to, element_size(decoder)), operand);
}

/* Steps over one element or, with a repeat prefix, over as many as `count` holds. */
static void advance(struct decoder *decoder, reg_t pointer, reg_t count)
{
	int32_t size = (int32_t)element_size(decoder);

	if (repeats(decoder))
		emit_sum(decoder->out, pointer, (struct address){ pointer, count, size, 0 }, 8);
	else
		emit_add(decoder->out, pointer, pointer, size, 8);
}

static void finish(struct decoder *decoder, reg_t pointer)
{
	advance(decoder, pointer, RCX);
	if (repeats(decoder))
		emit_add(decoder->out, RCX, REG_NONE, 0, 8);
}

/* A search stops anywhere. Returns a register with the number of elements that it passed. */
static reg_t stop_early(struct decoder *decoder)
{
	if (repeats(decoder)) {
		emit_clobber(decoder->out, RCX);
		emit_clobber(decoder->out, FIRST_VALUE);
	}
	return FIRST_VALUE;
}

void x86_move_string(struct decoder *decoder)
{
	load(decoder, FIRST_VALUE, RSI, 0);
	store(decoder, FIRST_VALUE, 1);
	advance(decoder, RSI, RCX);
	finish(decoder, RDI);
}

void x86_store_string(struct decoder *decoder)
{
	store(decoder, RAX, 0);
	finish(decoder, RDI);
}

void x86_load_string(struct decoder *decoder)
{
	load(decoder, RAX, RSI, 0);
	finish(decoder, RSI);
}

void x86_input_string(struct decoder *decoder)
{
	store(decoder, emit_clobber(decoder->out, FIRST_VALUE)->dst, 0);
	finish(decoder, RDI);
}

void x86_output_string(struct decoder *decoder)
{
	load(decoder, REG_NONE, RSI, 0);
	finish(decoder, RSI);
}

void x86_compare_strings(struct decoder *decoder)
{
	load(decoder, REG_NONE, RDI, 0);
	load(decoder, REG_NONE, RSI, 1);

	reg_t passed = stop_early(decoder);

	advance(decoder, RSI, passed);
	advance(decoder, RDI, passed);
}

void x86_scan_string(struct decoder *decoder)
{
	load(decoder, REG_NONE, RDI, 0);
	advance(decoder, RDI, stop_early(decoder));
}
