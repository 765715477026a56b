#include "stream/objdump.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "parsers/draft.h"
#include "parsers/scan.h"

static void run(const char *program, int input, int output)
{
	const char *arguments[] = { program, "-d", "-w", "/dev/stdin", NULL };
	posix_spawn_file_actions_t actions;
	pid_t child;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

	int status = 0;

	/* What a failed one has printed may stop anywhere. */
	if (posix_spawnp(&child, program, &actions, NULL, (char **)arguments, environ) == 0 &&
	    waitpid(child, &status, 0) == child && status != 0)
		lseek(output, 0, SEEK_SET);
	posix_spawn_file_actions_destroy(&actions);
}

static struct span output_of(const char *program, int input, struct arena *arena)
{
	int output = memfd_create("listing", MFD_CLOEXEC);

	if (output < 0)
		return span_of("");
	run(program, input, output);

	off_t size = lseek(output, 0, SEEK_CUR);
	char *text = arena_take(arena, (size_t)size);
	bool is_read = pread(output, text, (size_t)size, 0) == size;

	close(output);
	return (struct span){ text, is_read ? (size_t)size : 0 };
}

/* Gathers the instructions up to the next section's heading, and goes past that. */
static struct instructions read_section(struct scan *scan, const struct arch *arch,
					struct arena *arena)
{
	struct draft draft = { 0 };
	struct function_text text = { .all = scan_rest(scan) };
	struct line line = { .kind = LINE_BLANK };

	while (!scan_done(scan) && line.kind != LINE_SECTION) {
		const char *start = scan->at;

		if (!scan_past(scan, '\n'))
			scan->at = scan->end;

		struct draft_line where = { text.all.start, line_without_ending(start, scan->at),
					    scan->at, false };

		line_parse(where.raw, (struct line_context){ .after_blank = true }, &line);
		if (line.kind == LINE_CODE && line.text.length)
			draft_add_instruction(&draft, &line, &where);
	}

	struct instructions code = {
		draft_instructions(&draft, draft.instructions.count, 0, arch->fixed_length, &text,
				   arena),
		draft.instructions.count,
	};

	draft_free(&draft);
	return code;
}

static bool read_listing(struct span listing, const struct arch *arch, size_t count,
			 struct arena *arena, struct instructions *code)
{
	struct scan scan = scan_of(listing);

	read_section(&scan, arch, arena);
	for (size_t i = 0; i < count; i++) {
		if (scan_done(&scan))
			return false;
		code[i] = read_section(&scan, arch, arena);
	}
	return true;
}

bool objdump_list(struct binary *binary, const struct range *stretches, size_t count,
		  struct arena *arena, struct instructions *code)
{
	const struct arch *arch = binary_traits(binary)->arch;
	const char *programs[] = { getenv("OBJDUMP"), arch->gnu_objdump, "objdump",
				   "llvm-objdump" };
	int excerpt = memfd_create("excerpt", MFD_CLOEXEC);
	bool is_listed = false;

	if (excerpt < 0)
		return false;
	if (binary_write_excerpt(binary, stretches, count, excerpt))
		for (size_t i = 0; i < COUNT_OF(programs) && !is_listed; i++)
			is_listed =
				programs[i] && read_listing(output_of(programs[i], excerpt, arena),
							    arch, count, arena, code);
	close(excerpt);
	return is_listed;
}
