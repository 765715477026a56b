/*
 * Pieces that hold only part of a function. The rest of it decides their answers too, so the whole
 * is listed again from the binary.
 */
#pragma once

#include "stream/batch.h"

/* Where the function lies that this is part of. Zero if all of it is listed. */
struct range part_whole_range(const struct listed_function *function);
/* Lists the whole of this part and of the next few, and forgets those of earlier ones. */
void parts_list_wholes(struct batch *batch, struct piece *first);

static inline bool is_part(const struct piece *piece)
{
	return piece->whole_range.high;
}
