/* Decodes a line of x86-64 text and checks its effects. */
#pragma once

#include <elf.h>
#include <stdlib.h>

#include "base/memory.h"
#include "effects_text.h"
#include "unit.h"

enum {
	ADDRESS = 0x1000,
	LENGTH = 7,
};

static inline void check_input(const struct decode_input *input, const char *expected)
{
	const struct arch *arch = arch_for_machine(EM_X86_64);
	struct effect items[EFFECTS_LIMIT];
	struct effects effects = { .items = items };
	char found[1024] = "";
	FILE *out = fmemopen(found, sizeof(found), "w");

	arch->decode(input, &effects);
	print_effects(out, arch, &effects);
	fclose(out);
	if (strcmp(found, expected) != 0)
		fail_msg("%s\n   gave %s\n wanted %s", input->instruction->text.start, found,
			 expected);
}

static inline void check_text(const char *text, enum syntax syntax, const char *expected)
{
	struct instruction instruction = {
		.address = ADDRESS, .text = span_of(text), .length = LENGTH, .syntax = syntax
	};

	check_input(&(struct decode_input){ .instruction = &instruction }, expected);
}
