/* The aarch64 mnemonics. Floating-point and vector arithmetic is left to aarch64_other(). */
#include "arch/aarch64/aarch64.h"

/* clang-format off */
#define CONDITIONS(stem) \
	stem "eq " stem "ne " stem "cs " stem "hs " stem "cc " stem "lo " stem "mi " stem "pl " \
	stem "vs " stem "vc " stem "hi " stem "ls " stem "ge " stem "lt " stem "gt " stem "le " \
	stem "al " stem "nv "
#define RELEASES(stem, size) stem size " " stem "l" size " "
#define ORDERINGS(stem, size) RELEASES(stem, size) RELEASES(stem "a", size)
#define OPERATIONS(each, stem, size) \
	each(stem "add", size) each(stem "clr", size) each(stem "eor", size) \
	each(stem "set", size) each(stem "smax", size) each(stem "smin", size) \
	each(stem "umax", size) each(stem "umin", size)
#define ATOMICS(size, bytes) \
	{ OPERATIONS(ORDERINGS, "ld", size), risc_atomic, "rrm", bytes, EFFECT_ATOMIC, 0, 1 }, \
	{ OPERATIONS(RELEASES, "st", size), risc_atomic, "r0m", bytes, EFFECT_ATOMIC, 0, 1 }, \
	{ ORDERINGS("swp", size), risc_swap, "rrm", bytes, EFFECT_ATOMIC, 0, 1 }, \
	{ ORDERINGS("cas", size), risc_compare_and_swap, "rrm", bytes, EFFECT_ATOMIC }, \
	{ "ldxr" size " ldaxr" size, risc_load, "rm", bytes, EFFECT_ATOMIC }, \
	{ "stxr" size " stlxr" size, risc_store_conditional, "rrm", bytes, EFFECT_ATOMIC }
#define ORDERED_LOADS(size) "ldar" size " ldapr" size " ldlar" size
#define LOADS(size) "ldur" size " ldtr" size " ldapur" size " "
#define STORES(size) "str" size " stur" size " sttr" size " stlr" size " stllr" size " stlur" size

