/* The cache yields what the decoder does, whatever it has seen before. */
#include <elf.h>
#include <stdlib.h>

#include "base/memory.h"
#include "flow/effect_cache.h"
#include "unit.h"

struct sighting {
	const char *text;
	uint64_t address;
	uint8_t length;
	uint8_t bytes[24]; /* four of the instruction before, then its own */
};

static void check(uint16_t machine, const struct sighting *sightings, size_t count)
{
	const struct arch *arch = arch_for_machine(machine);
	struct effect_cache *cache = effect_cache_new();

	for (size_t i = 0; i < 2 * count; i++) {
		const struct sighting *seen = &sightings[i % count];
		struct instruction instruction = { .address = seen->address,
						   .text = span_of(seen->text),
						   .length = seen->length };
		struct decode_input input = { &instruction, .bytes = seen->bytes + 4,
					      .byte_count = 20, .bytes_before = 4 };
		struct effect wanted[EFFECTS_LIMIT] = { 0 }, found[EFFECTS_LIMIT] = { 0 };
		struct effects decoded = { wanted, 0 }, cached = { found, 0 };

		arch->decode(&input, &decoded);
		effect_cache_decode(cache, effect_cache_key(cache, &instruction), arch, &input,
				    &cached);
		assert_int_equal(cached.count, decoded.count);
		for (unsigned k = 0; k < decoded.count; k++) {
			assert_int_equal(found[k].imm, wanted[k].imm);
			assert_int_equal(found[k].scale, wanted[k].scale);
		}
	}
	free(cache);
}

UNIT_TEST(the_same_text_at_another_address)
{
	static const struct sighting sightings[] = {
		{ "mov 0x10(%rip),%rax", 0x1000, 7, { [4] = 0x48, 0x8b, 0x05, 0x10 } },
		{ "mov 0x10(%rip),%rax", 0x2000, 7, { [4] = 0x48, 0x8b, 0x05, 0x10 } },
	};

	check(EM_X86_64, sightings, COUNT_OF(sightings));
}

UNIT_TEST(the_same_text_for_other_bytes)
{
	static const struct sighting sightings[] = {
		{ "ldr x0, [x1, x2, lsl #3]", 0x1000, 4, { [4] = 0x20, 0x78, 0x62, 0xf8 } },
		{ "ldr x0, [x1, x2, lsl #3]", 0x1000, 4, { [4] = 0x20, 0x68, 0x62, 0xf8 } },
	};

	check(EM_AARCH64, sightings, COUNT_OF(sightings));
}

UNIT_TEST(the_same_word_after_a_prefix)
{
	static const struct sighting sightings[] = {
		{ "lwz 3, 8(4)", 0x1000, 4, { 0, 0, 0, 0x60, 0x08, 0x00, 0x64, 0x80 } },
		{ "lwz 3, 8(4)", 0x1000, 4, { 1, 0, 0, 0x06, 0x08, 0x00, 0x64, 0x80 } },
	};

	check(EM_PPC64, sightings, COUNT_OF(sightings));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_same_text_at_another_address),
		cmocka_unit_test(the_same_text_for_other_bytes),
		cmocka_unit_test(the_same_word_after_a_prefix),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
