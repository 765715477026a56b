/* Makes names from a binary safe to print on one line. */
#pragma once

#include "base/arena.h"

/* Returns `text` if it has no control character or line break, else a copy with those as \xNN. */
const char *printable(struct arena *arena, const char *text);

/* Names that each end in NUL, checked a page at a time on demand. Threads may share it. */
struct name_table {
	struct span names;
	_Atomic uint8_t *pages; /* on the heap */
};

struct name_table name_table_of(struct span names);
/* True if a name of the table and those near it are printable ASCII, with no `@` for a version. */
bool name_table_vouches(const struct name_table *table, const char *name);
