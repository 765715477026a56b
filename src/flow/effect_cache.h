/* Remembers what instructions do. Most have been seen before, and decoding them is slow. */
#pragma once

#include "arch/arch.h"

struct effect_cache;

/* free() releases it. */
struct effect_cache *effect_cache_new(void);
/* Yields the instruction's key, and fetches what the cache has for it ahead of its use. */
uint64_t effect_cache_key(const struct effect_cache *cache, const struct instruction *instruction);
/* As arch->decode(). */
void effect_cache_decode(struct effect_cache *cache, uint64_t key, const struct arch *arch,
			 const struct decode_input *input, struct effects *effects);
