/* The ppc64le decoder, on each way that a disassembler spells an instruction. */
#include "risc_decode.h"

UNIT_TEST(arithmetic)
{
	static const struct example examples[] = {
		{ "mr      r9,r3|mr 9, 3|or r9,r3,r3|mr. r9,r3", "r9=add8(r3)" },
		{ "li r9,-1|addi r9,0,-1", "r9=add8(-0x1)" },
		{ "lis r9,-1|addis 9, 0, -1", "r9=add8(-0x10000)" },
		{ "addis r3,r3,1", "r3=add8(r3+0x10000)" },
		{ "ori r9,r9,4", "r9=insert8(r9,0x4,0x4)" },
		{ "oris r9,r9,1", "r9=insert8(r9,0x10000,0x10000)" },
		{ "subf r4,r3,r5|sub 4, 5, 3", "r4=add8(r5+r3*-1)" },
		{ "subfic r10,r6,3", "r10=add8(r6*-1+0x3)" },
		{ "mulli r9,r9,24", "r9=add8(r9*24)" },
		{ "maddld r3,r4,r5,r6", "t0=multiply8(r4,r5); r3=add8(r6+t0*1)" },
		{ "isel r3,0,r4,4*cr7+eq|isel 3, 0, 4, 30|iseleq r3,0,r4", "r3=select8(_,r4)" },
		{ "cmpdi cr7,r3,0|cmpdi 3, 0|cmpi cr7,1,r3,0", "compare8(r3)" },
		{ "cmplw r7,r8|cmplw 7, 7, 8|cmpl cr0,0,r7,r8", "compare4(r7,r8)" },
		{ "andi. r8,r8,1", "r8=bits8(r8>>0&0x1)" },
		{ "extsw r3,r4", "r3=add4(r4) signed" },
		{ "clrldi r9,r9,32|rldicl 9, 9, 0, 32", "r9=add4(r9)" },
		{ "rlwinm r9,r9,29,30,31", "r9=bits4(r9>>3&0x3)" },
		{ "rlwinm r9,r9,0,26,24", "r9=bits4(r9>>0&0xffffffbf)" },
		{ "clrrdi r9,r9,4|rldicr 9, 9, 0, 59", "r9=bits8(r9>>0&0xfffffffffffffff0)" },
		{ "srdi r3,r4,7|rldicl 3, 4, 57, 7", "r3=bits8(r4>>7&0x1ffffffffffffff)" },
		{ "sldi r7,r10,3|rldic r7,r10,3,29|rldicr r7,r10,3,60", "r7=add8(r10*8)" },
		{ "rlwinm r9,r9,2,22,29", "t0=bits4(r9>>0&0xff); r9=add4(t0*4)" },
		{ "rlwimi r7,r8,4,25,27", "t0=bits4(r8>>0&0x7); r7=insert4(r7,0x70,0) unknown" },
		{ "rotldi r8,r8,63", "r8=compute8(r8)" },
		{ "mflr r0|mfspr r0,8", "r0=add8(lr)" },
		{ "mtctr r12|mtspr 9,r12", "ctr=add8(r12)" },
		{ "mfcr r11|mfocrf 11, 8", "r11=add8(cr)" },
		{ "mfvrd r10,v0|mfvsrd 10, 32", "r10=add8(v0)" },
		{ "xxmr vs32,vs1|xxlor 32, 1, 1", "v0=add16(f1)" },
	};

	check_examples(EM_PPC64, examples, COUNT_OF(examples));
}

UNIT_TEST(loads_and_stores)
{
	static const struct example examples[] = {
		{ "ld r9,-32424(r2)|ld 9, -32424(2)", "r9=load8(r2-0x7ea8)" },
		{ "ld r9,16(0)|ld 9, 16(0)", "r9=load8(0x10)" },
		{ "lwax r9,r10,r4|lwax 9, 10, 4", "r9=load4(r10+r4*1) signed" },
		{ "ldx r9,0,r4|ldx 9, 0, 4", "r9=load8(r4)" },
		{ "ldx r9,r4,r0", "r9=load8(r4+r0*1)" },
		{ "ldu r9,8(r3)", "r9=load8(r3+0x8); r3=add8(r3+0x8)" },
		{ "stdu r1,-48(r1)", "store8(r1-0x30,r1); r1=add8(r1-0x30)" },
		{ "lbzux r10,r30,r10", "t0=load1(r30+r10*1); r30=add8(r30+r10*1); r10=add8(t0)" },
		{ "lfd f1,8(r3)|lfd 1, 8(3)", "f1=load8(r3+0x8)" },
		{ "lxvd2x vs34,0,r9|lvx 2, 0, 9", "v2=load16(r9)" },
		{ "lwbrx r8,0,r8", "t0=load4(r8); r8=compute8()" },
		{ "sthbrx r27,0,r8", "t0=compute8(); store2(r8,t0)" },
		{ "lwarx r9,0,r3,1|lwarx 9, 0, 3", "r9=load4(r3) atomic" },
		{ "stdcx. r10,0,r9", "store8(r9,r10) atomic" },
		{ "lq r4,16(r3)", "load16(r3+0x10); r4=compute8(); r5=compute8()" },
		{ "pld r9,1000\t# 13e8|pld 9, 1000(0), 1", "r9=load8(image+0x13e8)" },
		{ "pld r9,100000(r3)|pld 9, 100000(3), 0", "r9=load8(r3+0x186a0)" },
		{ "pla r9,1000|paddi 9, 0, 1000, 1", "r9=add8(image+0x13e8)" },
	};

	check_examples(EM_PPC64, examples, COUNT_OF(examples));
}

