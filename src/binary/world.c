/* Tells Linux kernel code, where some registers mean other things, from user space. */
#include <dwarf.h>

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

static bool has_kernel_section(const struct binary *binary)
{
	for (size_t i = 1; i < binary->file->section_count; i++)
		for (size_t j = 0; j < COUNT_OF(kernel_section_prefixes); j++)
			if (text_starts_with(binary->file->sections[i].name,
					     kernel_section_prefixes[j]))
				return true;
	return false;
}

static bool has_kernel_option(Dwarf *dwarf)
{
	Dwarf_Attribute attribute;
	Dwarf_CU *unit;
	Dwarf_Die root;
	const char *producer = NULL;
	bool found = false;

	if (dwarf_get_units(dwarf, NULL, &unit, NULL, NULL, &root, NULL) == 0)
		producer = dwarf_formstring(dwarf_attr(&root, DW_AT_producer, &attribute));
	for (size_t i = 0; producer && i < COUNT_OF(kernel_options); i++)
		found |= strstr(producer, kernel_options[i]) != NULL;
	return found;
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
	return has_kernel_section(binary) || has_kernel_option(binary->first_source.dwarf)
		       ? WORLD_KERNEL
		       : WORLD_USER;
}