static const struct risc_opcode opcodes[] = {
	{ "mov movz fmov", aarch64_move, "a." },
	{ "movn", aarch64_move_not, "rn" },
	{ "movk", aarch64_move_keep, "rn" },
	{ "adr adrp", aarch64_address, "r." },
	{ "mrs", aarch64_read_system, "r." },

	{ "add", risc_add, "rr." },
	{ "sub", risc_add, "rr.", .traits = RISC_NEGATED },
	{ "neg", risc_add, "r0r", .traits = RISC_NEGATED },
	{ "adds", aarch64_add_and_compare, "rr." },
	{ "cmn", aarch64_add_and_compare, "0r." },
	{ "subs", aarch64_subtract_and_compare, "rr." },
	{ "cmp", aarch64_subtract_and_compare, "0r." },
	{ "negs", aarch64_subtract_and_compare, "r0r" },
	{ "ccmp", risc_compare, "r." },
	{ "ccmn", risc_compare, "r.", .traits = RISC_NEGATED },
	{ "fcmp fcmpe fccmp fccmpe", risc_compare, "f", .flags = EFFECT_FLOAT },
	{ "mul madd smull smaddl umull umaddl", risc_multiply, "rrr" },
	{ "mneg msub smnegl smsubl umnegl umsubl", risc_multiply, "rrr", .traits = RISC_NEGATED },
	{ "csel", risc_select, "rrr" },
	{ "fcsel", risc_select, "fff" },

	{ "and ands", risc_and, "rr." },
	{ "tst", risc_and, "0r." },
	{ "orr", aarch64_or, "a." },
	{ "eor", risc_xor, "rr." },
	{ "bic bics orn eon", risc_compute, "rrr", .flags = EFFECT_BITWISE },
	{ "mvn", risc_compute, "r0r", .flags = EFFECT_BITWISE },
	{ "lsl lslv", risc_shift_left, "rr." },
	{ "lsr lsrv", risc_shift_right, "rr." },
	{ "asr asrv", risc_shift_right, "rr.", .flags = EFFECT_SIGNED },
	{ "uxtb", risc_extend, "rr", .argument = 8 },
	{ "uxth", risc_extend, "rr", .argument = 16 },
	{ "sxtb", risc_extend, "rr", .flags = EFFECT_SIGNED, .argument = 8 },
	{ "sxth", risc_extend, "rr", .flags = EFFECT_SIGNED, .argument = 16 },
	{ "sxtw", risc_extend, "rr", .flags = EFFECT_SIGNED, .argument = 32 },
	{ "ubfm", aarch64_bitfield, "rrnn", .argument = BITFIELD_ROTATED },
	{ "ubfx", aarch64_bitfield, "rrnn", .argument = BITFIELD_FROM },
	{ "ubfiz", aarch64_bitfield, "rrnn", .argument = BITFIELD_TO },
	{ "sbfm", aarch64_bitfield, "rrnn", .flags = EFFECT_SIGNED, .argument = BITFIELD_ROTATED },
	{ "sbfx", aarch64_bitfield, "rrnn", .flags = EFFECT_SIGNED, .argument = BITFIELD_FROM },
	{ "sbfiz", aarch64_bitfield, "rrnn", .flags = EFFECT_SIGNED, .argument = BITFIELD_TO },
	{ "bfm", aarch64_bitfield, "rrnn", .argument = BITFIELD_KEEPS | BITFIELD_ROTATED },
	{ "bfxil", aarch64_bitfield, "rrnn", .argument = BITFIELD_KEEPS | BITFIELD_FROM },
	{ "bfi", aarch64_bitfield, "rrnn", .argument = BITFIELD_KEEPS | BITFIELD_TO },
	{ "bfc", aarch64_bitfield, "r0nn", .argument = BITFIELD_KEEPS | BITFIELD_TO },
	{ "adc adcs sbc sbcs ngc ngcs udiv sdiv smulh umulh abs smax smin umax umin "
	  "csinc cinc cset csinv cinv csetm csneg cneg extr ror rorv "
	  "rbit rev rev16 rev32 rev64 cls clz ctz cnt pacga subp gmi "
	  "crc32b crc32h crc32w crc32x crc32cb crc32ch crc32cw crc32cx", risc_compute, "r" },
	{ "umov smov sysl addvl addpl addg subg irg ldg ldgm", risc_clobber, "r" },

	{ "ldr", aarch64_load, "a." },
	{ "ldrsw", aarch64_load, "r.", 4, EFFECT_SIGNED },
	{ LOADS("") ORDERED_LOADS("") " ldraa ldrab", risc_load, "am" },
	{ LOADS("b") ORDERED_LOADS("b") " ldrb", risc_load, "rm", 1 },
	{ LOADS("h") ORDERED_LOADS("h") " ldrh", risc_load, "rm", 2 },
	{ LOADS("sb") "ldrsb", risc_load, "rm", 1, EFFECT_SIGNED },
	{ LOADS("sh") "ldrsh", risc_load, "rm", 2, EFFECT_SIGNED },
	{ LOADS("sw"), risc_load, "rm", 4, EFFECT_SIGNED },
	{ "ldp ldnp ldiapp", risc_load, "aam" },
	{ "ldpsw", risc_load, "rrm", 4, EFFECT_SIGNED },
	{ STORES(""), risc_store, "am" },
	{ STORES("b"), risc_store, "rm", 1 },
	{ STORES("h"), risc_store, "rm", 2 },
	{ "stp stnp stgp stilp", risc_store, "aam" },
	{ "ld1 ld2 ld3 ld4", aarch64_load_list, ".m" },
	{ "ld1r ld2r ld3r ld4r", aarch64_load_list, ".m", .argument = LIST_REPLICATED },
	{ "st1 st2 st3 st4", aarch64_store_list, ".m" },
	ATOMICS("", 0),
	ATOMICS("b", 1),
	ATOMICS("h", 2),
	{ "ldxp ldaxp", risc_load, "rrm", .flags = EFFECT_ATOMIC },
	{ "stxp stlxp", risc_store_conditional, "rrrm", .flags = EFFECT_ATOMIC },
	{ ORDERINGS("casp", ""), aarch64_swap_pair, "rrrrm", .flags = EFFECT_ATOMIC },
	/* Memory tags are no part of any object. */
	{ "stg st2g stgm", risc_emit_worst_case, "" },
	/* It writes seven registers that it does not name. */
	{ "ld64b", risc_unknown, "" },

	{ "b", risc_jump, "." },
	{ "bl", risc_call, "." },
	{ CONDITIONS("b.") CONDITIONS("bc."), risc_jump, ".", .flags = EFFECT_CONDITIONAL },
	{ "cbz cbnz", risc_compare_and_jump, "r0.", .flags = EFFECT_CONDITIONAL },
	{ "tbz tbnz", aarch64_test_and_jump, "rn.", .flags = EFFECT_CONDITIONAL },
	{ "br braa brab braaz brabz", aarch64_branch_register, "r", .argument = EFFECT_JUMP },
	{ "blr blraa blrab blraaz blrabz", aarch64_branch_register, "r", .argument = EFFECT_CALL },
	{ "ret retaa retab", aarch64_return, "" },
	{ "eret eretaa eretab drps", risc_leave_exception, "" },
	{ "brk hlt udf", risc_trap, "" },
	{ "svc", aarch64_service_call, "", .argument = 2 },
	{ "hvc smc", risc_unknown, "" },

	/* A signed pointer is still that pointer. */
	{ "pacia pacib pacda pacdb paciza pacizb pacdza pacdzb paciasp pacibsp paciaz pacibz "
	  "autia autib autda autdb autiza autizb autdza autdzb autiasp autibsp autiaz autibz "
	  "pacia1716 pacib1716 autia1716 autib1716 xpaci xpacd xpaclri" },
	{ "nop hint bti yield wfe wfi wfet wfit sev sevl dmb dsb isb sb csdb esb psb tsb clrex "
	  "prfm prfum rprfm prfb prfh prfw prfd msr sys dc ic at tlbi setf8 setf16 rmif" },
};
/* clang-format on */

static struct lookup lookup = LOOKUP_OF(opcodes);

static const struct risc_port port = {
	.syntax = &aarch64_syntax,
	.opcodes = &lookup,
	.amend = aarch64_amend,
	.undecoded = aarch64_undecoded,
	.other = aarch64_other,
	.relocations = &aarch64_relocations,
	.encoded_target = aarch64_encoded_target,
};

void aarch64_decode(const struct decode_input *input, struct effects *effects)
{
	risc_decode(&port, input, effects);
}
