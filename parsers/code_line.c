#include "parsers/code_line.h"

/* Columns are wide, so spaces go up to eight at a time. */
static inline void skip_blanks(struct scan *scan)
{
	while (scan->end - scan->at >= 8) {
		uint64_t others = peek_eight(scan) ^ EACH_BYTE(' ');

		if (others) {
			scan->at += __builtin_ctzll(others) / 8;
			break;
		}
		scan->at += 8;
	}
	scan_blanks(scan);
}

struct span without_file_offset(struct span text)
{
	const char *at = span_end(text);

	if (!text.length || *--at != ')')
		return text;
	while (at > text.start && digit_value(at[-1]) < 16)
		at--;
	if (at - text.start < 2 || at[-1] != 'x' || at[-2] != '0')
		return text;
	at = memrchr(text.start, '(', (size_t)(at - text.start));
	return at && at > text.start && at[-1] == ' ' ? span_between(text.start, at - 1) : text;
}

bool starts_relocation(struct scan scan)
{
	uint64_t address;
	char first = scan_peek(&scan);

	if (digit_value(first) == 16 && first != 'R' && !is_blank(first))
		return false;
	if (scan_hex_digits(&scan, &address) && !scan_char(&scan, ':'))
		return false;
	scan_blanks(&scan);
	return scan_text(&scan, "R_");
}

bool starts_own_comment(struct span text)
{
	return span_starts_with(text, "\t# ") &&
	       (span_starts_with(text, "\t# data-type: ") ||
		span_starts_with(text, "\t# calls: ") || span_starts_with(text, SAMPLES_MARK));
}

/* What --visualize-jumps draws. */
static void skip_arrows(struct scan *scan)
{
	static const bool drawn[256] = {
		[' '] = true, ['|'] = true, ['/'] = true, ['\\'] = true, ['-'] = true,
		['+'] = true, ['>'] = true, ['X'] = true, [','] = true,  ['\''] = true
	};

	while (drawn[(unsigned char)scan_peek(scan)])
		scan->at++;
}

/* `fadd` and `bc` are hexadecimal too, but no column of bytes is as narrow as a mnemonic's. */
static bool is_mnemonic(struct span group, struct span gap)
{
	if (group.length > 4 || gap.length > 8 || (gap.length > 1 && span_end(gap)[-1] == '\t'))
		return false;
	for (size_t i = 0; i < group.length; i++)
		if (!is_letter(group.start[i]))
			return false;
	return group.length > 0;
}

/* Whether a group of this many digits comes next. If so, takes it. */
static inline bool scan_group(struct scan *scan, ptrdiff_t width, uint64_t *number)
{
	const char *at = scan->at;
	uint64_t value = 0;

	if (scan->end - at < width || digit_value(*at) == 16 ||
	    (scan->end - at > width && !is_blank(at[width])))
		return false;
	*number = 0;
	if (width == 8 && scan_eight_digits(scan, number))
		return true;
	for (; at < scan->at + width; at++) {
		if (digit_value(*at) == 16)
			return false;
		value = value << 4 | digit_value(*at);
	}
	*number = value;
	scan->at = at;
	return true;
}

static inline bool scan_groups(struct scan *scan, ptrdiff_t width, struct line *line)
{
	struct scan ahead = *scan;
	unsigned count = 0;
	uint64_t number;

	while (count < LINE_BYTES_LIMIT && scan_group(&ahead, width, &number)) {
		number = htole64(number);
		memcpy(line->bytes + count, &number, (size_t)width / 2);
		count += (unsigned)width / 2;
		scan->at = ahead.at;
		if (!scan_char(&ahead, ' '))
			break;
	}
	line->byte_count = count;
	return count;
}

/* Groups of one, two or four bytes, each a little-endian number, with one space between. */
static void scan_bytes(struct scan *scan, struct line *line)
{
	const char *start = scan->at;

	if (!scan_groups(scan, 2, line) && !scan_groups(scan, 8, line))
		scan_groups(scan, 4, line);
	line->byte_text = span_between(start, scan->at);
}

/* The bars that llvm-objdump --debug-vars draws are single characters, set apart by spaces. */
static const char *skip_bars_backwards(const char *start, const char *end)
{
	for (;;) {
		while (end > start && is_blank(end[-1]))
			end--;
		if (end - start > 4 && end[-4] == ' ' && end[-3] == '\xe2')
			end -= 3;
		else if (end - start > 2 && end[-2] == ' ' && is_one_of(end[-1], "|^v"))
			end--;
		else
			return end;
	}
}

static void take_text(struct scan scan, struct line *line)
{
	const char *start = scan.at, *end = scan.end;

	while (scan_past(&scan, '\t')) {
		if (starts_own_comment(span_between(scan.at - 1, end)) || starts_relocation(scan)) {
			line->has_tail = true;
			end = scan.at - 1;
			break;
		}
	}
	if (is_blank(end[-1]))
		end = skip_bars_backwards(start, end);
	line->text = without_file_offset(span_between(start, end));
}

