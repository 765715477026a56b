/* Mnemonics and operands of aarch64, ppc64le and riscv64, as GNU's and LLVM's tools print them. */
#pragma once

#include "parsers/scan.h"

/* Registers have one numbering in all three syntaxes: a bank, plus the number in the bank. */
enum {
	RISC_ZERO, /* the register that reads as zero, or none */
	RISC_BANK_SIZE = 32,
	RISC_INTEGER = 1,                           /* aarch64's sp is number 31 */
	RISC_FLOAT = RISC_INTEGER + RISC_BANK_SIZE, /* aarch64's vectors too */
	RISC_VECTOR = RISC_FLOAT + RISC_BANK_SIZE,  /* ppc's */
};

enum risc_operand_kind {
	RISC_ABSENT,
	RISC_REGISTER,
	RISC_NUMBER,
	RISC_MEMORY, /* at reg + number + (index << amount) */
	RISC_LIST,   /* of vectors: reg is the first, and number has a bit for each */
	RISC_WORD,   /* anything else */
};

/* What is done to a register before it is shifted left by `amount`, or instead of that. */
enum risc_modifier {
	RISC_PLAIN,
	RISC_SHIFT_RIGHT,
	RISC_SHIFT_RIGHT_SIGNED,
	RISC_ROTATE,
	RISC_EXTEND_8,
	RISC_EXTEND_8_SIGNED,
	RISC_EXTEND_16,
	RISC_EXTEND_16_SIGNED,
	RISC_EXTEND_32,
	RISC_EXTEND_32_SIGNED,
};

struct risc_operand {
	struct span text; /* its first word */
	int64_t number;
	uint8_t kind; /* enum risc_operand_kind */
	uint8_t reg, index;
	uint8_t size;    /* of a register or a lane, in bytes; 0 for a scalable vector */
	uint8_t element; /* of a vector, in bytes */
	uint8_t modifier, amount;
	bool lane : 1;      /* names one element of a vector */
	bool writeback : 1; /* the address is left in the base register */
	bool relative : 1;  /* the base is the instruction's own address */
	bool scalable : 1;  /* the offset depends on a vector, or on the length of one */
};

enum {
	RISC_OPERAND_LIMIT = 6
};

struct risc_instruction {
	struct span mnemonic; /* without riscv's `c.` and ppc's `.`, `+` and `-` */
	bool compressed;
	bool ends_in_symbol; /* as a branch does */
	unsigned count;
	struct risc_operand operands[RISC_OPERAND_LIMIT]; /* those past `count` are all zeros */
};

struct risc_syntax {
	/* Reads one operand or, if it is a shift, changes the last. False if it is malformed. */
	bool (*parse_operand)(struct scan *scan, struct risc_instruction *instruction);
	bool bare_registers; /* only its position tells a register from a number */
};

extern const struct risc_syntax aarch64_syntax, ppc64le_syntax, riscv64_syntax;

/* False for data, and for what the disassembler could not decode. */
bool risc_parse_mnemonic(struct scan *scan, struct risc_instruction *instruction);
bool risc_parse_operands(struct scan *scan, const struct risc_syntax *syntax,
			 struct risc_instruction *instruction);

/*
 * Checks the first operands against a form, a letter for each, and brings them into that form:
 *
 *     r  an integer register         n  a number
 *     z  one where 0 means zero      m  memory
 *     f  a float register            i  memory that is printed as two registers
 *     v  a vector register           .  anything
 *     x  a float or vector register  0  the zero register, which is not printed
 *     a  any register                =  the operand before, unless that is printed again
 */
bool risc_conform(struct risc_instruction *instruction, const struct risc_syntax *syntax,
		  const char *form);

/* Reads an operand as a branch target. Only the mnemonic tells the address a0 from a register. */
bool risc_parse_target(const struct risc_operand *operand, uint64_t *target);

/* For the syntaxes: the next free operand, or NULL. */
static inline struct risc_operand *risc_next_operand(struct risc_instruction *instruction)
{
	if (instruction->count == RISC_OPERAND_LIMIT)
		return NULL;
	return &instruction->operands[instruction->count++];
}

/* For the syntaxes: the number that `digits` spells, if it is below `limit`; else -1. */
static inline int risc_register_number(struct span digits, int limit)
{
	struct scan scan = scan_of(digits);
	uint64_t number;

	if (digits.length > 2 || !scan_digits(&scan, 10, &number) || !scan_done(&scan))
		return -1;
	return (int)number < limit ? (int)number : -1;
}

/*
 * For the syntaxes that write memory as `OFFSET(BASE)`. `classify` makes a register or a number
 * of the operand's text, if it is one.
 */
bool risc_parse_plain_operand(struct scan *scan, struct risc_instruction *instruction,
			      void (*classify)(struct risc_operand *operand));
