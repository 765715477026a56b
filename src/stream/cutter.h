/*
 * Cuts a batch's input into pieces. A function's bounds come from the binary's symbols, so they
 * are the same whichever labels a listing prints.
 */
#pragma once

#include "parsers/draft.h"
#include "stream/batch.h"
#include "stream/locator.h"

enum {
	LINE_LIMIT = 1 << 20,
	FUNCTION_TEXT_LIMIT = 128 << 20,
	FUNCTION_INSTRUCTION_LIMIT = 1000000,
};

struct cutter {
	struct batch *batch; /* the open piece starts at batch->cut */
	struct draft draft;
	struct buffer label; /* the last one's name */
	uint64_t label_address;

	/* The function that the open piece is part of. Without a target it is only echoed. */
	bool in_function;
	struct target *target;
	const struct section *section;
	int64_t bias;
	struct reach reach;
	bool follows_padding; /* as in struct listed_function */
	bool lacks_lengths;   /* the listing tells only the distances between its lines */
	struct buffer name;
	size_t body_count; /* of the draft's instructions before reach.end */
};

void cutter_note_label(struct cutter *cutter, struct span name, uint64_t address);
/* Starts a function at this line. `target` may be NULL, and then `locator` is not used. */
void cutter_open(struct cutter *cutter, const struct line *line, struct target *target,
		 const struct locator *locator);
/* Whether the instruction is the open function's, or padding after it. */
bool cutter_wants(const struct cutter *cutter, const struct line *line);
void cutter_add(struct cutter *cutter, const struct line *line, const struct draft_line *where);
/* Ends the open piece, and the function, at this point of the input. */
void cutter_close(struct cutter *cutter, const char *end);
/* Ends the open piece if it is not to be analysed. The function goes on. */
void cutter_pass_text(struct cutter *cutter, const char *end);
/* Leaves the open function unannotated, with a message. */
void cutter_skip(struct cutter *cutter, const char *reason);
/* Whether any of the open function's last `count` instructions was not decoded. */
bool cutter_has_undecoded(const struct cutter *cutter, size_t count);
void cutter_free(struct cutter *cutter);

static inline const char *cutter_origin(const struct cutter *cutter)
{
	return cutter->batch->input.bytes + cutter->batch->cut;
}

/* Of one of the open function's instructions. */
static inline struct span cutter_text(const struct cutter *cutter, size_t index)
{
	return draft_instruction_text(&cutter->draft, index, cutter_origin(cutter));
}
