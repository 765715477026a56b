#include "binary/elf_file.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "binary/failure.h"

#define NAME_THE_FILE "name the ELF file with -e FILE"

static const char *kind_of_file(mode_t mode)
{
	if (S_ISDIR(mode))
		return "directory";
	if (S_ISFIFO(mode))
		return "FIFO";
	return S_ISSOCK(mode) ? "socket" : "device";
}

int open_regular_file(const char *path, struct binary_error *error)
{
	struct stat status;

	/* Merely opening a device can have effects. */
	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
		binary_fail(error, BINARY_UNREADABLE,
			    "%s is a %s, not a regular file; " NAME_THE_FILE, path,
			    kind_of_file(status.st_mode));
		return -1;
	}
	int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	if (descriptor < 0)
		binary_fail(error, BINARY_UNREADABLE,
			    "cannot open %s: %s; run typeann where objdump ran, or " NAME_THE_FILE,
			    path, strerror(errno));
	return descriptor;
}

static bool check_architecture(const struct elf_file *file, struct binary_error *error)
{
	const GElf_Ehdr *header = &file->header;
	bool narrow = header->e_ident[EI_CLASS] != ELFCLASS64;
	bool big_endian = header->e_ident[EI_DATA] != ELFDATA2LSB;

	if (!narrow && !big_endian && arch_for_machine(header->e_machine))
		return true;

	const char *machine = dwelf_elf_e_machine_string(header->e_machine);
	struct buffer supported = { 0 };

	for (const struct arch *const *arch = arch_registry; *arch; arch++)
		buffer_printf(&supported, "%s%s", supported.length ? ", " : "", (*arch)->name);
	binary_fail(error, BINARY_UNSUPPORTED,
		    "%s is for an unsupported architecture, %s%s%s (ELF machine %u); typeann reads "
		    "64-bit little-endian %.*s",
		    file->name, narrow ? "32-bit " : "", big_endian ? "big-endian " : "",
		    machine ? machine : "unknown", header->e_machine, (int)supported.length,
		    supported.bytes);
	buffer_free(&supported);
	return false;
}

static bool read_section_headers(struct elf_file *file)
{
	size_t count, names;

	if (elf_getshdrnum(file->elf, &count) || elf_getshdrstrndx(file->elf, &names) || !count)
		return false;
	file->sections = xcalloc(count, sizeof(*file->sections));
	file->section_count = count;
	for (size_t i = 0; i < count; i++) {
		struct elf_section *section = &file->sections[i];

		section->handle = elf_getscn(file->elf, i);
		if (!gelf_getshdr(section->handle, &section->header))
			return false;
		section->name = elf_strptr(file->elf, names, section->header.sh_name);
		if (!section->name)
			return false;
	}
	return true;
}

/* Headers that all claim the same bytes would make a small file cost as much as a vast one. */
static bool sections_fit(const struct elf_file *file)
{
	size_t total = 0;

	for (size_t i = 1; i < file->section_count && total <= 2 * file->size; i++)
		if (elf_section_bytes(file, &file->sections[i]))
			total += file->sections[i].header.sh_size;
	return total <= 2 * file->size;
}

static bool read_headers(struct elf_file *file, struct binary_error *error)
{
	if (elf_kind(file->elf) == ELF_K_AR)
		return binary_fail(error, BINARY_UNREADABLE,
				   "%s is an archive, and no member is named; keep objdump's "
				   "header lines, or extract the member and " NAME_THE_FILE,
				   file->name);
	if (!gelf_getehdr(file->elf, &file->header))
		return binary_fail(error, BINARY_UNREADABLE,
				   "%s is not an ELF file; " NAME_THE_FILE, file->name);
	if (!check_architecture(file, error))
		return false;
	file->image = (const uint8_t *)elf_rawfile(file->elf, &file->size);
	if (!file->image || !read_section_headers(file) || !sections_fit(file))
		return binary_fail(
			error, BINARY_UNREADABLE,
			"%s has no readable section headers; it is truncated, damaged or "
			"fully stripped, so use an intact copy",
			file->name);
	return true;
}

