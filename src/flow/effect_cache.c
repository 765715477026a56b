#include "flow/effect_cache.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/numbers.h"

enum {
	SLOT_COUNT = 1 << 13,
	KEPT_EFFECTS = 3,
};

/* The key is of the text; the rest of what the effects depend on is in the signature. */
struct cached_instruction {
	uint64_t signature;
	unsigned count;
	struct effect effects[KEPT_EFFECTS];
};

struct effect_cache {
	struct cached_instruction slots[SLOT_COUNT];
};

struct effect_cache *effect_cache_new(void)
{
	return xcalloc(1, sizeof(struct effect_cache));
}

/* Zero for text that is no mnemonic or names a place, which is not worth keeping. */
uint64_t effect_cache_key(const struct effect_cache *cache, const struct instruction *instruction)
{
	struct span text = instruction->text;

	if (text.start[0] < 'a' || span_end(text)[-1] == '>')
		return 0;
	uint64_t key = hash_text(text);
	const char *slot = (const char *)&cache->slots[key % SLOT_COUNT];

	__builtin_prefetch(slot);
	__builtin_prefetch(slot + CACHE_LINE);
	return key;
}

/* Zero where the effects may depend on more than the text and the bytes: see `decode` in arch.h. */
static uint64_t signature_of(uint64_t key, const struct arch *arch,
			     const struct decode_input *input)
{
	const struct instruction *instruction = input->instruction;

	if (!key || input->relocation_count || !instruction->length || input->byte_count < 16 ||
	    (arch->follows_prefix && arch->follows_prefix(input)))
		return 0;
	uint64_t head = read_number(input->bytes, 8) & mask_of_bytes(instruction->length);

	if (instruction->length > 8)
		head = hash_mix(head, read_number(input->bytes + 8, 8) &
					      mask_of_bytes(instruction->length - 8U));
	return hash_mix(hash_mix(key, head), (uintptr_t)arch + instruction->syntax);
}

static bool depend_on_address(const struct effects *effects)
{
	for (unsigned i = 0; i < effects->count; i++)
		if (effects->items[i].a == REG_IMAGE || effects->items[i].b == REG_IMAGE)
			return true;
	return false;
}

void effect_cache_decode(struct effect_cache *cache, uint64_t key, const struct arch *arch,
			 const struct decode_input *input, struct effects *effects)
{
	struct cached_instruction *slot = &cache->slots[key % SLOT_COUNT];
	uint64_t signature = signature_of(key, arch, input);

	if (signature && slot->signature == signature) {
		memcpy(effects->items, slot->effects, sizeof(slot->effects));
		effects->count = slot->count;
		return;
	}
	arch->decode(input, effects);
	if (!signature || effects->count > KEPT_EFFECTS || depend_on_address(effects))
		return;
	slot->signature = signature;
	slot->count = effects->count;
	memcpy(slot->effects, effects->items, sizeof(slot->effects));
}
