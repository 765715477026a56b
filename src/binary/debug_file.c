/*
 * Finds debug information that is kept apart. libdwfl's own search would not say why it refused
 * a file, and would block on a FIFO, so it only speaks to debuginfod.
 */
#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>
#include <libgen.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "binary/failure.h"
#include "binary/internal.h"
#include "binary/same_build.h"

#define SYSTEM_DEBUG_DIR "/usr/lib/debug"

struct search {
	const struct elf_file *owner; /* whose debug file or supplement is wanted */
	struct span id;
	bool wants_supplement;
	LIST(const char *) debug_dirs;
	struct elf_file *found;
	char *refusal; /* why the first near miss was no use, or NULL */
};

static bool has_dwarf(const struct elf_file *file)
{
	const struct elf_section *info = elf_section_named(file, ".debug_info");

	if (!info)
		info = elf_section_named(file, ".zdebug_info");
	return info && info->header.sh_type != SHT_NOBITS && info->header.sh_size;
}

/* Keeps the candidate, or closes it. */
static void consider(struct search *search, struct elf_file *candidate)
{
	const char *difference = search->wants_supplement
					 ? supplement_difference(search->id, candidate)
					 : build_difference(search->owner, candidate);

	if (!difference && (search->wants_supplement || has_dwarf(candidate))) {
		search->found = candidate;
		return;
	}
	if (difference && !search->refusal)
		search->refusal =
			xasprintf("%s is from another build (%s)", candidate->name, difference);
	elf_file_close(candidate);
}

/* Frees the path. */
static void try_path(struct search *search, char *path)
{
	struct binary_error ignored = { 0 };
	struct elf_file *candidate = search->found ? NULL : elf_file_open(path, &ignored);

	if (candidate)
		consider(search, candidate);
	free(ignored.message);
	free(path);
}

static void try_build_id(struct search *search)
{
	struct buffer name = { 0 };

	for (size_t i = 0; i < search->id.length; i++)
		buffer_printf(&name, i == 1 ? "/%02x" : "%02x", (unsigned char)search->id.start[i]);
	for (size_t i = 0; name.length && i < search->debug_dirs.count; i++)
		try_path(search, xasprintf("%s/.build-id/%.*s.debug", search->debug_dirs.items[i],
					   (int)name.length, name.bytes));
	buffer_free(&name);
}

/* Beside the owner, known by `path`, and at the same place under each debug directory. */
static void try_near(struct search *search, const char *path, const char *name)
{
	char *copy = xstrdup(path);
	const char *folder = dirname(copy);

	try_path(search, xasprintf("%s/%s", folder, name));
	try_path(search, xasprintf("%s/.debug/%s", folder, name));
	for (size_t i = 0; i < search->debug_dirs.count; i++) {
		try_path(search, xasprintf("%s/%s/%s", search->debug_dirs.items[i], folder, name));
		try_path(search, xasprintf("%s/%s", search->debug_dirs.items[i], name));
	}
	free(copy);
}

static void try_name(struct search *search, const char *name)
{
	char *real_path = realpath(search->owner->name, NULL);

	if (real_path)
		try_near(search, real_path, name);
	try_near(search, search->owner->name, name);
	free(real_path);
}

static bool debuginfod_is_wanted(void)
{
	const char *urls = getenv("DEBUGINFOD_URLS");

	return urls && *urls;
}

static void try_debuginfod(struct search *search)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };

	if (search->found || !search->id.length || !debuginfod_is_wanted())
		return;

	Dwfl *session = dwfl_begin(&callbacks);
	Dwfl_Module *module = session ? dwfl_report_module(session, "", 0, 1) : NULL;
	struct binary_error ignored = { 0 };
	char *path = NULL;
	int descriptor = -1;

	if (module && dwfl_module_report_build_id(module, (const unsigned char *)search->id.start,
						  search->id.length, 0) == 0)
		descriptor =
			dwfl_standard_find_debuginfo(module, NULL, "", 0, NULL, NULL, 0, &path);
	if (descriptor >= 0) {
		struct elf_file *candidate = elf_file_adopt(
			descriptor, path ? path : "the file from debuginfod", &ignored);

		if (candidate)
			consider(search, candidate);
	}
	free(ignored.message);
	free(path);
	dwfl_end(session);
}

