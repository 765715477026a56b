/* The GOT, the PLT, thread-local variables and relocated DWARF, on every architecture. */
#include <dwarf.h>

#include "binary/dwarf_source.h"
#include "binary_fixture.h"

static const char source[] =
	"extern long theirs, outside(long);\n"
	"extern __thread long their_tls;\n"
	"__thread long first = 1;\n"
	"__thread long second __attribute__((aligned(64)));\n"
	"__attribute__((tls_model(\"initial-exec\"))) static __thread long quick;\n"
	"long ours;\n"
	"long *const table[] = { &ours, &theirs };\n"
	"long exported(long x) { return x + theirs + ours + second + their_tls + quick++; }\n"
	"long caller(long x) { return outside(x) + exported(x) + first; }\n";

static const char rest[] = "long theirs, caller(long);\n"
			   "__thread long their_tls;\n"
			   "long outside(long x) { return x; }\n"
			   "int main(void) { return (int)caller(1); }\n";

static struct binary *build_source(const char *toolchain, const char *options)
{
	char *arguments = xasprintf("source.c %s", options);

	write_file("source.c", source);
	write_file("rest.c", rest);

	struct binary *binary = build(toolchain, arguments);

	free(arguments);
	return binary;
}

static bool leads_to(struct binary *binary, uint64_t slot, unsigned kinds, const char *name)
{
	struct got_entry entry = binary_got_entry(binary, slot);

	return kinds & 1U << entry.kind && entry.target == address_of(binary, name);
}

/* `kinds` has a bit for each acceptable enum got_kind. */
static void assert_in_got(struct binary *binary, unsigned kinds, const char *name)
{
	size_t count;
	const struct section *sections = binary_sections(binary, &count);
	bool found = false;

	for (size_t i = 0; i < count; i++)
		for (uint64_t at = 0; sections[i].kind == SECTION_GOT && at < sections[i].size;
		     at += 8)
			found |= leads_to(binary, sections[i].address + at, kinds, name);

	const struct relocation *relocations = binary_relocations(binary, 0, UINT64_MAX, &count);

	for (size_t i = 0; i < count; i++)
		found |= leads_to(binary, relocations[i].got_entry, kinds, name);
	if (!found)
		fail_msg("%s: no GOT entry for %s", binary_traits(binary)->arch->name, name);
}

UNIT_TEST(got_entries_lead_to_their_variables)
{
	static const char *const ways[] = { "-fPIC -shared", "-fPIC -c" };
	unsigned dynamic = 1U << GOT_TLS_INDEX | 1U << GOT_TLS_DESCRIPTOR;

	for (size_t i = 0; i < COUNT_OF(toolchains) * COUNT_OF(ways); i++) {
		struct binary *binary = build_source(toolchains[i / 2], ways[i % 2]);
		uint64_t number;

		assert_in_got(binary, 1U << GOT_ADDRESS, "ours");
		assert_in_got(binary, 1U << GOT_ADDRESS, "theirs");
		assert_in_got(binary, dynamic, "second");
		assert_in_got(binary, dynamic, "their_tls");
		assert_in_got(binary, 1U << GOT_THREAD_OFFSET, "quick");
		assert_int_equal(binary_got_entry(binary, address_of(binary, "ours")).kind,
				 GOT_NONE);
		assert_true(binary_read(binary, address_of(binary, "table") + 8, 8, &number));
		assert_string_equal(name_at(binary, number), "theirs");
		assert_int_equal(binary_thread_address(binary, 16), 0);
		binary_close(binary);
	}
}

UNIT_TEST(slots_that_the_linker_filled)
{
	struct binary *binary = build_source("riscv64-linux-gnu-", "-fPIC rest.c -no-pie");

	assert_in_got(binary, 1U << GOT_ADDRESS, "ours");
	assert_in_got(binary, 1U << GOT_TLS_INDEX, "second");
	assert_in_got(binary, 1U << GOT_THREAD_OFFSET, "quick");
	binary_close(binary);
}

