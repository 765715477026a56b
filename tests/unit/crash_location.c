#include "parsers/crash_location.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "unit.h"

static void check(const char *text, const char *expected)
{
	struct crash_location location;
	struct buffer out = { 0 };

	if (!crash_location_parse(span_of(text), &location))
		fail_msg("rejected: %s", text);
	buffer_span(&out, location.symbol);
	if (location.offset)
		buffer_printf(&out, "+%llx", (unsigned long long)location.offset);
	if (location.size)
		buffer_printf(&out, "/%llx", (unsigned long long)location.size);
	if (location.has_address)
		buffer_printf(&out, "@%llx", (unsigned long long)location.address);
	if (location.module.length)
		buffer_printf(&out, " in %.*s", (int)location.module.length, location.module.start);
	buffer_text(&out, location.is_return_address ? " return" : "");
	buffer_char(&out, '\0');
	if (strcmp(out.bytes, expected) != 0)
		fail_msg("%s: got '%s', not '%s'", text, out.bytes, expected);
	buffer_free(&out);
}

UNIT_TEST(symbols_and_offsets)
{
	check("vfs_read", "vfs_read");
	check("vfs_read+0x68", "vfs_read+68");
	check("vfs_read+0x68/0x1a0\r\n", "vfs_read+68/1a0");
	check("vfs_read + 0x68", "vfs_read+68");
	check("<vfs_read+104>", "vfs_read+68");
	check("f.isra.0.cold+0x8/0x10 [xfs]", "f.isra.0.cold+8/10 in xfs");
	check("ns::Shape::area+0x8", "ns::Shape::area+8");
	check("ns::Box<long>::get(int, char*) const+0x8", "ns::Box<long>::get(int, char*) const+8");
	check("./prog(work+0x1d) [0x55d0c8a01139]", "work+1d");
}

UNIT_TEST(addresses)
{
	check("0x1139", "@1139");
	check("1139:", "@1139");
	check("ffffffff81234567", "ffffffff81234567@ffffffff81234567");
	check("add", "add@add");
	check("RIP: 0010:0xffffffff81234567", "@ffffffff81234567");
	check("pc : 0x401136", "@401136");
	check("#0  0x0000000000401136 in f (p=0x0) at a.c:3", "@401136");
	check("#2  0x0000000000401150 in main () at a.c:9", "@401150 return");
}

UNIT_TEST(program_counter_lines)
{
	check("RIP: 0010:f+0x68/0x1a0", "f+68/1a0");
	check("[   12.345678] RIP: 0010:f+0x68/0x1a0 [nf_nat]", "f+68/1a0 in nf_nat");
	check("<4>[ 1.5][ T123] RIP: 0010:f+0x68/0x1a0 [xfs 0123abcd]", "f+68/1a0 in xfs");
	check("Jan  2 10:00:00 box kernel: RIP: 0010:f+0x68/0x1a0", "f+68/1a0");
	check("2027-01-02T10:00:00+01:00 box kernel: [ 1.5] pc : f+0x68/0x1a0", "f+68/1a0");
	check("RIP: 0010:[<ffffffff81234567>]  [<ffffffff81234567>] f+0x68/0x1a0", "f+68/1a0");
	check("[ 1.5] NIP [c000000000123456] f+0x68/0x1a0", "f+68/1a0");
	check("[ 1.5] epc : f+0x68/0x1a0", "f+68/1a0");
	check("[ 1.5] WARNING: CPU: 0 PID: 1 at fs/a.c:12 f+0x68/0x1a0", "f+68/1a0");
	check("[ 1.5]  f+0x68/0x1a0 [xfs] (P)", "f+68/1a0 in xfs");
}

UNIT_TEST(return_addresses)
{
	check(" f+0x68/0x1a0", "f+68/1a0 return");
	check("? f+0x68/0x1a0", "f+68/1a0 return");
	check("[   12.345678]  ? f+0x68/0x1a0 [xfs]", "f+68/1a0 in xfs return");
	check("Jan  2 10:00:00 box kernel:  f+0x68/0x1a0", "f+68/1a0 return");
	check("[<ffffffff81234567>] f+0x68/0x1a0", "f+68/1a0 return");
	check("[c00000000aaa] [c00000000bbb] f+0x68/0x1a0 (unreliable)", "f+68/1a0 return");
	check("lr : f+0x68/0x1a0", "f+68/1a0 return");
	check("[ 1.5]  ra : f+0x68/0x1a0", "f+68/1a0 return");
	check("[ 1.5] LR [c000000000123456] f+0x68/0x1a0", "f+68/1a0 return");
}

UNIT_TEST(what_names_no_place)
{
	static const char *const texts[] = {
		"",        "  ",          "+0x10", "f+",        "f+0xzz", "f+1a",
		"f+0x10/", "Call Trace:", "RIP: ", "bad input", "a b c",  "0x12345678123456789"
	};
	struct crash_location location;

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		if (crash_location_parse(span_of(texts[i]), &location))
			fail_msg("accepted: %s", texts[i]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(symbols_and_offsets),   cmocka_unit_test(addresses),
		cmocka_unit_test(program_counter_lines), cmocka_unit_test(return_addresses),
		cmocka_unit_test(what_names_no_place),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
