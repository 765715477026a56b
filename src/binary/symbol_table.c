#include "binary/symbol_table.h"

#include "binary/internal.h"

static struct span read_names(const struct elf_file *file, size_t index)
{
	struct span names = { 0 };

	if (index < file->section_count)
		names.start =
			elf_section_entries(&file->sections[index], ELF_T_BYTE, &names.length);
	while (names.length && names.start[names.length - 1])
		names.length--;
	return names;
}

struct symbol_table symbol_table_read(const struct elf_file *file, uint32_t type)
{
	const struct elf_section *section = elf_section_of_type(file, type);
	struct symbol_table table = { .file = file };

	if (!section)
		return table;
	table.entries = elf_section_entries(section, ELF_T_SYM, &table.count);
	if (table.count >= REGION_SIZE / UNDEFINED_SPACING)
		table.count = REGION_SIZE / UNDEFINED_SPACING - 1;
	table.names = read_names(file, section->header.sh_link);
	if (type == SHT_SYMTAB)
		table.large_section_indexes =
			elf_section_entries(elf_section_of_type(file, SHT_SYMTAB_SHNDX), ELF_T_WORD,
					    &table.large_section_index_count);
	return table;
}

const struct elf_section *symbol_table_section(const struct symbol_table *table, size_t index)
{
	size_t section = table->entries[index].st_shndx;

	if (section == SHN_XINDEX && index < table->large_section_index_count)
		section = table->large_section_indexes[index];
	else if (section >= SHN_LORESERVE)
		return NULL;
	return section && section < table->file->section_count ? &table->file->sections[section]
							       : NULL;
}

const char *symbol_table_name(const struct symbol_table *table, size_t index)
{
	size_t offset = table->entries[index].st_name;

	return offset < table->names.length ? table->names.start + offset : "";
}

uint64_t symbol_table_address(const struct symbol_table *table, size_t index)
{
	const GElf_Sym *entry = &table->entries[index];
	const struct elf_section *section = symbol_table_section(table, index);

	if (!section && entry->st_shndx != SHN_ABS) /* undefined, or common */
		return index && table->places_undefined ? UNDEFINED_BASE + index * UNDEFINED_SPACING
							: 0;
	if (section && elf_is_relocatable(table->file))
		return section->address + entry->st_value;
	if (GELF_ST_TYPE(entry->st_info) == STT_TLS)
		return THREAD_BASE + entry->st_value;
	if (section && GELF_ST_TYPE(entry->st_info) == STT_SECTION)
		return section->address;
	return entry->st_value;
}

uint64_t symbol_table_referent(const struct symbol_table *table, size_t index)
{
	if (index >= table->count)
		return 0;

	const GElf_Sym *entry = &table->entries[index];
	uint64_t address = symbol_table_address(table, index);

	/* The linker will define it as the start of the file's thread-local block. */
	if (GELF_ST_TYPE(entry->st_info) == STT_TLS &&
	    strcmp(symbol_table_name(table, index), "_TLS_MODULE_BASE_") == 0)
		return THREAD_BASE;
	if (GELF_ST_TYPE(entry->st_info) == STT_GNU_IFUNC && entry->st_shndx != SHN_UNDEF)
		return ifunc_address(address);
	return address;
}
