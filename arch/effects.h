/* What an instruction does, in terms that are the same on every architecture. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t reg_t;

enum {
	REG_NONE,  /* reads as zero; writes are dropped */
	REG_IMAGE, /* the base of link-time addresses, and so of pc-relative results */
	REG_FRAME, /* the canonical frame address; no instruction names it */
	REG_TEMP0, /* scratch, within one instruction */
	REG_TEMP1,
	REG_TEMP2,
	REG_FIRST, /* an architecture numbers its own from here, densely */
	REG_LIMIT = 112,
};

__extension__ typedef unsigned __int128 regset_t;
#define REG_BIT(reg) ((regset_t)1 << (reg))
#define REG_RANGE(first, last) ((REG_BIT(last) << 1) - REG_BIT(first))

/* Of a set that is not empty. */
static inline reg_t lowest_register(regset_t set)
{
	uint64_t low = (uint64_t)set;

	return (reg_t)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(set >> 64)));
}

enum effect_kind {
	/*
	 * dst = a + b * scale + imm: copies, constants, sums, left shifts, products with a
	 * constant. With size 4 the result is 32 bits wide, extended as EFFECT_SIGNED says, so
	 * widening a 32-bit number is a copy of size 4.
	 */
	EFFECT_ADD,
	/* dst = a * b */
	EFFECT_MULTIPLY,
	/* dst = (a >> shift) & mask, sign-extended if EFFECT_SIGNED. A bit test has no dst. */
	EFFECT_BITS,
	/*
	 * dst = (a & ~mask) | new bits, which are imm, or unknown with EFFECT_UNKNOWN_BITS.
	 * `or` with a constant has mask == imm; `xor` with one and field inserts have unknown bits.
	 */
	EFFECT_INSERT,
	/* dst = something made from a and b, if given. EFFECT_BITWISE for and, or and xor. */
	EFFECT_COMPUTE,
	/* dst = a or b */
	EFFECT_SELECT,
	/* Compares a with b or, without b, with imm. */
	EFFECT_COMPARE,
	/* dst = the size bytes at a + b * scale + imm. Without dst, they are only read. */
	EFFECT_LOAD,
	/* The size bytes at a + b * scale + imm = src, a temporary if that is unknown. */
	EFFECT_STORE,
	/*
	 * Control goes to a + imm, so a direct target has a == REG_IMAGE. A call says nothing of
	 * its return address or of what the callee changes. These four come last in an instruction.
	 */
	EFFECT_CALL,
	EFFECT_JUMP,
	EFFECT_RETURN,
	EFFECT_TRAP,
	/* Text that is no instruction, or one that may write any register but the stack pointer. */
	EFFECT_UNKNOWN,
};

enum effect_flag {
	EFFECT_SIGNED = 1 << 0,
	EFFECT_UNKNOWN_BITS = 1 << 1,
	EFFECT_BITWISE = 1 << 2,
	EFFECT_CONDITIONAL = 1 << 3, /* control may go on to the next instruction instead */
	EFFECT_ATOMIC = 1 << 4,
	EFFECT_IMPLICIT = 1 << 5, /* memory that no operand names, as in push and pop */
	EFFECT_FLOAT =
		1 << 6, /* the bytes are used as floating point; plain vector moves are not */
	EFFECT_REPEATED = 1 << 7, /* size is one element's, and register `count` says how many */
};

struct effect {
	uint8_t kind;  /* enum effect_kind */
	uint8_t flags; /* enum effect_flag */
	reg_t dst, src, a, b, count;
	uint8_t shift;
	/*
	 * Which of the instruction's memory operands a load or store belongs to, from 0, sources
	 * first. Both sides of a read-modify-write share a number, as do the halves of a pair.
	 */
	uint8_t operand;
	uint16_t size; /* bytes; 0 when unknown */
	int32_t scale;
	int64_t imm;
	uint64_t mask;
};

enum {
	EFFECTS_LIMIT = 16
};

/* They happen in order: each one sees what those before it wrote. */
struct effects {
	struct effect *items; /* room for EFFECTS_LIMIT */
	unsigned count;
};

static inline struct effect *effects_add(struct effects *effects, struct effect effect)
{
	if (effects->count == EFFECTS_LIMIT) {
		effects->count--;
		effect = (struct effect){ .kind = EFFECT_UNKNOWN };
	}
	effects->items[effects->count] = effect;
	return &effects->items[effects->count++];
}
