/* gdb's listings. Live code is moved and patched, so they are checked by symbol and offset. */
#pragma once

#include "stream/code_reader.h"

/* Takes one of gdb's headings. */
enum fault dump_heading(struct code_reader *reader, const struct line *heading, const char *at);
/* Whether a range has run on into padding, or out of the code, where gdb has no names. */
bool dump_runs_past_symbols(const struct code_reader *reader, const struct line *line);
/* Points the locator at an instruction's function. */
enum fault dump_follow(struct code_reader *reader, const struct line *line);
