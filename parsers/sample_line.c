/*
 * perf does not label its fields, and any of them may be left out. What tells them apart is their
 * order (command, thread, CPU, time, period, event, data address, code address, symbol, file) and
 * the width that each number is padded to.
 */
#include "parsers/sample_line.h"

#include "parsers/scan.h"

enum {
	ADDRESS_WIDTH = 16,
	PERIOD_WIDTH = 10,
	COUNT_DIGITS = 18,
};

struct word {
	struct span text;
	size_t width; /* with the padding before it, less the blank that ends the last field */
};

static struct word next_word(struct scan *scan, struct span line, const char *separators)
{
	const char *field = scan->at + (scan->at > line.start && !scan_done(scan));

	while (is_one_of(scan_peek(scan), separators))
		scan->at++;
	const char *start = scan->at;

	while (!scan_done(scan) && !is_one_of(*scan->at, separators))
		scan->at++;
	return (struct word){ span_between(start, scan->at), (size_t)(scan->at - field) };
}

static bool read_address(struct span text, uint64_t *address)
{
	struct scan scan = scan_of(text);

	if (!scan_text(&scan, "0x"))
		scan_text(&scan, "0X");
	return scan.end - scan.at <= ADDRESS_WIDTH && scan_digits(&scan, 16, address) &&
	       scan_done(&scan);
}

static bool read_count(struct span text, uint64_t *count)
{
	struct scan scan = scan_of(text);

	return text.length <= COUNT_DIGITS && scan_digits(&scan, 10, count) && scan_done(&scan);
}

/* Cuts `name+0x1f...` down to the name. */
static bool take_offset(struct span *name, uint64_t *offset)
{
	const char *plus = span_find(*name, "+0x");

	if (!plus)
		return false;
	struct scan scan = { plus + 1, span_end(*name) };

	*name = span_between(name->start, plus);
	return scan_hex(&scan, offset);
}

/* The parenthesis before the file's name. A C++ symbol may hold others. */
static const char *find_file(struct span text)
{
	const char *offset = span_find(text, "+0x"), *open;

	if ((open = span_find(text, " (/")) || (open = span_find(text, " ([")) ||
	    (open = span_find(text, " (inlined)")))
		return open + 1;
	open = span_find(offset ? span_between(offset, span_end(text)) : text, " (");
	return open && (offset || span_ends_with(text, ")")) ? open + 1 : NULL;
}

static struct span enclosed(const char *open, const char *end)
{
	const char *at = open + 1;

	for (size_t depth = 1; at < end; at++) {
		depth += *at == '(';
		if (*at == ')' && --depth == 0)
			break;
	}
	return span_between(open + 1, at);
}

/* Reads what follows a code address. */
static void read_names(struct span text, struct sample_place *place)
{
	const char *open = find_file(text);
	struct scan symbol = { text.start, open ? open - 1 : span_end(text) };

	scan_blanks(&symbol);
	place->symbol = span_between(symbol.at, symbol.end);
	place->has_symbol_offset = take_offset(&place->symbol, &place->symbol_offset);
	if (!place->has_symbol_offset && !open && !span_find(place->symbol, "::"))
		place->symbol = next_word(&symbol, text, " \t").text;
	if (span_is(place->symbol, "[unknown]"))
		place->symbol.length = 0;
	if (!open)
		return;
	place->file = enclosed(open, span_end(text));
	place->has_file_offset = take_offset(&place->file, &place->file_offset);
	if (span_ends_with(place->file, " (deleted)"))
		place->file.length -= strlen(" (deleted)");
	if (span_is(place->file, "inlined"))
		place->file.length = 0;
}

bool sample_line_frame(struct span line, struct sample_place *place)
{
	struct scan scan = scan_of(line);

	*place = (struct sample_place){ .is_frame = true };
	place->known = read_address(next_word(&scan, line, " \t").text, &place->address);
	if (place->known)
		read_names(scan_rest(&scan), place);
	return place->known;
}

