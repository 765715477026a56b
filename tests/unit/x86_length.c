#include "arch/x86_64/x86_64.h"
#include "unit.h"

#define WHOLE(bytes)                                                                               \
	assert_int_equal(x86_length_of((const uint8_t *)bytes "\xcc\xcc", sizeof(bytes) + 1),      \
			 sizeof(bytes) - 1)

UNIT_TEST(operands)
{
	WHOLE("\xc3");
	WHOLE("\x48\x89\xe5");
	WHOLE("\x48\x8b\x44\x24\x08");
	WHOLE("\x48\x8b\x05\x01\x02\x03\x04");
	WHOLE("\x65\x48\x8b\x04\x25\x28\x00\x00\x00");
	WHOLE("\xf0\xff\x83\x00\x01\x00\x00");
}

UNIT_TEST(immediates)
{
	WHOLE("\xb8\x01\x00\x00\x00");
	WHOLE("\x66\xc7\x00\x01\x00");
	WHOLE("\x48\xb8\x01\x02\x03\x04\x05\x06\x07\x08");
	WHOLE("\xa1\x01\x02\x03\x04\x05\x06\x07\x08");
	WHOLE("\xf6\x00\x01");
	WHOLE("\xf7\xd8");
	WHOLE("\x66\x66\x48\xe8\x00\x00\x00\x00");
}

UNIT_TEST(other_maps)
{
	WHOLE("\x0f\x84\x01\x00\x00\x00");
	WHOLE("\x66\x0f\x3a\x0f\xc1\x08");
	WHOLE("\xc5\xf8\x77");
	WHOLE("\xc4\xe2\x7d\x58\x07");
	WHOLE("\x62\xf3\x7d\x20\x3f\x47\x01\x00");
}

UNIT_TEST(unknown)
{
	assert_int_equal(x86_length_of((const uint8_t *)"\x06", 1), 0);
	assert_int_equal(x86_length_of((const uint8_t *)"\xc4\xff\x00\x00", 4), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(operands),
		cmocka_unit_test(immediates),
		cmocka_unit_test(other_maps),
		cmocka_unit_test(unknown),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
