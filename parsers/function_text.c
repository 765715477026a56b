#include "parsers/function_text.h"

#include "parsers/line.h"
#include "parsers/scan.h"

struct joined_line {
	struct buffer bytes, gap, text;
	size_t replaced_width; /* of the bytes that stood before the gap */
};

static void append_word(struct buffer *words, struct span word)
{
	if (words->length && word.length)
		buffer_char(words, ' ');
	buffer_span(words, word);
}

static void gather(struct joined_line *joined, const struct line *line)
{
	append_word(&joined->text, line->text);
	if (line->kind != LINE_CODE)
		return;
	append_word(&joined->bytes, line->byte_text);
	if (line->text.length) {
		joined->gap.length = 0;
		buffer_span(&joined->gap,
			    span_between(span_end(line->byte_text), line->text.start));
		joined->replaced_width = line->byte_text.length;
	}
}

/* The gap gives up spaces to the added bytes, so that the text keeps its column if it can. */
static void append_joined(const struct joined_line *joined, struct buffer *out)
{
	struct span gap = buffer_contents(&joined->gap);

	for (size_t width = joined->replaced_width;
	     width < joined->bytes.length && span_starts_with(gap, "  "); width++)
		gap = span_between(gap.start + 1, span_end(gap));
	buffer_span(out, buffer_contents(&joined->bytes));
	buffer_span(out, gap);
	buffer_span(out, buffer_contents(&joined->text));
}

void function_text_join(struct span lines, struct buffer *out)
{
	struct joined_line joined = { 0 };
	struct buffer copy = { 0 };

	for (struct scan scan = scan_of(lines); !scan_done(&scan);) {
		const char *start = scan.at;
		struct line line;

		if (!scan_past(&scan, '\n'))
			scan.at = scan.end;

		struct span text = line_without_colour(line_without_ending(start, scan.at), &copy);

		line_parse(without_byte_order_mark(text),
			   (struct line_context){ .no_addresses = true }, &line);
		if (start == lines.start)
			buffer_span(out, span_between(text.start, line.byte_text.start));
		if (line.kind == LINE_CODE && line.text.length)
			line.text = span_between(
				line.text.start,
				line_own_comments(span_between(line.text.start, span_end(text))));
		gather(&joined, &line);
	}
	append_joined(&joined, out);
	buffer_free(&joined.bytes);
	buffer_free(&joined.gap);
	buffer_free(&joined.text);
	buffer_free(&copy);
}
