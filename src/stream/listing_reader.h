/* Takes the input line by line, follows it from file to file, and says what goes wrong. */
#pragma once

#include "stream/code_reader.h"
#include "stream/opener.h"

/* What has been seen of one file in the listing. Zero is before any header. */
struct listed_file {
	bool is_named, is_opened;
	bool is_bystander; /* perf lists it, and -e seems to name another */
	bool is_refused;   /* a message has said why it is not annotated */
	bool has_code;
};

struct listing_reader {
	struct opener opener;
	struct cutter cutter;
	struct code_reader code;
	struct listed_file file;
	struct line_context context;
	struct buffer colourless;
	struct map refused_bystanders; /* by the hash of the name */

	const char *input_name;
	bool input_is_listing;
	bool has_colour;      /* some line so far had */
	bool needs_new_batch; /* the present one has the last of a file */

	bool has_failed;
	bool has_usable_file, has_excused_file;
};

/* The caller keeps reader->cutter.batch set to the batch whose input the lines are in. */
void listing_reader_init(struct listing_reader *reader, const struct stream_options *options,
			 struct view *view);
void listing_reader_begin_input(struct listing_reader *reader, const char *name);
/* Sees all text as it arrives, before its lines are taken. */
void listing_reader_preview(struct listing_reader *reader, struct span text);
/* Takes the line from `start` to `next`, and perhaps more up to `end`. Returns where it stopped. */
const char *listing_reader_line(struct listing_reader *reader, const char *start, const char *next,
				const char *end);
/* The input up to `end` is part of a line over the limit. */
void listing_reader_pass_long_line(struct listing_reader *reader, const char *end, bool is_new);
/* Says why the input is not a listing. It is still copied. Takes the message over. */
void listing_reader_refuse_input(struct listing_reader *reader, char *message);
void listing_reader_end_input(struct listing_reader *reader, const char *end);
bool listing_reader_has_failed(const struct listing_reader *reader);
void listing_reader_free(struct listing_reader *reader);