static void start_libelf(void)
{
	elf_version(EV_CURRENT);
}

static struct elf_file *new_file(int descriptor, const char *name)
{
	static pthread_once_t started = PTHREAD_ONCE_INIT;
	struct elf_file *file = xcalloc(1, sizeof(*file));

	pthread_once(&started, start_libelf);
	file->descriptor = descriptor;
	file->name = xstrdup(name);
	return file;
}

static struct elf_file *finish_opening(struct elf_file *file, struct binary_error *error)
{
	if (read_headers(file, error))
		return file;
	elf_file_close(file);
	return NULL;
}

struct elf_file *elf_file_adopt(int descriptor, const char *name, struct binary_error *error)
{
	struct elf_file *file = new_file(descriptor, name);

	/* libdw looks for .dwo and .dwp files beside the file that the descriptor is open on. */
	file->elf = elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
	return finish_opening(file, error);
}

struct elf_file *elf_file_open(const char *path, struct binary_error *error)
{
	int descriptor = open_regular_file(path, error);

	return descriptor < 0 ? NULL : elf_file_adopt(descriptor, path, error);
}

struct elf_file *elf_file_within(int descriptor, size_t offset, size_t size, const char *name,
				 struct binary_error *error)
{
	struct elf_file *file = new_file(-1, name);
	size_t lead = offset % (size_t)sysconf(_SC_PAGESIZE);
	char *mapping = mmap(NULL, lead + size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor,
			     (off_t)(offset - lead));

	if (mapping != MAP_FAILED) {
		file->archive = mapping;
		file->archive_size = lead + size;
		file->elf = elf_memory(mapping + lead, size);
	}
	return finish_opening(file, error);
}

void elf_file_close(struct elf_file *file)
{
	if (!file)
		return;
	elf_end(file->elf);
	if (file->archive)
		munmap(file->archive, file->archive_size);
	if (file->descriptor >= 0)
		close(file->descriptor);
	for (size_t i = 0; i < file->section_count; i++)
		free(file->sections[i].replacement);
	free(file->sections);
	free(file->name);
	free(file);
}

const struct elf_section *elf_section_named(const struct elf_file *file, const char *name)
{
	for (size_t i = 1; i < file->section_count; i++)
		if (strcmp(file->sections[i].name, name) == 0)
			return &file->sections[i];
	return NULL;
}

const struct elf_section *elf_section_of_type(const struct elf_file *file, uint32_t type)
{
	for (size_t i = 1; i < file->section_count; i++)
		if (file->sections[i].header.sh_type == type)
			return &file->sections[i];
	return NULL;
}

const uint8_t *elf_section_bytes(const struct elf_file *file, const struct elf_section *section)
{
	const GElf_Shdr *header = &section->header;

	if (header->sh_type == SHT_NOBITS || header->sh_offset > file->size ||
	    header->sh_size > file->size - header->sh_offset)
		return NULL;
	return file->image + header->sh_offset;
}

void *elf_section_entries(const struct elf_section *section, Elf_Type type, size_t *count)
{
	Elf_Data *data = section ? elf_getdata(section->handle, NULL) : NULL;
	bool usable = data && data->d_buf && data->d_type == type;

	*count = usable ? data->d_size / elf64_fsize(type, 1, EV_CURRENT) : 0;
	return usable ? data->d_buf : NULL;
}

void elf_section_replace(struct elf_section *section, void *bytes, size_t size)
{
	/* Which of the two libdw reads depends on its version. */
	Elf_Data *views[] = { elf_getdata(section->handle, NULL),
			      elf_rawdata(section->handle, NULL) };
	GElf_Shdr header = section->header;

	free(section->replacement);
	section->replacement = bytes;
	for (size_t i = 0; i < COUNT_OF(views); i++) {
		if (!views[i])
			continue;
		views[i]->d_buf = bytes;
		views[i]->d_size = size;
		views[i]->d_type = ELF_T_BYTE;
	}
	header.sh_size = size;
	header.sh_flags &= ~(uint64_t)SHF_COMPRESSED;
	gelf_update_shdr(section->handle, &header);
}
