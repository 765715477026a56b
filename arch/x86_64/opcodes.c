/* The instructions that have no vector operand, under their AT&T and Intel names. */
#include "arch/x86_64/decoder.h"
#include "base/lookup.h"

/* clang-format off */
#define CONDITIONS(stem) \
	stem "a " stem "ae " stem "b " stem "be " stem "e " stem "ne " stem "g " stem "ge " \
	stem "l " stem "le " stem "o " stem "no " stem "p " stem "np " stem "s " stem "ns "

enum {
	ANY = 0,
	ONE = OPERANDS(1),
	TWO = OPERANDS(2),
	THREE = OPERANDS(3),
	UP_TO_ONE = OPERANDS(0) | ONE,
};

#define INTEGER .width = WIDTH_INTEGER
#define SIZE(bytes) .width = WIDTH_INTEGER, .size = (bytes)
#define UNSIZED .width = WIDTH_FIXED

static const struct opcode opcodes[] = {
	{ "mov movabs movnti movdiri", x86_move, TWO, INTEGER },
	{ "movzx", x86_extend, TWO, INTEGER },
	{ "movzb", x86_extend, TWO, SIZE(1) },
	{ "movzw", x86_extend, TWO, SIZE(2) },
	{ "movsx", x86_extend, TWO, INTEGER, .flags = EFFECT_SIGNED },
	{ "movsbw movsbl movsbq", x86_extend, TWO, SIZE(1), .flags = EFFECT_SIGNED },
	{ "movsww movswl movswq", x86_extend, TWO, SIZE(2), .flags = EFFECT_SIGNED },
	{ "movslq movsxd", x86_extend, TWO, SIZE(4), .flags = EFFECT_SIGNED },
	{ "cbtw cbw", x86_widen_accumulator, ANY, SIZE(1), .flags = EFFECT_SIGNED },
	{ "cwtl cwde", x86_widen_accumulator, ANY, SIZE(2), .flags = EFFECT_SIGNED },
	{ "cltq cdqe", x86_widen_accumulator, ANY, SIZE(4), .flags = EFFECT_SIGNED },
	{ "cwtd cwd cltd cdq cqto cqo", x86_nothing, .writes = WRITES(RDX) },
	{ "lea", x86_load_address, TWO, INTEGER },
	{ CONDITIONS("cmov"), x86_select, TWO, INTEGER },
	{ "xchg", x86_exchange, TWO, INTEGER },
	{ "xadd", x86_exchange_add, TWO, INTEGER },
	{ "cmpxchg", x86_compare_exchange, TWO, INTEGER },
	{ "cmpxchg8b", x86_modify_first, ONE, SIZE(8), .writes = WRITES(RAX) | WRITES(RDX) },
	{ "cmpxchg16b", x86_modify_first, ONE, SIZE(16), .writes = WRITES(RAX) | WRITES(RDX) },
	{ "push pushp pushf", x86_push, UP_TO_ONE, INTEGER },
	{ "pop popp popf", x86_pop, UP_TO_ONE, INTEGER },
	{ "enter", x86_enter, TWO, INTEGER },
	{ "leave", x86_leave, ANY, INTEGER },

	{ "add", x86_add, TWO, INTEGER },
	{ "sub", x86_subtract, TWO, INTEGER },
	{ "inc", x86_increment, ONE, INTEGER },
	{ "dec", x86_decrement, ONE, INTEGER },
	{ "neg", x86_negate, ONE, INTEGER },
	{ "mul imul", x86_multiply, ONE | TWO | THREE, INTEGER },
	{ "mulx", x86_replace_two, THREE, INTEGER },
	{ "div idiv", x86_divide, ONE, INTEGER },
	{ "cmp", x86_compare, TWO, INTEGER },
	{ "shl sal", x86_shift_left, ONE | TWO, INTEGER },
	{ "shr", x86_shift_right, ONE | TWO, INTEGER },
	{ "sar", x86_shift_right, ONE | TWO, INTEGER, .flags = EFFECT_SIGNED },
	{ "and", x86_and, TWO, INTEGER, .flags = EFFECT_BITWISE },
	{ "or", x86_or, TWO, INTEGER, .flags = EFFECT_BITWISE },
	{ "xor", x86_xor, TWO, INTEGER, .flags = EFFECT_BITWISE },
	{ "andn", x86_replace_first, THREE, INTEGER, .flags = EFFECT_BITWISE },
	{ "test", x86_test, TWO, INTEGER },
	{ "bt", x86_test_bit, TWO, INTEGER },
	{ "bts", x86_set_bit, TWO, INTEGER },
	{ "btr", x86_clear_bit, TWO, INTEGER },
	{ "btc", x86_flip_bit, TWO, INTEGER },
	{ "adc adcx adox sbb not rol ror rcl rcr shld shrd bswap crc32", x86_modify_first,
	  ONE | TWO | THREE, INTEGER },
	{ "bsf bsr lzcnt tzcnt popcnt movbe bextr blsi blsmsk blsr bzhi pdep pext rorx sarx shlx "
	  "shrx in rdrand rdseed rdpid rdsspd rdsspq wrssd wrssq wrussd wrussq vmread",
	  x86_replace_first, ANY, INTEGER },
	{ CONDITIONS("set"), x86_replace_first, ONE, UNSIZED, .size = 1 },

	{ "call lcall", x86_call, ONE, SIZE(8) },
	{ "jmp ljmp", x86_jump, ONE, SIZE(8) },
	{ CONDITIONS("j") "jecxz jrcxz", x86_jump, ONE, .flags = EFFECT_CONDITIONAL },
	{ "loop loope loopne", x86_jump, ONE, INTEGER, .flags = EFFECT_CONDITIONAL,
	  .writes = WRITES(RCX) },
	{ "xbegin", x86_jump, ONE, INTEGER, .flags = EFFECT_CONDITIONAL, .writes = WRITES(RAX) },
	{ "ret retf lret iret uiret sysret sysexit erets eretu", x86_return, ANY, INTEGER },
	{ "int3 ud0 ud1 ud2 ud2a ud2b udb", x86_trap, ANY, INTEGER },

	{ "movs", x86_move_string, ANY, INTEGER },
	{ "stos", x86_store_string, ANY, INTEGER },
	{ "lods", x86_load_string, ANY, INTEGER },
	{ "cmps", x86_compare_strings, ANY, INTEGER },
	{ "scas", x86_scan_string, ANY, INTEGER },
	{ "ins", x86_input_string, ANY, INTEGER },
	{ "outs", x86_output_string, ANY, INTEGER },

	/* Hints, whose memory operands are not accessed. */
	{ "nop prefetch prefetchw prefetchwt1 prefetchnta prefetcht0 prefetcht1 prefetcht2 "
	  "prefetchit0 prefetchit1 cldemote invlpg bndcl bndcn bndcu", x86_nothing, ANY, INTEGER },
	{ "endbr32 endbr64 pause lfence mfence sfence serialize hlt int1 clac stac clc stc cmc cld "
	  "std cli sti clts clgi stgi sahf out swapgs wrfsbase wrgsbase wrmsr wrmsrns wrpkru xsetbv "
	  "invd wbinvd wbnoinvd invlpga invlpgb tlbsync monitor monitorx mwait mwaitx umonitor "
	  "umwait tpause xabort xend xtest incsspd incsspq saveprevssp setssbsy vmload vmsave "
	  "vmxoff tilerelease vzeroupper emms femms", x86_nothing, ANY, INTEGER },
	{ "lahf xlat int vmcall vmmcall vmgexit pvalidate rmpadjust rmpupdate psmash", x86_nothing,
	  ANY, INTEGER, .writes = WRITES(RAX) },
	{ "rdmsr rdpmc rdtsc rdpkru rdpru xgetbv", x86_nothing,
	  .writes = WRITES(RAX) | WRITES(RDX) },
	{ "rdtscp", x86_nothing, .writes = WRITES(RAX) | WRITES(RCX) | WRITES(RDX) },
	{ "cpuid encls enclu", x86_nothing,
	  .writes = WRITES(RAX) | WRITES(RBX) | WRITES(RCX) | WRITES(RDX) },
	{ "syscall", x86_nothing, .writes = WRITES(RAX) | WRITES(RCX) | WRITES(R11) },
	{ "rdfsbase", x86_read_fs_base, ONE, INTEGER },
	{ "rdgsbase", x86_read_gs_base, ONE, INTEGER },
	{ "ptwrite", x86_read_operands, ONE, INTEGER },
	{ "clflush clflushopt clwb", x86_read_operands, ONE, SIZE(1) },
	{ "lldt lmsw ltr verr verw lkgs", x86_read_operands, ONE, SIZE(2) },
	{ "ldmxcsr vldmxcsr", x86_read_operands, ONE, SIZE(4) },
	{ "vmclear vmptrld vmxon vmwrite", x86_read_operands, ANY, SIZE(8) },
	{ "lgdt lidt", x86_read_operands, ONE, SIZE(10) },
	{ "invept invpcid invvpid", x86_read_operands, TWO, SIZE(16) },
	{ "movdir64b enqcmd enqcmds ldtilecfg", x86_read_operands, ANY, SIZE(64) },
	{ "sldt smsw str lar lsl", x86_replace_first, ANY, SIZE(2) },
	{ "stmxcsr vstmxcsr", x86_replace_first, ONE, SIZE(4) },
	{ "vmptrst", x86_replace_first, ONE, SIZE(8) },
	{ "sgdt sidt", x86_replace_first, ONE, SIZE(10) },
	{ "sttilecfg", x86_replace_first, ONE, SIZE(64) },
	{ "fnsave fsave fnstenv fstenv fxsave fxsave64 xsave xsave64 xsavec xsavec64 xsaveopt "
	  "xsaveopt64 xsaves xsaves64 fnsavel fnstenvl", x86_replace_first, ONE, UNSIZED },
	{ "fldenv fldenvl frstor frstorl", x86_read_operands, ONE, UNSIZED },
	{ "fxrstor fxrstor64 xrstor xrstor64 xrstors xrstors64 vzeroall", x86_restore_registers,
	  ANY, UNSIZED },

	{ "fld fadd fsub fsubr fmul fdiv fdivr fcom fcomp", x86_read_operands, ANY,
	  .width = WIDTH_REAL, .flags = EFFECT_FLOAT },
	{ "fst fstp", x86_replace_first, ANY, .width = WIDTH_REAL, .flags = EFFECT_FLOAT },
	{ "fild fiadd fisub fisubr fimul fidiv fidivr ficom ficomp", x86_read_operands, ONE,
	  .width = WIDTH_WHOLE },
	{ "fist fistp fisttp", x86_replace_first, ONE, .width = WIDTH_WHOLE },
	{ "fldcw", x86_read_operands, ONE, SIZE(2) },
	{ "fnstcw fstcw fnstsw fstsw", x86_replace_first, ONE, SIZE(2) },
	{ "fbld", x86_read_operands, ONE, SIZE(10) },
	{ "fbstp", x86_replace_first, ONE, SIZE(10) },
	{ "f2xm1 fabs faddp fchs fclex fcmovb fcmovbe fcmove fcmovnb fcmovnbe fcmovne fcmovnu "
	  "fcmovu fcomi fcomip fcompi fcompp fcos fdecstp fdivp fdivrp ffree ffreep fincstp finit "
	  "fld1 fldl2e fldl2t fldlg2 fldln2 fldpi fldz fmulp fnclex fninit fnop fpatan fprem fprem1 "
	  "fptan frndint fscale fsin fsincos fsqrt fsubp fsubrp ftst fucom fucomi fucomip fucomp "
	  "fucompi fucompp fwait wait fxam fxch fxtract fyl2x fyl2xp1", x86_nothing, ANY, UNSIZED },
};
/* clang-format on */

const struct opcode *x86_find_opcode(struct span mnemonic, unsigned *suffix_size)
{
	static struct lookup lookup = LOOKUP_OF(opcodes);

	return x86_find_suffixed(&lookup, mnemonic, suffix_size);
}
