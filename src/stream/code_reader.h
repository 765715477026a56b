/*
 * Follows the labels and instructions of one listed file: tells them from source code, works out
 * their addresses, and checks them against the binary before the cutter gets them.
 */
#pragma once

#include "stream/cutter.h"

/* Why a file can be annotated no further. */
enum fault {
	FAULT_NONE,
	FAULT_BYTES,
	FAULT_SYMBOLS,
	FAULT_SECTION,
	FAULT_UNPLACED_LABEL,
	FAULT_UNPLACED_DUMP,
	FAULT_SYMBOLIZED,
	FAULT_OUT_OF_ORDER,
};

/* What is known of the code so far. Addresses are as listed. Zero is the start of a section. */
struct trail {
	bool has_instruction, has_bytes; /* whether there is a last one, and it had them */
	uint64_t last;
	uint64_t next; /* where it ends if it had bytes; or the address of the label after it */
	bool after_label, after_zeros;
	uint64_t doubted; /* a line that was taken for source code */
};

struct code_reader {
	struct cutter *cutter;
	struct target *target; /* NULL while nothing is annotated */
	struct locator locator;
	struct trail trail;
	uint64_t fault_address;

	bool has_addresses; /* some instruction had one */
	bool has_source;    /* there is prose among the code */
	bool lacks_section; /* the lines so far fit several sections */

	/* gdb */
	struct buffer dump_name;
	bool in_whole_dump; /* of a function, from its start to its end */
};

enum fault code_reader_section(struct code_reader *reader, struct span name);
enum fault code_reader_label(struct code_reader *reader, struct line *label,
			     const struct draft_line *where);
enum fault code_reader_code(struct code_reader *reader, struct line *line,
			    const struct draft_line *where);
/* After a line of padding, goes past those up to `end` that repeat it. Returns the next line. */
const char *code_reader_skip_repeats(struct code_reader *reader, const struct line *line,
				     const struct draft_line *where, const char *end);
/* Any line that is neither a heading nor one of those. */
void code_reader_remark(struct code_reader *reader, const struct line *line,
			const struct draft_line *where);

/* The target, while the lines are of code that is annotated. */
static inline struct target *code_reader_target(const struct code_reader *reader)
{
	return reader->locator.in_data ? NULL : reader->target;
}

static inline enum fault fault_at(struct code_reader *reader, enum fault fault, uint64_t address)
{
	reader->fault_address = address;
	return fault;
}
