/* The ppc64le mnemonics. Vector arithmetic is left to ppc_other(). */
#include "arch/ppc64le/ppc64le.h"

/* clang-format off */
#define TESTS(end) \
	"blt" end " ble" end " beq" end " bge" end " bgt" end " bnl" end " bne" end " bng" end \
	" bso" end " bns" end " bun" end " bnu" end " bt" end " bf" end
#define COUNTS(end) \
	"bdnz" end " bdz" end " bdnzt" end " bdnzf" end " bdzt" end " bdzf" end
#define BRANCHES(end, form) \
	{ "b" end, ppc_branch, "", .argument = (form) }, \
	{ "bc" end, ppc_branch, "n", .argument = (form) | BRANCH_OPTIONS }, \
	{ TESTS(end), ppc_branch, "", .flags = EFFECT_CONDITIONAL, .argument = (form) }, \
	{ COUNTS(end), ppc_branch, "", .flags = EFFECT_CONDITIONAL, \
	  .argument = (form) | BRANCH_COUNTS }
/* With an offset or an index, with or without update, and with a long offset. */
#define ACCESSES(name, kind, bank, size, flags) \
	{ name, risc_##kind, bank "m", size, flags }, \
	{ name "u", risc_##kind, bank "m", size, flags, RISC_UPDATES }, \
	{ name "x", risc_##kind, bank "i", size, flags }, \
	{ name "ux", risc_##kind, bank "i", size, flags, RISC_UPDATES }, \
	{ "p" name, ppc_prefixed_##kind, bank ".", size, flags }
#define VECTOR_ACCESSES(name, bank, size) \
	{ "l" name, risc_load, bank "m", size }, \
	{ "st" name, risc_store, bank "m", size }, \
	{ "pl" name, ppc_prefixed_load, bank ".", size }, \
	{ "pst" name, ppc_prefixed_store, bank ".", size }
#define INDEXED(loads, stores, bank, size, ...) \
	{ loads, risc_load, bank "i", size, __VA_ARGS__ }, \
	{ stores, risc_store, bank "i", size, __VA_ARGS__ }
#define SINGLE(name) name " " name "s "

static const struct risc_opcode opcodes[] = {
	{ "mr", risc_copy, "rr" },
	{ "li pli", risc_add, "r0n" },
	{ "lis", risc_add, "r0n", .argument = 16 },
	{ "addi", risc_add, "rzn" },
	{ "addis", risc_add, "rzn", .argument = 16 },
	{ "addic", risc_add, "rrn" },
	{ "add addc", risc_add, "rrr" },
	{ "sub subc", risc_add, "rrr", .traits = RISC_NEGATED },
	{ "subf subfc", risc_add, "rrr", .traits = RISC_NEGATED | RISC_REVERSED },
	{ "subfic", risc_add, "rrn", .traits = RISC_NEGATED | RISC_REVERSED },
	{ "neg", risc_add, "r0r", .traits = RISC_NEGATED },
	{ "paddi", ppc_prefixed_add, "rzn" },
	{ "pla", ppc_prefixed_address, "r." },
	{ "addpcis lnia", ppc_add_next_address, "r" },
	{ "mulli", risc_multiply, "rrn" },
	{ "mulld mullw", risc_multiply, "rrr" },
	{ "maddld", risc_multiply, "rrrr" },
	{ "isel isellt iselgt iseleq", risc_select, "rzr" },
	{ "cmpd cmpld", ppc_compare_registers, "..", 8 },
	{ "cmpw cmplw cmp cmpl", ppc_compare_registers, ".." },
	{ "cmpdi cmpldi", ppc_compare_number, "..", 8 },
	{ "cmpwi cmplwi cmpi cmpli", ppc_compare_number, ".." },
	{ "fcmpu fcmpo", ppc_compare_registers, "..", 8, EFFECT_FLOAT },

	{ "and", risc_and, "rrr" },
	{ "andi", risc_and, "rrn" },
	{ "andis", risc_and, "rrn", .argument = 16 },
	{ "or", risc_or, "rrr" },
	{ "ori", risc_or, "rrn" },
	{ "oris", risc_or, "rrn", .argument = 16 },
	{ "xor", risc_xor, "rrr" },
	{ "xori", risc_xor, "rrn" },
	{ "xoris", risc_xor, "rrn", .argument = 16 },
	{ "andc orc nand nor eqv", risc_compute, "rrr", .flags = EFFECT_BITWISE },
	{ "not", risc_compute, "rr", .flags = EFFECT_BITWISE },
	{ "extsb", risc_extend, "rr", .flags = EFFECT_SIGNED, .argument = 8 },
	{ "extsh", risc_extend, "rr", .flags = EFFECT_SIGNED, .argument = 16 },
	{ "extsw", risc_extend, "rr", .flags = EFFECT_SIGNED, .argument = 32 },
	{ "sldi", risc_shift_left, "rrn" },
	{ "slwi", risc_shift_left, "rrn", 4 },
	{ "extswsli", risc_shift_left, "rrn", .flags = EFFECT_SIGNED },
	{ "srdi", risc_shift_right, "rrn" },
	{ "srwi", risc_shift_right, "rrn", 4 },
	{ "sradi", risc_shift_right, "rrn", 8, EFFECT_SIGNED },
	{ "srawi", risc_shift_right, "rrn", 4, EFFECT_SIGNED },
	{ "rlwinm", ppc_rotate, "rrnnn", 4, .argument = ROTATE_FIRST_LAST },
	{ "rlwimi", ppc_rotate, "rrnnn", 4, .argument = ROTATE_FIRST_LAST | ROTATE_INSERTS },
	{ "rotlwi", ppc_rotate, "rrn", 4, .argument = ROTATE_FIRST },
	{ "clrlwi", ppc_rotate, "rrn", 4, .argument = ROTATE_CLEAR_HIGH },
	{ "clrrwi", ppc_rotate, "rrn", 4, .argument = ROTATE_CLEAR_LOW },
	{ "rldicl rotldi", ppc_rotate, "rrn", .argument = ROTATE_FIRST },
	{ "rldicr", ppc_rotate, "rrnn", .argument = ROTATE_LAST },
	{ "rldic", ppc_rotate, "rrnn", .argument = ROTATE_SHIFTED },
	{ "rldimi", ppc_rotate, "rrnn", .argument = ROTATE_SHIFTED | ROTATE_INSERTS },
	{ "clrldi", ppc_rotate, "rrn", .argument = ROTATE_CLEAR_HIGH },
	{ "clrrdi", ppc_rotate, "rrn", .argument = ROTATE_CLEAR_LOW },
	{ "sld slw srd srw srad sraw rldcl rldcr rotld rlwnm rotlw adde subfe mulhd mulhdu mulhw "
	  "mulhwu divd divdu divw divwu modsd modud modsw moduw cmpb", risc_compute, "rrr" },
	{ "addme addze subfme subfze cntlzd cntlzw cnttzd cnttzw popcntb popcntw popcntd "
	  "brd brw brh", risc_compute, "rr" },
	{ "setb setbc setbcr setnbc setnbcr mftb mftbu mfxer mfmsr mfvrsave vclzlsbb vctzlsbb vgnb "
	  "vextublx vextubrx vextuhlx vextuhrx vextuwlx vextuwrx vextractbm vextracthm vextractwm "
	  "vextractdm vextractqm vcntmbb vcntmbh vcntmbw vcntmbd xsxexpdp xsxsigdp mfvsrld",
	  risc_clobber, "r" },

	{ "mflr", ppc_read_special, "r", .argument = PPC_LR },
	{ "mfctr", ppc_read_special, "r", .argument = PPC_CTR },
	{ "mfcr mfocrf", ppc_read_special, "r", .argument = PPC_CR },
	{ "mfspr", ppc_read_special, "rn" },
	{ "mtlr", ppc_write_special, "r", .argument = PPC_LR },
	{ "mtctr", ppc_write_special, "r", .argument = PPC_CTR },
	{ "mtspr", ppc_write_special, "nr" },

	{ "fmr", risc_copy, "ff" },
	{ "xxmr", risc_copy, "xx", 16 },
	{ "vmr", risc_copy, "vv", 16 },
	{ "xxlor", ppc_or_vectors, "xxx", 16 },
	{ "vor", ppc_or_vectors, "vvv", 16 },
	{ "mtvsrd mtfprd", risc_copy, "xr" },
	{ "mtvsrwz mtfprwz", risc_copy, "xr", 4 },
	{ "mtvsrwa mtfprwa", risc_copy, "xr", 4, EFFECT_SIGNED },
	{ "mtvrd", risc_copy, "vr" },
	{ "mtvrwz", risc_copy, "vr", 4 },
	{ "mtvrwa", risc_copy, "vr", 4, EFFECT_SIGNED },
	{ "mfvsrd mffprd", risc_copy, "rx" },
	{ "mfvsrwz mffprwz", risc_copy, "rx", 4 },
	{ "mfvrd", risc_copy, "rv" },
	{ "mfvrwz", risc_copy, "rv", 4 },
	{ SINGLE("fadd") SINGLE("fsub") SINGLE("fmul") SINGLE("fdiv") SINGLE("fmadd") SINGLE("fmsub")
	  SINGLE("fnmadd") SINGLE("fnmsub"), risc_compute, "fff", .flags = EFFECT_FLOAT },
	{ SINGLE("fsqrt") "fabs fnabs fneg frsp fctid fctidz fctiduz fctiw fctiwz fctiwuz",
	  risc_compute, "ff", .flags = EFFECT_FLOAT },
	{ SINGLE("fcfid") SINGLE("fcfidu"), risc_compute, "ff" },
	{ "xsadddp xssubdp xsmuldp xsdivdp", risc_compute, "xxx", .flags = EFFECT_FLOAT },
	/* It writes four registers that it does not name. */
	{ "xxmfacc dmxxmfacc", risc_unknown, "" },

	ACCESSES("lbz", load, "r", 1, 0),
	ACCESSES("lhz", load, "r", 2, 0),
	ACCESSES("lha", load, "r", 2, EFFECT_SIGNED),
	ACCESSES("lwz", load, "r", 4, 0),
	ACCESSES("lwa", load, "r", 4, EFFECT_SIGNED),
	ACCESSES("ld", load, "r", 8, 0),
	ACCESSES("stb", store, "r", 1, 0),
	ACCESSES("sth", store, "r", 2, 0),
	ACCESSES("stw", store, "r", 4, 0),
	ACCESSES("std", store, "r", 8, 0),
	ACCESSES("lfs", load, "f", 4, EFFECT_FLOAT),
	ACCESSES("stfs", store, "f", 4, EFFECT_FLOAT),
	/* These also move the integers that are converted to and from floating point. */
	ACCESSES("lfd", load, "f", 8, 0),
	ACCESSES("stfd", store, "f", 8, 0),
	{ "lfiwax", risc_load, "fi", 4, EFFECT_SIGNED },
	{ "lxsiwax", risc_load, "xi", 4, EFFECT_SIGNED },
	VECTOR_ACCESSES("xv", "x", 16),
	VECTOR_ACCESSES("xsd", "v", 8),
	VECTOR_ACCESSES("xssp", "v", 4),
	INDEXED("lbzcix", "stbcix", "r", 1, 0),
	INDEXED("lhzcix", "sthcix", "r", 2, 0),
	INDEXED("lwzcix", "stwcix", "r", 4, 0),
	INDEXED("ldcix", "stdcix", "r", 8, 0),
	INDEXED("lhbrx", "sthbrx", "r", 2, 0, RISC_CONVERTED),
	INDEXED("lwbrx", "stwbrx", "r", 4, 0, RISC_CONVERTED),
	INDEXED("ldbrx", "stdbrx", "r", 8, 0, RISC_CONVERTED),
	INDEXED("lxsibzx lxvrbx", "stxsibx stxvrbx", "x", 1, 0),
	INDEXED("lxsihzx lxvrhx", "stxsihx stxvrhx", "x", 2, 0),
	INDEXED("lfiwzx lxsiwzx lxvrwx lxvwsx", "stfiwx stxsiwx stxvrwx", "x", 4, 0),
	INDEXED("lxsspx", "stxsspx", "x", 4, EFFECT_FLOAT),
	INDEXED("lxsdx lxvrdx lxvdsx", "stxsdx stxvrdx", "x", 8, 0),
	INDEXED("lxvx lxvd2x lxvw4x lxvh8x lxvb16x", "stxvx stxvd2x stxvw4x stxvh8x stxvb16x", "x", 16, 0),
	INDEXED("lvebx", "stvebx", "v", 1, 0, RISC_CONVERTED),
	INDEXED("lvehx", "stvehx", "v", 2, 0, RISC_CONVERTED),
	INDEXED("lvewx", "stvewx", "v", 4, 0, RISC_CONVERTED),
	INDEXED("lvx lvxl", "stvx stvxl", "v", 16, 0),
	INDEXED("lbarx", "stbcx", "r", 1, EFFECT_ATOMIC),
	INDEXED("lharx", "sthcx", "r", 2, EFFECT_ATOMIC),
	INDEXED("lwarx", "stwcx", "r", 4, EFFECT_ATOMIC),
	INDEXED("ldarx", "stdcx", "r", 8, EFFECT_ATOMIC),
	{ "lq", ppc_load_pair, "rm", 16 },
	{ "lqarx", ppc_load_pair, "ri", 16, EFFECT_ATOMIC },
	{ "lxvp", ppc_load_pair, "xm", 32 },
	{ "lxvpx", ppc_load_pair, "xi", 32 },
	{ "plq", ppc_prefixed_load, "r.", 16, .argument = true },
	{ "plxvp", ppc_prefixed_load, "x.", 32, .argument = true },
	{ "stq", risc_store, "rm", 16, .traits = RISC_CONVERTED },
	{ "stqcx", risc_store, "ri", 16, EFFECT_ATOMIC, RISC_CONVERTED },
	{ "stxvp", risc_store, "xm", 32, .traits = RISC_CONVERTED },
	{ "stxvpx", risc_store, "xi", 32, .traits = RISC_CONVERTED },
	{ "pstq", ppc_prefixed_store, "r.", 16, .traits = RISC_CONVERTED },
	{ "pstxvp", ppc_prefixed_store, "x.", 32, .traits = RISC_CONVERTED },
	/* These are named like loads and branches, and are neither. */
	{ "lvsl lvsr bcdadd bcdsub", risc_clobber, "v" },
	{ "lxvkq", risc_clobber, "x" },
	{ "bpermd", risc_clobber, "r" },

	BRANCHES("", 0),
	BRANCHES("a", 0),
	BRANCHES("l", BRANCH_LINKS),
	BRANCHES("la", BRANCH_LINKS),
	BRANCHES("lr", BRANCH_TO_LR),
	BRANCHES("lrl", BRANCH_TO_LR | BRANCH_LINKS),
	BRANCHES("ctr", BRANCH_TO_CTR),
	BRANCHES("ctrl", BRANCH_TO_CTR | BRANCH_LINKS),
	{ "trap twu twui tdu tdui", risc_trap, "" },
	{ "tw twi td tdi", ppc_trap_if, "n" },
	{ "rfi rfid hrfid urfid rfscv rfebb", risc_leave_exception, "" },
	{ "sc scv", ppc_system_call, "" },

	{ "nop xnop pnop yield mdoio mdoom miso exser cctpl cctpm cctph db8cyc db10cyc db12cyc db16cyc "
	  "sync hwsync lwsync ptesync phwsync plwsync stsync stcisync stncisync isync eieio msgsync "
	  "wait stop attn mcrf mcrfs mcrxrx cmprb cmpeqb xscmpudp xscmpodp xscmpuqp hashst hashchk "
	  "hashstp hashchkp slbie slbia slbmte" },
};
/* clang-format on */

static struct lookup lookup = LOOKUP_OF(opcodes);

static const struct risc_port port = {
	.syntax = &ppc64le_syntax,
	.opcodes = &lookup,
	.undecoded = ppc_undecoded,
	.other = ppc_other,
	.relocations = &ppc64le_relocations,
	.encoded_target = ppc64le_encoded_target,
};

void ppc64le_decode(const struct decode_input *input, struct effects *effects)
{
	if (!ppc_follows_prefix(input))
		risc_decode(&port, input, effects);
}
