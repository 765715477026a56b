/* The riscv64 decoder, on each way that a disassembler spells an instruction. */
#include "risc_decode.h"

UNIT_TEST(arithmetic)
{
	static const struct example examples[] = {
		{ "mv a0,a1|c.mv a0,a1|addi a0, a1, 0x0|add x10,x0,x11", "a0=add8(a1)" },
		{ "add sp,sp,-16|addi sp, sp, -0x10|c.addi sp,-16|c.addi16sp sp,-16",
		  "sp=add8(sp-0x10)" },
		{ "add s0,sp,16|c.addi4spn s0,sp,16|addi fp,sp,16", "s0=add8(sp+0x10)" },
		{ "add a5,a5,a4|c.add a5,a4", "a5=add8(a5+a4*1)" },
		{ "addw a4,a4,1|c.addiw a4,1", "a4=add4(a4+0x1) signed" },
		{ "li t6,-1|c.li t6,-1|addi x31,zero,-1", "t6=add8(-0x1)" },
		{ "lui a0,0xfffff|c.lui a0, 1048575", "a0=add8(-0x1000)" },
		{ "auipc a4,0xb|auipc a4, 11", "a4=add8(image+0xc000)" },
		{ "neg s11,t3|sub x27,x0,x28", "s11=add8(t3*-1)" },
		{ "sh3add a0,a1,a2", "a0=add8(a2+a1*8)" },
		{ "mul a1,a1,s2", "a1=multiply8(a1,s2)" },
		{ "czero.eqz a0,a1,a2", "a0=select8(a1)" },
		{ "sext.w a0,a0|addiw a0,a0,0", "a0=add4(a0) signed" },
		{ "zext.w a0,a1|add.uw a0,a1,zero", "a0=add4(a1)" },
		{ "zext.b a3,a3|andi a3,a3,255|c.zext.b a3", "a3=bits8(a3>>0&0xff)" },
		{ "or a2,a1,4|ori a2,a1,4|bseti a2,a1,0x2", "a2=insert8(a1,0x4,0x4)" },
		{ "not a6,a6|xori a6,a6,-1", "a6=insert8(a6,0xffffffffffffffff,0) unknown" },
		{ "sll a5,a5,0x3|slli a5, a5, 3|c.slli a5,0x3", "a5=add8(a5*8)" },
		{ "slli a5,a5,0x20", "t1=add8(0x100000000); t1=multiply8(a5,t1); a5=add8(t1)" },
		{ "srlw a5,a5,0x3|srliw a5,a5,3", "a5=bits4(a5>>3&0x1fffffff)" },
		{ "sra a5,a5,a4", "a5=compute8(a5,a4)" },
		{ "bexti a0,a1,0x5", "a0=bits8(a1>>5&0x1)" },
		{ "seqz a3,a4|sltiu a3,a4,1|snez a3,a4|sltu a3,zero,a4", "a3=compute8(a4)" },
		{ "fmv.d fa1,fs1|fsgnj.d f11,f9,f9", "fa1=add8(fs1)" },
		{ "fadd.d ft11,fa5,fa4", "ft11=compute8()" },
	};

	check_examples(EM_RISCV, examples, COUNT_OF(examples));
}

UNIT_TEST(loads_and_stores)
{
	static const struct example examples[] = {
		{ "lw a5,1360(a4) # bce8 <g>|lw a5, 0x550(a4)", "a5=load4(a4+0x550) signed" },
		{ "lbu a5,-2024(gp)", "a5=load1(gp-0x7e8)" },
		{ "sd zero,8(sp)|c.sdsp x0,8(x2)", "store8(sp+0x8)" },
		{ "fld fa5,0(a0)", "fa5=load8(a0) float" },
		{ "amoadd.d.aq a0,a4,(a5)|amoadd.d a0, a4, 0(a5)",
		  "t0=load8(a5) atomic; t1=compute8(t0,a4); store8(a5,t1) atomic; a0=add8(t0)" },
		{ "amoswap.w zero,a3,(a5)", "t0=load4(a5) signed atomic; store4(a5,a3) atomic" },
		{ "lr.d.aqrl a0,(a1)", "a0=load8(a1) atomic" },
		{ "sc.w.rl a2,a3,(a1)", "store4(a1,a3) atomic; a2=compute8()" },
		{ "vlse32.v v1,(a0),a1", "load(a0)" },
		{ "vsetvli a5,a2,e8,m1,ta,ma", "a5=compute8()" },
	};

	check_examples(EM_RISCV, examples, COUNT_OF(examples));
}

