#include "parsers/samples.h"

#include "parsers/scan.h"

static void fail(struct sample_parser *parser, size_t line, const char *error)
{
	parser->error = error;
	parser->error_line = line;
}

static enum sample_line read_held(const struct sample_parser *parser, struct sample *sample)
{
	struct span head = parser->head.length ? buffer_contents(&parser->head) : span_of("");
	enum sample_line perf = sample_line_perf(head, sample);

	if (parser->frame.length) {
		sample_line_frame(buffer_contents(&parser->frame), &sample->place);
		return SAMPLE_LINE_PERF;
	}
	enum sample_line plain = sample_line_plain(head, sample);
	struct span symbol = sample->place.symbol;
	bool is_perf = perf == SAMPLE_LINE_PERF && !(symbol.length && is_digit(*symbol.start));

	return plain != SAMPLE_LINE_PLAIN && is_perf ? perf : plain;
}

/* Text before the first sample is a title, and text after one of perf's is a further field. */
static void release(struct sample_parser *parser)
{
	struct sample sample;

	if (!parser->head.length && !parser->frame.length)
		return;
	enum sample_line kind = read_held(parser, &sample);

	if (kind == SAMPLE_LINE_PERF || kind == SAMPLE_LINE_PLAIN) {
		parser->visit(&sample, parser->context);
		parser->format = kind;
	} else if (parser->format == SAMPLE_LINE_PLAIN ||
		   (kind == SAMPLE_LINE_BAD_COUNT && parser->format != SAMPLE_LINE_PERF)) {
		fail(parser, parser->head_line,
		     "expected a hexadecimal ADDRESS and, if anything, a whole decimal COUNT");
	}
	parser->head.length = parser->frame.length = 0;
	parser->in_graph = false;
}

/* Inlined functions come first, at the same address as the one that has a symbol and a file. */
static void add_frame(struct sample_parser *parser, struct span line)
{
	struct sample_place held, next;

	parser->in_graph = true;
	if (!sample_line_frame(line, &next))
		return;
	if (parser->frame.length) {
		sample_line_frame(buffer_contents(&parser->frame), &held);
		if (held.address != next.address || held.file.length)
			return;
	}
	parser->frame.length = 0;
	buffer_span(&parser->frame, line);
}

/* Where its tab has become blanks, a frame is known by the address that its sample lacks. */
static bool continues_sample(const struct sample_parser *parser, struct span line)
{
	struct sample sample;

	if (sample_line_is_frame(line))
		return true;
	if (!is_blank(*line.start))
		return false;
	if (parser->in_graph)
		return true;
	return parser->head.length && *parser->head.bytes != ' ' &&
	       sample_line_perf(buffer_contents(&parser->head), &sample) == SAMPLE_LINE_PERF &&
	       !sample.place.known && sample_line_frame(line, &sample.place);
}

static struct span trimmed(struct span line)
{
	line = without_byte_order_mark(line);
	while (line.length && strchr(" \t\r\n", line.start[line.length - 1]))
		line.length--;
	return line;
}

/* After a call graph, perf puts the instruction's length and bytes on a line of their own. */
static bool is_remark(struct span line)
{
	size_t indent = 0;

	while (indent < line.length && strchr(" \t,;", line.start[indent]))
		indent++;
	return indent == line.length || line.start[indent] == '#' ||
	       span_starts_with(line, " ilen: ") || span_starts_with(line, " insn: ") ||
	       span_find(line, "PERF_RECORD_");
}

/* The srcline field has a line of its own: `  a.c:12`, `  :0` or `  libc.so.6[262c0]`. */
static bool is_source_line(struct span line)
{
	struct scan scan = scan_of(line);
	const char *colon = memrchr(line.start, ':', line.length);

	if (!scan_text(&scan, "  ") || scan_peek(&scan) == ' ')
		return false;
	if (scan.end[-1] == ']')
		return !memchr(scan.at, ' ', (size_t)(scan.end - scan.at));
	struct scan number = { colon ? colon + 1 : scan.end, scan.end };
	uint64_t value;

	return scan_digits(&number, 10, &value) && scan_done(&number) &&
	       !(scan_hex(&scan, &value) && scan.at == colon);
}

static void take_line(struct sample_parser *parser, struct span line)
{
	parser->line++;
	if (span_starts_with(line, "PERFILE2")) {
		fail(parser, parser->line,
		     "this is perf's own data; give the output of perf script");
		return;
	}
	if (memchr(line.start, '\0', line.length)) {
		fail(parser, parser->line, "this is not ASCII or UTF-8 text");
		return;
	}
	line = trimmed(line);
	if (is_remark(line)) {
		release(parser);
	} else if (continues_sample(parser, line)) {
		add_frame(parser, line);
	} else if (!is_source_line(line)) {
		release(parser);
		buffer_span(&parser->head, line);
		parser->head_line = parser->line;
	}
}

void sample_parser_line(struct sample_parser *parser, struct span line)
{
	/* A carriage return ends a line by itself too. */
	for (struct scan scan = scan_of(line); !parser->error;) {
		const char *start = scan.at;

		if (!scan_past(&scan, '\r'))
			scan.at = scan.end;
		take_line(parser, span_between(start, scan.at));
		scan_char(&scan, '\n');
		if (scan_done(&scan))
			break;
	}
}

void sample_parser_end(struct sample_parser *parser)
{
	if (!parser->error)
		release(parser);
	buffer_free(&parser->head);
	buffer_free(&parser->frame);
}
