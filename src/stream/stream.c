#include "stream/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "output/message.h"
#include "stream/descriptor.h"
#include "stream/listing_reader.h"
#include "stream/pool.h"

enum {
	READ_SIZE = 64 << 10,
	/*
	 * Batches start small, for the first screen and to touch little memory, and grow with the
	 * input: each worker that meets a compilation unit has to read its debug information.
	 */
	FIRST_BATCH_SIZE = 64 << 10,
	BATCH_GROWTH = 32,
	BATCH_SIZE = 1 << 20,
	/* In milliseconds. */
	FLUSH_DELAY = 50,
	NAP = 2,
	PROGRESS_DELAY = 1000,
	PROGRESS_INTERVAL = 250,
};

struct stream {
	struct pool *pool;
	struct listing_reader reader;
	size_t batch_size;
	int64_t flush_time, progress_time;
	bool shows_progress;
};

/* The system frees a large file's tables faster than the program can. */
static struct target *volatile left_to_exit;

struct input {
	const char *name;
	int descriptor;
	bool is_wide_pipe, is_drained;
	off_t size; /* 0 when unknown */
	off_t total_read;
	size_t unparsed; /* at the end of the batch's input */
	bool in_long_line;
};

static int64_t now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static struct batch *batch_of(const struct stream *stream)
{
	return stream->reader.cutter.batch;
}

static const char *input_end(const struct stream *stream)
{
	return span_end(buffer_contents(&batch_of(stream)->input));
}

static void start_batch(struct stream *stream, struct span carried)
{
	struct batch *batch = pool_take(stream->pool);

	buffer_reserve(&batch->input, carried.length + stream->batch_size + 2 * (size_t)READ_SIZE);
	buffer_span(&batch->input, carried);
	stream->reader.cutter.batch = batch;
	stream->reader.needs_new_batch = false;
	stream->flush_time = now() + FLUSH_DELAY;
}

/* Hands over the finished pieces, and carries the rest of the input into a new batch. */
static void submit(struct stream *stream)
{
	struct span carried =
		span_between(cutter_origin(&stream->reader.cutter), input_end(stream));

	if (batch_of(stream)->cut >= stream->batch_size && stream->batch_size < BATCH_SIZE)
		stream->batch_size += stream->batch_size / BATCH_GROWTH;

	int64_t before = now();

	pool_submit(stream->pool, false);
	start_batch(stream, carried);
	/* Output that is held up for so long is being read in a pager, which owns the terminal. */
	if (now() - before > PROGRESS_DELAY)
		stream->progress_time = now() + PROGRESS_DELAY;
}

/* Takes what is unparsed before `next`. The input so far reaches to `end`. */
static inline void take_line(struct stream *stream, struct input *input, const char *end,
			     const char *next, bool is_whole)
{
	const char *start = end - input->unparsed;

	if (input->in_long_line || next - start > LINE_LIMIT) {
		listing_reader_pass_long_line(&stream->reader, next, !input->in_long_line);
		input->in_long_line = !is_whole;
	} else {
		next = listing_reader_line(&stream->reader, start, next, end);
	}
	input->unparsed = (size_t)(end - next);
}

static void take_lines(struct stream *stream, struct input *input)
{
	const char *end = input_end(stream), *newline;

	while ((newline = memchr(end - input->unparsed, '\n', input->unparsed))) {
		take_line(stream, input, end, newline + 1, true);
		if (stream->reader.needs_new_batch || batch_of(stream)->cut >= stream->batch_size) {
			submit(stream);
			end = input_end(stream);
		}
	}
	if (input->in_long_line || input->unparsed > LINE_LIMIT)
		take_line(stream, input, end, end, false);
	if (!stream->reader.cutter.in_function)
		cutter_pass_text(&stream->reader.cutter, end - input->unparsed);
}

static void show_progress(struct stream *stream, const struct input *input)
{
	char text[64];

	if (!stream->shows_progress || now() < stream->progress_time)
		return;
	stream->progress_time = now() + PROGRESS_INTERVAL;
	if (input->size >= input->total_read && input->size)
		snprintf(text, sizeof(text), "%d%% of the listing read",
			 (int)(100 * input->total_read / input->size));
	else
		snprintf(text, sizeof(text), "%lld MB of the listing read",
			 (long long)input->total_read / 1000000);
	message_progress(text);
}

/*
 * objdump writes 4 KB at a time, and waking a reader for each write slows it. While a long
 * listing is under way, it is left to fill the pipe for a moment.
 */
