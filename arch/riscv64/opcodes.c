/*
 * The riscv64 mnemonics. Floating-point and vector arithmetic is left to riscv_other().
 * GNU objdump 2.40 prints addi as add, slli as sll and so on, so those share their rows.
 */
#include "arch/riscv64/riscv64.h"

/* clang-format off */
#define ORDERINGS(name) name " " name ".aq " name ".rl " name ".aqrl "
#define OPERATIONS(size) \
	ORDERINGS("amoadd" size) ORDERINGS("amoand" size) ORDERINGS("amoor" size) \
	ORDERINGS("amoxor" size) ORDERINGS("amomin" size) ORDERINGS("amomax" size) \
	ORDERINGS("amominu" size) ORDERINGS("amomaxu" size)
#define ATOMICS(size, bytes, sign) \
	{ OPERATIONS(size), risc_atomic, "rrm", bytes, EFFECT_ATOMIC | (sign) }, \
	{ ORDERINGS("amoswap" size), risc_swap, "rrm", bytes, EFFECT_ATOMIC | (sign) }, \
	{ ORDERINGS("amocas" size), risc_compare_and_swap, "rrm", bytes, EFFECT_ATOMIC | (sign) }, \
	{ ORDERINGS("lr" size), risc_load, "rm", bytes, EFFECT_ATOMIC | (sign) }, \
	{ ORDERINGS("sc" size), risc_store_conditional, "rrm", bytes, EFFECT_ATOMIC }

