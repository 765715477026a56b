#include "parsers/samples.h"
#include "unit.h"

/* `COUNT*PERIOD EVENT ADDRESS SYMBOL+OFFSET (FILE);` */
static void describe(const struct sample *sample, void *context)
{
	const struct sample_place *place = &sample->place;
	struct buffer *out = context;

	buffer_printf(out, "%llu*%llu ", (unsigned long long)sample->count,
		      (unsigned long long)sample->period);
	buffer_span(out, sample->event);
	if (place->known)
		buffer_printf(out, "@%llx", (unsigned long long)place->address);
	buffer_text(out, place->symbol.length ? " " : "");
	buffer_span(out, place->symbol);
	if (place->has_symbol_offset)
		buffer_printf(out, "+%llx", (unsigned long long)place->symbol_offset);
	buffer_text(out, place->file.length ? " in " : "");
	buffer_span(out, place->file);
	if (place->has_file_offset)
		buffer_printf(out, " at %llx", (unsigned long long)place->file_offset);
	buffer_char(out, ';');
}

static void check(const char *text, const char *expected)
{
	struct buffer out = { 0 };
	struct sample_parser parser = { .visit = describe, .context = &out };

	for (const char *at = text, *end; *at; at = end + (*end != '\0')) {
		end = strchrnul(at, '\n');
		sample_parser_line(&parser, span_between(at, end));
	}
	sample_parser_end(&parser);
	if (parser.error)
		buffer_printf(&out, "error on line %zu", parser.error_line);
	buffer_char(&out, '\0');
	if (strcmp(out.bytes, expected) != 0)
		fail_msg("%s\ngot '%s', not '%s'", text, out.bytes, expected);
	buffer_free(&out);
}

UNIT_TEST(plain_lines)
{
	check("401136\n0x401140 12\n", "1*1 @401136;12*12 @401140;");
	check("ffffffff81234567 12\nFFFFFFFF81234568\t3",
	      "12*12 @ffffffff81234567;3*3 @ffffffff81234568;");
	check("\xef\xbb\xbf"
	      "address,count\r\n\"0X1139\",5\r\n,\r\n\r\n# note\r\n  1140;  7 # hot\r\n",
	      "5*5 @1139;7*7 @1140;");
	check("1139 2\r1140\r", "2*2 @1139;1*1 @1140;");
	check("1139: 5\n1140                       7\n", "5*5 @1139;7*7 @1140;");
}

UNIT_TEST(bad_plain_lines)
{
	check("1139 1\n1140 1.5\n", "1*1 @1139;error on line 2");
	check("1139 1,234\n", "error on line 1");
	check("ffffffff81234567 1,234\n", "error on line 1");
	check("1139 -4\n", "error on line 1");
	check("1139\ntotal 5\n1140\n", "1*1 @1139;error on line 2");
	check("PERFILE2h", "error on line 1");
}

UNIT_TEST(default_fields)
{
	check("             pie 25976  1432.706081:        108 page-faults:      562f382681d8 "
	      "rd+0x18 "
	      "(/tmp/my dir (2)/pie)\n",
	      "1*108 page-faults@562f382681d8 rd+18 in /tmp/my dir (2)/pie;");
	check("    tmux: server     7 [001]  1.500000:     250000 cpu-clock:ppp:  ffffffff823f21ec "
	      "add+0x1c ([kernel.kallsyms])\n",
	      "1*250000 cpu-clock:ppp@ffffffff823f21ec add+1c in [kernel.kallsyms];");
	check("             cc1 9 1.5:          3 cycles:u:            401136 "
	      "(anonymous namespace)::f<int, void (*)()>+0x6 (/bin/cc1 (deleted))\n",
	      "1*3 cycles:u@401136 (anonymous namespace)::f<int, void (*)()>+6 in /bin/cc1;");
	check("dd 9 1.5: 3 cycles: 401136 [unknown] (/bin/dd)\n", "1*3 cycles@401136 in /bin/dd;");
}

UNIT_TEST(chosen_fields)
{
	check("     55c01e4121d8\n", "1*1 @55c01e4121d8;");
	check("       135            401136\n", "1*135 @401136;");
	check("           401136\n  :0\n           401137\n  libc.so.6[262c0]\n",
	      "1*1 @401136;1*1 @401137;");
	check("26334            401136\n", "1*1 @401136;");
	check("              dd 26334        135            401136 add\n", "1*135 @401136 add;");
	check("     55c01e4121d8 (/p+0x11d8)\n", "1*1 @55c01e4121d8 in /p at 11d8;");
	check("  cpu-clock:            401136 rd+0x18\n", "1*1 cpu-clock@401136 rd+18;");
	check("       135     7ff7fd2f2018           401136\n", "1*135 @401136;");
	check("    7ff7fd2f2018 [unknown] (//anon)           401136 rd (/p)\n",
	      "1*1 @401136 rd in /p;");
	check("           401136 rd\n  p.c:6\n           401137 rd\n",
	      "1*1 @401136 rd;1*1 @401137 rd;");
	check("               p 1 U  1.5:          2 faults:            401136 rd+0x18 (/p) ilen: "
	      "4 "
	      "insn: 48 03 47 08\n",
	      "1*2 faults@401136 rd+18 in /p;");
	check("               p page-faults: \n", "1*1 page-faults;");
}

UNIT_TEST(call_graphs)
{
	check("p 1  1.5:         20 faults: \n"
	      "\t            11d8 bump+0x18 (inlined)\n"
	      "\t            11d8 rd+0x18 (/p)\n"
	      "  p.c:6\n"
	      "\t            1098 main+0x48 (/p)\n\n"
	      "p 1  1.6:          5 faults:     7ff7fd2f2018 [unknown] (//anon)\n"
	      "\tffffffff81000010 f+0x10 ([kernel.kallsyms])\n",
	      "1*20 faults@11d8 rd+18 in /p;1*5 faults@ffffffff81000010 f+10 in "
	      "[kernel.kallsyms];");
	check("\n\t            11c8\n\t            1098\n\n\n\t            11c9\n",
	      "1*1 @11c8;1*1 @11c9;");
	check("       137 \n\t            11c8 rd\n\n", "1*137 @11c8 rd;");
	check("cc1 26328 [001] \n\t            11c8 rd\n\n", "1*1 @11c8 rd;");
	check("p 1  1.5:  20 faults: \n        11d8 rd+0x18 (/p)\n        1098 main+0x48 (/p)\n",
	      "1*20 faults@11d8 rd+18 in /p;");
}

UNIT_TEST(headers_and_side_band_events)
{
	check("# ========\n# cmdline : perf record\n"
	      "  p 1  1.4: PERF_RECORD_MMAP2 1/1: [0x562f38268000(0x1000) @ 0x1000]: r-xp /p\n"
	      "  p 1  1.5:          1 faults:            401136 f+0x6 (/p)\n",
	      "1*1 faults@401136 f+6 in /p;");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(plain_lines),    cmocka_unit_test(bad_plain_lines),
		cmocka_unit_test(default_fields), cmocka_unit_test(chosen_fields),
		cmocka_unit_test(call_graphs),    cmocka_unit_test(headers_and_side_band_events),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
