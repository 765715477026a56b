/* The lines that introduce files, sections and dumps. For line.c alone. */
#pragma once

#include "parsers/line.h"

/* Sets the line's kind and name. Translated headings only ever follow a blank line. */
bool heading_parse(struct span text, bool after_blank, struct line *line);