static void start_search(struct search *search, const struct binary_request *request)
{
	for (const char *const *dir = request->debug_dirs; dir && *dir; dir++)
		*LIST_PUSH(&search->debug_dirs) = *dir;
	*LIST_PUSH(&search->debug_dirs) = SYSTEM_DEBUG_DIR;
	try_build_id(search);
}

static struct elf_file *end_search(struct search *search)
{
	free(search->debug_dirs.items);
	free(search->refusal);
	return search->found;
}

static struct elf_file *open_given(const struct elf_file *file, const char *path,
				   struct binary_error *error)
{
	struct elf_file *debug = elf_file_open(path, error);

	if (!debug) {
		/* The cure in that message is the one for a main file. */
		const char *cure = strrchr(error->message, ';');

		binary_fail(error, BINARY_NO_DEBUG_INFO, "%.*s; check the --debug-file argument",
			    cure ? (int)(cure - error->message) : -1, error->message);
		return NULL;
	}
	const char *difference = build_difference(file, debug);

	if (difference)
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "%s is from another build than %s (%s); give --debug-file the one that "
			    "was made with it",
			    path, file->name, difference);
	else if (!has_dwarf(debug))
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "%s has no debug information; give --debug-file a file built with -g",
			    path);
	else
		return debug;
	elf_file_close(debug);
	return NULL;
}

static struct elf_file *search_for_debug_file(const struct elf_file *file,
					      const struct binary_request *request,
					      struct binary_error *error)
{
	struct search search = { .owner = file, .id = build_id_of(file) };
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(file->elf, &checksum);

	start_search(&search, request);
	if (link) {
		try_name(&search, link);
	} else if (search.id.length) { /* a guess needs an ID to check it by */
		const char *slash = strrchr(file->name, '/');
		const char *name = slash ? slash + 1 : file->name;
		char *with_suffix = xasprintf("%s.debug", name);

		try_name(&search, with_suffix);
		try_name(&search, name);
		free(with_suffix);
	}
	try_debuginfod(&search);
	if (!search.found)
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "%s has no debug information%s%s; build it with -g, install its debug "
			    "package, or use --debug-file%s",
			    file->name, search.refusal ? ", and " : "",
			    search.refusal ? search.refusal : "",
			    debuginfod_is_wanted()
				    ? " or --debug-dir (debuginfod did not supply it)"
				    : ", --debug-dir or DEBUGINFOD_URLS");
	return end_search(&search);
}

bool find_debug_file(struct binary *binary, const struct binary_request *request,
		     struct binary_error *error)
{
	if (request->debug_file)
		binary->debug_file = open_given(binary->file, request->debug_file, error);
	else if (has_dwarf(binary->file))
		binary->debug_file = binary->file;
	else
		binary->debug_file = search_for_debug_file(binary->file, request, error);
	return binary->debug_file;
}

bool find_supplement(struct binary *binary, const struct binary_request *request,
		     struct binary_error *error)
{
	struct search search = { .owner = binary->debug_file, .wants_supplement = true };
	const char *link = supplement_link_of(binary->debug_file, &search.id);

	if (!link)
		return true;
	start_search(&search, request);
	if (link[0] == '/')
		try_path(&search, xstrdup(link));
	/* A debug package that is unpacked elsewhere still links to where it would be installed. */
	try_name(&search,
		 text_starts_with(link, SYSTEM_DEBUG_DIR) ? link + strlen(SYSTEM_DEBUG_DIR) : link);
	if (strrchr(link, '/'))
		try_name(&search, strrchr(link, '/') + 1);
	try_debuginfod(&search);
	if (!search.found)
		binary_fail(error, BINARY_NO_DEBUG_INFO,
			    "%s keeps part of its debug information in the dwz file %s, %s%s; "
			    "install it, or name its folder with --debug-dir",
			    binary->debug_file->name, link,
			    search.refusal ? "but " : "which is missing",
			    search.refusal ? search.refusal : "");
	binary->supplement = end_search(&search);
	return binary->supplement;
}