static void wait_for_input(struct stream *stream, const struct input *input)
{
	struct batch *batch = batch_of(stream);

	if (input->is_wide_pipe && input->is_drained && input->total_read > BATCH_SIZE)
		nanosleep(&(struct timespec){ .tv_nsec = NAP * 1000000L }, NULL);
	if (!batch->cut)
		return;

	int64_t delay = stream->flush_time - now();

	if (batch->input.capacity - batch->input.length <= READ_SIZE ||
	    (!input->size && (delay <= 0 || !input_arrives_within(input->descriptor, (int)delay))))
		submit(stream);
}

/* Says so if the input is of another kind. False if it is no use even to copy it. */
static bool check_kind(struct stream *stream, const char *name, struct span start)
{
	bool is_binary = span_starts_with(start, "\177ELF") || span_starts_with(start, "!<arch>\n");

	if (is_binary)
		listing_reader_refuse_input(
			&stream->reader,
			xasprintf("%s is a binary, not a listing; run `objdump -d FILE | typeann`",
				  name));
	if (span_starts_with(start, "\xff\xfe") || span_starts_with(start, "\xfe\xff"))
		listing_reader_refuse_input(
			&stream->reader,
			xasprintf("%s is in UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`",
				  name));
	return !is_binary || !isatty(STDOUT_FILENO);
}

static void report_unreadable(struct stream *stream, const char *name)
{
	listing_reader_refuse_input(&stream->reader,
				    xasprintf("cannot read %s: %s", name, strerror(errno)));
}

static bool read_more(struct stream *stream, struct input *input)
{
	wait_for_input(stream, input);

	struct buffer *text = &batch_of(stream)->input;

	buffer_reserve(text, READ_SIZE);

	ssize_t count = read_input(input->descriptor, text->bytes + text->length, READ_SIZE);

	if (count < 0)
		report_unreadable(stream, input->name);
	if (count <= 0)
		return false;
	struct span arrived = { text->bytes + text->length, (size_t)count };

	if (!input->total_read && !check_kind(stream, input->name, arrived))
		return false;
	listing_reader_preview(&stream->reader, arrived);
	text->length += (size_t)count;
	input->unparsed += (size_t)count;
	input->total_read += count;
	input->is_drained = count < READ_SIZE;
	return true;
}

static void read_all(struct stream *stream, struct input *input)
{
	struct stat status;

	if (fstat(input->descriptor, &status) == 0 && S_ISREG(status.st_mode))
		input->size = status.st_size;
	input->is_wide_pipe = widen_pipe(input->descriptor);
	while (read_more(stream, input)) {
		take_lines(stream, input);
		show_progress(stream, input);
	}
	if (input->unparsed)
		take_line(stream, input, input_end(stream), input_end(stream), true);
}

static void take_input(struct stream *stream, const char *path)
{
	bool is_standard = strcmp(path, "-") == 0;
	struct input input = {
		.name = is_standard ? "standard input" : path,
		.descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC),
	};

	if (input.descriptor < 0) {
		report_unreadable(stream, path);
	} else {
		listing_reader_begin_input(&stream->reader, input.name);
		read_all(stream, &input);
		if (!is_standard)
			close(input.descriptor);
	}
	listing_reader_end_input(&stream->reader, input_end(stream));
}

int stream_run(const struct stream_options *options, struct view *view)
{
	struct stream stream = {
		.pool = pool_new(view, options->jobs),
		.batch_size = FIRST_BATCH_SIZE,
		.progress_time = now() + PROGRESS_DELAY,
		.shows_progress = options->progress,
	};
	struct buffer ending = { 0 };

	widen_pipe(STDOUT_FILENO);
	listing_reader_init(&stream.reader, options, view);
	start_batch(&stream, span_of(""));
	for (const char *const *path = options->inputs; *path; path++) {
		take_input(&stream, *path);
		if (path[1])
			submit(&stream);
	}
	pool_submit(stream.pool, true);

	bool has_failed = !pool_finish(stream.pool) || listing_reader_has_failed(&stream.reader);

	message_progress(NULL);

	int status = view->finish ? view->finish(view, &ending) : STATUS_FOUND;

	if (status != STATUS_FOUND && !has_failed && !stream.reader.has_usable_file)
		message("the listing has no instructions");
	write_output(buffer_contents(&ending));
	buffer_free(&ending);
	if (options->exits_after)
		left_to_exit = stream.reader.opener.target
				       ? target_share(stream.reader.opener.target)
				       : NULL;
	listing_reader_free(&stream.reader);
	return has_failed ? STATUS_ERROR : status;
}
