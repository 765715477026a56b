/* A profile's lines, gathered into samples. Of a call graph, only the sampled frame is kept. */
#pragma once

#include "base/buffer.h"
#include "parsers/sample_line.h"

/* Set `visit` and `context`, and zero the rest. */
struct sample_parser {
	void (*visit)(const struct sample *sample, void *context);
	void *context;
	const char *error; /* once set, no more is read */
	size_t error_line;

	/* A sample is held back until it is clear whether a call graph follows. */
	struct buffer head, frame;
	size_t line, head_line;
	bool in_graph;
	enum sample_line format; /* of the last sample */
};

void sample_parser_line(struct sample_parser *parser, struct span line);
/* Hands over the last sample and releases the parser's memory. */
void sample_parser_end(struct sample_parser *parser);