UNIT_TEST(offsets_from_the_thread_pointer)
{
	/* A block of 128 bytes that is aligned to 64, as each ABI places it. */
	static const int64_t starts[] = { -128, 64, -0x7000, 0 };

	write_file("tls.c", "__thread long block[16] __attribute__((aligned(64)));\n"
			    "int main(void) { return (int)block[1]; }\n");
	for (size_t i = 0; i < COUNT_OF(toolchains); i++) {
		struct binary *binary = build(toolchains[i], "tls.c");
		uint64_t block = address_of(binary, "block");

		assert_int_equal(binary_thread_address(binary, starts[i] + 8), block + 8);
		assert_int_equal(binary_thread_address(binary, starts[i] - 1), 0);
		assert_int_equal(binary_thread_address(binary, starts[i] + 128), 0);
		assert_int_equal(binary_tls_address(binary, 0), block);
		assert_int_equal(binary_section_at(binary, block)->kind, SECTION_THREAD);
		binary_close(binary);
	}
}

/* Whether some address in the code, other than the function's own, stands for that function. */
static bool has_stub(struct binary *binary, const char *name, enum symbol_kind kind)
{
	size_t count;
	const struct section *sections = binary_sections(binary, &count);

	for (size_t i = 0; i < count; i++) {
		for (uint64_t at = 0; sections[i].kind == SECTION_CODE && at < sections[i].size;
		     at += 4) {
			uint64_t address = sections[i].address + at;
			struct callee callee = binary_callee(binary, address);

			if (callee.symbol && callee.symbol->kind == kind &&
			    strcmp(callee.symbol->name, name) == 0 &&
			    strcmp(name_at(binary, address), name) != 0)
				return true;
		}
	}
	return false;
}

UNIT_TEST(calls_pass_through_the_plt)
{
	for (size_t i = 0; i < COUNT_OF(toolchains); i++) {
		struct binary *binary = build_source(toolchains[i], "-fPIC -shared");

		assert_true(has_stub(binary, "outside", SYMBOL_UNDEFINED));
		assert_true(has_stub(binary, "exported", SYMBOL_FUNCTION));
		binary_close(binary);
	}
}

UNIT_TEST(calls_pass_through_long_branch_stubs)
{
	write_file("far.c",
		   "__attribute__((section(\".far\"), noipa)) int far(int x) { return x; }\n"
		   "int _start(void) { return far(1) + 1; }\n");
	for (size_t i = 1; i <= 2; i++) {
		struct binary *binary =
			build(toolchains[i],
			      "far.c -nostdlib -static -Wl,--section-start=.far=0x40000000");

		assert_true(has_stub(binary, "far", SYMBOL_FUNCTION));
		binary_close(binary);
	}
}

UNIT_TEST(a_local_entry_point_is_its_function)
{
	struct binary *binary = build_source("powerpc64le-linux-gnu-", "-fPIC -shared");
	uint64_t function = address_of(binary, "exported");

	assert_int_equal(binary_callee(binary, function + 8).address, function);
	assert_null(binary_callee(binary, function + 12).symbol);
	binary_close(binary);
}

UNIT_TEST(an_ifunc_is_not_its_resolver)
{
	write_file("ifunc.c", "static int plain(int x) { return x; }\n"
			      "static void *resolver(void) { return plain; }\n"
			      "static int chosen(int) __attribute__((ifunc(\"resolver\")));\n"
			      "int user(int x) { return chosen(x) + 1; }\n");
	struct binary *binary = build(toolchains[0], "ifunc.c -fPIC -shared");

	assert_true(has_stub(binary, "chosen", SYMBOL_UNDEFINED));
	assert_false(has_stub(binary, "resolver", SYMBOL_FUNCTION));
	binary_close(binary);
}

UNIT_TEST(a_function_that_only_jumps_is_no_stub)
{
	write_file("jump.c", "int outside(void);\nint wrapper(void) { return outside(); }\n");
	struct binary *binary = build(toolchains[0], "jump.c -fPIC -shared -fno-plt");

	assert_string_equal(binary_callee(binary, address_of(binary, "wrapper")).symbol->name,
			    "wrapper");
	binary_close(binary);
}

