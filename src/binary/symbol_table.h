/* One ELF symbol table as the file has it. Once read, it needs no more of libelf. */
#pragma once

#include "binary/elf_file.h"

struct symbol_table {
	const struct elf_file *file;
	const GElf_Sym *entries;
	size_t count;
	const GElf_Word *large_section_indexes;
	size_t large_section_index_count;
	struct span names;     /* ends in NUL, or is empty */
	bool places_undefined; /* made-up addresses go by index, so only one table can have them */
};

/* `type` is SHT_SYMTAB or SHT_DYNSYM. A table that is missing or damaged is empty. */
struct symbol_table symbol_table_read(const struct elf_file *file, uint32_t type);
/* The section that a symbol is defined in, or NULL. */
const struct elf_section *symbol_table_section(const struct symbol_table *table, size_t index);
const char *symbol_table_name(const struct symbol_table *table, size_t index);
uint64_t symbol_table_address(const struct symbol_table *table, size_t index);
/* Where a reference to the symbol leads: not to an ifunc's resolver. 0 for a bad index. */
uint64_t symbol_table_referent(const struct symbol_table *table, size_t index);
