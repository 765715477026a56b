#include "parsers/line.h"

#include "parsers/code_line.h"
#include "parsers/heading.h"

#define ESCAPE '\033'

bool line_has_colour(struct span text)
{
	return memchr(text.start, ESCAPE, text.length);
}

struct span line_without_colour(struct span text, struct buffer *copy)
{
	if (!line_has_colour(text))
		return text;
	copy->length = 0;
	buffer_reserve(copy, text.length);

	char *out = copy->bytes;

	for (struct scan scan = scan_of(text); !scan_done(&scan);) {
		if (!scan_text(&scan, "\033[")) {
			*out++ = *scan.at++;
			continue;
		}
		while (!scan_done(&scan) && !is_letter(*scan.at++))
			;
	}
	return span_between(copy->bytes, out);
}

const char *line_own_comments(struct span text)
{
	for (struct scan scan = scan_of(text); scan_past(&scan, '\t');)
		if (starts_own_comment(span_between(scan.at - 1, scan.end)))
			return scan.at - 1;
	return span_end(text);
}

void line_set_place(struct line *line, struct span place)
{
	const char *at = span_end(place);

	while (at > place.start && (digit_value(at[-1]) < 16 || at[-1] == 'x'))
		at--;

	struct scan scan = { at, span_end(place) };
	int64_t offset;

	line->name = place;
	line->offset = 0;
	if (at == place.start || (at[-1] != '+' && at[-1] != '-') || !scan_number(&scan, &offset) ||
	    !scan_done(&scan))
		return;
	line->name = span_between(place.start, at - 1);
	line->offset = at[-1] == '-' ? (int64_t)-(uint64_t)offset : offset;
}

/* `0000000000001140 <name>:`, where the address is optional. */
static bool parse_label(struct scan scan, struct line *line)
{
	struct scan number = scan;

	if (scan_done(&scan) || scan.end[-1] != ':')
		return false;
	line->has_address = scan_hex(&number, &line->address);
	if (line->has_address) {
		if (!scan_char(&number, ' '))
			return false;
		scan = number;
	}

	struct span place = without_file_offset(span_between(scan.at, scan.end - 1));

	if (place.length < 3 || place.start[0] != '<' || span_end(place)[-1] != '>')
		return false;
	line_set_place(line, span_between(place.start + 1, span_end(place) - 1));
	line->kind = LINE_LABEL;
	return true;
}

/* perf annotate puts its numbers and ` :` before each line, and numbers those without code. */
static bool parse_profile_line(struct scan scan, struct line *line)
{
	bool has_figures = false;
	uint64_t number;

	for (; is_digit(scan_peek(&scan)) || scan_peek(&scan) == '.' || scan_peek(&scan) == ' ';
	     scan.at++)
		has_figures |= *scan.at != ' ';
	if (scan.at == line->text.start || scan.at[-1] != ' ' || !scan_char(&scan, ':'))
		return false;
	if (has_figures && code_line_parse(scan, false, line)) {
		const char *source = span_find(line->text, " // ");

		if (source)
			line->text = span_between(line->text.start, source);
		line->form = FORM_GNU;
		return true;
	}
	scan_blanks(&scan);
	if (parse_label(scan, line) && line->has_address)
		return true;
	scan_digits(&scan, 10, &number);
	scan_blanks(&scan);
	if (parse_label(scan, line) && line->has_address)
		return true;
	if (!heading_parse(scan_rest(&scan), false, line) || line->kind != LINE_SECTION)
		line->kind = LINE_ASIDE;
	return true;
}

static enum line_kind classify_remark(struct span text, struct scan indented)
{
	bool has_indent = indented.at > text.start;

	if (span_starts_with(text, EXPLANATION_MARK))
		return LINE_EXPLANATION;
	if (has_indent && scan_text(&indented, "...") &&
	    (scan_done(&indented) || scan_text(&indented, " (")))
		return LINE_ZEROS;
	if (span_starts_with(text, "                ") &&
	    (scan_text(&indented, "# ") || scan_text(&indented, "// ")))
		return LINE_COMMENT;
	if (span_starts_with(text, "; ") || (has_indent && starts_relocation(indented)))
		return LINE_ASIDE;
	return LINE_PROSE;
}

static void parse_other(struct span text, struct line_context context, struct line *line)
{
	struct scan indented = scan_of(text);

	*line = (struct line){ .kind = LINE_BLANK, .text = text };
	scan_blanks(&indented);
	if (scan_done(&indented))
		return;
	scan_trim(&indented);
	text = span_between(text.start, indented.end);
	line->kind = classify_remark(text, indented);
	line->text = scan_rest(&indented);
	if (line->kind != LINE_PROSE)
		return;
	if (parse_label(indented, line) && (line->has_address || indented.at == text.start))
		return;
	line->text = text;
	if (!parse_profile_line(scan_of(text), line) &&
	    !heading_parse(scan_rest(&indented), context.after_blank, line))
		line->kind = LINE_PROSE;
}

void line_parse(struct span text, struct line_context context, struct line *line)
{
	if (!code_line_parse(scan_of(text), context.no_addresses, line))
		parse_other(text, context, line);
}
