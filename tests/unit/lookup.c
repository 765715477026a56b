#include "base/lookup.h"
#include "unit.h"

static const struct row {
	const char *names;
} rows[] = {
	{ "a aaa aaaaa abcdefgh" },
	{ NULL },
	{ "aa aaaa a abcdefghijklmnopqrstuvwx" },
};

static struct lookup lookup = LOOKUP_OF(rows);

UNIT_TEST(every_name_finds_its_first_row)
{
	assert_ptr_equal(lookup_find(&lookup, span_of("a")), &rows[0]);
	assert_ptr_equal(lookup_find(&lookup, span_of("aa")), &rows[2]);
	assert_ptr_equal(lookup_find(&lookup, span_of("aaaa")), &rows[2]);
	assert_ptr_equal(lookup_find(&lookup, span_of("aaaaa")), &rows[0]);
	assert_null(lookup_find(&lookup, span_of("")));
	assert_null(lookup_find(&lookup, span_of("a aaa")));
}

UNIT_TEST(every_byte_of_a_name_counts)
{
	char name[] = "abcdefghijklmnopqrstuvwx";

	assert_ptr_equal(lookup_find(&lookup, span_of(name)), &rows[2]);
	for (char *at = name; *at; at++) {
		*at ^= 0x20;
		assert_null(lookup_find(&lookup, span_of(name)));
		*at ^= 0x20;
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_name_finds_its_first_row),
		cmocka_unit_test(every_byte_of_a_name_counts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
