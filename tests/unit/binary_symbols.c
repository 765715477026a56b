#include "base/printable.h"
#include "base/sorted.h"
#include "binary_fixture.h"

static const char code[] = ".text\n"
			   ".globl __outer, outer\n"
			   ".type outer, @function; .type __outer, @function\n"
			   ".type inner, @function; .type local_outer, @function\n"
			   "outer: __outer: local_outer: \"$x\": nop; nop\n"
			   "inner: nop; .size inner, 1\n"
			   "label: mov missing(%rip), %eax; mov other(%rip), %eax; ret\n"
			   ".size outer, . - outer; .size __outer, . - outer\n"
			   ".size local_outer, . - outer\n"
			   "gap: nop\n"
			   ".type \"odd\033name\", @function\n"
			   "\"odd\033name\": ret; .size \"odd\033name\", 1\n"
			   ".symver inner, versioned@V1\n"
			   ".comm shared, 64\n"
			   ".data\n"
			   "pointer: .quad inner + 1\n"
			   "distance: .long inner - .\n";

static struct binary *build_code(void)
{
	write_file("code.s", code);
	return build(toolchains[0], "-c code.s");
}

UNIT_TEST(the_best_alias_comes_first)
{
	static const char *const order[] = { "outer", "__outer", "local_outer", "$x", ".text" };
	struct binary *binary = build_code();
	size_t count;
	const struct symbol *aliases =
		binary_symbols_at(binary, address_of(binary, "outer"), &count);

	assert_int_equal(count, COUNT_OF(order));
	for (size_t i = 0; i < COUNT_OF(order); i++) {
		assert_string_equal(aliases[i].name, order[i]);
		assert_int_equal(aliases[i].marker, i >= 3);
	}
	binary_close(binary);
}

UNIT_TEST(the_innermost_symbol_covers)
{
	struct binary *binary = build_code();

	assert_string_equal(name_at(binary, address_of(binary, "outer") + 1), "outer");
	assert_string_equal(name_at(binary, address_of(binary, "inner")), "inner");
	assert_string_equal(name_at(binary, address_of(binary, "label")), "outer");
	assert_string_equal(name_at(binary, address_of(binary, "gap")), "");
	assert_string_equal(binary_symbol_after(binary, address_of(binary, "inner"))->name,
			    "odd\\x1bname");
	assert_null(binary_symbol_after(binary, UINT64_MAX));
	binary_close(binary);
}

UNIT_TEST(versions_are_ignored)
{
	struct binary *binary = build_code();

	assert_int_equal(address_of(binary, "versioned"), address_of(binary, "inner"));
	assert_int_equal(address_of(binary, "versioned@@V2"), address_of(binary, "inner"));
	assert_null(binary_symbol_named(binary, span_of("version"), NULL));
	binary_close(binary);
}

UNIT_TEST(offsets_from_undefined_symbols_map_back)
{
	struct binary *binary = build_code();
	uint64_t missing = address_of(binary, "missing");

	assert_string_equal(name_at(binary, missing - 4096), "missing");
	assert_string_equal(name_at(binary, missing + (1 << 30)), "missing");
	assert_string_equal(name_at(binary, address_of(binary, "other") - 8), "other");
	assert_string_equal(name_at(binary, address_of(binary, "shared") + 63), "shared");
	assert_int_equal(binary_section_at(binary, missing)->kind, SECTION_UNDEFINED);
	binary_close(binary);
}

UNIT_TEST(reads_are_relocated_and_bounded)
{
	struct binary *binary = build_code();
	uint64_t inner = address_of(binary, "inner"), distance = address_of(binary, "distance");
	uint64_t number;

	assert_true(binary_read(binary, address_of(binary, "pointer"), 8, &number));
	assert_int_equal(number, inner + 1);
	assert_true(binary_read(binary, distance, 4, &number));
	assert_int_equal(distance + (uint64_t)(int32_t)number, inner);
	assert_false(binary_read(binary, distance, 8, &number));
	assert_false(binary_read(binary, address_of(binary, "missing"), 1, &number));
	binary_close(binary);
}

UNIT_TEST(more_sections_than_an_elf_header_can_count)
{
	write_file("many.s", ".macro one\n.section .text.\\@, \"ax\"\nf\\@: ret\n.endm\n"
			     ".rept 66000\none\n.endr\n"
			     ".section .debug_info\n.long 8\n.short 4\n.long 0\n.byte 8, 1\n"
			     ".section .debug_abbrev\n.byte 1, 0x11, 0, 0, 0, 0\n");
	struct binary *binary = build(toolchains[0], "-g0 -c many.s");

	assert_string_equal(binary_section_at(binary, address_of(binary, "f65999"))->name,
			    ".text.65999");
	binary_close(binary);
}

UNIT_TEST(sorting_is_stable_over_all_64_bits)
{
	struct item {
		uint64_t address, order;
	};
	LIST(struct item) list = { 0 };

	for (uint64_t i = 0; i < 5000; i++)
		*LIST_PUSH(&list) = (struct item){ (i * 7 % 5) << 61 | i * 13 % 3, i };
	SORT_BY_KEY(&list);
	for (size_t i = 1; i < list.count; i++) {
		struct item a = list.items[i - 1], b = list.items[i];

		assert_true(a.address < b.address || (a.address == b.address && a.order < b.order));
	}
	assert_int_equal(COUNT_BELOW(&list, (uint64_t)1 << 61), 1000);
	free(list.items);
}

UNIT_TEST(only_control_characters_are_escaped)
{
	struct arena arena = { 0 };
	const char *plain = "gr\xc3\xb6\xc3\x9f"
			    "e<T>";

	assert_ptr_equal(printable(&arena, plain), plain);
	assert_string_equal(printable(&arena, "a\n\x7f\xc2\x9b\xe2\x80\xa8z\xc2"),
			    "a\\x0a\\x7f\\xc2\\x9b\\xe2\\x80\\xa8z\xc2");
	arena_free(&arena);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_best_alias_comes_first),
		cmocka_unit_test(the_innermost_symbol_covers),
		cmocka_unit_test(versions_are_ignored),
		cmocka_unit_test(offsets_from_undefined_symbols_map_back),
		cmocka_unit_test(reads_are_relocated_and_bounded),
		cmocka_unit_test(more_sections_than_an_elf_header_can_count),
		cmocka_unit_test(sorting_is_stable_over_all_64_bits),
		cmocka_unit_test(only_control_characters_are_escaped),
	};

	return cmocka_run_group_tests(tests, enter_scratch, remove_scratch);
}
