/* Tells Linux kernel code, where some registers mean other things, from user space. */
#include "binary/internal.h"

static const char *const kernel_section_prefixes[] = {
	".modinfo",           ".gnu.linkonce.this_module",
	"__ksymtab",          "___ksymtab",
	".export_symbol",     "__bug_table",
	"__ex_table",         "__jump_table",
	".altinstr",          ".data..percpu",
	".data..read_mostly", ".discard.",
	".init.text",         ".initcall",
	".orc_unwind",        ".return_sites",
};

/* For an object with none of those sections: gcc records its options, and Kbuild's stand out. */
static const char *const kernel_options[] = { " -mcmodel=kernel", " -fconserve-stack" };

/* clang records none, so its objects are known by headers that are never installed. */
static const char *const kernel_headers[] = {
	"include/uapi/asm-generic/",
	"include/asm/current.h",
	"include/asm/paca.h",
	"include/asm/percpu.h",
};

enum {
	/* Line tables are slow to read, and a kernel object with a longer one has such a section.
	 */
	LINE_TABLE_LIMIT = 128 << 10
};

static bool contains_any(const char *text, const char *const *parts, size_t count)
{
	for (size_t i = 0; text && i < count; i++)
		if (strstr(text, parts[i]))
			return true;
	return false;
}

static bool has_kernel_section(const struct binary *binary)
{
	for (size_t i = 1; i < binary->file->section_count; i++)
		for (size_t j = 0; j < COUNT_OF(kernel_section_prefixes); j++)
			if (text_starts_with(binary->file->sections[i].name,
					     kernel_section_prefixes[j]))
				return true;
	return false;
}

static bool has_kernel_header(const struct binary *binary, Dwarf_Die *unit)
{
	const struct elf_section *lines = elf_section_named(binary->debug_file, ".debug_line");
	Dwarf_Files *files;
	size_t count;

	if (!binary->traits.relocatable || !lines || lines->header.sh_size > LINE_TABLE_LIMIT ||
	    dwarf_getsrcfiles(unit, &files, &count) != 0)
		return false;
	for (size_t i = 0; i < count; i++) {
		const char *path = dwarf_filesrc(files, i, NULL, NULL);

		/* The programs in the kernel's tree have copies of its headers. */
		if (contains_any(path, kernel_headers, COUNT_OF(kernel_headers)) &&
		    !strstr(path, "tools/"))
			return true;
	}
	return false;
}

static bool was_built_as_kernel(const struct binary *binary)
{
	Dwarf_CU *unit;
	Dwarf_Die root;

	if (dwarf_get_units(binary->first_source.dwarf, NULL, &unit, NULL, NULL, &root, NULL) != 0)
		return false;
	const char *producer = producer_of(&root);

	if (strstr(producer, " -"))
		return contains_any(producer, kernel_options, COUNT_OF(kernel_options));
	return has_kernel_header(binary, &root);
}

static bool has_code_in_upper_half(const struct binary *binary)
{
	for (size_t i = 0; i < binary->sections.count; i++)
		if (binary->sections.items[i].kind == SECTION_CODE &&
		    (int64_t)binary->sections.items[i].address < 0)
			return true;
	return false;
}

enum world detect_world(const struct binary *binary)
{
	if (has_code_in_upper_half(binary))
		return WORLD_KERNEL;
	if (binary->tls_size || elf_section_named(binary->file, ".interp"))
		return WORLD_USER;
	return has_kernel_section(binary) || was_built_as_kernel(binary) ? WORLD_KERNEL
									 : WORLD_USER;
}

/* .modinfo holds `key=value` strings. */
struct span module_name(const struct binary *binary)
{
	static const char key[] = "name=";
	const struct section *section = section_named(binary, ".modinfo");
	size_t size = section && section->bytes && binary->traits.relocatable ? section->size : 0;

	for (size_t at = 0, length; at < size; at += length + 1) {
		const char *entry = (const char *)section->bytes + at;

		length = strnlen(entry, size - at);
		if (span_starts_with((struct span){ entry, length }, key))
			return span_between(entry + strlen(key), entry + length);
	}
	return (struct span){ 0 };
}
