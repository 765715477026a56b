/* Finds the row of a constant table by its exact name. Safe to share between threads. */
#pragma once

#include "base/memory.h"
#include "base/span.h"

enum {
	LOOKUP_NAME_LIMIT = 24
};

struct lookup {
	const void *rows;
	size_t row_count, row_size;
	struct lookup_index *_Atomic index; /* built on first use */
};

/*
 * Initialises a look-up in an array whose rows start with a `const char *`: NULL, or the row's
 * names with spaces between them. Of rows that share a name, the first one wins.
 */
#define LOOKUP_OF(table)                                                                           \
	{ .rows = (table), .row_count = COUNT_OF(table), .row_size = sizeof((table)[0]) }

/* Returns the row, or NULL. */
const void *lookup_find(struct lookup *lookup, struct span name);
