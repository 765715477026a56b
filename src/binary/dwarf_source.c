/* Opens libdw handles. They all share one Elf, and only read it. */
#include "binary/dwarf_source.h"

#include <dwarf.h>
#include <elfutils/version.h>
#include <stdlib.h>
#include <unistd.h>

#include "binary/failure.h"
#include "binary/internal.h"

static struct dwarf_source new_source(const struct binary *binary)
{
	struct dwarf_source source = { 0 };

	if (binary->supplement) {
		source.supplement = dwarf_begin_elf(binary->supplement->elf, DWARF_C_READ, NULL);
		if (!source.supplement)
			return source;
	}
	source.dwarf = dwarf_begin_elf(binary->debug_file->elf, DWARF_C_READ, NULL);
	if (!source.dwarf) {
		dwarf_source_close(&source);
		return source;
	}
	if (source.supplement)
		dwarf_setalt(source.dwarf, source.supplement);
	source.debug_frame = dwarf_getcfi(source.dwarf);
	source.eh_frame = dwarf_getcfi_elf(binary->file->elf);
	return source;
}

bool dwarf_source_open(struct binary *binary, struct dwarf_source *source)
{
	pthread_mutex_lock(&binary->libelf_lock);
	*source = binary->first_source.dwarf ? binary->first_source : new_source(binary);
	binary->first_source = (struct dwarf_source){ 0 };
	pthread_mutex_unlock(&binary->libelf_lock);
	return source->dwarf;
}

void dwarf_source_close(struct dwarf_source *source)
{
	dwarf_cfi_end(source->eh_frame);
	dwarf_end(source->dwarf);
	dwarf_end(source->supplement);
	*source = (struct dwarf_source){ 0 };
}

static const char *split_file_name(Dwarf_Die *skeleton)
{
	Dwarf_Attribute attribute;
	const char *name = dwarf_formstring(dwarf_attr(skeleton, DW_AT_dwo_name, &attribute));

	if (!name)
		name = dwarf_formstring(dwarf_attr(skeleton, DW_AT_GNU_dwo_name, &attribute));
	return name ? name : "a .dwo file";
}

static bool fail_for_split_units(const struct elf_file *file, Dwarf_Die *skeleton,
				 struct binary_error *error)
{
	char *package = xasprintf("%s.dwp", file->name);

	if (!_ELFUTILS_PREREQ(0, 191) && access(package, F_OK) == 0)
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "the debug information of %s is in %s, which this libdw cannot read; "
			    "build typeann with elfutils 0.191 or later, or keep the .dwo files",
			    file->name, package);
	else
		binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"the debug information of %s is in %s, which is missing or from another "
			"build; put the .dwo files back, or rebuild without -gsplit-dwarf",
			file->name, split_file_name(skeleton));
	free(package);
	return false;
}

/* Fails if every unit is a skeleton whose other half is lost. */
static bool check_split_units(const struct elf_file *file, Dwarf *dwarf, struct binary_error *error)
{
	Dwarf_Die root, split, skeleton = { 0 };
	Dwarf_CU *unit = NULL;
	uint8_t type;

	while (dwarf_get_units(dwarf, unit, &unit, NULL, &type, &root, &split) == 0) {
		if (type != DW_UT_skeleton || split.addr)
			return true;
		if (!skeleton.addr)
			skeleton = root;
	}
	if (skeleton.addr)
		return fail_for_split_units(file, &skeleton, error);
	return binary_fail(error, BINARY_NO_DEBUG_INFO,
			   "the debug information in %s is damaged: its first unit cannot be read; "
			   "use an intact copy",
			   file->name);
}

bool start_dwarf(struct binary *binary, struct binary_error *error)
{
	binary->first_source = new_source(binary);
	if (!binary->first_source.dwarf)
		return binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"cannot read the debug information in %s: %s; use an intact copy",
			binary->debug_file->name, dwarf_errmsg(-1));
	return check_split_units(binary->debug_file, binary->first_source.dwarf, error);
}
