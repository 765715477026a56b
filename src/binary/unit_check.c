/* Says why debug information that libdw can open is of no use all the same. */
#include <dwarf.h>
#include <elfutils/version.h>
#include <stdlib.h>
#include <unistd.h>

#include "binary/failure.h"
#include "binary/internal.h"

static const char *text_of(Dwarf_Die *die, unsigned name)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr(die, name, &attribute));
}

const char *producer_of(Dwarf_Die *unit)
{
	const char *producer = text_of(unit, DW_AT_producer);

	return producer ? producer : "";
}

static bool uses_attribute(Dwarf_Die *unit, unsigned wanted)
{
	Dwarf_Abbrev *abbreviation;
	unsigned name, form;
	size_t length;

	for (Dwarf_Off at = 0; (abbreviation = dwarf_getabbrev(unit, at, &length)) &&
			       abbreviation != DWARF_END_ABBREV;
	     at += length)
		for (size_t i = 0; dwarf_getabbrevattr(abbreviation, i, &name, &form, NULL) == 0;
		     i++)
			if (name == wanted)
				return true;
	return false;
}

/* Whether gcc's last level is -g1. */
static bool records_level_1(const char *producer)
{
	const char *level = strstr(producer, " -g1");

	return level && !strstr(level, " -g2") && !strstr(level, " -g3") && !strstr(level, " -g ");
}

/* A unit may also have no types because its code needs none. Then clang still describes frames. */
static bool was_built_for_lines_only(Dwarf_Die *unit)
{
	const char *producer = producer_of(unit);

	return records_level_1(producer) ||
	       (strstr(producer, "clang") && dwarf_srclang(unit) != DW_LANG_Mips_Assembler &&
		!uses_attribute(unit, DW_AT_frame_base));
}

static bool fail_for_lost_unit(const struct elf_file *file, Dwarf_Die *skeleton,
			       struct binary_error *error)
{
	const char *name = text_of(skeleton, DW_AT_dwo_name);
	char *package = xasprintf("%s.dwp", file->name);

	if (!name)
		name = text_of(skeleton, DW_AT_GNU_dwo_name);
	if (!_ELFUTILS_PREREQ(0, 191) && access(package, F_OK) == 0)
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "the debug information of %s is in %s, which this libdw cannot read; "
			    "build typeann with elfutils 0.191 or later, or keep the .dwo files",
			    file->name, package);
	else if (name && span_ends_with(span_of(name), ".o"))
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "the debug information of %s is in the .dwo sections of %s, which "
			    "libdw cannot read; rebuild with -gsplit-dwarf=split",
			    file->name, name);
	else
		binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"the debug information of %s is in %s, which is missing or from another "
			"build; put the .dwo files back, or rebuild without -gsplit-dwarf",
			file->name, name ? name : "a .dwo file");
	free(package);
	return false;
}

bool check_units(const struct binary *binary, struct binary_error *error)
{
	const struct elf_file *file = binary->debug_file;
	Dwarf_Die root, split, lost = { 0 };
	bool any_read = false, any_lines_only = false;
	Dwarf_CU *unit = NULL;
	uint8_t type;

	while (dwarf_get_units(binary->first_source.dwarf, unit, &unit, NULL, &type, &root,
			       &split) == 0) {
		Dwarf_Die *whole = type == DW_UT_skeleton ? &split : &root;

		if (type == DW_UT_skeleton && !split.addr) {
			lost = lost.addr ? lost : root;
			continue;
		}
		/* A .dwo file has no relocations, and gcc writes one as if it did. */
		if (type == DW_UT_skeleton && binary->traits.arch->relocates_distances &&
		    text_starts_with(producer_of(whole), "GNU"))
			return binary_fail(
				error, BINARY_NO_DEBUG_INFO,
				"the .dwo files that gcc wrote for %s have false addresses, as "
				"always on %s; rebuild without -gsplit-dwarf",
				file->name, binary->traits.arch->name);
		if (!whole->addr || uses_attribute(whole, DW_AT_type))
			return true;
		any_read = true;
		any_lines_only |= was_built_for_lines_only(whole);
	}
	if (any_lines_only)
		return binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"the debug information in %s has lines but no types; build it with "
			"-g, not -g1 or -gline-tables-only",
			file->name);
	if (any_read)
		return true;
	if (lost.addr)
		return fail_for_lost_unit(file, &lost, error);
	return binary_fail(error, BINARY_NO_DEBUG_INFO,
			   "the debug information in %s is damaged: its first unit cannot be read; "
			   "use an intact copy",
			   file->name);
}
