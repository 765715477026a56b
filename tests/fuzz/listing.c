/* Runs a listing through the whole stream, and checks that no byte of it is lost. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "output/listing_view.h"
#include "stream/stream.h"

/* listing-seeds builds it. Every input is read against it, whatever its headers name. */
#define LISTED_FILE "build-fuzz/corpus/listing.elf"

static void replace_descriptor(int descriptor, const void *bytes, size_t size)
{
	int file = memfd_create("listing", 0);

	if (pwrite(file, bytes, size, 0) != (ssize_t)size || dup2(file, descriptor) < 0)
		abort();
	close(file);
}

static void run(struct span input, bool rewrites, struct buffer *output)
{
	struct listing_view view = { .normalize = rewrites, .explain = rewrites };
	struct stream_options options = {
		.inputs = (const char *[]){ "-", NULL },
		.debug_dirs = (const char *[]){ NULL },
		.exe = LISTED_FILE,
		.jobs = 1,
	};

	listing_view_init(&view);
	replace_descriptor(STDIN_FILENO, input.start, input.length);
	replace_descriptor(STDOUT_FILENO, "", 0);
	stream_run(&options, &view.view);

	size_t size = (size_t)lseek(STDOUT_FILENO, 0, SEEK_CUR);

	buffer_reserve(output, size);
	output->length = (size_t)pread(STDOUT_FILENO, output->bytes, size, 0);
}

static void check_only_comments_are_added(struct span input, struct span output)
{
	const char *kept = input.start;

	for (const char *at = output.start; at < span_end(output);) {
		if (span_starts_with(span_between(at, span_end(output)), "\t# ")) {
			while (at < span_end(output) && *at != '\r' && *at != '\n')
				at++;
			continue;
		}
		if (kept == span_end(input) || *kept != *at)
			abort();
		kept++;
		at++;
	}
	if (kept != span_end(input))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct span input = { (const char *)data, size };
	struct buffer output = { 0 };
	bool rewrites = size % 4 == 0;

	/* Most inputs hold parts of functions, and starting objdump for them is slow. */
	setenv("PATH", size % 8 == 1 ? "/usr/bin" : "/nonexistent", true);
	run(input, rewrites, &output);
	if (!rewrites && !memmem(data, size, "\t# ", 3))
		check_only_comments_are_added(input, buffer_contents(&output));
	buffer_free(&output);
	return 0;
}
