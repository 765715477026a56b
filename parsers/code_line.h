/* The lines of a listing that hold code. For line.c alone. */
#pragma once

#include "parsers/line.h"
#include "parsers/scan.h"

/* Leaves rubbish in `line` when it fails. */
bool code_line_parse(struct scan scan, bool no_addresses, struct line *line);

/* Cuts off the ` (File Offset: 0x1140)` of objdump -F, in any language. */
struct span without_file_offset(struct span text);
/* `2d: R_X86_64_PC32`, where the address is optional. */
bool starts_relocation(struct scan scan);
/* A tab and one of typeann's own comments. */
bool starts_own_comment(struct span text);
