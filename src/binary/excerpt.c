/* Some of a file's code as a file of its own, which a disassembler lists without delay. */
#include <stdlib.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "binary/internal.h"

struct excerpt {
	Elf *elf;
	struct buffer names; /* of sections and of symbols */
	LIST(GElf_Sym) symbols;
	bool has_failed;
};

static uint32_t add_name(struct excerpt *excerpt, const char *name)
{
	size_t offset = excerpt->names.length;

	buffer_span(&excerpt->names, (struct span){ name, strlen(name) + 1 });
	return (uint32_t)offset;
}

/* Returns its index. */
static uint16_t add_section(struct excerpt *excerpt, GElf_Shdr header, const void *bytes)
{
	Elf_Scn *section = elf_newscn(excerpt->elf);
	Elf_Data *data = elf_newdata(section);

	if (!data || !gelf_update_shdr(section, &header)) {
		excerpt->has_failed = true;
		return 0;
	}
	data->d_buf = (void *)bytes;
	data->d_size = header.sh_size;
	data->d_align = 1;
	return (uint16_t)elf_ndxscn(section);
}

/* Decoding starts afresh at each label, and mapping symbols tell data from code. */
static void add_code(struct excerpt *excerpt, const struct binary *binary, struct range code)
{
	size_t size, count;
	const struct symbol *labels = ITEMS_BETWEEN(&binary->symbols, code.low, code.high, &count);
	const uint8_t *bytes = bytes_at(binary, code.low, &size);
	GElf_Shdr header = { .sh_name = add_name(excerpt, ".text"),
			     .sh_type = SHT_PROGBITS,
			     .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
			     .sh_addr = code.low,
			     .sh_size = MIN(size, code.high - code.low) };
	uint16_t index = add_section(excerpt, header, bytes);

	for (size_t i = 0; i < count; i++)
		*LIST_PUSH(&excerpt->symbols) =
			(GElf_Sym){ .st_name = add_name(excerpt, labels[i].name),
				    .st_shndx = index,
				    .st_value = labels[i].address };
}

/* They say which extensions the code may use. */
static void add_attributes(struct excerpt *excerpt, const struct elf_file *file)
{
	for (const struct elf_section *section = file->sections;
	     section < file->sections + file->section_count; section++) {
		const uint8_t *bytes = elf_section_bytes(file, section);

		if (bytes && strstr(section->name, ".attributes"))
			add_section(excerpt,
				    (GElf_Shdr){ .sh_name = add_name(excerpt, section->name),
						 .sh_type = section->header.sh_type,
						 .sh_size = section->header.sh_size },
				    bytes);
	}
}

/* Returns the index of the names. */
static uint16_t add_tables(struct excerpt *excerpt)
{
	GElf_Shdr symbols = { .sh_name = add_name(excerpt, ".symtab"),
			      .sh_type = SHT_SYMTAB,
			      .sh_size = excerpt->symbols.count * sizeof(GElf_Sym),
			      .sh_info = (uint32_t)excerpt->symbols.count,
			      .sh_addralign = _Alignof(GElf_Sym) };
	GElf_Shdr names = { .sh_name = add_name(excerpt, ".strtab"), .sh_type = SHT_STRTAB };

	names.sh_size = excerpt->names.length;
	symbols.sh_link = add_section(excerpt, names, excerpt->names.bytes);
	add_section(excerpt, symbols, excerpt->symbols.items);
	return (uint16_t)symbols.sh_link;
}

bool binary_write_excerpt(struct binary *binary, const struct range *stretches, size_t count,
			  int descriptor)
{
	struct excerpt excerpt = { .elf = elf_begin(descriptor, ELF_C_WRITE, NULL) };
	GElf_Ehdr header = { .e_type = ET_EXEC,
			     .e_machine = binary->file->header.e_machine,
			     .e_flags = binary->file->header.e_flags,
			     .e_version = EV_CURRENT };

	memcpy(header.e_ident, binary->file->header.e_ident, EI_NIDENT);
	gelf_newehdr(excerpt.elf, ELFCLASS64);
	add_name(&excerpt, "");
	*LIST_PUSH(&excerpt.symbols) = (GElf_Sym){ 0 };
	for (size_t i = 0; i < count; i++)
		add_code(&excerpt, binary, stretches[i]);
	add_attributes(&excerpt, binary->file);
	header.e_shstrndx = add_tables(&excerpt);

	bool is_written = !excerpt.has_failed && gelf_update_ehdr(excerpt.elf, &header) &&
			  elf_update(excerpt.elf, ELF_C_WRITE) > 0;

	elf_end(excerpt.elf);
	buffer_free(&excerpt.names);
	free(excerpt.symbols.items);
	return is_written;
}
