/* Reads relocations into one table, by address. */
#include "binary/internal.h"

struct relocation_section read_relocations(const struct elf_file *file,
					   const struct elf_section *section)
{
	const GElf_Shdr *header = &section->header;
	struct relocation_section result = { 0 };

	if (header->sh_type != SHT_RELA)
		return result;
	if (elf_is_relocatable(file) && header->sh_info < file->section_count)
		result.target = &file->sections[header->sh_info];
	else if (elf_is_relocatable(file) || !(header->sh_flags & SHF_ALLOC))
		return result;
	result.entries = elf_section_entries(section, ELF_T_RELA, &result.count);
	return result;
}

void load_relocation_sections(struct binary *binary)
{
	const struct elf_file *file = binary->file;

	for (size_t i = 1; i < file->section_count; i++) {
		struct relocation_section section = read_relocations(file, &file->sections[i]);

		if (section.count &&
		    (!section.target || section.target->header.sh_flags & SHF_ALLOC))
			*LIST_PUSH(&binary->relocation_sections) = section;
	}
}

struct relocation resolve_relocation(const struct binary *binary,
				     const struct symbol_table *symbols,
				     const struct relocation_section *section,
				     const GElf_Rela *entry)
{
	struct relocation relocation = {
		.address = (section->target ? section->target->address : 0) + entry->r_offset,
		.type = (uint32_t)GELF_R_TYPE(entry->r_info),
		.addend = entry->r_addend,
		.symbol = symbol_table_referent(symbols, GELF_R_SYM(entry->r_info)),
	};

	if (in_region(relocation.symbol, THREAD_BASE))
		relocation.module_offset = (int64_t)(relocation.symbol - THREAD_BASE) -
					   binary->traits.arch->tls.module_bias;
	return relocation;
}

static void add_relocations(struct binary *binary, const struct relocation_section *section)
{
	for (size_t i = 0; i < section->count; i++) {
		const GElf_Rela *entry = &section->entries[i];

		/* Type 0 does nothing on every architecture. */
		if (!GELF_R_TYPE(entry->r_info) ||
		    (section->target && entry->r_offset >= section->target->header.sh_size))
			continue;

		struct relocation relocation =
			resolve_relocation(binary, &binary->referenced, section, entry);

		if (section->target)
			relocation.got_entry = made_up_got_entry(binary, entry);
		*LIST_PUSH(&binary->relocations) = relocation;
	}
}

static void build_table(struct binary *binary)
{
	for (size_t i = 0; i < binary->relocation_sections.count; i++)
		add_relocations(binary, &binary->relocation_sections.items[i]);
	SORT_BY_KEY(&binary->relocations);
}

const struct relocation *relocations_between(struct binary *binary, uint64_t low, uint64_t high,
					     size_t *count)
{
	build_once(binary, &binary->relocations_lazy, build_table);
	return ITEMS_BETWEEN(&binary->relocations, low, high, count);
}

const struct relocation *binary_relocations(struct binary *binary, uint64_t low, uint64_t high,
					    size_t *count)
{
	*count = 0;
	return binary->traits.relocatable ? relocations_between(binary, low, high, count) : NULL;
}