bool sample_line_is_frame(struct span line)
{
	struct scan scan = scan_of(line);
	uint64_t address;

	if (!scan_char(&scan, '\t'))
		return false;
	struct word word = next_word(&scan, scan_rest(&scan), " ");

	return word.width == ADDRESS_WIDTH && read_address(word.text, &address);
}

enum sample_line sample_line_plain(struct span line, struct sample *sample)
{
	static const char separators[] = " \t,;:\"";
	const char *comment = span_find(line, "#");
	struct scan scan = { line.start, comment ? comment : span_end(line) };
	struct word first = next_word(&scan, line, separators);
	struct word second = next_word(&scan, line, separators);
	struct word third = next_word(&scan, line, separators);
	uint64_t address, count = 1;

	/* perf leaves one or two blanks before the padding of an address. */
	if (!read_address(first.text, &address) || second.width == ADDRESS_WIDTH ||
	    second.width == ADDRESS_WIDTH + 1)
		return SAMPLE_LINE_OTHER;
	if (second.text.length && !is_digit(*second.text.start) && *second.text.start != '-')
		return SAMPLE_LINE_OTHER;
	if (third.text.length || (second.text.length && !read_count(second.text, &count)))
		return SAMPLE_LINE_BAD_COUNT;
	*sample = (struct sample){ .count = count,
				   .period = count,
				   .place = { .known = true, .address = address } };
	return SAMPLE_LINE_PLAIN;
}

static bool is_time(struct span text)
{
	struct scan scan = scan_of(text);
	uint64_t part;

	return scan_digits(&scan, 10, &part) && scan_char(&scan, '.') &&
	       scan_digits(&scan, 10, &part) && scan_char(&scan, ':') && scan_done(&scan);
}

/* What has been seen of a line, left to right. */
struct fields {
	struct sample *sample;
	bool timed;
	const char *names; /* where the text after the code address starts, or NULL */
	bool named;        /* there is such text */
};

/* An address is padded, unless someone squeezed the blanks: then its neighbours tell. */
static bool is_address_field(const struct fields *fields, struct word word, struct word next)
{
	if (word.width >= ADDRESS_WIDTH)
		return true;
	return !fields->names &&
	       ((fields->timed && fields->sample->event.length) || span_find(next.text, "+0x") ||
		span_starts_with(next.text, "(/") || span_starts_with(next.text, "(["));
}

static void read_leading_field(struct fields *fields, struct word word, struct word next)
{
	struct sample *sample = fields->sample;
	uint64_t number;

	if (is_time(word.text)) {
		/* What came before was the command, whatever it looked like. */
		*fields = (struct fields){ .sample = sample, .timed = true };
		*sample = (struct sample){ .count = 1, .period = 1 };
	} else if (fields->named || sample->event.length) {
		return;
	} else if (read_count(word.text, &number)) {
		if (fields->timed || word.width >= PERIOD_WIDTH)
			sample->period = number;
	} else if (span_ends_with(word.text, ":") &&
		   (fields->timed || !next.text.length || read_address(next.text, &number))) {
		sample->event = span_between(word.text.start, span_end(word.text) - 1);
	}
}

enum sample_line sample_line_perf(struct span line, struct sample *sample)
{
	struct scan scan = scan_of(line);
	struct fields fields = { .sample = sample };
	struct word word = next_word(&scan, line, " \t");

	*sample = (struct sample){ .count = 1, .period = 1 };
	while (word.text.length) {
		struct word next = next_word(&scan, line, " \t");
		uint64_t address;

		if (!read_address(word.text, &address) || !is_address_field(&fields, word, next)) {
			read_leading_field(&fields, word, next);
		} else if (next.text.length || !fields.named) {
			/* Data addresses come first, and a physical one after the file's name. */
			sample->place = (struct sample_place){ .known = true, .address = address };
			fields.names = span_end(word.text);
			fields.named = next.text.length && !is_digit(*next.text.start);
		}
		word = next;
	}
	if (fields.names)
		read_names(span_between(fields.names, span_end(line)), &sample->place);
	return fields.names || fields.timed || sample->event.length ? SAMPLE_LINE_PERF
								    : SAMPLE_LINE_OTHER;
}
