#include "stream/opener.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

static char *copy_of(struct span text)
{
	return xasprintf("%.*s", (int)text.length, text.start);
}

static void forget_opened(struct opener *opener)
{
	target_release(opener->target);
	free(opener->opened_name);
	opener->target = NULL;
	opener->opened_name = NULL;
	opener->lacks_debug_info = false;
}

void opener_enter_archive(struct opener *opener, struct span name)
{
	free(opener->archive);
	opener->archive = name.length ? copy_of(name) : NULL;
	map_clear(&opener->occurrences);
}

void opener_name_file(struct opener *opener, struct span name)
{
	free(opener->name);
	opener->name = copy_of(name);
	opener->occurrence = 0;
	if (opener->archive || span_end(name)[-1] == ')')
		opener->occurrence =
			(unsigned)map_put(&opener->occurrences, hash_text(name))->number++;
}

static struct binary *open_binary(const struct opener *opener, const char *path, const char *member,
				  unsigned occurrence, struct binary_error *error)
{
	const struct stream_options *options = opener->options;
	struct binary_request request = {
		.path = options->exe ? options->exe : path,
		.member = member,
		.member_occurrence = occurrence,
		.debug_file = options->debug_file,
		.debug_dirs = options->debug_dirs,
	};

	return binary_open(&request, error);
}

/* GNU objdump does not say where an archive ends, and names a thin one's members by their paths. */
static struct binary *open_after_archive(const struct opener *opener, struct binary_error *error)
{
	struct binary *binary =
		open_binary(opener, opener->archive, opener->name, opener->occurrence, error);

	if (binary || error->failure != BINARY_NO_SUCH_MEMBER ||
	    (!opener->options->exe && access(opener->name, F_OK) != 0))
		return binary;
	free(error->message);
	return open_binary(opener, opener->name, NULL, 0, error);
}

/* Where `lib.a(a.o)` divides, or NULL if it is a plain path. Either part may have parentheses. */
static const char *find_member(const struct opener *opener)
{
	const char *name = opener->name;

	if (!*name || name[strlen(name) - 1] != ')' || access(name, F_OK) == 0)
		return NULL;
	for (const char *open = strchr(name, '('); open && open - name < PATH_MAX;
	     open = strchr(open + 1, '(')) {
		char *archive = copy_of(span_between(name, open));
		bool exists = access(archive, F_OK) == 0;

		free(archive);
		if (exists)
			return open;
	}
	return opener->options->exe ? strrchr(name, '(') : NULL;
}

/* LLVM does not say where an archive starts: one member too many means that it is listed again. */
static struct binary *open_member(struct opener *opener, const char *open,
				  struct binary_error *error)
{
	char *archive = copy_of(span_between(opener->name, open));
	char *member = copy_of(span_between(open + 1, open + strlen(open) - 1));
	struct binary *binary = open_binary(opener, archive, member, opener->occurrence, error);

	if (!binary && error->failure == BINARY_NO_SUCH_MEMBER && opener->occurrence) {
		free(error->message);
		map_put(&opener->occurrences, hash_text(span_of(opener->name)))->number = 1;
		binary = open_binary(opener, archive, member, 0, error);
	}
	if (!binary && error->failure == BINARY_NO_SUCH_MEMBER && opener->options->exe) {
		free(error->message);
		binary = open_binary(opener, archive, NULL, 0, error);
	}
	free(archive);
	free(member);
	return binary;
}

/* No worker has the target yet, so their readers are free. */
static void announce(struct view *view, struct target *target)
{
	if (view->searches_types)
		target_index_types(target);
	if (view->begin_file)
		view->begin_file(view, target->name, target->binary, target_reader(target, 0));
}

char *opener_open(struct opener *opener)
{
	if (opener->opened_name && strcmp(opener->opened_name, opener->name) == 0 &&
	    !opener->archive)
		return NULL;
	forget_opened(opener);

	const char *member = find_member(opener);
	struct binary_error error = { 0 };
	struct binary *binary;

	if (member) {
		binary = open_member(opener, member, &error);
	} else if (opener->archive) {
		binary = open_after_archive(opener, &error);
	} else {
		binary = open_binary(opener, opener->name, NULL, 0, &error);
		opener->opened_name = xstrdup(opener->name);
	}
	if (!binary) {
		opener->lacks_debug_info = error.failure == BINARY_NO_DEBUG_INFO;
		return error.message;
	}
	opener->target = target_new(opener->name, binary, opener->options->jobs);
	announce(opener->view, opener->target);
	return NULL;
}

void opener_free(struct opener *opener)
{
	forget_opened(opener);
	map_free(&opener->occurrences);
	free(opener->archive);
	free(opener->name);
}
