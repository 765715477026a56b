#include "stream/code_reader.h"

#include <sys/param.h>

#include "parsers/scan.h"
#include "parsers/spelling.h"
#include "stream/dump.h"
#include "stream/names.h"

enum {
	ECHO_PIECE_SIZE = 64 << 10,
	REPEATS_AT_ONCE = 64,
	ALIGNMENT_GAP = 16, /* no code of its own fits between functions as close as this */
};

enum fault code_reader_section(struct code_reader *reader, struct span name)
{
	reader->trail = (struct trail){ 0 };
	cutter_note_label(reader->cutter, span_of(""), 0);
	if (!reader->target)
		return FAULT_NONE;
	if (!locator_enter_section(&reader->locator, name))
		return FAULT_SECTION;
	if (!reader->locator.in_data)
		reader->trail.next = reader->locator.section->listed_address;
	return FAULT_NONE;
}

/* Whether the open function is known to have more instructions to come. */
static bool is_unfinished(const struct code_reader *reader)
{
	const struct trail *trail = &reader->trail;

	return reader->cutter->in_function &&
	       (trail->has_bytes ? trail->next : trail->last) < reader->cutter->reach.end;
}

static bool follows_on(const struct trail *trail, uint64_t address)
{
	if (trail->after_label)
		return address == trail->next;
	if (!trail->has_instruction)
		return true;
	if (trail->after_zeros)
		return address > trail->last;
	if (trail->has_bytes)
		return address == trail->next;
	return address - trail->last - 1 < INSTRUCTION_LENGTH_LIMIT;
}

/* objdump -S copies source code as it is, and `dead:	if (x)` looks like an instruction. */
static bool is_source(struct code_reader *reader, const struct line *line)
{
	struct trail *trail = &reader->trail;

	if (!reader->has_source || line->form == FORM_GDB || !line->has_address)
		return false;
	if (!line->byte_count && trail->has_bytes)
		return true;
	if (follows_on(trail, line->address))
		return false;
	if (line->byte_count)
		return (is_unfinished(reader) && line->address <= trail->last) ||
		       (code_reader_target(reader) && reader->locator.section &&
			!locator_has_bytes(&reader->locator, line));

	/* Two in a row, further on, are the start of another fragment. */
	bool confirms_last = line->address - trail->doubted - 1 < INSTRUCTION_LENGTH_LIMIT &&
			     trail->doubted > trail->last;

	trail->doubted = line->address;
	return !confirms_last;
}

/* `<L0>:` */
static bool is_symbolizer_label(const struct line *label)
{
	struct scan scan = scan_of(label->name);
	uint64_t number;

	return !label->has_address && scan_char(&scan, 'L') && scan_digits(&scan, 10, &number) &&
	       scan_done(&scan);
}

/* objdump decodes afresh from each label, and so garbles an instruction that one falls in. */
static bool garbles_function(const struct code_reader *reader, const struct line *label)
{
	const struct cutter *cutter = reader->cutter;

	return cutter->target && binary_traits(cutter->target->binary)->relocatable &&
	       cutter->reach.symbol && label->address > reader->trail.last &&
	       label->address < cutter->reach.end &&
	       (!follows_on(&reader->trail, label->address) ||
		cutter_has_undecoded(cutter, 1 + INSTRUCTION_LENGTH_LIMIT));
}

static enum fault locate_label(struct code_reader *reader, struct line *label)
{
	const struct trail *trail = &reader->trail;

	if (!label->has_address)
		return locator_place_label(&reader->locator, label, trail->next)
			       ? FAULT_NONE
			       : FAULT_UNPLACED_LABEL;

	bool continues_code = trail->has_instruction && reader->locator.section &&
			      label->address - trail->last - 1 < INSTRUCTION_LENGTH_LIMIT;
	enum agreement agreement = locator_follow_label(&reader->locator, label, continues_code);

	/* Bytes are better evidence: symbols may have been renamed since. */
	if (agreement == NAME_DIFFERS && !trail->has_bytes)
		return fault_at(reader, FAULT_SYMBOLS, label->address);
	if (agreement != NAME_AGREES && continues_code && garbles_function(reader, label))
		cutter_skip(reader->cutter, "a stray label splits one of its instructions; list it "
					    "without --show-all-symbols");
	return FAULT_NONE;
}

