/* An x86-64 instruction, in one form for AT&T and Intel syntax as GNU and LLVM print them. */
#pragma once

#include "parsers/instruction.h"

enum x86_register_kind {
	X86_NO_REGISTER, /* also riz, which reads as zero */
	X86_GENERAL,
	X86_HIGH_BYTE, /* ah, ch, dh and bh */
	X86_INSTRUCTION_POINTER,
	X86_SEGMENT,
	X86_VECTOR, /* xmm, ymm and zmm */
	X86_MMX,
	X86_MASK,
	X86_SPECIAL, /* x87, control, debug, bound and tile registers */
};

struct x86_register {
	uint8_t kind;   /* enum x86_register_kind */
	uint8_t number; /* as encoded; for a high byte, that of the register that holds it */
	uint8_t size;
};

enum {
	X86_SEGMENT_FS = 4,
	X86_SEGMENT_GS = 5,
	X86_OPERAND_LIMIT = 5,
};

enum x86_operand_kind {
	X86_REGISTER,
	X86_IMMEDIATE,
	X86_MEMORY,
	X86_TARGET,        /* of a direct branch */
	X86_SYMBOL_TARGET, /* one that is printed without its number */
};

struct x86_operand {
	int64_t value; /* the immediate, displacement or target, as printed */
	uint8_t kind;  /* enum x86_operand_kind */
	uint8_t size;  /* of a register, or of memory where Intel syntax states it; else 0 */
	uint8_t scale;
	struct x86_register reg; /* the register, or the base of an address */
	struct x86_register index, segment;
};

enum x86_modifier {
	X86_LOCK = 1 << 0,
	X86_REPEAT = 1 << 1,
	X86_MASKED = 1 << 2,    /* a mask register selects the elements */
	X86_BROADCAST = 1 << 3, /* the memory operand is one element */
};

struct x86_instruction {
	struct span mnemonic; /* as printed; empty where there are only prefixes */
	struct span rest;     /* what follows the operands */
	uint8_t modifiers;    /* enum x86_modifier */
	uint8_t copies;       /* that a broadcast makes, where that is printed */
	uint8_t operand_count;
	struct x86_operand operands[X86_OPERAND_LIMIT]; /* the destination first */
};

/* Fails on text that is no instruction. */
bool x86_parse(struct span text, enum syntax syntax, struct x86_instruction *parsed);
/* The address that the disassembler's comment gives for a rip-relative operand. */
bool x86_commented_address(const struct x86_instruction *parsed, uint64_t *address);
