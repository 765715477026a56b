/* The aarch64 decoder, on each way that a disassembler spells an instruction. */
#include "risc_decode.h"

UNIT_TEST(arithmetic)
{
	static const struct example examples[] = {
		{ "mov x0, x1|orr x0, xzr, x1", "x0=add8(x1)" },
		{ "mov x29, sp|add x29, sp, #0x0", "x29=add8(sp)" },
		{ "mov w0, #0xfffffffe\t// #-2|mov w0, #-2|mov w0, #-0x2 // =-2|movn w0, #0x1",
		  "x0=add4(0xfffffffe)" },
		{ "mov x0, #0x10000|movz x0, #0x1, lsl #16|orr x0, xzr, #0x10000",
		  "x0=add8(0x10000)" },
		{ "movk x5, #0x89ab, lsl #16", "x5=insert8(x5,0xffff0000,0x89ab0000)" },
		{ "mov v0.16b, v1.16b|orr v0.16b, v1.16b, v1.16b", "v0=add16(v1)" },
		{ "mov v0.d[1], x1|ins v0.d[1], x1", "v0=compute8()" },
		{ "fmov x0, d1", "x0=add8(v1)" },
		{ "adrp x0, ffff800082252000 <vm_event_states+0x270>|adrp x0, 0xffff800082252000",
		  "x0=add8(image-0x7fff7ddae000)" },
		{ "adr x1, 1014 <f+0x14>|adr x1, #20", "x1=add8(image+0x1014)" },
		{ "mrs x19, sp_el0|mrs x19, SP_EL0", "x19=add8(sp_el0)" },
		{ "mrs x1, tpidr_el1|mrs x1, TPIDR_EL2", "x1=add8(tpidr_el1)" },
		{ "mrs x1, daif", "x1=compute8()" },
		{ "add x0, x0, #0x8, lsl #12", "x0=add8(x0+0x8000)" },
		{ "add x0, x1, w2, sxtw #3|add x0, x1, x2, lsl #3", "x0=add8(x1+x2*8)" },
		{ "add x0, x19, w0, sxth #2", "t0=bits8(x0>>0&0xffff) signed; x0=add8(x19+t0*4)" },
		{ "sub w0, w1, w2, lsr #4", "t0=bits4(x2>>4&0xfffffff); x0=add4(x1+t0*-1)" },
		{ "neg x0, x1|sub x0, xzr, x1", "x0=add8(x1*-1)" },
		{ "cmp w0, #0x3|subs wzr, w0, #3", "compare4(x0+0x3)" },
		{ "cmn x0, #0x1, lsl #12|adds xzr, x0, #4096", "compare8(x0-0x1000)" },
		{ "subs x2, x2, #0x8", "compare8(x2+0x8); x2=add8(x2-0x8)" },
		{ "umaddl x0, w1, w2, x3", "t0=multiply8(x1,x2); x0=add8(x3+t0*1)" },
		{ "mul x0, x1, x2|madd x0, x1, x2, xzr", "x0=multiply8(x1,x2)" },
		{ "csel x0, x1, xzr, ne\t// ne = any", "x0=select8(x1)" },
		{ "cset w0, eq|csinc w0, wzr, wzr, ne", "x0=compute4()" },
		{ "tst w0, #0x30|ands wzr, w0, #0x30", "bits4(x0>>0&0x30)" },
		{ "and x0, x1, #0xffffffff|ubfx x0, x1, #0, #32|mov w0, w1", "x0=add4(x1)" },
		{ "orr w0, w0, #0x4", "x0=insert4(x0,0x4,0x4)" },
		{ "eor w0, w0, #0x4", "x0=insert4(x0,0x4,0) unknown" },
		{ "ubfx w0, w1, #3, #2|ubfm w0, w1, #3, #4", "x0=bits4(x1>>3&0x3)" },
		{ "asr x0, x1, #3|sbfm x0, x1, #3, #63",
		  "x0=bits8(x1>>3&0x1fffffffffffffff) signed" },
		{ "sxtw x0, w1|sbfm x0, x1, #0, #31", "x0=add4(x1) signed" },
		{ "lsl x0, x1, #3|ubfiz x0, x1, #3, #32|sbfiz x0, x1, #3, #32|ubfm x0, x1, #61, "
		  "#60",
		  "x0=add8(x1*8)" },
		{ "ubfiz x0, x1, #3, #8", "t0=bits8(x1>>0&0xff); x0=add8(t0*8)" },
		{ "lsl x0, x1, #32", "t1=add8(0x100000000); t1=multiply8(x1,t1); x0=add8(t1)" },
		{ "bfi w0, w1, #4, #3|bfm w0, w1, #28, #2",
		  "t0=bits4(x1>>0&0x7); x0=insert4(x0,0x70,0) unknown" },
		{ "bfc w0, #4, #3|bfi w0, wzr, #4, #3", "x0=insert4(x0,0x70,0)" },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(loads_and_stores)
{
	static const struct example examples[] = {
		{ "ldr x2, [x2, #4064]|ldr x2, [x2, #0xfe0]", "x2=load8(x2+0xfe0)" },
		{ "ldursw x0, [x1, #-4]", "x0=load4(x1-0x4) signed" },
		{ "ldrh w0, [x0, w19, uxtw #1]", "x0=load2(x0+x19*2)" },
		{ "ldr x0, d0 <pool>|ldr x0, 0xd0 <pool>", "x0=load8(image+0xd0)" },
		{ "ldr q0, [x1, #16]!", "v0=load16(x1+0x10); x1=add8(x1+0x10)" },
		{ "ldrb w0, [x1], #1", "x0=load1(x1); x1=add8(x1+0x1)" },
		{ "str wzr, [x0]", "store4(x0)" },
		{ "stp x29, x30, [sp, #-32]!|stp x29, x30, [sp, #-0x20]!",
		  "store8(sp-0x20,x29); store8(sp-0x18,x30); sp=add8(sp-0x20)" },
		{ "ldp x29, x30, [sp], #32", "x29=load8(sp); x30=load8(sp+0x8); sp=add8(sp+0x20)" },
		{ "ldp x0, x2, [x0, #8]", "t0=load8(x0+0x8); x2=load8(x0+0x10); x0=add8(t0)" },
		{ "ld1 {v0.16b, v1.16b}, [x0], x2|ld1 {v0.16b-v1.16b}, [x0], x2|ld1 { v0.16b, "
		  "v1.16b }, [x0], x2",
		  "load32(x0); x0=add8(x0+x2*1); v0=compute8(); v1=compute8()" },
		{ "ld2r {v31.4s-v0.4s}, [x0]", "load8(x0); v0=compute8(); v31=compute8()" },
		{ "st1 {v0.s}[1], [x0]", "t0=compute8(); store4(x0,t0)" },
		{ "ld1w {z0.s}, p0/z, [x0, #1, mul vl]", "t2=compute8(); load(t2); v0=compute8()" },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(atomics)
{
	static const struct example examples[] = {
		{ "ldaddl w2, w2, [x0]",
		  "t0=load4(x0) atomic; t1=compute4(t0,x2); store4(x0,t1) atomic; x2=add8(t0)" },
		{ "stset x22, [x23]|ldset x22, xzr, [x23]",
		  "t0=load8(x23) atomic; t1=compute8(t0,x22); store8(x23,t1) atomic" },
		{ "swpalb w0, w1, [x2]", "t0=load1(x2) atomic; store1(x2,x0) atomic; x1=add8(t0)" },
		{ "casal x0, x1, [x2]",
		  "t0=load8(x2) atomic; compare8(t0,x0); store8(x2,x1) atomic; x0=add8(t0)" },
		{ "caspal x0, x1, x2, x3, [x4]", "load16(x4) atomic; t0=compute8(); store16(x4,t0) "
						 "atomic; x0=compute8(); x1=compute8()" },
		{ "ldaxr w0, [x1]", "x0=load4(x1) atomic" },
		{ "stlxr w2, x1, [x20]", "store8(x20,x1) atomic; x2=compute8()" },
		{ "cpyp [x0]!, [x1]!, x2!", "x0=compute8(); x1=compute8(); x2=compute8()" },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(branches)
{
	static const struct example examples[] = {
		{ "b b0 <f+0x10>|b 0xb0 <f+16>", "jump(image+0xb0)" },
		{ "b.ne 1040 <f+0x40>  // b.any", "jump(image+0x1040) conditional" },
		{ "cbz w0, 1040 <f+0x40>", "compare4(x0); jump(image+0x1040) conditional" },
		{ "tbnz w0, #3, 1040 <f+0x40>",
		  "bits4(x0>>0&0x8); jump(image+0x1040) conditional" },
		{ "bl 2000 <operator<(a, b)>", "call(image+0x2000)" },
		{ "blr x3|blraaz x3", "call(x3)" },
		{ "br x17", "jump(x17)" },
		{ "ret|ret x30|retaa", "return(x30)" },
		{ "brk #0x800|udf #0", "trap()" },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(unlisted_and_unreadable_instructions)
{
	static const struct example examples[] = {
		{ "paciasp|hint #25|bti c|prfm pstl1strm, [x0]|msr daifset, #0x3|dc zva, x0", "" },
		{ "fadd d0, d1, d2", "v0=compute8(v1,v2) float" },
		{ "add v0.4s, v1.4s, v2.4s|movi v0.2d, #0x0", "v0=compute8()" },
		{ "newop x0, x1, #3", "x0=compute8(); x1=compute8()" },
		{ "cbgt x0, x1, 1040 <f+0x40>",
		  "x0=compute8(); x1=compute8(); jump(image+0x1040) conditional" },
		{ ".inst\t0xffffffff ; undefined|.word\t0x00000000|<unknown>|ldr x0, [x1, #8",
		  "unknown()" },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(relocations_replace_false_operands)
{
	static const struct example examples[] = {
		{ "bl 0 <f>", "call(image+0x500008)", R_AARCH64_CALL26 },
		{ "adrp x0, 0 <f>", "t2=compute8(); x0=add8(t2)", R_AARCH64_ADR_PREL_PG_HI21 },
		{ "add x0, x1, #0x0", "x0=add8(image+0x500008)", R_AARCH64_ADD_ABS_LO12_NC },
		{ "str w4, [x3]", "store4(image+0x500008,x4)", R_AARCH64_LDST32_ABS_LO12_NC },
		{ "ldr x0, [x0]", "x0=load8(image+0x600000)", R_AARCH64_LD64_GOT_LO12_NC },
		{ "movk x0, #0x0, lsl #48", "x0=add8(image+0x500008)", R_AARCH64_MOVW_UABS_G3 },
		{ "add x4, x3, #0x0, lsl #12", "x4=add8(x3)", R_AARCH64_TLSLE_ADD_TPREL_HI12 },
		{ "add x4, x4, #0x0", "t2=add8(image+0x500008); x4=add8(x4+t2*1)",
		  R_AARCH64_TLSLE_ADD_TPREL_LO12_NC },
		{ "add x0, x0, #0x0", "x0=add8(x0+0x28)", R_AARCH64_TLSLD_ADD_DTPREL_LO12_NC },
		{ "blr x1", "call(x1)", R_AARCH64_TLSDESC_CALL },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(the_encoding_tells_what_the_text_does_not)
{
	static const struct example examples[] = {
		{ "b <f>", "jump(image+0xffc)", .word = 0x17ffffff },
		{ "cbz x0, <f+0x10>", "compare8(x0); jump(image+0x1010) conditional",
		  .word = 0xb4000080 },
		{ "tbz w0, #31, <f>", "bits4(x0>>0&0x80000000); jump(image+0xffc) conditional",
		  .word = 0x36ffffe0 },
		{ "adrp x16, <g>", "x16=add8(image+0xf4000)", .word = 0xf0000790 },
		{ "<unknown>",
		  "t0=load4(x0) atomic; t1=compute4(t0,x2); store4(x0,t1) atomic; x2=add8(t0)",
		  .word = 0xb8620002 },
		{ "<unknown>",
		  "t0=load8(x2) atomic; compare8(t0,x0); store8(x2,x1) atomic; x0=add8(t0)",
		  .word = 0xc8e0fc41 },
		{ "<unknown>|.inst 0xd65f0bff", "return(x30)", .word = 0xd65f0bff },
		{ ".word 0xd65f0bff", "unknown()", .word = 0xd65f0bff },
		{ "b <f>", "t2=compute8(); jump(t2)" },
		{ "ldr x0, [x0, x1, lsl #3]", "x0=load8(x0+x1*1)", .word = 0xf8616800 },
		{ "ldr x0, [x0, x1, lsl #3]", "x0=load8(x0+x1*8)", .word = 0xf8617800 },
	};

	check_examples(EM_AARCH64, examples, COUNT_OF(examples));
}

UNIT_TEST(plt_stubs)
{
	static const struct stub stubs[] = {
		{ 0xf4010, { 0xf0000790, 0xf9400a11, 0x91004210, 0xd61f0220 } },
		{ 0xf4010, { 0xd503245f, 0xf0000790, 0xf9400a11, 0x91004210, 0xd61f0220 } },
		{ 0, { 0xf0000780, 0xf9400800, 0xd65f03c0 } },
	};

	check_stubs(EM_AARCH64, stubs, COUNT_OF(stubs));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(arithmetic),
		cmocka_unit_test(loads_and_stores),
		cmocka_unit_test(atomics),
		cmocka_unit_test(branches),
		cmocka_unit_test(unlisted_and_unreadable_instructions),
		cmocka_unit_test(relocations_replace_false_operands),
		cmocka_unit_test(the_encoding_tells_what_the_text_does_not),
		cmocka_unit_test(plt_stubs),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
