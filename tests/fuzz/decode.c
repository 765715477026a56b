/* Every architecture's decoder, on any text, bytes and relocation. */
#include <assert.h>
#include <stdlib.h>

#include "arch/arch.h"

/* The input is an instruction's text, then optionally a newline, these settings and its bytes. */
struct settings {
	uint8_t length, syntax, relocation_count, field;
	uint16_t relocation_type;
	int64_t address, addend;
};

static void check_effects(const struct arch *arch, const struct effects *effects)
{
	assert(effects->count <= EFFECTS_LIMIT);
	for (unsigned i = 0; i < effects->count; i++) {
		const struct effect *effect = &effects->items[i];
		const reg_t registers[] = { effect->dst, effect->src, effect->a, effect->b,
					    effect->count };

		for (unsigned j = 0; j < sizeof(registers); j++)
			assert(registers[j] < arch->register_count);
		assert(effect->kind <= EFFECT_UNKNOWN);
		assert(effect->kind < EFFECT_CALL || effect->kind == EFFECT_UNKNOWN ||
		       i == effects->count - 1);
		assert(effect->dst != REG_IMAGE && effect->dst != REG_FRAME);
		assert(effect->shift < 64);
	}
}

static void decode(struct span text, struct settings settings, const uint8_t *bytes, size_t count)
{
	uint64_t address = (uint64_t)settings.address;
	struct instruction instruction = { .address = address,
					   .text = text,
					   .length = settings.length,
					   .syntax = settings.syntax & SYNTAX_INTEL };
	struct relocation relocation = { .address = address + settings.field,
					 .type = settings.relocation_type,
					 .addend = settings.addend,
					 .symbol = ~address };
	struct decode_input input = { .instruction = &instruction,
				      .relocations = &relocation,
				      .relocation_count = settings.relocation_count & 1,
				      .bytes = bytes,
				      .byte_count = count };

	for (const struct arch *const *arch = arch_registry; *arch; arch++) {
		struct effect items[EFFECTS_LIMIT];
		struct effects effects = { .items = items };

		(*arch)->decode(&input, &effects);
		check_effects(*arch, &effects);
		if (bytes && (*arch)->plt_got_entry)
			(*arch)->plt_got_entry(bytes, count, address, 0);
		if (bytes && (*arch)->length_of)
			(*arch)->length_of(bytes, count);
		if (bytes && (*arch)->jump_target)
			(*arch)->jump_target(bytes, count, address);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const uint8_t *end = data + size, *newline = memchr(data, '\n', size), *bytes = NULL;
	size_t length = newline ? (size_t)(newline - data) : size;
	struct settings settings = { 0 };
	/* A block of its own, so that a read past the text is caught. */
	char *text = memcpy(malloc(length), data, length);

	if (newline && (size_t)(end - newline) > sizeof(settings)) {
		memcpy(&settings, newline + 1, sizeof(settings));
		bytes = newline + 1 + sizeof(settings);
	}
	decode((struct span){ text, length }, settings, bytes, bytes ? (size_t)(end - bytes) : 0);
	free(text);
	return 0;
}
