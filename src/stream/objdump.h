/* Has objdump list code that the input leaves out. */
#pragma once

#include "base/arena.h"
#include "binary/binary.h"

/*
 * Fills in the instructions of each stretch, which live in the arena. False if no objdump for the
 * architecture can be run.
 */
bool objdump_list(struct binary *binary, const struct range *stretches, size_t count,
		  struct arena *arena, struct instructions *code);