UNIT_TEST(branches)
{
	static const struct example examples[] = {
		{ "j a0 <f+0x10>|jal zero,a0 <f+0x10>|c.j 0xa0 <f+0x10>", "jump(image+0xa0)" },
		{ "jal 8b0 <ext>|jal ra,8b0 <ext>", "call(image+0x8b0)" },
		{ "jal t6,8b0 <g>", "t6=compute8(); call(image+0x8b0)" },
		{ "jalr a5|jalr ra,0(a5)|c.jalr a5|jalr a5 <g>", "call(a5)" },
		{ "jalr -28(ra) # 1234 <g>|jalr -0x1c(ra) <g>", "call(ra-0x1c)" },
		{ "jalr a5,0(a5)", "t0=add8(a5); a5=compute8(); call(t0)" },
		{ "jr a5|jalr zero,0(a5)", "jump(a5)" },
		{ "ret|c.jr ra|jalr zero,0(ra)", "return(ra)" },
		{ "beqz a5,1040 <f+0x40>|bge zero,a5,1040 <f+0x40>|c.bnez a5, 0x1040 <f+0x40>",
		  "compare8(a5); jump(image+0x1040) conditional" },
		{ "bltu a5,a0,1040 <f+0x40>", "compare8(a5,a0); jump(image+0x1040) conditional" },
		{ "ebreak|c.unimp", "trap()" },
		{ "ecall", "a0=compute8(); a1=compute8()" },
	};

	check_examples(EM_RISCV, examples, COUNT_OF(examples));
}

UNIT_TEST(unlisted_and_unreadable_instructions)
{
	static const struct example examples[] = {
		{ "nop|addi zero,zero,0|fence rw,rw|csrs sstatus,a5|csrrs zero,sstatus,a5", "" },
		{ "th.mveqz a0,a1,a2", "a0=compute8(); a1=compute8(); a2=compute8()" },
		{ ".4byte 0x1234|.insn 4, 0x1234|<unknown>|th.lwia a0,(a1),1,0", "unknown()" },
	};

	check_examples(EM_RISCV, examples, COUNT_OF(examples));
}

UNIT_TEST(relocations_replace_false_operands)
{
	static const struct example examples[] = {
		{ "auipc ra,0x0", "ra=add8(image+0x500008)", R_RISCV_CALL_PLT },
		{ "j 1000 <f>", "jump(image+0x500008)", R_RISCV_RVC_JUMP },
		{ "auipc a0,0x0", "a0=add8(image+0x600000)", R_RISCV_GOT_HI20 },
		{ "mv a0,a0|addi a0,a0,0", "a0=add8(a0)", R_RISCV_PCREL_LO12_I },
		{ "mv a0,a5|addi a0,a5,0", "a0=add8(image+0x500008)", R_RISCV_LO12_I },
		{ "sw a1,0(a5)", "store4(image+0x500008,a1)", R_RISCV_LO12_S },
		{ "lui a5,0x0", "a5=add8(0)", R_RISCV_TPREL_HI20 },
		{ "add a5,a5,tp", "a5=add8(a5+tp*1)", R_RISCV_TPREL_ADD },
		{ "ld a0,0(a5)", "t2=add8(image+0x500008); a0=load8(a5+t2*1)",
		  R_RISCV_TPREL_LO12_I },
	};

	check_examples(EM_RISCV, examples, COUNT_OF(examples));
}

UNIT_TEST(the_encoding_tells_what_the_text_does_not)
{
	static const struct example examples[] = {
		{ "jal <f>", "call(image+0xffc)", .word = 0xffdff0ef },
		{ "j <f>", "jump(image+0xffe)", .word = 0x0000bffd },
		{ "beqz a5,<f+0x10>", "compare8(a5); jump(image+0x1010) conditional",
		  .word = 0x0000cb81 },
		{ "beq a0,a1,<f>", "compare8(a0,a1); jump(image+0xff8) conditional",
		  .word = 0xfeb50ce3 },
	};

	check_examples(EM_RISCV, examples, COUNT_OF(examples));
}

UNIT_TEST(plt_stubs)
{
	static const struct stub stubs[] = {
		{ ADDRESS + 0xa14d8, { 0x000a1e17, 0x4d8e3e03, 0x000e0367, 0x00000013 } },
		{ ADDRESS + 0xff8, { 0x00001e17, 0xff8e3e03, 0x000e0367, 0x00000013 } },
		{ 0, { 0x000a1e17, 0x4d8e3e03, 0x00008067 } },
	};

	check_stubs(EM_RISCV, stubs, COUNT_OF(stubs));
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
