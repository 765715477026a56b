/* Operands whose text does not tell their value, and text that is not understood. */
#include "x86_decode.h"

enum {
	SYMBOL = 0x500000,
	GOT_ENTRY = 0x600000,
	MODULE_OFFSET = 0x20,
};

static void check_relocated(const char *text, uint8_t length, unsigned field, uint32_t type,
			    int64_t addend, const char *expected)
{
	struct instruction instruction = { ADDRESS, 0, span_of(text), length, SYNTAX_DEFAULT };
	struct relocation relocation = { .address = ADDRESS + field,
					 .type = type,
					 .addend = addend,
					 .symbol = SYMBOL,
					 .got_entry = GOT_ENTRY,
					 .module_offset = MODULE_OFFSET };

	check_input(&(struct decode_input){ &instruction, &relocation, 1, NULL, 0 }, expected);
}

UNIT_TEST(relocations_replace_false_operands)
{
	check_relocated("call 5 <f+0x5>", 5, 1, R_X86_64_PLT32, -4, "call(image+0x500000)");
	check_relocated("movl $0x7,0x0(%rip) # a <f+0xa>", 10, 2, R_X86_64_PC32, -8,
			"t0=add4(0x7); store4(image+0x500000,t0)");
	check_relocated("mov $0x0,%edi", 5, 1, R_X86_64_32, 8, "rdi=add8(image+0x500008)");
	check_relocated("cmp $0x0,%rax", 6, 2, R_X86_64_32S, 0,
			"t1=add8(image+0x500000); compare8(rax,t1)");
	check_relocated("mov 0x0(,%rax,8),%rbx", 8, 4, R_X86_64_32S, 0,
			"rbx=load8(image+rax*8+0x500000)");
	check_relocated("mov 0x0(%rip),%rax", 7, 3, R_X86_64_REX_GOTPCRELX, -4,
			"rax=load8(image+0x600000)");
	check_relocated("mov %fs:0x0,%rax", 9, 5, R_X86_64_TPOFF32, 0,
			"rax=load8(image+fs*1+0x500000)");
	check_relocated("mov 0x0(%rax),%edx", 6, 2, R_X86_64_DTPOFF32, 4, "rdx=load4(rax+0x24)");
	check_relocated("movabs $0x0,%rax", 10, 2, R_X86_64_SIZE64, 0,
			"rax=compute8(); rax=add8(rax)");
	check_relocated("call *(%rax)", 2, 0, R_X86_64_TLSDESC_CALL, 0, "t0=load8(rax); call(t0)");
}

UNIT_TEST(a_relocation_belongs_to_the_field_that_it_covers)
{
	check_relocated("movq $0x0,0x0(%rax)", 11, 3, R_X86_64_32S, 0,
			"t0=add8(0); store8(image+rax*1+0x500000,t0)");
	check_relocated("movq $0x0,(%rax)", 7, 3, R_X86_64_32S, 0,
			"t0=add8(image+0x500000); store8(rax,t0)");
}

static void check_without_length(const char *text, const char *bytes, size_t count,
				 const char *expected)
{
	struct instruction instruction = { ADDRESS, 0x100, span_of(text), 0, SYNTAX_DEFAULT };

	check_input(&(struct decode_input){ &instruction, NULL, 0, (const uint8_t *)bytes, count },
		    expected);
}

UNIT_TEST(rip_comes_from_the_comment_or_the_bytes)
{
	check_without_length("mov 0x10(%rip),%eax # f16 <g>", NULL, 0, "rax=load4(image+0x1016)");
	check_without_length("mov 0x10(%rip),%eax # <g>", "\x8b\x05\x10\0\0\0", 6,
			     "rax=load4(image+0x1016)");
	check_without_length("movl $-1, 0x10(%rip) # imm = 0xFFFFFFFF",
			     "\xc7\x05\x10\0\0\0\xff\xff\xff\xff", 10,
			     "t0=add4(0xffffffff); store4(image+0x101a,t0)");
	check_without_length("cmpb $0x0,0x10(%rip)", "\x80\x3d\x10\0\0\0\0", 7,
			     "t0=load1(image+0x1017); compare1(t0)");
	check_without_length("mov 0x10(%rip),%eax", NULL, 0, "t2=compute8(); rax=load4(t2)");
}

