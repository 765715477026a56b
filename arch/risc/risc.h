/* The decoder that the RISC ports share. A port is tables, and handlers for what is its own. */
#pragma once

#include "arch/arch.h"
#include "arch/emit.h"
#include "base/lookup.h"
#include "parsers/risc.h"

/* The reg_t of a register in the parser's numbering. */
#define RISC_REG(number) (REG_FIRST - 1 + (number))

/* The names of registers 0 to 30 of a bank. */
#define RISC_NAMES_10(stem)                                                                        \
	stem "0", stem "1", stem "2", stem "3", stem "4", stem "5", stem "6", stem "7", stem "8",  \
		stem "9"
#define RISC_NAMES_31(stem)                                                                        \
	RISC_NAMES_10(stem), RISC_NAMES_10(stem "1"), RISC_NAMES_10(stem "2"), stem "30"

struct risc_decoder;

enum risc_trait {
	RISC_REVERSED = 1 << 0,  /* operands 1 and 2 are printed the other way round */
	RISC_NEGATED = 1 << 1,   /* the last source, or the product, is subtracted */
	RISC_UPDATES = 1 << 2,   /* the address is left in the base register */
	RISC_CONVERTED = 1 << 3, /* register and memory hold different bytes */
};

struct risc_opcode {
	const char *names;
	void (*handler)(struct risc_decoder *decoder); /* NULL if it has no effect */
	const char *form;                              /* of the operands: see risc_conform() */
	uint8_t size;     /* of the result or the access; 0 for that of the first operand */
	uint8_t flags;    /* enum effect_flag */
	uint8_t traits;   /* enum risc_trait */
	uint8_t argument; /* as the handler says */
};

/* What a relocation does to the `base + offset` that an instruction computes. */
enum risc_fixup {
	FIXUP_UNKNOWN,   /* also the high part of an address, which the low part replaces */
	FIXUP_MARKER,    /* a note to the linker that changes nothing */
	FIXUP_ADDRESS,   /* replaces it with the symbol's address, or its GOT entry's */
	FIXUP_NO_OFFSET, /* leaves the base: the other half of the pair adds it all */
	FIXUP_THREAD_OFFSET,
	FIXUP_MODULE_OFFSET,
};

struct risc_relocation {
	uint8_t fixup; /* enum risc_fixup */
	uint8_t use;   /* enum relocation_use */
};

struct risc_relocations {
	const struct risc_relocation *by_type;
	size_t count;
};

struct risc_port {
	const struct risc_syntax *syntax;
	struct lookup *opcodes;
	/* Corrects what a disassembler is known to misprint. May be NULL. */
	void (*amend)(struct risc_decoder *decoder);
	/* For text that has no mnemonic. */
	void (*undecoded)(struct risc_decoder *decoder);
	/* For a mnemonic that is not listed, or whose operands do not have the listed form. */
	void (*other)(struct risc_decoder *decoder);
	const struct risc_relocations *relocations;
	/* The target in an instruction's encoding, for listings that print no number. */
	uint64_t (*encoded_target)(uint32_t word, uint64_t address);
};

struct risc_decoder {
	const struct risc_port *port;
	const struct decode_input *input;
	const struct risc_opcode *opcode;
	struct effects *out;
	unsigned size;
	struct risc_instruction text;
};

static inline reg_t risc_reg_of(unsigned number)
{
	return number ? (reg_t)RISC_REG(number) : REG_NONE;
}

/* The register that an operand names, or REG_NONE. */
static inline reg_t risc_reg(const struct risc_decoder *decoder, unsigned position)
{
	const struct risc_operand *operand = &decoder->text.operands[position];

	return operand->kind == RISC_REGISTER ? risc_reg_of(operand->reg) : REG_NONE;
}

static inline int64_t risc_number(const struct risc_decoder *decoder, unsigned position)
{
	return decoder->text.operands[position].number;
}

/* The field of `width` bits that starts at bit `low` of an instruction. */
static inline uint64_t risc_field(uint32_t word, unsigned low, unsigned width)
{
	return word >> low & mask_of_bits(width);
}

/* decode.c */

void risc_decode(const struct risc_port *port, const struct decode_input *input,
		 struct effects *out);
