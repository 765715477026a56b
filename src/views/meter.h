/* The columns that show a tally in a table: shares, counts and a bar. */
#pragma once

#include "views/layout.h"

struct meter {
	const struct query *query;
	double full;               /* the heat of a full bar */
	const char *const *glyphs; /* for reads, writes and atomics */
};

struct meter meter_new(const struct query *query, double full);
/* Names the events, on a line of its own, where there is more than one column of shares. */
void meter_write_legend(const struct meter *meter, struct buffer *out);
void meter_write_heading(const struct meter *meter, struct buffer *out);
/* With `tally` NULL, the columns are left blank. */
void meter_write(const struct meter *meter, const struct tally *tally, bool bar,
		 struct buffer *out);
