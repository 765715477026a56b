/* Remembers what instructions do. Most have been seen before, and decoding them is slow. */
#pragma once

#include "arch/arch.h"

/* NULL is an empty cache; free() releases one. */
struct effect_cache;

/* As arch->decode(). */
void decode_cached(struct effect_cache **cache, const struct arch *arch,
		   const struct decode_input *input, struct effects *effects);
