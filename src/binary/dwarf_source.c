/* Opens libdw handles. They all share one Elf, and only read it. */
#include "binary/dwarf_source.h"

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

static struct name_table names_of(const struct elf_file *file)
{
	const struct elf_section *section = file ? elf_section_named(file, ".debug_str") : NULL;
	const Elf_Data *data = section ? elf_getdata(section->handle, NULL) : NULL;

	return name_table_of(data && data->d_buf ? (struct span){ data->d_buf, data->d_size }
						 : (struct span){ 0 });
}

const char *dwarf_name_printable(const struct binary *binary, struct arena *arena, const char *name)
{
	if (!name || name_table_vouches(&binary->debug_names, name) ||
	    name_table_vouches(&binary->supplement_names, name))
		return name;
	return printable(arena, name);
}

bool start_dwarf(struct binary *binary, struct binary_error *error)
{
	binary->first_source = new_source(binary);
	if (!binary->first_source.dwarf)
		return binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"cannot read the debug information in %s: %s; use an intact copy",
			binary->debug_file->name, dwarf_errmsg(-1));
	binary->debug_names = names_of(binary->debug_file);
	binary->supplement_names = names_of(binary->supplement);
	return check_units(binary, error);
}
