/* One ELF file, mapped privately: writing to its data changes nothing on disk. */
#pragma once

#include <gelf.h>

#include "binary/binary.h"

struct elf_section {
	const char *name;
	Elf_Scn *handle;
	GElf_Shdr header;
	uint64_t address;  /* in the address space of binary.h; 0 if it occupies no memory */
	void *replacement; /* see elf_section_replace() */
};

struct elf_file {
	char *name; /* its path, or ARCHIVE(MEMBER) */
	int descriptor;
	Elf *elf;
	GElf_Ehdr header;
	const uint8_t *image;
	size_t size;
	struct elf_section *sections; /* by the file's own index */
	size_t section_count;
	void *archive; /* the mapping that holds a member */
	size_t archive_size;
};

/* Returns a descriptor, or -1 with `error` filled. It never blocks on a FIFO or a device. */
int open_regular_file(const char *path, struct binary_error *error);

/* These two return NULL and fill `error` unless it is a supported ELF file. */
struct elf_file *elf_file_open(const char *path, struct binary_error *error);
/* Takes over the descriptor. */
struct elf_file *elf_file_adopt(int descriptor, const char *name, struct binary_error *error);
/* The same for `size` bytes at `offset` in an archive, whose descriptor stays the caller's. */
struct elf_file *elf_file_within(int descriptor, size_t offset, size_t size, const char *name,
				 struct binary_error *error);
void elf_file_close(struct elf_file *file);

/* The first such section, or NULL. */
const struct elf_section *elf_section_named(const struct elf_file *file, const char *name);
const struct elf_section *elf_section_of_type(const struct elf_file *file, uint32_t type);
/* What the file holds for a section, or NULL. */
const uint8_t *elf_section_bytes(const struct elf_file *file, const struct elf_section *section);
/* A section's entries, aligned. There are none unless it exists and holds that type. */
void *elf_section_entries(const struct elf_section *section, Elf_Type type, size_t *count);
/* Has libelf show these bytes, which it takes over, uncompressed, under `section->header`. */
void elf_section_replace(struct elf_section *section, void *bytes, size_t size);

static inline bool elf_is_relocatable(const struct elf_file *file)
{
	return file->header.e_type == ET_REL;
}

static inline bool is_debug_section(const struct elf_section *section)
{
	return !(section->header.sh_flags & SHF_ALLOC) &&
	       (text_starts_with(section->name, ".debug_") ||
		text_starts_with(section->name, ".zdebug_"));
}
