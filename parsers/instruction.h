/* One instruction of a listing, with the dialect's line format peeled off. */
#pragma once

#include <stdint.h>

#include "base/span.h"

enum {
	INSTRUCTION_LENGTH_LIMIT = 15
};

/* How the operands are written, where an architecture has more than one way. */
enum syntax {
	SYNTAX_DEFAULT,
	SYNTAX_INTEL,
};

struct instruction {
	/* In the binary's address space, whatever the listing printed. */
	uint64_t address;
	/* What turns a branch target printed as a number into such an address. */
	int64_t target_bias;
	/*
	 * Prefixes, mnemonic, operands and the disassembler's own comment. Colour, arrows, raw
	 * bytes and typeann's comments are gone, and a prefix on a line of its own is joined on.
	 */
	struct span text;
	uint8_t length;      /* in bytes; 0 when neither the listing nor the file tells */
	uint8_t syntax;      /* enum syntax */
	bool precedes_zeros; /* which the listing has as `...` */
};

struct instructions {
	const struct instruction *items; /* by rising address */
	size_t count;
};

static inline uint64_t instruction_end(const struct instruction *instruction)
{
	return instruction->address + instruction->length;
}

/*
 * The binary's address for one that the listing shows. A kernel is moved when it starts, but not
 * its per-cpu variables that count from 0: they are in the other half of the address space.
 */
static inline uint64_t instruction_locate(const struct instruction *instruction, uint64_t listed)
{
	uint64_t bias = (uint64_t)instruction->target_bias;
	bool is_left_behind = (instruction->address - bias) >> 63 && !(listed >> 63);

	return is_left_behind ? listed : listed + bias;
}
