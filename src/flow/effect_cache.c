#include "flow/effect_cache.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/numbers.h"

enum {
	SLOT_COUNT = 1 << 14,
	STORE_SIZE = 1 << 14
};

struct cached_instruction {
	uint64_t key;
	uint32_t first, count; /* in the store */
};

struct effect_cache {
	struct cached_instruction slots[SLOT_COUNT];
	uint32_t stored;
	struct effect store[STORE_SIZE];
};

/* Zero where the effects may depend on more than the text and the bytes: see `decode` in arch.h. */
static uint64_t key_of(const struct arch *arch, const struct decode_input *input)
{
	const struct instruction *instruction = input->instruction;
	struct span text = instruction->text;

	if (input->relocation_count || !instruction->length || instruction->length > 8 ||
	    input->byte_count < 8 || text.start[0] < 'a' || span_end(text)[-1] == '>')
		return 0;
	uint64_t bytes = read_number(input->bytes, 8) & mask_of_bytes(instruction->length);

	return hash_mix(hash_mix(hash_text(text), bytes), (uintptr_t)arch + instruction->syntax);
}

static bool depend_on_address(const struct effects *effects)
{
	for (unsigned i = 0; i < effects->count; i++)
		if (effects->items[i].a == REG_IMAGE || effects->items[i].b == REG_IMAGE)
			return true;
	return false;
}

static void remember(struct effect_cache *cache, uint64_t key, const struct effects *effects)
{
	if (cache->stored + effects->count > STORE_SIZE) {
		memset(cache->slots, 0, sizeof(cache->slots));
		cache->stored = 0;
	}
	cache->slots[key % SLOT_COUNT] =
		(struct cached_instruction){ key, cache->stored, effects->count };
	for (unsigned i = 0; i < effects->count; i++)
		cache->store[cache->stored++] = effects->items[i];
}

void decode_cached(struct effect_cache **cache, const struct arch *arch,
		   const struct decode_input *input, struct effects *effects)
{
	uint64_t key = key_of(arch, input);

	if (!*cache)
		*cache = xcalloc(1, sizeof(**cache));
	const struct cached_instruction *known = &(*cache)->slots[key % SLOT_COUNT];

	if (key && known->key == key) {
		for (; effects->count < known->count; effects->count++)
			effects->items[effects->count] =
				(*cache)->store[known->first + effects->count];
		return;
	}
	arch->decode(input, effects);
	if (key && !depend_on_address(effects))
		remember(*cache, key, effects);
}
