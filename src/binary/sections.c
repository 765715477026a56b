/* Where sections lie, and what they are for. */
#include "base/printable.h"
#include "binary/internal.h"

enum {
	/* Low enough for 32-bit relocations, and above the numbers that code is full of. */
	RELOCATABLE_BASE = 0x10000000,
	/* The end of one section is not the start of the next, and page arithmetic holds. */
	SECTION_SPACING = 0x1000,
};

static const struct {
	const char *prefix;
	enum section_kind kind;
} data_kinds[] = {
	{ ".got", SECTION_GOT },
	{ ".igot", SECTION_GOT },
	{ ".toc", SECTION_GOT },
	{ ".plt", SECTION_GOT },
	{ ".iplt", SECTION_GOT },
	{ ".branch_lt", SECTION_GOT },
	{ ".data..percpu", SECTION_PER_CPU },
	{ ".hyp.data..percpu", SECTION_PER_CPU },
	{ ".data.rel.ro", SECTION_CONSTANT },
	{ ".rodata", SECTION_CONSTANT }, /* a kernel flags it writable */
};

static enum section_kind kind_of(const struct elf_section *section)
{
	uint64_t flags = section->header.sh_flags;

	if (flags & SHF_TLS)
		return SECTION_THREAD;
	/* Some kernels flag their data executable. */
	if (flags & SHF_EXECINSTR && strcmp(section->name, ".data") != 0)
		return SECTION_CODE;
	for (size_t i = 0; i < COUNT_OF(data_kinds); i++)
		if (text_starts_with(section->name, data_kinds[i].prefix))
			return data_kinds[i].kind;
	return flags & SHF_WRITE ? SECTION_DATA : SECTION_CONSTANT;
}

static uint64_t align_up(uint64_t number, uint64_t alignment)
{
	return alignment > 1 ? (number + alignment - 1) / alignment * alignment : number;
}

/* Places, from `next` on, the sections whose purpose is `wanted`. Returns where they end. */
static uint64_t place_sections(struct elf_file *file, uint64_t wanted, uint64_t next)
{
	for (size_t i = 1; i < file->section_count; i++) {
		struct elf_section *section = &file->sections[i];
		uint64_t flags = section->header.sh_flags;

		if ((flags & (SHF_ALLOC | SHF_EXECINSTR | SHF_TLS)) != (SHF_ALLOC | wanted))
			continue;
		section->address = next;
		next = align_up(next + section->header.sh_size + SECTION_SPACING, SECTION_SPACING);
	}
	return next;
}

static void keep_linked_addresses(struct elf_file *file)
{
	const struct elf_section *first_thread = NULL;

	for (size_t i = 1; i < file->section_count; i++) {
		struct elf_section *section = &file->sections[i];

		if (!(section->header.sh_flags & SHF_ALLOC))
			continue;
		section->address = section->header.sh_addr;
		if (!(section->header.sh_flags & SHF_TLS))
			continue;
		if (!first_thread)
			first_thread = section;
		section->address += THREAD_BASE - first_thread->header.sh_addr;
	}
}

void lay_out_sections(struct elf_file *file)
{
	if (!elf_is_relocatable(file)) {
		keep_linked_addresses(file);
		return;
	}
	/* Code comes first, so that no small number in a table looks like an offset to code. */
	place_sections(file, 0, place_sections(file, SHF_EXECINSTR, RELOCATABLE_BASE));
	place_sections(file, SHF_TLS, THREAD_BASE);
}

static void add_section(struct binary *binary, const struct elf_section *source)
{
	const GElf_Shdr *header = &source->header;
	struct section section = {
		.name = printable(&binary->arena, source->name),
		.kind = kind_of(source),
		.address = source->address,
		.size = header->sh_size,
		.listed_address = header->sh_addr,
		.file_offset = header->sh_offset,
		.bytes = elf_section_bytes(binary->file, source),
	};

	if (section.size)
		*LIST_PUSH(&binary->section_places) =
			(struct place){ section.address, binary->sections.count };
	*LIST_PUSH(&binary->sections) = section;
	if (section.kind != SECTION_THREAD)
		return;
	if (section.address == THREAD_BASE)
		binary->tls_linked_address = header->sh_addr;
	if (section.address - THREAD_BASE + section.size > binary->tls_size)
		binary->tls_size = section.address - THREAD_BASE + section.size;
	if (header->sh_addralign > binary->tls_alignment)
		binary->tls_alignment = header->sh_addralign;
}

void load_sections(struct binary *binary)
{
	const struct elf_file *file = binary->file;

	for (size_t i = 1; i < file->section_count; i++)
		if (file->sections[i].header.sh_flags & SHF_ALLOC)
			add_section(binary, &file->sections[i]);
	SORT_BY_KEY(&binary->section_places);
	binary->undefined_section =
		(struct section){ .name = "*UND*",
				  .kind = SECTION_UNDEFINED,
				  .address = UNDEFINED_BASE,
				  .size = IFUNC_BASE + REGION_SIZE - UNDEFINED_BASE };
	binary->got_section = (struct section){
		.name = "*GOT*", .kind = SECTION_GOT, .address = GOT_BASE, .size = REGION_SIZE
	};
}

const struct section *binary_sections(const struct binary *binary, size_t *count)
{
	*count = binary->sections.count;
	return binary->sections.items;
}

static const struct section *if_it_holds(const struct section *section, uint64_t address)
{
	return address - section->address < section->size ? section : NULL;
}

const struct section *binary_section_at(const struct binary *binary, uint64_t address)
{
	if (if_it_holds(&binary->undefined_section, address))
		return &binary->undefined_section;
	if (if_it_holds(&binary->got_section, address))
		return &binary->got_section;

	size_t count = COUNT_UP_TO(&binary->section_places, address);

	if (!count)
		return NULL;
	return if_it_holds(&binary->sections.items[binary->section_places.items[count - 1].index],
			   address);
}

const struct section *section_named(const struct binary *binary, const char *name)
{
	for (size_t i = 0; i < binary->sections.count; i++)
		if (strcmp(binary->sections.items[i].name, name) == 0)
			return &binary->sections.items[i];
	return NULL;
}

const uint8_t *bytes_at(const struct binary *binary, uint64_t address, size_t *size)
{
	const struct section *section = binary_section_at(binary, address);

	*size = 0;
	if (!section || !section->bytes)
		return NULL;
	*size = section->size - (address - section->address);
	return section->bytes + (address - section->address);
}

static uint64_t in_tls_block(const struct binary *binary, uint64_t offset)
{
	return offset < binary->tls_size ? THREAD_BASE + offset : 0;
}

uint64_t binary_tls_address(const struct binary *binary, uint64_t offset)
{
	/* For some targets, clang's DWARF has a link-time address where the offset should be. */
	return in_tls_block(
		binary, offset < binary->tls_size ? offset : offset - binary->tls_linked_address);
}

uint64_t binary_thread_address(const struct binary *binary, int64_t offset)
{
	const struct tls_layout *layout = &binary->traits.arch->tls;
	uint64_t block = (uint64_t)layout->thread_pointer_gap;

	if (!binary->executable)
		return 0;
	if (layout->below_thread_pointer)
		block = -align_up(binary->tls_size, binary->tls_alignment);
	else if (layout->thread_pointer_gap > 0)
		block = align_up(block, binary->tls_alignment);
	return in_tls_block(binary, (uint64_t)offset - block);
}
