/* One line of a profile: of `perf script`, with any choice of fields, or `ADDRESS [COUNT]`. */
#pragma once

#include <stdint.h>

#include "base/span.h"

/* Where a sample was taken. What the line does not tell is empty. */
struct sample_place {
	bool known;
	bool is_frame; /* of a call graph, where perf may print an offset in the file */
	bool has_symbol_offset, has_file_offset;
	uint64_t address, symbol_offset, file_offset;
	struct span symbol, file;
};

struct sample {
	struct span event;
	uint64_t count;  /* how many samples the line stands for */
	uint64_t period; /* how many events */
	struct sample_place place;
};

enum sample_line {
	SAMPLE_LINE_OTHER,
	SAMPLE_LINE_PERF,
	SAMPLE_LINE_PLAIN,
	SAMPLE_LINE_BAD_COUNT, /* an address and a number that is no count */
};

/* Reads a line as perf's. If a call graph follows, its period and event hold in any case. */
enum sample_line sample_line_perf(struct span line, struct sample *sample);
/* Leaves `sample` alone unless the line is plain. */
enum sample_line sample_line_plain(struct span line, struct sample *sample);
/* Reads `ADDRESS [SYMBOL[+OFFSET]] [(FILE)]`. */
bool sample_line_frame(struct span line, struct sample_place *place);
/* Whether the line has the tab and the padded address that only a call graph's lines have. */
bool sample_line_is_frame(struct span line);
