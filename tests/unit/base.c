#include "base/arena.h"
#include "base/buffer.h"
#include "base/map.h"
#include "unit.h"

UNIT_TEST(map_keeps_every_key_as_it_grows)
{
	struct map map = { 0 };

	for (uint64_t key = 0; key < 5000; key++)
		map_put(&map, key * 8)->number = key + 1;
	for (uint64_t key = 0; key < 5000; key++)
		assert_int_equal(map_get(&map, key * 8).number, key + 1);
	assert_int_equal(map_get(&map, 4).number, 0);
	map_free(&map);
}

UNIT_TEST(buffer_prints_numbers)
{
	struct buffer text = { 0 };
	struct arena arena = { 0 };

	buffer_hex(&text, 0);
	buffer_printf(&text, "%100s", "");
	text.length -= 99;
	buffer_hex(&text, 0x1f);
	buffer_decimal(&text, INT64_MIN);
	assert_string_equal(arena_string(&arena, buffer_contents(&text)),
			    "0 0x1f-9223372036854775808");
	buffer_free(&text);
	arena_free(&arena);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(map_keeps_every_key_as_it_grows),
		cmocka_unit_test(buffer_prints_numbers),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
