#include "binary_fixture.h"

/* BUG_PADDING is what a configuration puts between a bug's address and its flags. */
static const char kernel[] = ".text\n"
			     ".globl _start\n"
			     "_start: site: nop\n"
			     "faulting: mov (%rdi), %eax\n"
			     "warning: ud2\n"
			     "bug: ud2\n"
			     "erased: jmp fixup\n"
			     "redirected: .byte 0x90, 0x90, 0x90, 0x90, 0x90\n"
			     "constant: movabs $0x0123456789abcdef, %rdx\n"
			     "enabled: ret\n"
			     "fixup: ret\n"
			     ".section .altinstr_replacement, \"ax\"\n"
			     "replacement: jmp enabled\n"
			     ".section .altinstructions, \"a\"\n"
			     ".long erased - ., replacement - ., 0; .byte 2, 0\n"
			     ".long redirected - ., replacement - ., 0; .byte 5, 5\n"
			     ".section .rodata\n"
			     ".globl __start___jump_table, __stop___jump_table\n"
			     "__start___jump_table: .long site - ., enabled - .; .quad 0\n"
			     "__stop___jump_table:\n"
			     ".section __ex_table, \"a\"\n"
			     ".rept 2; .long faulting - ., fixup - ., 3; .endr\n"
			     ".section __bug_table, \"aw\"\n"
			     ".rept 3\n"
			     ".long warning - .; BUG_PADDING; .short 0x901; BUG_END\n"
			     ".long bug - .; BUG_PADDING; .short 0; BUG_END\n"
			     ".endr\n"
			     ".section runtime_ptr_table, \"a\"\n"
			     ".long constant + 2 - .\n"
			     ".data\n"
			     ".type table, @object; table: .quad 0; .size table, 8\n"
			     ".section .data..percpu, \"aw\"\n"
			     "counter: .quad 0\n";

static bool has_hint(struct binary *binary, enum hint_kind kind, const char *at, const char *target)
{
	size_t count;
	uint64_t address = address_of(binary, at);
	const struct hint *hints = binary_hints(binary, address, address + 1, &count);

	for (size_t i = 0; i < count; i++)
		if (hints[i].kind == kind &&
		    (!target || hints[i].target == address_of(binary, target)))
			return true;
	return false;
}

static void check_kernel(const char *options)
{
	char *arguments = xasprintf("kernel.S %s", options);
	struct binary *binary = build(toolchains[0], arguments);
	uint64_t constant = address_of(binary, "constant");
	size_t count;

	assert_int_equal(binary_traits(binary)->world, WORLD_KERNEL);
	assert_true(has_hint(binary, HINT_BRANCH, "site", "enabled"));
	assert_true(has_hint(binary, HINT_BRANCH, "faulting", "fixup"));
	assert_true(has_hint(binary, HINT_CONTINUES, "warning", NULL));
	assert_false(has_hint(binary, HINT_CONTINUES, "bug", NULL));
	assert_true(has_hint(binary, HINT_CONTINUES, "erased", NULL));
	assert_true(has_hint(binary, HINT_BRANCH, "redirected", "enabled"));
	assert_true(has_hint(binary, HINT_FRAGMENT, "replacement", "redirected"));
	assert_int_equal(binary_hints(binary, constant, constant + 10, &count)->target,
			 address_of(binary, "table"));
	assert_int_equal(binary_section_at(binary, address_of(binary, "counter"))->kind,
			 SECTION_PER_CPU);
	binary_close(binary);
	free(arguments);
}

UNIT_TEST(kernel_tables_in_each_layout)
{
	write_file("kernel.S", kernel);
	check_kernel("-c -DBUG_PADDING= '-DBUG_END=.short 0'");
	check_kernel("-c '-DBUG_PADDING=.long table - .; .short 77' -DBUG_END=");
	check_kernel("-nostdlib -static -Wl,--unique=.data..percpu,--section-start=.data..percpu=0 "
		     "'-DBUG_PADDING=.long table - ., table - .; .short 77' -DBUG_END=");
}

UNIT_TEST(a_kernel_object_is_known_by_its_options)
{
	write_file("plain.c", "int f(int *p) { return *p; }\n");

	struct binary *user = build(toolchains[0], "-c plain.c");

	assert_int_equal(binary_traits(user)->world, WORLD_USER);
	binary_close(user);

	struct binary *object = build(toolchains[0], "-c plain.c -fno-pic -mcmodel=kernel");

	assert_int_equal(binary_traits(object)->world, WORLD_KERNEL);
	binary_close(object);
}

static bool calls(struct binary *binary, uint64_t low, uint64_t high, const char *name)
{
	size_t count;
	const struct relocation *relocations = binary_relocations(binary, low, high, &count);

	for (size_t i = 0; i < count; i++)
		if (relocations[i].symbol == address_of(binary, name))
			return true;
	return false;
}

UNIT_TEST(a_call_that_may_throw_has_a_landing_pad)
{
	static const char *const ways[] = {
		"unwind.c -fexceptions -c -fno-reorder-blocks-and-partition",
		"unwind.c -fexceptions -shared -fPIC -Os"
	};

	write_file("unwind.c", "void release(int *), risky(int *);\n"
			       "void f(void) {\n"
			       "  int held __attribute__((cleanup(release)));\n"
			       "  risky(&held);\n"
			       "}\n");
	for (size_t i = 0; i < COUNT_OF(toolchains) * COUNT_OF(ways); i++) {
		struct binary *binary = build(toolchains[i / 2], ways[i % 2]);
		size_t count;
		const struct hint *hint = binary_hints(binary, 0, UINT64_MAX, &count);

		assert_int_equal(count, 1);
		assert_int_equal(hint->kind, HINT_LANDING_PAD);
		assert_string_equal(name_at(binary, hint->address), "f");
		assert_string_equal(name_at(binary, hint->target), "f");
		assert_true(hint->target >= hint->address + hint->size);
		if (binary_traits(binary)->relocatable) {
			assert_true(
				calls(binary, hint->address, hint->address + hint->size, "risky"));
			assert_false(calls(binary, hint->address, hint->target, "_Unwind_Resume"));
		}
		binary_close(binary);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(kernel_tables_in_each_layout),
		cmocka_unit_test(a_kernel_object_is_known_by_its_options),
		cmocka_unit_test(a_call_that_may_throw_has_a_landing_pad),
	};

	return cmocka_run_group_tests(tests, enter_scratch, remove_scratch);
}
