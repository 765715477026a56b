/* Makes names from a binary safe to print on one line. */
#pragma once

#include "base/arena.h"

/* Returns `text` if it has no control character or line break, else a copy with those as \xNN. */
const char *printable(struct arena *arena, const char *text);
/* Whether a table of names, each ending in NUL, is all printable ASCII. Far cheaper than asking of
 * each. */
bool are_all_printable(struct span names);

/* Such a table, checked a page at a time as its names are asked about. Threads may share it. */
struct name_table {
	struct span names;
	_Atomic uint8_t *pages; /* on the heap */
};

struct name_table name_table_of(struct span names);
/* True, mostly without a look at it, for a name of the table that is printable like those near it.
 */
bool name_table_vouches(const struct name_table *table, const char *name);