UNIT_TEST(a_target_comes_from_its_number_or_the_bytes)
{
	check_without_length("call add <operator,(int)>", NULL, 0, "call(image+0xbdd)");
	check_without_length("jne,pn <f+0x1>", "\x2e\x75\xfe", 3, "jump(image+0x1001) conditional");
	check_without_length("je <f>", "\x0f\x84\0\1\0\0", 6, "jump(image+0x1106) conditional");
	check_without_length("cs call <f>", "\x2e\xe8\0\0", 4, "t0=compute8(); call(t0)");
	check_text("loop 20 <f>", SYNTAX_DEFAULT, "rcx=compute8(); jump(image+0x20) conditional");
}

UNIT_TEST(an_unknown_instruction_leaves_nothing_stale)
{
	static const char *const unreadable[] = {
		"(bad)",          "<unknown>",         ".byte 0x8b",
		"tdcall",         "leaq , %rdi <loc>", "mov",
		"mov (%rax",      "mov %r16,%rax",     "mov 8x(%rax),%rbx",
		"add %rax,%rbx,",
	};

	for (size_t i = 0; i < COUNT_OF(unreadable); i++)
		check_text(unreadable[i], SYNTAX_DEFAULT, "unknown()");
	check_text("frob 8(%rdi),%ah,%xmm3", SYNTAX_DEFAULT,
		   "load(rdi+0x8); xmm3=compute8(); rax=compute8()");
	check_text("frob QWORD PTR [rdi],rax", SYNTAX_INTEL,
		   "load(rdi); t0=compute8(); store(rdi,t0); rax=compute8()");
	check_text("add %rax,%rbx,%rcx", SYNTAX_DEFAULT,
		   "rcx=compute8(); rbx=compute8(); rax=compute8()");
}

UNIT_TEST(prefixes_and_marks_change_nothing)
{
	check_text("rex.W", SYNTAX_DEFAULT, "");
	check_text("data16 data16 rex.W call 20 <f>", SYNTAX_DEFAULT, "call(image+0x20)");
	check_text("{evex} vmovaps.s %xmm1,%xmm2", SYNTAX_DEFAULT, "xmm2=add8(xmm1)");
}

UNIT_TEST(stubs_and_jumps_are_read_from_bytes)
{
	const struct arch *arch = arch_for_machine(EM_X86_64);
	static const uint8_t stub[] = { 0xf3, 0x0f, 0x1e, 0xfa, 0xf2, 0xff, 0x25, 0x10, 0, 0, 0 };
	static const uint8_t jump[] = { 0xeb, 0xfc }, call[] = { 0xe8, 0, 0, 0, 0 };

	assert_int_equal(arch->plt_got_entry(stub, sizeof(stub), ADDRESS, 0), ADDRESS + 11 + 0x10);
	assert_int_equal(arch->plt_got_entry(stub + 5, 6, ADDRESS, 0), ADDRESS + 6 + 0x10);
	assert_int_equal(arch->plt_got_entry(stub, sizeof(stub) - 1, ADDRESS, 0), 0);
	assert_int_equal(arch->jump_target(jump, sizeof(jump), ADDRESS), ADDRESS - 2);
	assert_int_equal(arch->jump_target(call, sizeof(call), ADDRESS), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(relocations_replace_false_operands),
		cmocka_unit_test(a_relocation_belongs_to_the_field_that_it_covers),
		cmocka_unit_test(rip_comes_from_the_comment_or_the_bytes),
		cmocka_unit_test(a_target_comes_from_its_number_or_the_bytes),
		cmocka_unit_test(an_unknown_instruction_leaves_nothing_stale),
		cmocka_unit_test(prefixes_and_marks_change_nothing),
		cmocka_unit_test(stubs_and_jumps_are_read_from_bytes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