UNIT_TEST(routines_are_known_under_any_alias)
{
	write_file("thunk.s", ".globl alias\n.type alias, @function\n"
			      "alias: __x86_return_thunk: ret\nplain: call __fentry__\n");
	struct binary *binary = build(toolchains[0], "-c thunk.s");

	assert_int_equal(binary_callee(binary, address_of(binary, "alias")).routine->kind,
			 ROUTINE_RETURN_THUNK);
	assert_non_null(binary_callee(binary, address_of(binary, "__fentry__")).routine);
	assert_null(binary_callee(binary, address_of(binary, "plain")).routine);
	binary_close(binary);
}

static Dwarf_Die find_die(Dwarf *dwarf, const char *name)
{
	Dwarf_CU *unit;
	Dwarf_Die die;

	assert_int_equal(dwarf_get_units(dwarf, NULL, &unit, NULL, NULL, &die, NULL), 0);
	assert_int_equal(dwarf_child(&die, &die), 0);
	while (!dwarf_diename(&die) || strcmp(dwarf_diename(&die), name) != 0)
		assert_int_equal(dwarf_siblingof(&die, &die), 0);
	return die;
}

static void assert_function_is_placed(struct binary *binary, const struct dwarf_source *handles)
{
	const struct symbol *symbol = binary_symbol_named(binary, span_of("caller"), NULL);
	Dwarf_Die die = find_die(handles->dwarf, "caller");
	Dwarf_Addr low, high;
	Dwarf_Frame *frame;

	assert_int_equal(dwarf_lowpc(&die, &low) | dwarf_highpc(&die, &high), 0);
	assert_int_equal(low, symbol->address);
	assert_int_equal(high - low, symbol->size);
	assert_int_equal(
		dwarf_cfi_addrframe(handles->eh_frame ? handles->eh_frame : handles->debug_frame,
				    low, &frame),
		0);
	assert_true(dwarf_frame_info(frame, &low, &high, NULL) >= 0);
	assert_in_range(high, symbol->address + 1, symbol->address + symbol->size - 1);
	free(frame);
}

UNIT_TEST(an_objects_dwarf_agrees_with_its_symbols)
{
	static const char *const ways[] = {
		"-c -ffunction-sections -fasynchronous-unwind-tables",
		"-c -gz -fno-asynchronous-unwind-tables -fno-unwind-tables",
	};

	for (size_t i = 0; i < COUNT_OF(toolchains) * COUNT_OF(ways); i++) {
		struct binary *binary = build_source(toolchains[i / 2], ways[i % 2]);

		/* A second handle must not relocate or decompress again. */
		for (int handle = 0; handle < 2; handle++) {
			struct dwarf_source handles;

			assert_true(dwarf_source_open(binary, &handles));
			assert_function_is_placed(binary, &handles);
			dwarf_source_close(&handles);
		}
		binary_close(binary);
	}
}

UNIT_TEST(an_objects_dwarf_locates_thread_variables)
{
	/* gcc gives them no location on the other two. */
	for (size_t i = 0; i <= 2; i += 2) {
		struct binary *binary = build_source(toolchains[i], "-c");
		struct dwarf_source handles;
		Dwarf_Attribute location;
		Dwarf_Op *operations;
		size_t count;

		assert_true(dwarf_source_open(binary, &handles));

		Dwarf_Die die = find_die(handles.dwarf, "second");

		assert_int_equal(dwarf_getlocation(dwarf_attr(&die, DW_AT_location, &location),
						   &operations, &count),
				 0);
		assert_int_equal(binary_tls_address(binary, operations->number),
				 address_of(binary, "second"));
		dwarf_source_close(&handles);
		binary_close(binary);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(got_entries_lead_to_their_variables),
		cmocka_unit_test(slots_that_the_linker_filled),
		cmocka_unit_test(offsets_from_the_thread_pointer),
		cmocka_unit_test(calls_pass_through_the_plt),
		cmocka_unit_test(calls_pass_through_long_branch_stubs),
		cmocka_unit_test(a_local_entry_point_is_its_function),
		cmocka_unit_test(an_ifunc_is_not_its_resolver),
		cmocka_unit_test(a_function_that_only_jumps_is_no_stub),
		cmocka_unit_test(routines_are_known_under_any_alias),
		cmocka_unit_test(an_objects_dwarf_agrees_with_its_symbols),
		cmocka_unit_test(an_objects_dwarf_locates_thread_variables),
	};

	return cmocka_run_group_tests(tests, enter_scratch, remove_scratch);
}
