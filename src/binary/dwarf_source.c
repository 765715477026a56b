/* Opens libdw handles. They all share one Elf, and only read it. */
#include "binary/dwarf_source.h"

#include "base/printable.h"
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

static struct span printable_strings(const struct elf_file *file)
{
	const struct elf_section *section = file ? elf_section_named(file, ".debug_str") : NULL;
	const Elf_Data *data = section ? elf_getdata(section->handle, NULL) : NULL;
	struct span strings = { data ? data->d_buf : NULL, data && data->d_buf ? data->d_size : 0 };

	return are_all_printable(strings) ? strings : (struct span){ 0 };
}

bool dwarf_name_is_printable(const struct binary *binary, const char *name)
{
	for (size_t i = 0; i < COUNT_OF(binary->printable_strings); i++) {
		struct span strings = binary->printable_strings[i];

		if ((uintptr_t)name - (uintptr_t)strings.start < strings.length)
			return true;
	}
	return false;
}

bool start_dwarf(struct binary *binary, struct binary_error *error)
{
	binary->first_source = new_source(binary);
	if (!binary->first_source.dwarf)
		return binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"cannot read the debug information in %s: %s; use an intact copy",
			binary->debug_file->name, dwarf_errmsg(-1));
	binary->printable_strings[0] = printable_strings(binary->debug_file);
	binary->printable_strings[1] = printable_strings(binary->supplement);
	return check_units(binary, error);
}