struct risc_relocation risc_relocation(const struct risc_relocations *table, uint32_t type);
/* Corrects what the instruction computes by its relocation, if it has one. Uses REG_TEMP2. */
struct address risc_relocate(struct risc_decoder *decoder, struct address printed);
/* The address that the last operand names. Uses REG_TEMP2. */
struct address risc_target(struct risc_decoder *decoder);
/* Instruction word number `index`, or 0 past the end. */
uint32_t risc_word(const uint8_t *bytes, size_t size, size_t index);

/* arithmetic.c. The size and the signedness are the opcode's. */

void risc_emit_sum(struct risc_decoder *decoder, reg_t dst, struct address sum);
void risc_emit_compute(struct risc_decoder *decoder, reg_t a, reg_t b, unsigned flags);
/* dst = (src >> shift) & mask */
void risc_emit_extract(struct risc_decoder *decoder, reg_t dst, reg_t src, unsigned shift,
		       uint64_t mask);
/* dst = (src & mask) << shift */
void risc_emit_deposit(struct risc_decoder *decoder, reg_t dst, reg_t src, unsigned shift,
		       uint64_t mask);
/* Replaces the bits `mask` of dst with those of src from bit `shift` on. */
void risc_emit_insert(struct risc_decoder *decoder, reg_t dst, reg_t src, unsigned shift,
		      uint64_t mask);
/* Compares the operand at `position` with the next. */
void risc_emit_compare(struct risc_decoder *decoder, unsigned position);

/* Destination, register, and register or number: the last is shifted left by `argument`. */
void risc_add(struct risc_decoder *decoder);
void risc_and(struct risc_decoder *decoder);
void risc_or(struct risc_decoder *decoder);
void risc_xor(struct risc_decoder *decoder);
/* Destination, register, and register or number. */
void risc_compute(struct risc_decoder *decoder);
void risc_select(struct risc_decoder *decoder);
void risc_shift_left(struct risc_decoder *decoder);
void risc_shift_right(struct risc_decoder *decoder);
/* Likewise, with a register to add as an optional fourth. */
void risc_multiply(struct risc_decoder *decoder);
/* Destination and register. An extension keeps the low `argument` bits. */
void risc_copy(struct risc_decoder *decoder);
void risc_extend(struct risc_decoder *decoder);
/* Register, and register or number. */
void risc_compare(struct risc_decoder *decoder);
/* Writes the first operand. */
void risc_clobber(struct risc_decoder *decoder);

/* memory.c */

/* The position of the first memory operand, or the count of operands. */
unsigned risc_memory_position(const struct risc_decoder *decoder);
/* An access whose bytes are not tracked, and the update of its base. */
void risc_emit_opaque_access(struct risc_decoder *decoder, enum effect_kind kind, unsigned size);
void risc_emit_load(struct risc_decoder *decoder, reg_t dst, struct address from);

/* One or two registers, memory, and what to add to the base afterwards. */
void risc_load(struct risc_decoder *decoder);
void risc_store(struct risc_decoder *decoder);
/* Likewise, after a register that receives the status. */
void risc_store_conditional(struct risc_decoder *decoder);
/* The register at position `argument` receives the old value; the other is the source. */
void risc_atomic(struct risc_decoder *decoder);
void risc_swap(struct risc_decoder *decoder);
/* The expected value, which receives the old one; the new value; memory. */
void risc_compare_and_swap(struct risc_decoder *decoder);

/* control.c */

void risc_emit_control(struct risc_decoder *decoder, enum effect_kind kind, struct address target);
void risc_emit_clobbers(struct risc_decoder *decoder, regset_t registers);
/* Any register among the operands may be written, and a symbol at the end may be jumped to. */
void risc_emit_worst_case(struct risc_decoder *decoder);

/* The target is the last operand. */
void risc_jump(struct risc_decoder *decoder);
void risc_call(struct risc_decoder *decoder);
void risc_compare_and_jump(struct risc_decoder *decoder);
/* Operands are ignored. */
void risc_trap(struct risc_decoder *decoder);
void risc_leave_exception(struct risc_decoder *decoder);
void risc_unknown(struct risc_decoder *decoder);