/* A label ends code that no symbol covers, unless it is the assembler's own. */
static bool ends_function(const struct code_reader *reader, const struct line *label)
{
	const struct cutter *cutter = reader->cutter;

	if (label->address >= cutter->reach.end || label->address <= reader->trail.last ||
	    reader->locator.section != cutter->section || !code_reader_target(reader))
		return true;
	return !cutter->reach.symbol && !span_starts_with(label->name, ".L") &&
	       !span_starts_with(label->name, "$");
}

/*
 * Without bytes, a function that has grown or shrunk shows by where its instructions fall.
 * Functions with data in them are exempt.
 */
static bool ends_cleanly(const struct code_reader *reader, const struct line *line)
{
	uint64_t address = line->address;
	const struct cutter *cutter = reader->cutter;
	const struct reach *reach = &cutter->reach;
	const struct trail *trail = &reader->trail;

	if (!cutter->target || !cutter->body_count || !reach->symbol || trail->has_bytes ||
	    trail->after_zeros || trail->last >= reach->end || address < reach->end ||
	    address - trail->last > INSTRUCTION_LENGTH_LIMIT)
		return true;

	bool runs_on = reach->padding_end - address - 1 < ALIGNMENT_GAP &&
		       !spelling_is_padding(line->text) && !spelling_is_undecoded(line->text) &&
		       !spelling_may_end_function(cutter_text(cutter, cutter->body_count - 1));

	return (address == reach->end && !runs_on) || cutter_has_undecoded(cutter, SIZE_MAX);
}

/* Without bytes, an instruction reaches to the next line, unless lines are missing. */
static void measure_last(struct code_reader *reader, uint64_t address)
{
	if (!reader->trail.has_bytes && !reader->trail.after_zeros)
		draft_end_at(&reader->cutter->draft, address);
}

enum fault code_reader_label(struct code_reader *reader, struct line *label,
			     const struct draft_line *where)
{
	struct trail *trail = &reader->trail;

	if (is_symbolizer_label(label) && !reader->has_source)
		return FAULT_SYMBOLIZED;
	if (!label->has_address && reader->has_addresses)
		return FAULT_NONE;
	if (code_reader_target(reader)) {
		enum fault fault = locate_label(reader, label);

		if (fault)
			return fault;
	}
	measure_last(reader, label->address);
	if (ends_function(reader, label))
		cutter_close(reader->cutter, where->raw.start);
	cutter_note_label(reader->cutter, label->name, label->address - (uint64_t)label->offset);
	if (label->form != FORM_PREFIXED) {
		trail->next = label->address;
		trail->after_label = true;
	}
	return FAULT_NONE;
}

/* Whatever a line without bytes says of the binary's symbols. */
static enum fault check_symbols(struct code_reader *reader, const struct line *line)
{
	struct binary *binary = reader->locator.binary;
	uint64_t target;
	struct span name;

	if (!ends_cleanly(reader, line) ||
	    (!binary_traits(binary)->relocatable && spelling_target(line->text, &target, &name) &&
	     !memchr(name.start, '+', name.length) && name_is_elsewhere(binary, target, name)))
		return fault_at(reader, FAULT_SYMBOLS, line->address);
	return FAULT_NONE;
}

static enum fault check_instruction(struct code_reader *reader, const struct line *line)
{
	const struct cutter *cutter = reader->cutter;

	if (line->form == FORM_GDB)
		return dump_follow(reader, line);
	if (line->form == FORM_LLVM && spelling_is_symbolized(line->text))
		return FAULT_SYMBOLIZED;
	if (cutter->reach.is_data && cutter_wants(cutter, line))
		return FAULT_NONE;

	enum finding finding = locator_find(&reader->locator, line);

	reader->lacks_section = finding == FOUND_IN_SEVERAL;
	if (finding == FOUND_NOWHERE)
		return fault_at(reader, line->byte_count ? FAULT_BYTES : FAULT_SYMBOLS,
				line->address);
	return line->byte_count ? FAULT_NONE : check_symbols(reader, line);
}

static enum fault take_more_bytes(struct code_reader *reader, const struct line *line,
				  const struct draft_line *where)
{
	struct cutter *cutter = reader->cutter;
	struct trail *trail = &reader->trail;

	if (!trail->has_bytes || line->address != trail->next ||
	    line->address - trail->last >= INSTRUCTION_LENGTH_LIMIT ||
	    !draft_is_adjacent(&cutter->draft, where))
		return FAULT_NONE;
	if (cutter->target && !locator_has_bytes(&reader->locator, line))
		return fault_at(reader, FAULT_BYTES, line->address);
	draft_extend(&cutter->draft, line, where);
	trail->next += line->byte_count;
	return FAULT_NONE;
}