UNIT_TEST(branches)
{
	static const struct example examples[] = {
		{ "b f30 <f+0x10>|b 0xf30 <f+0x10>", "jump(image+0xf30)" },
		{ "beq+ cr7,1040 <f+0x40>|bt+ 30, 0x1040 <f+0x40>|bc 15,4*cr7+eq,1040 <f+0x40>",
		  "jump(image+0x1040) conditional" },
		{ "bdnz 1040 <f+0x40>|bc 16,lt,1040 <f+0x40>",
		  "ctr=add8(ctr-0x1); jump(image+0x1040) conditional" },
		{ "bl 2008 <g+0x8>", "call(image+0x2008)" },
		{ "bcl 20,4*cr7+so,1004 <f+0x4>|bcl 20, 31, 0x1004", "lr=add8(image+0x1004)" },
		{ "blr|bclr 20,lt,0", "return(lr)" },
		{ "beqlr|bclr 12, 2", "return(lr) conditional" },
		{ "bctr", "jump(ctr)" },
		{ "bctrl|bcctrl 20,lt,0", "call(ctr)" },
		{ "trap|tw 31,r0,r0|twui r0,0", "trap()" },
	};

	check_examples(EM_PPC64, examples, COUNT_OF(examples));
}

UNIT_TEST(unlisted_and_unreadable_instructions)
{
	static const struct example examples[] = {
		{ "nop|ori r2,r2,0|or r1,r1,r1|tdnei r9,0|tw 4,r3,r4|dcbt 0,r3|lwsync|cror 30, 28, "
		  "30|mtocrf 8,r11",
		  "" },
		{ "vadduwm v0,v1,v2|xxlxor vs32,vs32,vs32", "v0=compute8()" },
		{ "newop r3,r4|newop 3, 4", "r3=compute8(); f3=compute8(); v3=compute8()" },
		{ ".long 0x0|<unknown>|lmw r30,8(r1)", "unknown()" },
	};

	check_examples(EM_PPC64, examples, COUNT_OF(examples));
}

UNIT_TEST(relocations_replace_false_operands)
{
	static const struct example examples[] = {
		{ "bl 1000 <f>", "call(image+0x500008)", R_PPC64_REL24 },
		{ "addis r9,r2,0", "t2=compute8(); r9=add8(t2)", R_PPC64_TOC16_HA },
		{ "addi r9,r9,0", "r9=add8(image+0x500008)", R_PPC64_TOC16_LO },
		{ "ld r9,0(r7)", "r9=load8(image+0x500008)", R_PPC64_TOC16_LO_DS },
		{ "addi r3,r3,0", "r3=add8(image+0x600000)", R_PPC64_GOT_TLSGD16_LO },
		{ "addis r9,r13,0", "r9=add8(r13)", R_PPC64_TPREL16_HA },
		{ "lwz r3,0(r9)", "t2=add8(image+0x500008); r3=load4(r9+t2*1)",
		  R_PPC64_TPREL16_LO },
		{ "lwzx r3,r9,r13", "r3=load4(r9+r13*1)", R_PPC64_TLS },
		{ "addi r9,r3,0", "r9=add8(r3+0x28)", R_PPC64_DTPREL16_LO },
	};

	check_examples(EM_PPC64, examples, COUNT_OF(examples));
}

UNIT_TEST(the_encoding_tells_what_the_text_does_not)
{
	static const struct example examples[] = {
		{ "bl <f>", "call(image+0xff0)", .word = 0x4bfffff1 },
		{ "beq cr7,<f>|bt 30, .-8", "jump(image+0xff8) conditional", .word = 0x419efff8 },
	};

	check_examples(EM_PPC64, examples, COUNT_OF(examples));
}

UNIT_TEST(plt_stubs)
{
	static const struct stub stubs[] = {
		{ SYMBOL - 31216, { 0xf8410018, 0xe9828610, 0x7d8903a6, 0x4e800420 } },
		{ SYMBOL + 0x10008,
		  { 0xf8410018, 0x3d820001, 0xe98c0008, 0x7d8903a6, 0x4e800420 } },
		{ ADDRESS + 0x10008, { 0x04100001, 0xe5800008, 0x7d8903a6, 0x4e800420 } },
		{ SYMBOL + 16,
		  { 0xe8030000, 0xe9830008, 0x2c200000, 0x7c601b78, 0x7c6c6a14, 0x4d820020,
		    0x7c030378, 0xf8410018, 0xe9820010, 0x7d8903a6, 0x4e800421 } },
		{ 0, { 0xe9828610, 0x4e800020 } },
	};

	check_stubs(EM_PPC64, stubs, COUNT_OF(stubs));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(arithmetic),
		cmocka_unit_test(loads_and_stores),
		cmocka_unit_test(branches),
		cmocka_unit_test(unlisted_and_unreadable_instructions),
		cmocka_unit_test(relocations_replace_false_operands),
		cmocka_unit_test(the_encoding_tells_what_the_text_does_not),
		cmocka_unit_test(plt_stubs),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
