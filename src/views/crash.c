#include "views/crash.h"

#include <inttypes.h>

#include "output/comment.h"
#include "output/text.h"
#include "views/code.h"
#include "views/json.h"
#include "views/modes.h"
#include "views/record.h"

enum {
	LINES_BEFORE = 6,
	LINES_AFTER = 3,
	OFFSET_WIDTH = 12,
	INSTRUCTION_WIDTH = 32,
};

struct accesses {
	const struct access *items;
	size_t count;
};

static struct accesses accesses_of(const struct crash *crash, size_t instruction)
{
	struct accesses found = { 0 };

	for (size_t i = 0; i < crash->analysis->access_count; i++)
		if (crash->analysis->accesses[i].instruction == instruction && !found.count++)
			found.items = &crash->analysis->accesses[i];
	return found;
}

static struct range context_of(const struct crash *crash)
{
	size_t at = crash->instruction, count = crash->function->instruction_count;

	return (struct range){ at > LINES_BEFORE ? at - LINES_BEFORE : 0,
			       at + LINES_AFTER < count ? at + LINES_AFTER + 1 : count };
}

static void write_heading(const struct crash *crash, struct buffer *out)
{
	const struct listed_function *function = crash->function;
	struct source_place places[SOURCE_DEPTH_LIMIT];
	size_t count = debug_source_places(function->reader,
					   function->instructions[crash->instruction].address,
					   places, SOURCE_DEPTH_LIMIT);

	code_spell_place(function, crash->instruction, out);
	buffer_printf(out, " is 0x%" PRIx64 " in ",
		      code_listed_address(function, crash->instruction));
	text_append(out, span_of(function->file));
	buffer_char(out, '\n');
	for (size_t i = 0; i < count; i++) {
		buffer_text(out, i ? "  inlined at " : "  at ");
		code_spell_source(&places[i], out);
		buffer_char(out, '\n');
	}
	if (crash->note)
		buffer_printf(out, "%s\n", crash->note);
}

static void write_line(const struct crash *crash, size_t index, bool colour, struct buffer *out)
{
	const struct instruction *instruction = &crash->function->instructions[index];
	struct accesses accesses = accesses_of(crash, index);
	const char *paint = colour && index == crash->instruction ? "\033[1m" : NULL;

	paint_begin(out, paint);
	size_t start = out->length;

	buffer_printf(out, "%s +0x%" PRIx64, index == crash->instruction ? "=>" : "  ",
		      instruction->address - code_origin(crash->function).address);
	pad_to(out, start, OFFSET_WIDTH);
	code_spell(instruction, true, out);
	if (accesses.count && accesses.items[0].silence == SILENCE_NONE)
		pad_to(out, start, OFFSET_WIDTH + INSTRUCTION_WIDTH);
	paint_end(out, paint);
	for (size_t i = 0; i < accesses.count; i++)
		if (accesses.items[i].silence == SILENCE_NONE)
			comment_append(&accesses.items[i], colour, out);
	buffer_char(out, '\n');
}

static void write_access(const struct access *access, const struct query *query, struct buffer *out)
{
	if (access->role == ACCESS_CALL_TARGET)
		buffer_text(out, "Call target: ");
	else if (access->size)
		buffer_printf(out,
			      "Access (%s, %" PRIu64 " byte%s): ", modes_summary(access->modes),
			      access->size, plural(access->size));
	else
		buffer_printf(out, "Access (%s): ", modes_summary(access->modes));
	if (access->silence == SILENCE_NONE)
		comment_answer(access, query->colour, out);
	else
		buffer_printf(out, "not known (%s)", silence_name(access->silence));
	buffer_char(out, '\n');
	for (unsigned i = 0; i < access->explanation_count; i++) {
		buffer_text(out, "  ");
		text_append(out, span_of(access->explanation[i]));
		buffer_char(out, '\n');
	}
}

static size_t widen(size_t width, const char *text)
{
	return text && strlen(text) > width ? strlen(text) : width;
}

static void write_holdings(const struct analysis *analysis, struct buffer *out)
{
	size_t place_width = 0, type_width = 0;

	for (size_t i = 0; i < analysis->holding_count; i++) {
		place_width = widen(place_width, analysis->holdings[i].place);
		type_width = widen(type_width, analysis->holdings[i].type);
	}
	buffer_text(out, analysis->holding_count
				 ? "\nBefore it runs:\n"
				 : "\nNothing is known of the registers and the stack there.\n");
	for (size_t i = 0; i < analysis->holding_count; i++) {
		const struct holding *holding = &analysis->holdings[i];
		size_t start = out->length;

		buffer_printf(out, "  %-*s  %s", (int)place_width, holding->place,
			      holding->type ? holding->type : "");
		if (holding->description) {
			pad_to(out, start, place_width + type_width + 6);
			buffer_text(out, holding->description);
		}
		text_make_printable(out, start);
		buffer_char(out, '\n');
	}
}

void crash_write_text(const struct crash *crash, const struct query *query, struct buffer *out)
{
	struct range context = context_of(crash);
	struct accesses accesses = accesses_of(crash, crash->instruction);

	write_heading(crash, out);
	buffer_char(out, '\n');
	for (size_t i = context.low; i < context.high; i++)
		write_line(crash, i, query->colour, out);
	if (accesses.count)
		buffer_char(out, '\n');
	for (size_t i = 0; i < accesses.count; i++)
		write_access(&accesses.items[i], query, out);
	write_holdings(crash->analysis, out);
}

static void write_json_instruction(const struct crash *crash, size_t index, struct buffer *out)
{
	struct accesses accesses = accesses_of(crash, index);

	record_instruction(crash->function, index, out);
	json_open(out, "accesses", '[');
	for (size_t i = 0; i < accesses.count; i++) {
		json_open(out, NULL, '{');
		record_access(&accesses.items[i], out);
		buffer_char(out, '}');
	}
	buffer_char(out, ']');
}

void crash_write_json(const struct crash *crash, struct buffer *out)
{
	struct range context = context_of(crash);

	buffer_char(out, '{');
	write_json_instruction(crash, crash->instruction, out);
	record_source(crash->function, crash->instruction, out);
	if (crash->note)
		json_text(out, "note", crash->note);
	json_open(out, "holdings", '[');
	for (size_t i = 0; i < crash->analysis->holding_count; i++) {
		const struct holding *holding = &crash->analysis->holdings[i];

		json_open(out, NULL, '{');
		json_text(out, "place", holding->place);
		json_text(out, "type", holding->type);
		json_text(out, "value", holding->description);
		buffer_char(out, '}');
	}
	buffer_char(out, ']');
	json_open(out, "context", '[');
	for (size_t i = context.low; i < context.high; i++) {
		json_open(out, NULL, '{');
		write_json_instruction(crash, i, out);
		buffer_char(out, '}');
	}
	buffer_text(out, "]}\n");
}
