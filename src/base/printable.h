/* Makes names from a binary safe to print on one line. */
#pragma once

#include "base/arena.h"

/* Returns `text` if it has no control character or line break, else a copy with those as \xNN. */
const char *printable(struct arena *arena, const char *text);
/* Whether a table of names, each ending in NUL, is all printable ASCII. Far cheaper than asking of
 * each. */
bool are_all_printable(struct span names);
