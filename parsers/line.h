/* What one line of a listing is, in any dialect. */
#pragma once

#include "base/buffer.h"

enum line_kind {
	LINE_BLANK,
	LINE_PROSE,       /* anything else, such as source code that is copied raw */
	LINE_ASIDE,       /* a relocation, or source code that is marked as such */
	LINE_COMMENT,     /* LLVM's second comment on the instruction above */
	LINE_EXPLANATION, /* one that typeann wrote */
	LINE_ZEROS,       /* `...` */
	LINE_CODE,        /* an instruction or, without text, the rest of one's bytes */
	LINE_LABEL,
	/* The rest are headings. */
	LINE_ARCHIVE,
	LINE_FILE,
	LINE_SECTION,
	LINE_PROFILE,    /* perf annotate starts a function of the named file */
	LINE_DUMP,       /* gdb starts the named function */
	LINE_DUMP_RANGE, /* gdb starts a range of addresses */
	LINE_DUMP_PART,  /* gdb starts one part of a function that has several */
	LINE_DUMP_END,
	LINE_EU_OBJDUMP,
	LINE_PERF_STDIO2,
};

enum line_form {
	FORM_GNU, /* perf's too */
	FORM_LLVM,
	FORM_PREFIXED, /* --prefix-addresses: each line is its own label */
	FORM_GDB,
};

enum {
	LINE_BYTES_LIMIT = 32
};

struct line {
	enum line_kind kind;
	enum line_form form;
	bool has_address;
	uint64_t address;
	/* A heading's subject, or the symbol that the address lies `offset` bytes from. */
	struct span name;
	int64_t offset;
	/* As in struct instruction; or a comment. */
	struct span text;
	struct span byte_text;
	unsigned byte_count;
	uint8_t bytes[LINE_BYTES_LIMIT]; /* in memory order */
	bool has_tail;                   /* a relocation or typeann's comments follow the text */
};

/* What the lines above allow. */
struct line_context {
	bool after_blank;
	bool no_addresses; /* the last label had none */
};

/* How typeann marks the lines that it adds, and the comment that holds sample weights. */
#define EXPLANATION_MARK "\t\t# why: "
#define SAMPLES_MARK "\t# samples: "

/* `text` has no line ending and no colour. The spans of `line` point into it. */
void line_parse(struct span text, struct line_context context, struct line *line);
/* How many of the lines after a LINE_CODE, ending included, are the same but for their address. */
size_t line_count_repeats(struct span model, const char *end, size_t limit, uint64_t *last_address);
bool line_has_colour(struct span text);
/* `text` itself if it has no colour, else a copy in `copy` without. */
struct span line_without_colour(struct span text, struct buffer *copy);
/* Where typeann's own comments start in a line, or its end. */
const char *line_own_comments(struct span text);
/* Reads `name`, `name+0x1f` or `name-3` into the line's name and offset. */
void line_set_place(struct line *line, struct span place);

/* Takes off LF or CRLF. */
static inline struct span line_without_ending(const char *start, const char *end)
{
	if (end > start && end[-1] == '\n')
		end--;
	while (end > start && end[-1] == '\r')
		end--;
	return span_between(start, end);
}
