#include "base/arena.h"
#include "base/memory.h"
#include "parsers/function_text.h"
#include "parsers/line.h"
#include "parsers/spelling.h"
#include "unit.h"

static struct line parse(const char *text)
{
	struct line line;

	line_parse(span_of(text), (struct line_context){ .after_blank = true }, &line);
	return line;
}

static void assert_span(struct span actual, const char *expected)
{
	struct arena arena = { 0 };

	assert_string_equal(arena_string(&arena, actual), expected);
	arena_free(&arena);
}

UNIT_TEST(code_lines_give_address_bytes_and_text)
{
	static const struct {
		const char *line;
		uint64_t address;
		const char *bytes, *text;
	} rows[] = {
		{ "ffffffff8100a0f9:\t89 f8    \tmov    %edi,%eax", 0xffffffff8100a0f9, "\x89\xf8",
		  "mov    %edi,%eax" },
		{ "  53:\t11 22 ", 0x53, "\x11\x22", "" },
		{ "   8a0:\ta9be7bfd \tstp\tx29, x30", 0x8a0, "\xfd\x7b\xbe\xa9", "stp\tx29, x30" },
		{ "  76e:\tfadd                \tbnez\ta3,8", 0x76e, "\xdd\xfa", "bnez\ta3,8" },
		{ "  10:\tfadd\td0, d1, d2", 0x10, "", "fadd\td0, d1, d2" },
		{ "  10:\taddb   $0x1,(%rdi)", 0x10, "", "addb   $0x1,(%rdi)" },
		{ "      10:      \tbc 12, 2, 0x20", 0x10, "", "bc 12, 2, 0x20" },
		{ "  1c:\t|  \\-> cc   \tint3", 0x1c, "\xcc", "int3" },
		{ "  1c:\tc3 \tret\t1d: R_X86_64_PC32\tg-0x8", 0x1c, "\xc3", "ret" },
		{ "  1c:\tcall   50 <f> (File Offset: 0x90)\t# calls: x", 0x1c, "",
		  "call   50 <f>" },
		{ "000000000000000a <A<B<int> >::operator->()+0xa> ret", 0xa, "", "ret" },
		{ "=> 0x0000555555555040 <+16>:\t31 c0\txor    %eax,%eax", 0x555555555040,
		  "\x31\xc0", "xor    %eax,%eax" },
		{ "0xc0112c8e <sys_signal+6>:      mov    0xc(%rbp),%eax", 0xc0112c8e, "",
		  "mov    0xc(%rbp),%eax" },
		{ "   78.06    1.00 :   1164:   mov    (%rdi),%rdi // a.c:8", 0x1164, "",
		  "mov    (%rdi),%rdi" },
	};

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		struct line line = parse(rows[i].line);

		assert_int_equal(line.kind, LINE_CODE);
		assert_int_equal(line.address, rows[i].address);
		assert_span((struct span){ (const char *)line.bytes, line.byte_count },
			    rows[i].bytes);
		assert_span(line.text, rows[i].text);
	}
}

UNIT_TEST(only_hexadecimal_digits_make_an_address)
{
	for (int c = 1; c < 256; c++) {
		char text[] = "ffffffff8100?000:\tc3 \tret";

		*strchr(text, '?') = (char)c;
		assert_int_equal(parse(text).kind == LINE_CODE,
				 strchr("0123456789abcdefABCDEF", c) != NULL);
	}
}

UNIT_TEST(other_lines_give_their_kind_and_name)
{
	static const struct {
		const char *line;
		enum line_kind kind;
		const char *name;
	} rows[] = {
		{ "d:x/a b: file format (1).o:     file format elf64-x86-64", LINE_FILE,
		  "d:x/a b: file format (1).o" },
		{ "lib.a(a.o):\tfile format elf64-littleriscv", LINE_FILE, "lib.a(a.o)" },
		{ "a.o:     elf64-x86-64 dosya biçemi", LINE_FILE, "a.o" },
		{ "セクション .text の逆アセンブル:", LINE_SECTION, ".text" },
		{ "In archive my lib.a:", LINE_ARCHIVE, "my lib.a" },
		{ "0000000000001142 <alias+0x2> (File Offset: 0x1142):", LINE_LABEL, "alias" },
		{ "0000000000001020 <*ABS*+0x9ec70@plt-0x10>:", LINE_LABEL, "*ABS*+0x9ec70@plt" },
		{ "         : 5    00000000000011d0 <sum>:", LINE_LABEL, "sum" },
		{ "x.o: elf64-elf_x86_64", LINE_EU_OBJDUMP, "x.o" },
		{ "\t\t\t2d: R_X86_64_PC32\tg-0x8", LINE_ASIDE },
		{ "         : 8    dead:   p = q", LINE_ASIDE },
		{ "\t... (skipping 32 zeroes, resuming at file offset: 0x1eb)", LINE_ZEROS },
		{ "dead:\tif (p)", LINE_PROSE },
		{ "    dead:\tp = p->n;", LINE_PROSE },
		{ "1:\tmov (%rdi),%rax", LINE_PROSE },
	};

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		struct line line = parse(rows[i].line);

		assert_int_equal(line.kind, rows[i].kind);
		if (rows[i].name)
			assert_span(line.name, rows[i].name);
	}
}

static enum syntax syntax_of(const char *first, const char *second)
{
	const struct instruction instructions[] = { { .text = span_of(first) },
						    { .text = span_of(second) } };

	return spelling_syntax(instructions, COUNT_OF(instructions));
}

UNIT_TEST(syntax_is_told_from_the_function_alone)
{
	assert_int_equal(syntax_of("call   10 <operator[]>", "jmp    *0x601000"), SYNTAX_DEFAULT);
	assert_int_equal(syntax_of("incl   0x601040", "ret"), SYNTAX_DEFAULT);
	assert_int_equal(syntax_of("repz ret", "push   %rbx"), SYNTAX_DEFAULT);
	assert_int_equal(syntax_of("call   10 <operator%>", "jmp    rax"), SYNTAX_INTEL);
	assert_int_equal(syntax_of("nop", "jmp\tqword ptr [8*rax + 0x10]"), SYNTAX_INTEL);
}

UNIT_TEST(split_instructions_are_joined)
{
	static const char *const rows[][2] = {
		{ "  4c:\t66 2e \tnopw\t# calls: old\r\n  4e:\t00 00 ",
		  "  4c:\t66 2e 00 00 \tnopw" },
		{ "   0: f0         \tlock\n   1: ff 07      \tincl\t(%rdi)",
		  "   0: f0 ff 07   \tlock incl\t(%rdi)" },
		{ "       0:    \tlock\n       1:    \tincl\t(%rip) # imm = 1\n                  # "
		  "0x8 <g>",
		  "       0:    \tlock incl\t(%rip) # imm = 1 # 0x8 <g>" },
	};
	struct buffer out = { 0 };

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		out.length = 0;
		function_text_join(span_of(rows[i][0]), &out);
		assert_span(buffer_contents(&out), rows[i][1]);
	}
	buffer_free(&out);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(code_lines_give_address_bytes_and_text),
		cmocka_unit_test(only_hexadecimal_digits_make_an_address),
		cmocka_unit_test(other_lines_give_their_kind_and_name),
		cmocka_unit_test(syntax_is_told_from_the_function_alone),
		cmocka_unit_test(split_instructions_are_joined),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