/* `(bad)`, `.byte`, `{vex}` and `<unknown>` count. */
static bool may_start_mnemonic(char c)
{
	return (c >= 'a' && c <= 'z') || c == '(' || c == '.' || c == '{' || c == '<';
}

/* All that follows the address. */
static bool parse_bytes_and_text(struct scan scan, struct line *line)
{
	scan_blanks(&scan);
	skip_arrows(&scan);
	scan_bytes(&scan, line);

	const char *gap = scan.at;

	skip_blanks(&scan);
	line->kind = LINE_CODE;
	line->has_tail = false;
	line->text = span_between(scan.at, scan.at);
	if (scan_done(&scan))
		return line->byte_count > 0;
	if (is_mnemonic(line->byte_text, span_between(gap, scan.at))) {
		scan.at = line->byte_text.start;
		line->byte_text.length = line->byte_count = 0;
	}
	if (!may_start_mnemonic(*scan.at))
		return false;
	take_text(scan, line);
	return true;
}

/* After `1140:`. A label in source code can look the same, but for its place and its ending. */
static bool parse_objdump_line(struct scan scan, bool is_padded, struct line *line)
{
	if (!is_blank(scan_peek(&scan)))
		return false;
	if (!parse_bytes_and_text(scan, line))
		return false;
	line->form = *scan.at == '\t' ? FORM_GNU : FORM_LLVM;
	if (line->byte_count)
		return true;

	char last = span_end(line->text)[-1];

	return is_padded && last != ';' && last != '{';
}

/* Moves past the `>` that closes a name, which may have brackets and operators of its own. */
static bool scan_bracketed_name(struct scan *scan)
{
	for (size_t depth = 1; !scan_done(scan);) {
		if (scan_text(scan, "operator")) {
			const char *end = scan->at;

			while (end < scan->end && is_one_of(*end, "<>=-*"))
				end++;
			if (end < scan->end && (*end == '(' || *end == '[' || end[-1] == '<'))
				scan->at = end;
		} else if (scan_char(scan, '<')) {
			depth++;
		} else if (scan_char(scan, '>')) {
			if (--depth == 0)
				return true;
		} else if (!scan_text(scan, "->")) {
			scan->at++;
		}
	}
	return false;
}

/* After the address: ` <sum+6>:` from gdb, or ` <sum+0x6>` from --prefix-addresses. */
static bool parse_named_line(struct scan scan, bool has_0x, struct line *line)
{
	if (scan_text(&scan, " <")) {
		const char *start = scan.at;

		if (!scan_bracketed_name(&scan))
			return false;
		line_set_place(line, span_between(start, scan.at - 1));
	} else if (!has_0x) {
		return false;
	}
	line->form = has_0x && scan_char(&scan, ':') ? FORM_GDB : FORM_PREFIXED;
	if (line->form == FORM_PREFIXED && scan_peek(&scan) == ' ') {
		struct scan note = scan;

		if (scan_text(&note, " (") && scan_past(&note, ')') &&
		    !without_file_offset(span_between(scan.at, note.at)).length)
			scan = note;
	}
	return is_blank(scan_peek(&scan)) && parse_bytes_and_text(scan, line) && line->text.length;
}

bool code_line_parse(struct scan scan, bool no_addresses, struct line *line)
{
	const struct scan whole = scan;

	skip_blanks(&scan);
	scan_text(&scan, "=> ");

	const char *digits = scan.at;
	bool has_0x = scan_text(&scan, "0x");

	line->name = span_between(digits, digits);
	line->offset = 0;
	line->has_address = scan_hex_digits(&scan, &line->address);

	ptrdiff_t width = scan.at - digits;

	if (line->has_address && !has_0x && scan_char(&scan, ':')) {
		bool is_padded = width >= 8 || (*whole.at == ' ' && scan.at - whole.at > 4);

		return width <= 16 && parse_objdump_line(scan, is_padded, line);
	}
	if (line->has_address && (has_0x || width == 16))
		return parse_named_line(scan, has_0x, line) &&
		       (line->form == FORM_GDB || width >= 16);
	if (!no_addresses || digits == whole.at)
		return false;
	line->has_address = false;
	line->form = *whole.at != '\t' && memchr(digits, '\t', (size_t)(scan.end - digits))
			     ? FORM_LLVM
			     : FORM_GNU;
	return parse_bytes_and_text(whole, line) && line->byte_count;
}

/* How much of a line is indent and address, which it sets; 0 if it does not start so. */
static size_t scan_head(struct span text, uint64_t *address)
{
	struct scan scan = scan_of(text);

	skip_blanks(&scan);
	return scan_hex_digits(&scan, address) && scan_peek(&scan) == ':'
		       ? (size_t)(scan.at - text.start)
		       : 0;
}

size_t line_count_repeats(struct span model, const char *end, size_t limit, uint64_t *last_address)
{
	size_t head = scan_head(model, last_address), count = 0;
	struct span last = model;

	for (; head && count < limit && (size_t)(end - span_end(last)) >= model.length; count++) {
		if (memcmp(span_end(last) + head, model.start + head, model.length - head) != 0)
			break;
		last.start += model.length;
	}
	return count && scan_head(last, last_address) == head ? count : 0;
}