static const struct risc_opcode opcodes[] = {
	{ "mv", risc_add, "rr0" },
	{ "li", risc_add, "r0n" },
	{ "lui", riscv_upper, "rn", .argument = REG_NONE },
	{ "auipc", riscv_upper, "rn", .argument = REG_IMAGE },
	{ "add addi addi16sp addi4spn", risc_add, "r=." },
	{ "addw addiw", risc_add, "r=.", 4, EFFECT_SIGNED },
	{ "sub", risc_add, "r=r", .traits = RISC_NEGATED },
	{ "subw", risc_add, "r=r", 4, EFFECT_SIGNED, RISC_NEGATED },
	{ "neg", risc_add, "r0r", .traits = RISC_NEGATED },
	{ "negw", risc_add, "r0r", 4, EFFECT_SIGNED, RISC_NEGATED },
	{ "add.uw", riscv_add_word, "rrr", .traits = RISC_REVERSED },
	{ "sh1add sh1add.uw", risc_add, "rrr", .traits = RISC_REVERSED, .argument = 1 },
	{ "sh2add sh2add.uw", risc_add, "rrr", .traits = RISC_REVERSED, .argument = 2 },
	{ "sh3add sh3add.uw", risc_add, "rrr", .traits = RISC_REVERSED, .argument = 3 },
	{ "mul", risc_multiply, "r=r" },
	{ "mulw", risc_multiply, "rrr", 4 },
	{ "min max minu maxu", risc_select, "rrr" },
	{ "czero.eqz czero.nez", riscv_zero_if, "rrr" },

	{ "and andi", risc_and, "r=." },
	{ "or ori", risc_or, "r=." },
	{ "xor xori", risc_xor, "r=." },
	{ "not", riscv_not, "r=" },
	{ "andn orn xnor", risc_compute, "rrr", .flags = EFFECT_BITWISE },
	{ "sll slli slli.uw", risc_shift_left, "r=." },
	{ "sllw slliw", risc_shift_left, "rr.", 4, EFFECT_SIGNED },
	{ "srl srli", risc_shift_right, "r=." },
	{ "srlw srliw", risc_shift_right, "rr.", 4 },
	{ "sra srai", risc_shift_right, "r=.", 8, EFFECT_SIGNED },
	{ "sraw sraiw", risc_shift_right, "rr.", 4, EFFECT_SIGNED },
	{ "zext.b", risc_extend, "r=", .argument = 8 },
	{ "zext.h", risc_extend, "r=", .argument = 16 },
	{ "zext.w", risc_extend, "r=", .argument = 32 },
	{ "sext.b", risc_extend, "r=", .flags = EFFECT_SIGNED, .argument = 8 },
	{ "sext.h", risc_extend, "r=", .flags = EFFECT_SIGNED, .argument = 16 },
	{ "sext.w", risc_extend, "r=", .flags = EFFECT_SIGNED, .argument = 32 },
	{ "bexti bext", riscv_single_bit, "rrn", .argument = BIT_EXTRACT },
	{ "bclri bclr", riscv_single_bit, "rrn", .argument = BIT_CLEAR },
	{ "bseti bset", riscv_single_bit, "rrn", .argument = BIT_SET },
	{ "binvi binv", riscv_single_bit, "rrn", .argument = BIT_INVERT },
	{ "slt slti sltu sltiu sltz sgtz seqz snez mulh mulhu mulhsu div divu divw divuw "
	  "rem remu remw remuw clz clzw ctz ctzw cpop cpopw rev8 orc.b rol rolw ror rori rorw roriw",
	  risc_compute, "rr" },
	{ "csrr csrrw csrrs csrrc csrrwi csrrsi csrrci", risc_clobber, "r" },
	{ "fscsr fsrm fsflags", riscv_swap_control, "r" },

	{ "fmv.d fmv.x.d fmv.d.x", risc_copy, "aa" },
	{ "fmv.s fmv.w.x fmv.s.x", risc_copy, "aa", 4 },
	{ "fmv.x.w fmv.x.s", risc_copy, "aa", 4, EFFECT_SIGNED },
	{ "fsgnj.d", riscv_copy_sign, "fff" },
	{ "fsgnj.s", riscv_copy_sign, "fff", 4 },

	{ "lb", risc_load, "rm", 1, EFFECT_SIGNED },
	{ "lbu", risc_load, "rm", 1 },
	{ "lh", risc_load, "rm", 2, EFFECT_SIGNED },
	{ "lhu", risc_load, "rm", 2 },
	{ "lw lwsp", risc_load, "rm", 4, EFFECT_SIGNED },
	{ "lwu", risc_load, "rm", 4 },
	{ "ld ldsp", risc_load, "rm", 8 },
	{ "sb", risc_store, "rm", 1 },
	{ "sh", risc_store, "rm", 2 },
	{ "sw swsp", risc_store, "rm", 4 },
	{ "sd sdsp", risc_store, "rm", 8 },
	{ "flh", risc_load, "fm", 2, EFFECT_FLOAT },
	{ "flw", risc_load, "fm", 4, EFFECT_FLOAT },
	{ "fld fldsp", risc_load, "fm", 8, EFFECT_FLOAT },
	{ "flq", risc_load, "fm", 16, EFFECT_FLOAT },
	{ "fsh", risc_store, "fm", 2, EFFECT_FLOAT },
	{ "fsw", risc_store, "fm", 4, EFFECT_FLOAT },
	{ "fsd fsdsp", risc_store, "fm", 8, EFFECT_FLOAT },
	{ "fsq", risc_store, "fm", 16, EFFECT_FLOAT },
	ATOMICS(".b", 1, EFFECT_SIGNED),
	ATOMICS(".h", 2, EFFECT_SIGNED),
	ATOMICS(".w", 4, EFFECT_SIGNED),
	ATOMICS(".d", 8, 0),

	{ "j", riscv_jump_and_link, ".", .argument = REG_NONE },
	{ "jal", riscv_jump_and_link, ".", .argument = RISCV_RA },
	{ "jr", riscv_jump_register, ".", .argument = REG_NONE },
	{ "jalr", riscv_jump_register, ".", .argument = RISCV_RA },
	{ "ret", riscv_return, "" },
	{ "beq bne blt bge bltu bgeu bgt ble bgtu bleu", risc_compare_and_jump, "rr.",
	  .flags = EFFECT_CONDITIONAL },
	{ "beqz bnez bltz bgez bgtz blez", risc_compare_and_jump, "r0.", .flags = EFFECT_CONDITIONAL },
	{ "ebreak unimp", risc_trap, "" },
	{ "sret mret dret uret", risc_leave_exception, "" },
	{ "ecall", riscv_system_call, "" },

	{ "nop pause wfi fence fence.i fence.tso sfence.vma sinval.vma hfence.vvma hfence.gvma "
	  "csrw csrs csrc csrwi csrsi csrci prefetch.r prefetch.w prefetch.i "
	  "cbo.clean cbo.flush cbo.inval slli64 srli64 srai64" },
};
/* clang-format on */

static struct lookup lookup = LOOKUP_OF(opcodes);

static const struct risc_port port = {
	.syntax = &riscv64_syntax,
	.opcodes = &lookup,
	.undecoded = risc_unknown,
	.other = riscv_other,
	.relocations = &riscv64_relocations,
	.encoded_target = riscv64_encoded_target,
};

void riscv64_decode(const struct decode_input *input, struct effects *effects)
{
	risc_decode(&port, input, effects);
}
