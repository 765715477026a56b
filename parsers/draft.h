/* Gathers one function's lines into instructions. The text may move until it is finished. */
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "parsers/function_text.h"
#include "parsers/instruction.h"
#include "parsers/line.h"

struct draft_instruction {
	uint64_t address; /* as listed */
	struct text_range text;
	struct instruction_place place;
	uint8_t length;
	bool text_is_copied; /* `text` is in the draft's copies, not in the listing */
	bool precedes_zeros;
};

/* Zero is empty. */
struct draft {
	LIST(struct draft_instruction) instructions;
	LIST(struct text_range) stale, split;
	struct buffer copies;
	bool has_code; /* not just padding */

	/* Of the last instruction. */
	uint32_t first_line;
	uint32_t next_line; /* where a line that continues it would start */
	bool is_prefix, is_explained;
};

/* A line as it stands in the function's text, which starts at `origin`. */
struct draft_line {
	const char *origin;
	struct span raw; /* without its ending */
	const char *next;
	bool has_colour;
};

/* Takes a LINE_CODE that has text, and an address even if it was printed without. */
void draft_add_instruction(struct draft *draft, const struct line *line,
			   const struct draft_line *where);
/* Whether a line stands right under the last instruction's lines. */
bool draft_is_adjacent(const struct draft *draft, const struct draft_line *where);
/* Takes such a line: more bytes, a comment or an explanation. */
void draft_extend(struct draft *draft, const struct line *line, const struct draft_line *where);
/* Tells where the last instruction ends, if its bytes are not listed. */
void draft_end_at(struct draft *draft, uint64_t address);
void draft_note_zeros(struct draft *draft);

struct span draft_instruction_text(const struct draft *draft, size_t index, const char *origin);
/* Describes the text, apart from its instructions' places. */
struct function_text draft_text(const struct draft *draft, struct span all, struct arena *arena);
/*
 * Returns the first `count` instructions, moved by `bias`, and fills in their places.
 * `fixed_length` is that of every instruction, or 0.
 */
struct instruction *draft_instructions(const struct draft *draft, size_t count, int64_t bias,
				       uint8_t fixed_length, struct function_text *text,
				       struct arena *arena);
void draft_clear(struct draft *draft);
void draft_free(struct draft *draft);
