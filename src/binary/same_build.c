#include "binary/same_build.h"

#include <elfutils/libdwelf.h>
#include <libdeflate.h>

static bool is_same_id(struct span a, struct span b)
{
	return a.length && span_equals(a, b);
}

struct span build_id_of(const struct elf_file *file)
{
	const void *id;
	ssize_t length = dwelf_elf_gnu_build_id(file->elf, &id);

	return length > 0 ? (struct span){ id, (size_t)length } : (struct span){ 0 };
}

static const struct elf_section *next_loaded(const struct elf_file *file, size_t *index)
{
	while (++*index < file->section_count)
		if (file->sections[*index].header.sh_flags & SHF_ALLOC &&
		    file->sections[*index].header.sh_type != SHT_NOTE)
			return &file->sections[*index];
	return NULL;
}

enum likeness {
	CODE_DIFFERS,
	SAME_LAYOUT, /* the debug file has no code to compare */
	SAME_CODE,
};

static enum likeness compare_code(const struct elf_file *file, const struct elf_file *debug)
{
	enum likeness likeness = SAME_LAYOUT;

	for (size_t i = 0, j = 0;;) {
		const struct elf_section *ours = next_loaded(file, &i),
					 *theirs = next_loaded(debug, &j);

		if (!ours || !theirs)
			return ours || theirs ? CODE_DIFFERS : likeness;
		if (ours->header.sh_addr != theirs->header.sh_addr ||
		    ours->header.sh_size != theirs->header.sh_size)
			return CODE_DIFFERS;

		const uint8_t *our_code = elf_section_bytes(file, ours);
		const uint8_t *their_code = elf_section_bytes(debug, theirs);

		if (!our_code || !their_code || !(ours->header.sh_flags & SHF_EXECINSTR))
			continue;
		if (memcmp(our_code, their_code, ours->header.sh_size) != 0)
			return CODE_DIFFERS;
		likeness = SAME_CODE;
	}
}

const char *build_difference(const struct elf_file *file, const struct elf_file *debug)
{
	struct span id = build_id_of(file), debug_id = build_id_of(debug);
	GElf_Word checksum;

	if (file->header.e_machine != debug->header.e_machine ||
	    file->header.e_type != debug->header.e_type)
		return "it is another kind of file";
	if (id.length || debug_id.length)
		return is_same_id(id, debug_id) ? NULL : "its build ID differs";

	enum likeness likeness = compare_code(file, debug);

	if (likeness == CODE_DIFFERS)
		return "its code or data differs";
	if (likeness == SAME_LAYOUT && dwelf_elf_gnu_debuglink(file->elf, &checksum) &&
	    libdeflate_crc32(0, debug->image, debug->size) != checksum)
		return "its checksum is not the one in .gnu_debuglink";
	return NULL;
}

/* A path, a NUL and the supplement's ID. DWARF 5 puts a header first, and a length before the ID.
 */
const char *supplement_link_of(const struct elf_file *file, struct span *id)
{
	const struct elf_section *standard = elf_section_named(file, ".debug_sup");
	size_t size, header = standard ? sizeof(uint16_t) + sizeof(uint8_t) : 0;
	const char *link = elf_section_entries(
		standard ? standard : elf_section_named(file, ".gnu_debugaltlink"), ELF_T_BYTE,
		&size);
	const char *end = size > header ? memchr(link + header, '\0', size - header - 1) : NULL;

	if (!end)
		return NULL;
	*id = span_between(end + (standard ? 2 : 1), link + size);
	return link + header;
}

const char *supplement_difference(struct span id, const struct elf_file *supplement)
{
	struct span own = build_id_of(supplement);

	if (!own.length)
		supplement_link_of(supplement, &own);
	return is_same_id(id, own) ? NULL : "its build ID differs";
}
