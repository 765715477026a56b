/* The instruction that --at asks about, and how it is shown. */
#pragma once

#include "views/query.h"

struct crash {
	const struct listed_function *function;
	const struct analysis *analysis;
	size_t instruction;
	const char *note; /* on how the location was understood, or NULL */
};

void crash_write_text(const struct crash *crash, const struct query *query, struct buffer *out);
void crash_write_json(const struct crash *crash, struct buffer *out);
