/* Readies DWARF once, so that every handle can share one Elf and only read it. */
#include "binary/dwarf_source.h"

#include <dwarf.h>
#include <elfutils/version.h>
#include <stdlib.h>
#include <unistd.h>

#include "binary/failure.h"
#include "binary/internal.h"

enum {
	COMPRESSION_ZSTD = 2, /* ELFCOMPRESS_ZSTD, which older headers lack */
};

static bool fail_to_decompress(const struct elf_file *file, const struct elf_section *section,
			       struct binary_error *error)
{
	const char *reason = elf_errmsg(-1);
	GElf_Chdr header;

	if (!_ELFUTILS_PREREQ(0, 189) && gelf_getchdr(section->handle, &header) &&
	    header.ch_type == COMPRESSION_ZSTD)
		return binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"%s has debug sections compressed with zstd, which this libdw "
			"cannot read; build typeann with elfutils 0.189 or later, or run "
			"objcopy --decompress-debug-sections",
			file->name);
	return binary_fail(error, BINARY_NO_DEBUG_INFO,
			   "cannot decompress %s in %s: %s; use an intact copy", section->name,
			   file->name, reason);
}

static bool decompress_debug_sections(struct elf_file *file, struct binary_error *error)
{
	for (size_t i = 1; i < file->section_count; i++) {
		const struct elf_section *section = &file->sections[i];
		int result = 0;

		if (!is_debug_section(section) || section->header.sh_type == SHT_NOBITS)
			continue;
		if (section->header.sh_flags & SHF_COMPRESSED)
			result = elf_compress(section->handle, 0, 0);
		else if (text_starts_with(section->name, ".zdebug_"))
			result = elf_compress_gnu(section->handle, 0, 0);
		if (result < 0)
			return fail_to_decompress(file, section, error);
	}
	return true;
}

/*
 * A supplement may hold strings alone, and libdw refuses such a file. Its build ID has been
 * checked by now, so that section can pose as a line table, which nothing will refer to.
 */
static void make_acceptable(const struct elf_file *supplement)
{
	const struct elf_section *note = elf_section_named(supplement, ".note.gnu.build-id");
	static const char disguise[] = ".debug_line";

	if (note && !elf_section_named(supplement, ".debug_info"))
		memcpy((char *)note->name, disguise, sizeof(disguise));
}

bool unpack_dwarf(struct binary *binary, struct binary_error *error)
{
	if (!decompress_debug_sections(binary->debug_file, error))
		return false;
	if (!binary->supplement)
		return true;
	if (!decompress_debug_sections(binary->supplement, error))
		return false;
	make_acceptable(binary->supplement);
	return true;
}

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
