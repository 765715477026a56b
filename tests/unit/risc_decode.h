/* Decodes lines of RISC text and checks their effects. */
#pragma once

#include <elf.h>
#include <endian.h>

#include "base/memory.h"
#include "effects_text.h"
#include "unit.h"

enum {
	ADDRESS = 0x1000,
	SYMBOL = 0x500000,
	ADDEND = 8,
	GOT_ENTRY = 0x600000,
	MODULE_OFFSET = 0x20,
};

struct example {
	const char *spellings; /* of one instruction, with | between them */
	const char *effects;
	uint32_t relocation_type; /* or 0 */
	uint32_t word;            /* its encoding, or 0 */
};

static inline void check_spelling(const struct arch *arch, struct span text,
				  const struct example *example)
{
	struct instruction instruction = { .address = ADDRESS, .text = text };
	struct relocation relocation = { .address = ADDRESS,
					 .type = example->relocation_type,
					 .addend = ADDEND,
					 .symbol = SYMBOL,
					 .got_entry = GOT_ENTRY,
					 .module_offset = MODULE_OFFSET };
	uint32_t word = htole32(example->word);
	struct decode_input input = { .instruction = &instruction,
				      .relocations = &relocation,
				      .relocation_count = example->relocation_type != 0,
				      .bytes = word ? (const uint8_t *)&word : NULL,
				      .byte_count = word ? sizeof(word) : 0 };
	struct effect items[EFFECTS_LIMIT];
	struct effects effects = { .items = items };
	char found[1024] = "";
	FILE *out = fmemopen(found, sizeof(found), "w");

	arch->decode(&input, &effects);
	print_effects(out, arch, &effects);
	fclose(out);
	if (strcmp(found, example->effects) != 0)
		fail_msg("%.*s\n   gave %s\n wanted %s", (int)text.length, text.start, found,
			 example->effects);
}

static inline void check_examples(uint16_t machine, const struct example *examples, size_t count)
{
	for (const struct example *example = examples; example < examples + count; example++) {
		const char *end;

		for (const char *start = example->spellings;; start = end + 1) {
			end = strchrnul(start, '|');
			check_spelling(arch_for_machine(machine), span_between(start, end),
				       example);
			if (!*end)
				break;
		}
	}
}

/* A stub is given as its words, with zeros after them. */
struct stub {
	uint64_t got_entry;
	uint32_t words[16];
};

static inline void check_stubs(uint16_t machine, const struct stub *stubs, size_t count)
{
	const struct arch *arch = arch_for_machine(machine);

	for (const struct stub *stub = stubs; stub < stubs + count; stub++) {
		uint32_t words[COUNT_OF(stub->words)];
		const uint8_t *bytes = (const uint8_t *)words;

		for (size_t i = 0; i < COUNT_OF(words); i++)
			words[i] = htole32(stub->words[i]);
		assert_int_equal(arch->plt_got_entry(bytes, sizeof(words), ADDRESS, SYMBOL),
				 stub->got_entry);
		assert_int_equal(arch->plt_got_entry(bytes, 4, ADDRESS, SYMBOL), 0);
	}
}
