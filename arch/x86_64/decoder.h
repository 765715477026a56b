/* What the parts of the x86-64 decoder share. */
#pragma once

#include "arch/emit.h"
#include "arch/x86_64/x86_64.h"
#include "parsers/x86.h"

enum {
	FIELD_SIZE = 4 /* of a rip-relative displacement, and of most relocated fields */
};

/* Each temporary has one use, so that no two parts of an instruction can collide. */
enum {
	FIRST_VALUE = REG_TEMP0,  /* of the first operand, and the result */
	SECOND_VALUE = REG_TEMP1, /* of another operand */
	ADDRESS_PART = REG_TEMP2, /* of an address with more than two registers */
};

/* How a mnemonic tells the size of its memory operand. */
enum width {
	WIDTH_FIXED,   /* by the opcode's `size` alone */
	WIDTH_INTEGER, /* by that size, a suffix b, w, l or q, or the registers */
	WIDTH_REAL,    /* by an x87 suffix s, l or t */
	WIDTH_WHOLE,   /* by an x87 integer's suffix s, l or ll */
	/* The rest go by the widest vector register. */
	WIDTH_VECTOR,     /* divided by `size` */
	WIDTH_NARROWING,  /* a suffix x, y or z; `size` is an element's */
	WIDTH_SHIFT,      /* a count has at most 16 bytes */
	WIDTH_DUPLICATE,  /* movddup reads half an xmm register, and all of a wider one */
	WIDTH_INTERLEAVE, /* punpckl reads half an mmx register, and all of a wider one */
};

struct decoder;

struct opcode {
	const char *names;
	void (*decode)(struct decoder *decoder);
	/* OPERANDS(n) for each count that `decode` can take; 0 for any. */
	uint8_t operand_counts;
	uint8_t width; /* enum width */
	uint8_t size;
	uint8_t flags;   /* enum effect_flag: those that apply to this opcode's result or access */
	uint32_t writes; /* WRITES(reg) for each register that it changes without naming it */
};

#define OPERANDS(count) (1 << (count))
#define WRITES(reg) (UINT32_C(1) << (reg))

struct decoder {
	const struct decode_input *input;
	struct effects *out;
	const struct opcode *opcode;
	struct x86_instruction text;
	struct x86_operand *first, *second, *last; /* operands */
	struct x86_operand *memory, *immediate;    /* or NULL */
	unsigned suffix_size;                      /* or 0 */
	unsigned size;                             /* of the operation */
	unsigned memory_size;
	uint8_t memory_flags; /* enum effect_flag */
	bool address_is_known;
	struct address address; /* of `memory`, once known */
};

/* opcodes.c and vector_opcodes.c */
const struct opcode *x86_find_opcode(struct span mnemonic, unsigned *suffix_size);
const struct opcode *x86_find_vector_opcode(struct span mnemonic, bool has_vector_operand,
					    unsigned *suffix_size);
/* sizes.c */
struct lookup;
const struct opcode *x86_find_suffixed(struct lookup *lookup, struct span mnemonic,
				       unsigned *suffix_size);
void x86_find_sizes(struct decoder *decoder);

/* addresses.c: these may emit effects that leave a part of the result in a temporary. */
struct address x86_effective_address(struct decoder *decoder, const struct x86_operand *memory);
struct address x86_segmented_address(struct decoder *decoder, const struct x86_operand *memory);
struct address x86_immediate(struct decoder *decoder, reg_t temporary);
bool x86_immediate_is_relocated(const struct decoder *decoder);
bool x86_branch_target(const struct decoder *decoder, uint64_t *target);

/* encoding.c */
bool x86_encoded_target(const struct decode_input *input, uint64_t *target);
unsigned x86_rip_relative_length(const struct decoder *decoder, int64_t displacement);

/* operands.c */
reg_t x86_read(struct decoder *decoder, const struct x86_operand *operand, reg_t temporary);
void x86_move_to_bit(struct decoder *decoder, reg_t number);
reg_t x86_result_register(const struct x86_operand *operand);
void x86_write(struct decoder *decoder, const struct x86_operand *operand, reg_t value);
void x86_copy(struct decoder *decoder, reg_t dst, reg_t value, unsigned size);

/* arithmetic.c and bits.c */
void x86_emit_sum(struct decoder *decoder, reg_t dst, struct address sum);
bool x86_shift_count(const struct decoder *decoder, unsigned *count);

/* The register that an operand is, or REG_NONE if it is anything else or is not tracked. */
static inline reg_t x86_whole_register(const struct x86_operand *operand)
{
	if (operand->kind != X86_REGISTER)
		return REG_NONE;
	if (operand->reg.kind == X86_GENERAL)
		return RAX + operand->reg.number;
	return operand->reg.kind == X86_VECTOR ? XMM0 + operand->reg.number : REG_NONE;
}

static inline bool x86_is_high_byte(const struct x86_operand *operand)
{
	return operand->kind == X86_REGISTER && operand->reg.kind == X86_HIGH_BYTE;
}

static inline bool x86_same_register(const struct x86_operand *a, const struct x86_operand *b)
{
	return x86_whole_register(a) && x86_whole_register(a) == x86_whole_register(b);
}

/* Whether an operand is an immediate that stands for itself. */
static inline bool x86_is_constant(const struct decoder *decoder, const struct x86_operand *operand)
{
	return operand->kind == X86_IMMEDIATE && !x86_immediate_is_relocated(decoder);
}

/* The values of `opcode.decode`. */
typedef void x86_handler(struct decoder *decoder);

/* moves.c */
x86_handler x86_move, x86_extend, x86_widen_accumulator, x86_load_address, x86_select, x86_exchange,
	x86_exchange_add, x86_compare_exchange, x86_read_fs_base, x86_read_gs_base, x86_push,
	x86_pop, x86_enter, x86_leave;
/* arithmetic.c */
x86_handler x86_add, x86_subtract, x86_increment, x86_decrement, x86_negate, x86_multiply,
	x86_divide, x86_compare, x86_shift_left;
/* bits.c */
x86_handler x86_and, x86_or, x86_xor, x86_test, x86_shift_right, x86_test_bit, x86_set_bit,
	x86_clear_bit, x86_flip_bit;
/* control.c */
x86_handler x86_call, x86_jump, x86_return, x86_trap;
/* strings.c */
x86_handler x86_move_string, x86_store_string, x86_load_string, x86_compare_strings,
	x86_scan_string, x86_input_string, x86_output_string;
/* generic.c */
x86_handler x86_nothing, x86_read_operands, x86_replace_first, x86_modify_first, x86_replace_two,
	x86_move_vector, x86_cancel_vector, x86_gather, x86_restore_registers, x86_unknown;
