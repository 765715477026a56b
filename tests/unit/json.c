#include "views/json.h"
#include "unit.h"

static void expect(struct buffer *out, const char *expected)
{
	buffer_char(out, '\0');
	assert_string_equal(out->bytes, expected);
	buffer_free(out);
}

static void check(const char *text, const char *expected)
{
	struct buffer out = { 0 };

	json_text(&out, NULL, text);
	expect(&out, expected);
	size_t start = json_string_begin(&out, NULL);

	buffer_text(&out, text);
	json_string_end(&out, start);
	expect(&out, expected);
}

UNIT_TEST(strings_are_escaped)
{
	check("", "\"\"");
	check("a\"b\\c\n\x7f", "\"a\\\"b\\\\c\\u000a\\u007f\"");
	check("größe €😀", "\"größe €😀\"");
}

UNIT_TEST(what_is_not_utf8_is_replaced)
{
	check("\xff", "\"\\ufffd\"");
	check("\xe2\x82", "\"\\ufffd\\ufffd\"");                       /* cut short */
	check("\xc0\xaf", "\"\\ufffd\\ufffd\"");                       /* too long a form */
	check("\xed\xa0\x80", "\"\\ufffd\\ufffd\\ufffd\"");            /* a surrogate */
	check("\xf4\x90\x80\x80", "\"\\ufffd\\ufffd\\ufffd\\ufffd\""); /* past U+10FFFF */
}

UNIT_TEST(commas_come_by_themselves)
{
	struct buffer out = { 0 };

	json_open(&out, NULL, '{');
	json_address(&out, "a", 0);
	json_open(&out, "b", '[');
	json_text(&out, NULL, "{");
	json_text(&out, NULL, NULL);
	buffer_char(&out, ']');
	json_number(&out, "c", -1);
	expect(&out, "{\"a\":\"0x0\",\"b\":[\"{\",null],\"c\":-1");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(strings_are_escaped),
		cmocka_unit_test(what_is_not_utf8_is_replaced),
		cmocka_unit_test(commas_come_by_themselves),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
