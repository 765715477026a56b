#include "binary/archive.h"

#include <ar.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "binary/failure.h"

#define THIN_MAGIC "!<thin>\n"
#define BSD_NAME "#1/" /* then the length of a name that comes before the contents */

struct member {
	const char *name;
	size_t offset, size;
	struct member *next; /* the next one whose name has this hash */
};

struct directory {
	struct stat source;
	bool thin;
	struct map by_name;
	struct arena arena;
};

/* A listing names an archive's members one after another, so the last directory is kept. */
static struct directory last_directory;
static pthread_mutex_t last_directory_lock = PTHREAD_MUTEX_INITIALIZER;

/* A header's field: at most 16 bytes. */
static size_t decimal(const char *field, size_t width)
{
	size_t number = 0;

	for (size_t i = 0; i < width && field[i] >= '0' && field[i] <= '9'; i++)
		number = 10 * number + (size_t)(field[i] - '0');
	return number;
}

static struct span without_ending(struct span name, char ending)
{
	while (name.length && name.start[name.length - 1] == ending)
		name.length--;
	return name;
}

static struct span long_name(struct span long_names, size_t offset)
{
	if (offset >= long_names.length)
		return span_of("");

	const char *start = long_names.start + offset;
	size_t room = long_names.length - offset;
	const char *end = memchr(start, '\n', room < PATH_MAX ? room : PATH_MAX);

	return end ? without_ending(span_between(start, end), '/') : span_of("");
}

/* Members are added last to first, which leaves each chain in the archive's order. */
static void index_members(struct directory *directory, struct member *newest)
{
	while (newest) {
		struct member *member = newest;
		struct map_entry *entry =
			map_put(&directory->by_name, hash_text(span_of(member->name)));

		newest = member->next;
		member->next = entry->pointer;
		entry->pointer = member;
	}
}

static void read_members(struct directory *directory, struct span archive)
{
	struct span long_names = { 0 };
	struct member *newest = NULL;

	for (size_t at = SARMAG; at + sizeof(struct ar_hdr) <= archive.length; at += at & 1) {
		const struct ar_hdr *header = (const struct ar_hdr *)(archive.start + at);
		struct span name = { header->ar_name, sizeof(header->ar_name) };
		size_t size = decimal(header->ar_size, sizeof(header->ar_size));
		bool is_table =
			name.start[0] == '/' && !decimal(name.start + 1, 1) && name.start[1] != '0';
		size_t start = at + sizeof(*header),
		       stored = directory->thin && !is_table ? 0 : size;

		if (stored > archive.length - start)
			break;
		at = start + stored;
		if (span_starts_with(name, "//"))
			long_names = (struct span){ archive.start + start, size };
		if (is_table)
			continue;
		if (name.start[0] == '/') {
			name = long_name(long_names, decimal(name.start + 1, name.length - 1));
		} else if (span_starts_with(name, BSD_NAME)) {
			size_t length = decimal(name.start + strlen(BSD_NAME),
						name.length - strlen(BSD_NAME));

			name = (struct span){ archive.start + start, length < stored ? length : 0 };
			start += name.length;
		} else {
			name = without_ending(without_ending(name, ' '), '/');
		}
		struct member *member = ARENA_NEW(&directory->arena, struct member, 1);

		*member = (struct member){ arena_string(&directory->arena, name), start, at - start,
					   newest };
		newest = member;
	}
	index_members(directory, newest);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
	       a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool load_directory(struct directory *directory, int descriptor)
{
	struct stat status;

	if (fstat(descriptor, &status))
		return false;
	if (is_same_file(&status, &directory->source))
		return true;

	char *image = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);

	if (image == MAP_FAILED)
		return false;

	struct span archive = { image, (size_t)status.st_size };
	bool thin = span_starts_with(archive, THIN_MAGIC);
	bool is_archive = thin || span_starts_with(archive, ARMAG);

	if (is_archive) {
		map_free(&directory->by_name);
		arena_reset(&directory->arena);
		directory->source = status;
		directory->thin = thin;
		read_members(directory, archive);
	}
	munmap(image, archive.length);
	return is_archive;
}

static const struct member *find_member(const struct directory *directory, const char *name,
					unsigned occurrence)
{
	const struct member *member =
		map_get(&directory->by_name, hash_text(span_of(name))).pointer;

	for (; member; member = member->next)
		if (strcmp(member->name, name) == 0 && occurrence-- == 0)
			break;
	return member;
}

/* A thin archive holds paths, relative to its own folder. */
static struct elf_file *open_thin_member(const char *archive, const char *member,
					 struct binary_error *error)
{
	const char *slash = strrchr(archive, '/');
	int folder_length = slash && member[0] != '/' ? (int)(slash + 1 - archive) : 0;
	char *path = xasprintf("%.*s%s", folder_length, archive, member);
	struct elf_file *file = elf_file_open(path, error);

	free(path);
	return file;
}

static struct elf_file *open_member(struct directory *directory, int descriptor,
				    const struct binary_request *request,
				    struct binary_error *error)
{
	if (!load_directory(directory, descriptor)) {
		binary_fail(error, BINARY_NO_SUCH_MEMBER,
			    "%s is not an archive, so it has no member %s; name the listed archive "
			    "with -e FILE",
			    request->path, request->member);
		return NULL;
	}
	const struct member *member =
		find_member(directory, request->member, request->member_occurrence);

	if (!member) {
		binary_fail(
			error, BINARY_NO_SUCH_MEMBER,
			"%s has no member %s, or fewer than are listed; run objdump on it again",
			request->path, request->member);
		return NULL;
	}
	if (directory->thin)
		return open_thin_member(request->path, member->name, error);

	char *name = xasprintf("%s(%s)", request->path, member->name);
	struct elf_file *file =
		elf_file_within(descriptor, member->offset, member->size, name, error);

	free(name);
	return file;
}

struct elf_file *archive_open_member(const struct binary_request *request,
				     struct binary_error *error)
{
	int descriptor = open_regular_file(request->path, error);

	if (descriptor < 0)
		return NULL;
	pthread_mutex_lock(&last_directory_lock);
	struct elf_file *file = open_member(&last_directory, descriptor, request, error);

	pthread_mutex_unlock(&last_directory_lock);
	close(descriptor);
	return file;
}
