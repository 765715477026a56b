#include "parsers/spelling.h"

#include "base/memory.h"
#include "parsers/scan.h"

bool spelling_is_padding(struct span text)
{
	struct scan scan = scan_of(text);

	while (scan_text(&scan, "data16 ") || scan_text(&scan, "cs "))
		;
	if (scan_text(&scan, "nop") || scan_text(&scan, "int3") || scan_text(&scan, "udf") ||
	    scan_text(&scan, "unimp"))
		return true;
	if (!scan_text(&scan, "xchg"))
		return false;
	scan_word(&scan);
	scan_blanks(&scan);
	return scan_text(&scan, "%ax,%ax") || scan_text(&scan, "ax,ax");
}

bool spelling_may_end_function(struct span text)
{
	static const char *const starts[] = { "b",   "j",       "c.j",  "call", "ret",
					      "rep", "notrack", "ud",   "hlt",  "trap",
					      "tw",  "ebreak",  "eret", "iret", "sys" };

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (span_starts_with(text, starts[i]))
			return true;
	return spelling_is_padding(text);
}

bool spelling_is_prefix(struct span text)
{
	static const char prefixes[][sizeof("xacquire")] = {
		"lock", "rep", "repne", "xacquire", "xrelease", "data16", "addr32", "notrack",
		"cs",   "ds",  "es",    "ss",       "fs",       "gs",     "rex64"
	};
	char word[sizeof(prefixes[0])] = { 0 };

	if (text.length >= sizeof(word))
		return false;
	for (size_t i = 0; i < text.length; i++)
		word[i] = text.start[i];
	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (memcmp(word, prefixes[i], sizeof(word) - 1) == 0)
			return true;
	return false;
}

bool spelling_is_undecoded(struct span text)
{
	return text.start[0] == '.' || text.start[0] == '<' || spelling_is_prefix(text) ||
	       (span_starts_with(text, "rex") && !memchr(text.start, ' ', text.length)) ||
	       span_find(text, "(bad)");
}

/* The word that ends just before `end`. */
static struct span word_before(const char *start, const char *end)
{
	const char *at = end;

	while (at > start && (is_letter(at[-1]) || is_digit(at[-1])))
		at--;
	return span_between(at, end);
}

/* It leaves a hole where the operand was, and names a target without a comment sign. */
bool spelling_is_symbolized(struct span text)
{
	const char *name = memchr(text.start, '<', text.length);

	if (!name || name - text.start < 2)
		return false;

	struct span before = span_between(text.start, name);

	return !span_find(before, "#") &&
	       ((!word_before(text.start, name - 1).length && name[-2] != ')') ||
		span_find(before, "%") || span_find(before, " ,") || span_find(before, "\t,") ||
		span_find(before, ":,"));
}

bool spelling_target(struct span text, uint64_t *address, struct span *name)
{
	/* LLVM 14 names the page of an adrp after some other address. */
	if (span_end(text)[-1] != '>' || span_starts_with(text, "adrp"))
		return false;

	const char *open = memchr(text.start, '<', text.length);

	if (!open || open == text.start)
		return false;

	struct scan number = scan_of(word_before(text.start, open - 1));

	*name = span_between(open + 1, span_end(text) - 1);
	/* A shorter word may be a register, as in `jalr a5 <f>`. */
	return number.end - number.at > 2 && scan_hex(&number, address) && scan_done(&number);
}

/*
 * Without any of AT&T's sigils, the operands that differ between the two are a register alone,
 * which is Intel's, and an absolute address alone, which Intel gives a segment or brackets.
 */
enum syntax spelling_syntax(const struct instruction *instructions, size_t count)
{
	enum syntax guess = SYNTAX_DEFAULT;

	for (size_t i = 0; i < count; i++) {
		struct scan scan = scan_of(instructions[i].text);

		for (scan_word(&scan); !scan_done(&scan) && *scan.at != '<' && *scan.at != '#';
		     scan.at++) {
			char c = *scan.at;

			if (c == '%' || c == '$' || c == '*')
				return SYNTAX_DEFAULT;
			if (c == '[')
				return SYNTAX_INTEL;
			if (c == ',' || c == ':' || c == 'r')
				guess = SYNTAX_INTEL;
		}
	}
	return guess;
}