static void take_instruction(struct code_reader *reader, const struct line *line,
			     struct draft_line where)
{
	struct cutter *cutter = reader->cutter;
	struct trail *trail = &reader->trail;
	struct target *target = reader->locator.section ? code_reader_target(reader) : NULL;

	measure_last(reader, line->address);
	if (!cutter_wants(cutter, line) || line->address <= trail->last ||
	    (target && (reader->locator.section != cutter->section ||
			reader->locator.bias != cutter->bias))) {
		bool follows_padding = trail->has_instruction && trail->last >= cutter->reach.end &&
				       !trail->after_label && follows_on(trail, line->address);

		cutter_close(cutter, where.raw.start);
		cutter_open(cutter, line, target, &reader->locator);
		cutter->lacks_lengths = !line->byte_count && !reader->in_whole_dump;
		cutter->follows_padding = follows_padding && !cutter->reach.symbol;
	} else if (where.raw.start - cutter_origin(cutter) > ECHO_PIECE_SIZE &&
		   !cutter->draft.is_prefix) {
		cutter_pass_text(cutter, where.raw.start);
	}
	where.origin = cutter_origin(cutter);
	cutter_add(cutter, line, &where);
	*trail = (struct trail){
		.has_instruction = true,
		.has_bytes = line->byte_count > 0,
		.last = line->address,
		.next = line->address + line->byte_count,
	};
}

enum fault code_reader_code(struct code_reader *reader, struct line *line,
			    const struct draft_line *where)
{
	enum fault fault = FAULT_NONE;

	if (!line->has_address)
		line->address = reader->trail.next;
	if (!line->text.length)
		return take_more_bytes(reader, line, where);
	if (is_source(reader, line))
		return FAULT_NONE;
	if (line->form == FORM_GDB && dump_runs_past_symbols(reader, line)) {
		measure_last(reader, line->address);
		cutter_close(reader->cutter, where->raw.start);
		reader->trail.last = line->address;
		return FAULT_NONE;
	}
	reader->has_addresses |= line->has_address;
	if (line->form == FORM_PREFIXED && line->name.length &&
	    (!line->offset || !reader->cutter->in_function))
		fault = code_reader_label(reader, line, where);
	if (!fault && (line->form == FORM_GDB ? reader->target : code_reader_target(reader)))
		fault = check_instruction(reader, line);
	if (!fault)
		take_instruction(reader, line, *where);
	return fault;
}

/* Nearly half of an x86 kernel's listing is a few runs of `int3`. */
const char *code_reader_skip_repeats(struct code_reader *reader, const struct line *line,
				     const struct draft_line *where, const char *end)
{
	const struct cutter *cutter = reader->cutter;
	struct trail *trail = &reader->trail;
	struct span model = span_between(where->raw.start, where->next);
	uint64_t step = line->byte_count, last;

	if (!cutter->target || line->address < cutter->reach.end || line->address != trail->last ||
	    !step)
		return where->next;
	while (trail->next < cutter->reach.padding_end) {
		size_t room = (cutter->reach.padding_end - trail->next) / step;
		size_t count = line_count_repeats(model, end, MIN(room, REPEATS_AT_ONCE), &last);

		if (!count || last != trail->last + count * step ||
		    !locator_repeats(&reader->locator, trail->last, step, count))
			break;
		trail->last = last;
		trail->next = last + step;
		model.start += count * model.length;
	}
	return span_end(model);
}

void code_reader_remark(struct code_reader *reader, const struct line *line,
			const struct draft_line *where)
{
	struct cutter *cutter = reader->cutter;
	struct trail *trail = &reader->trail;

	if (line->kind == LINE_COMMENT || line->kind == LINE_EXPLANATION) {
		if (draft_is_adjacent(&cutter->draft, where))
			draft_extend(&cutter->draft, line, where);
		return;
	}
	if (line->kind == LINE_ZEROS) {
		draft_note_zeros(&cutter->draft);
		trail->after_zeros = true;
		trail->after_label = false;
		if (!reader->has_addresses && code_reader_target(reader))
			trail->next = locator_skip_zeros(&reader->locator, trail->next);
	}
	if (line->kind == LINE_PROSE && (trail->has_instruction || trail->after_label))
		reader->has_source = true;
	/* A complete function need not wait for the next one's first line. */
	if (line->kind == LINE_BLANK && trail->has_bytes && !is_unfinished(reader) &&
	    !reader->in_whole_dump)
		cutter_close(cutter, where->raw.start);
}
