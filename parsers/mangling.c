#include "parsers/mangling.h"

#include "parsers/scan.h"

static bool is_identifier_character(char c)
{
	return is_letter(c) || is_digit(c) || c == '_';
}

struct span demangled_identifier(struct span name)
{
	struct span last = { name.start, 0 };
	int depth = 0;

	for (struct scan scan = scan_of(name); !scan_done(&scan);) {
		const char *start = scan.at;

		while (is_identifier_character(scan_peek(&scan)))
			scan.at++;
		if (span_is(span_between(start, scan.at), "operator"))
			break;
		if (scan.at > start) {
			last = depth ? last : span_between(start, scan.at);
			continue;
		}
		/* Parameters follow a name directly, and `(anonymous namespace)` does not. */
		if (*scan.at == '(' && !depth && last.length && scan.at[-1] != ':' &&
		    scan.at[-1] != ' ')
			break;
		depth += is_one_of(*scan.at, "<([{") - is_one_of(*scan.at, ">)]}");
		scan.at++;
	}
	return last;
}
