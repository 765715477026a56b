#include "parsers/crash_location.h"

#include "base/memory.h"
#include "parsers/scan.h"

enum {
	LONGEST_ADDRESS = sizeof("0xffffffffffffffff") - 1
};

/* How crash reports name the program counter and the link register. */
static const struct label {
	const char *name;
	bool is_return_address;
} labels[] = {
	{ "RIP", false }, { "IP", false }, { "pc", false }, { "PC", false }, { "NIP", false },
	{ "epc", false }, { "lr", true },  { "LR", true },  { "ra", true },
};

static bool is_name_character(char c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$';
}

/* Where the C++ `<...>` or `(...)` that ends at `end` starts; `end` if there is none. */
static const char *group_before(const char *start, const char *end)
{
	const char *at = end;
	size_t depth = 0;

	if (span_ends_with(span_between(start, end), ") const"))
		at -= strlen(" const");
	while (at > start) {
		at--;
		if (*at == '>' || *at == ')')
			depth++;
		else if (!depth)
			break;
		else if ((*at == '<' || *at == '(') && --depth == 0)
			return at;
	}
	return end;
}

/* The name that ends at `end`. Two colons belong to it, and one ends a label or a segment. */
static struct span name_before(const char *start, const char *end)
{
	const char *at = end;

	while (at > start) {
		const char *group = group_before(start, at);

		if (group != at)
			at = group;
		else if (is_name_character(at[-1]) || at[-1] == '~')
			at--;
		else if (at - start >= 2 && at[-1] == ':' && at[-2] == ':')
			at -= 2;
		else
			break;
	}
	return span_between(at, end);
}

/* Skips what a log puts before each line: `Jan 1 host kernel: `, `<4>`, `[ 1.5]`, `[ T12]`. */
static void skip_log_prefix(struct scan *scan)
{
	static const char tag[] = "kernel:";
	const char *logged = span_find(scan_rest(scan), tag);

	if (logged)
		scan->at = logged + strlen(tag);
	for (struct scan ahead = *scan;; *scan = ahead) {
		scan_blanks(&ahead);
		struct scan level = ahead;
		uint64_t number;

		if (scan_char(&level, '<') && scan_digits(&level, 10, &number) &&
		    scan_char(&level, '>'))
			ahead = level;
		else if (!scan_char(&ahead, '[') || !scan_past(&ahead, ']') || scan_done(&ahead))
			return;
	}
}

static const struct label *scan_label(struct scan *scan)
{
	struct scan ahead = *scan;
	struct span word = scan_word(&ahead);
	const char *end = ahead.at;

	scan_blanks(&ahead);
	scan_char(&ahead, ':');
	scan_blanks(&ahead);
	for (size_t i = 0; i < COUNT_OF(labels) && ahead.at != end; i++)
		if (span_is(word, labels[i].name)) {
			*scan = ahead;
			return &labels[i];
		}
	return NULL;
}

/* Reads what may follow the offset: `/0x1a0 [module build-id] (P)`. */
static bool read_suffixes(struct scan *scan, struct crash_location *location)
{
	if (scan_char(scan, '/') && !scan_hex(scan, &location->size))
		return false;
	if (is_name_character(scan_peek(scan)))
		return false;
	scan_blanks(scan);
	if (scan_char(scan, '[') && scan_peek(scan) != '<' && !scan_text(scan, "0x")) {
		location->module = scan_word(scan);
		scan_past(scan, ']');
		scan_blanks(scan);
	}
	/* arm64 marks the frames that hold a program counter. */
	if (scan_text(scan, "(P)"))
		location->is_return_address = false;
	return true;
}

/* Finds `name+offset`, and leaves the cursor after it. */
static bool find_symbol(struct scan *scan, struct crash_location *location)
{
	for (struct scan ahead = *scan; scan_past(&ahead, '+');) {
		const char *end = ahead.at - 1;
		int64_t offset;

		while (end > scan->at && end[-1] == ' ')
			end--;
		struct span name = name_before(scan->at, end);

		scan_blanks(&ahead);
		if (name.length && !is_digit(*name.start) && is_digit(scan_peek(&ahead)) &&
		    scan_number(&ahead, &offset)) {
			location->symbol = name;
			location->offset = (uint64_t)offset;
			*scan = ahead;
			return true;
		}
	}
	return false;
}

/* Reads `0x1139`, `[<ffffffff81000000>]` or `0010:0xffffffff81000000`. */
static bool scan_address(struct scan *scan, uint64_t *address)
{
	struct scan segment = *scan;

	if (scan_digits(&segment, 16, address) && segment.at - scan->at == 4 &&
	    scan_char(&segment, ':') && !scan_done(&segment))
		*scan = segment;
	scan_char(scan, '[');
	scan_char(scan, '<');
	const char *start = scan->at;

	if (!scan_hex(scan, address) || scan->at - start > LONGEST_ADDRESS)
		return false;
	/* More text may follow, unless the number could be its first word. */
	return scan_done(scan) || (strchr(" \t:>]", scan_peek(scan)) &&
				   (is_digit(*start) || scan->at - start >= LONGEST_ADDRESS / 2));
}

static bool read_word_or_address(struct scan scan, struct crash_location *location)
{
	struct span name = name_before(scan.at, scan.end);

	if (name.start == scan.at && name.length && !is_digit(*name.start) && *name.start != '<')
		location->symbol = name;
	location->has_address = scan_address(&scan, &location->address);
	return location->has_address || location->symbol.length;
}

bool crash_location_parse(struct span text, struct crash_location *location)
{
	*location = (struct crash_location){ 0 };
	while (text.length && strchr(" \t\r\n", text.start[text.length - 1]))
		text.length--;
	struct scan scan = scan_of(text);
	uint64_t frame;

	/* What is only indented, or logged, is a line of a call trace. */
	skip_log_prefix(&scan);
	scan_blanks(&scan);
	scan_text(&scan, "? ");
	const char *start = scan.at;
	const struct label *label = scan_label(&scan);

	location->is_return_address = label ? label->is_return_address : start != text.start;
	if (scan_char(&scan, '#') && scan_digits(&scan, 10, &frame)) {
		location->is_return_address = frame > 0;
		scan_blanks(&scan);
	}
	const char *body = scan.at;

	if (!find_symbol(&scan, location))
		return read_word_or_address(scan, location);
	/* A sentence such as `WARNING: ... f+0x10/0x20` names the instruction itself. */
	if (body == start && location->symbol.start != start)
		location->is_return_address = false;
	return read_suffixes(&scan, location);
}
