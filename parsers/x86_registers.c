/* The names of the x86-64 registers. */
#include "base/lookup.h"
#include "parsers/x86_operand.h"

struct register_name {
	const char *names;
	struct x86_register reg;
};

/* clang-format off */
#define GENERAL(number, quad, dword, word, byte) \
	{ quad, { X86_GENERAL, number, 8 } }, { dword, { X86_GENERAL, number, 4 } }, \
	{ word, { X86_GENERAL, number, 2 } }, { byte, { X86_GENERAL, number, 1 } }
#define NUMBERED(n) GENERAL(n, "r" #n, "r" #n "d", "r" #n "w", "r" #n "b")
#define VECTOR(n) \
	{ "xmm" #n, { X86_VECTOR, n, 16 } }, { "ymm" #n, { X86_VECTOR, n, 32 } }, \
	{ "zmm" #n, { X86_VECTOR, n, 64 } }
#define EIGHT(name) name "0 " name "1 " name "2 " name "3 " name "4 " name "5 " name "6 " name "7 "

static const struct register_name registers[] = {
	GENERAL(0, "rax", "eax", "ax", "al"), GENERAL(1, "rcx", "ecx", "cx", "cl"),
	GENERAL(2, "rdx", "edx", "dx", "dl"), GENERAL(3, "rbx", "ebx", "bx", "bl"),
	GENERAL(4, "rsp", "esp", "sp", "spl"), GENERAL(5, "rbp", "ebp", "bp", "bpl"),
	GENERAL(6, "rsi", "esi", "si", "sil"), GENERAL(7, "rdi", "edi", "di", "dil"),
	NUMBERED(8), NUMBERED(9), NUMBERED(10), NUMBERED(11),
	NUMBERED(12), NUMBERED(13), NUMBERED(14), NUMBERED(15),
	{ "ah", { X86_HIGH_BYTE, 0, 1 } }, { "ch", { X86_HIGH_BYTE, 1, 1 } },
	{ "dh", { X86_HIGH_BYTE, 2, 1 } }, { "bh", { X86_HIGH_BYTE, 3, 1 } },
	{ "rip eip", { X86_INSTRUCTION_POINTER, 0, 8 } },
	{ "riz eiz", { X86_NO_REGISTER, 0, 0 } },
	{ "es", { X86_SEGMENT, 0, 2 } }, { "cs", { X86_SEGMENT, 1, 2 } },
	{ "ss", { X86_SEGMENT, 2, 2 } }, { "ds", { X86_SEGMENT, 3, 2 } },
	{ "fs", { X86_SEGMENT, X86_SEGMENT_FS, 2 } }, { "gs", { X86_SEGMENT, X86_SEGMENT_GS, 2 } },
	VECTOR(0), VECTOR(1), VECTOR(2), VECTOR(3), VECTOR(4), VECTOR(5), VECTOR(6), VECTOR(7),
	VECTOR(8), VECTOR(9), VECTOR(10), VECTOR(11), VECTOR(12), VECTOR(13), VECTOR(14),
	VECTOR(15), VECTOR(16), VECTOR(17), VECTOR(18), VECTOR(19), VECTOR(20), VECTOR(21),
	VECTOR(22), VECTOR(23), VECTOR(24), VECTOR(25), VECTOR(26), VECTOR(27), VECTOR(28),
	VECTOR(29), VECTOR(30), VECTOR(31),
	{ EIGHT("mm"), { X86_MMX, 0, 8 } },
	{ EIGHT("k"), { X86_MASK, 0, 8 } },
	{ EIGHT("cr") EIGHT("db") EIGHT("dr") EIGHT("tmm") "cr8 bnd0 bnd1 bnd2 bnd3 st",
	  { X86_SPECIAL, 0, 8 } },
};
/* clang-format on */

bool x86_scan_register(struct scan *scan, struct x86_register *reg)
{
	static struct lookup lookup = LOOKUP_OF(registers);
	struct scan ahead = *scan;
	const struct register_name *found = lookup_find(&lookup, scan_word(&ahead));

	if (!found)
		return false;
	/* The number in st(1). */
	if (found->reg.kind == X86_SPECIAL && scan_peek(&ahead) == '(' && !scan_past(&ahead, ')'))
		return false;
	*reg = found->reg;
	*scan = ahead;
	return true;
}
