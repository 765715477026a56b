/* A stretch of a listing, and where its instructions stand in it. */
#pragma once

#include "base/buffer.h"

/* Offsets into the text. */
struct text_range {
	uint32_t start, end;
};

struct text_ranges {
	const struct text_range *items; /* in order */
	size_t count;
};

/* Both are ends of lines, before any old comment and before the line ending. */
struct instruction_place {
	uint32_t comment; /* the line with the operands */
	uint32_t last;    /* the instruction's last line */
};

struct function_text {
	struct span all;
	const struct instruction_place *places; /* by instruction */
	struct text_ranges stale;               /* what an earlier run of typeann added */
	struct text_ranges split;               /* the instructions that take several lines */
};

/* Appends the lines of one split instruction as a single one. */
void function_text_join(struct span lines, struct buffer *out);
