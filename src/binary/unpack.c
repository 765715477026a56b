/* Brings debug sections into the form that libdw reads: inflated, and one of each name. */
#include <elfutils/version.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/buffer.h"
#include "binary/failure.h"
#include "binary/internal.h"

enum {
	COMPRESSION_ZSTD = 2, /* ELFCOMPRESS_ZSTD, which older headers lack */
	DEFLATE_RATIO_LIMIT = 1032,
	WORTH_A_THREAD = 256 << 10,
	WORTH_TOUCHING = 64 << 20,
	TOUCH_STEP = 1 << 20,
};

/* Page faults would take a fifth of the inflating thread's time. */
static void *touch_pages(void *argument)
{
	const struct span *memory = argument;
	size_t skipped = -(uintptr_t)memory->start % (size_t)getpagesize();

	for (size_t at = skipped; at + TOUCH_STEP <= memory->length; at += TOUCH_STEP)
		madvise((char *)memory->start + at, TOUCH_STEP, MADV_POPULATE_WRITE);
	return NULL;
}

/* libelf can do this too, but takes more than twice as long, and before anything is annotated. */
static bool inflate_zlib(struct elf_section *section, uint64_t size)
{
	const Elf_Data *stored = elf_getdata(section->handle, NULL);

	if (!stored || size / DEFLATE_RATIO_LIMIT > stored->d_size)
		return false;

	struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
	void *bytes = malloc(size);
	struct span memory = { bytes, size };
	pthread_t toucher;
	bool is_touched = bytes && size >= WORTH_TOUCHING &&
			  pthread_create(&toucher, NULL, touch_pages, &memory) == 0;
	bool done = inflater && bytes &&
		    libdeflate_zlib_decompress(inflater, (char *)stored->d_buf + sizeof(GElf_Chdr),
					       stored->d_size - sizeof(GElf_Chdr), bytes, size,
					       NULL) == 0;

	if (is_touched)
		pthread_join(toucher, NULL);
	libdeflate_free_decompressor(inflater);
	if (done)
		elf_section_replace(section, bytes, size);
	else
		free(bytes);
	return done;
}

/* Touches nothing of libelf's but the one section, so several can be done at once. */
static bool decompress(struct elf_section *section)
{
	GElf_Chdr header;

	if (!is_debug_section(section) || section->header.sh_type == SHT_NOBITS)
		return true;
	if (!(section->header.sh_flags & SHF_COMPRESSED))
		return !text_starts_with(section->name, ".zdebug_") ||
		       elf_compress_gnu(section->handle, 0, 0) >= 0;
	if (gelf_getchdr(section->handle, &header) && header.ch_type == ELFCOMPRESS_ZLIB)
		return inflate_zlib(section, header.ch_size);
	return elf_compress(section->handle, 0, 0) >= 0;
}

/* Returns the section if it fails. */
static void *decompress_in_thread(void *section)
{
	return decompress(section) ? NULL : section;
}

/* Returns a section that failed, or NULL. .debug_info is about as large as the rest together. */
static const struct elf_section *decompress_all(struct elf_file *file)
{
	struct elf_section *apart = (struct elf_section *)elf_section_named(file, ".debug_info");
	void *failed = NULL, *failed_apart = NULL;
	pthread_t thread;

	if (!apart || !(apart->header.sh_flags & SHF_COMPRESSED) ||
	    apart->header.sh_size < WORTH_A_THREAD ||
	    pthread_create(&thread, NULL, decompress_in_thread, apart) != 0)
		apart = NULL;
	for (size_t i = 1; i < file->section_count && !failed; i++)
		if (&file->sections[i] != apart && !decompress(&file->sections[i]))
			failed = &file->sections[i];
	if (apart)
		pthread_join(thread, &failed_apart);
	return failed_apart ? failed_apart : failed;
}

static bool decompress_file(struct elf_file *file, struct binary_error *error)
{
	const struct elf_section *failed = decompress_all(file);
	GElf_Chdr header;

	if (!failed)
		return true;
	if (!_ELFUTILS_PREREQ(0, 189) && gelf_getchdr(failed->handle, &header) &&
	    header.ch_type == COMPRESSION_ZSTD)
		return binary_fail(
			error, BINARY_NO_DEBUG_INFO,
			"%s has debug sections compressed with zstd, which this libdw "
			"cannot read; build typeann with elfutils 0.189 or later, or run "
			"objcopy --decompress-debug-sections",
			file->name);
	return binary_fail(error, BINARY_NO_DEBUG_INFO,
			   "cannot decompress %s in %s; use an intact copy", failed->name,
			   file->name);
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
	if (!decompress_file(binary->debug_file, error))
		return false;
	if (!binary->supplement)
		return true;
	if (!decompress_file(binary->supplement, error))
		return false;
	make_acceptable(binary->supplement);
	return true;
}

/* Appends the sections of one name that are in groups, or that are not. Returns the first. */
static struct elf_section *gather(struct elf_file *file, const char *name, bool grouped,
				  struct buffer *joined)
{
	struct elf_section *first = NULL;

	for (size_t i = 1; i < file->section_count; i++) {
		struct elf_section *section = &file->sections[i];
		struct span bytes;

		if (grouped != !!(section->header.sh_flags & SHF_GROUP) ||
		    strcmp(section->name, name) != 0)
			continue;
		bytes.start = elf_section_entries(section, ELF_T_BYTE, &bytes.length);
		buffer_span(joined, bytes);
		first = first ? first : section;
	}
	return first;
}

static bool has_grouped(const struct elf_file *file, const char *name)
{
	for (size_t i = 1; i < file->section_count; i++)
		if (file->sections[i].header.sh_flags & SHF_GROUP &&
		    strcmp(file->sections[i].name, name) == 0)
			return true;
	return false;
}

/* Offsets refer to the section outside any group, so that one stays first. */
void join_type_units(struct elf_file *file)
{
	static const char *const names[] = { ".debug_info", ".debug_types" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct buffer joined = { 0 };

		if (!has_grouped(file, names[i]))
			continue;
		struct elf_section *plain = gather(file, names[i], false, &joined);
		struct elf_section *grouped = gather(file, names[i], true, &joined);
		struct elf_section *home = plain ? plain : grouped;

		home->header.sh_flags &= ~(uint64_t)SHF_GROUP;
		elf_section_replace(home, joined.bytes, joined.length);
	}
}
