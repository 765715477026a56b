/* For those who need one instruction's effects, and no more of its function. */
#pragma once

#include "binary/binary.h"

/* Without its relocations. `room` is for EFFECTS_LIMIT. */
struct effects decode_alone(const struct binary *binary, const struct instruction *instruction,
			    struct effect *room);
