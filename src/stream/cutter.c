#include "stream/cutter.h"

#include "parsers/spelling.h"

enum {
	PADDING_LIMIT = 4096 /* bytes of code in one piece, so that long runs do not pile up */
};

void cutter_note_label(struct cutter *cutter, struct span name, uint64_t address)
{
	cutter->label.length = 0;
	buffer_span(&cutter->label, name);
	cutter->label_address = address;
}

/* The listing's name for the function is preferred: it is the one that the user sees. */
static struct span choose_name(const struct cutter *cutter)
{
	const struct symbol *symbol = cutter->reach.symbol;
	struct span label = buffer_contents(&cutter->label);

	if (!symbol)
		return label.length ? label : span_of(cutter->section->name);
	if (!label.length || label.start[0] == '.' || label.start[0] == '$' ||
	    cutter->label_address + (uint64_t)cutter->bias != symbol->address)
		return span_of(symbol->name);
	return label;
}

void cutter_open(struct cutter *cutter, const struct line *line, struct target *target,
		 const struct locator *locator)
{
	cutter->in_function = true;
	cutter->target = NULL;
	cutter->section = NULL;
	cutter->reach = (struct reach){ .end = UINT64_MAX };
	if (!target)
		return;
	cutter->section = locator->section;
	cutter->bias = locator->bias;
	cutter->reach = locator_reach(locator, line->address, spelling_is_padding(line->text));
	cutter->target = cutter->reach.is_data ? NULL : target;
	cutter->name.length = 0;
	buffer_span(&cutter->name, choose_name(cutter));
}

bool cutter_wants(const struct cutter *cutter, const struct line *line)
{
	if (!cutter->in_function)
		return false;
	return line->address < cutter->reach.end ||
	       (line->address < cutter->reach.padding_end &&
		line->address - cutter->reach.end < PADDING_LIMIT &&
		spelling_is_padding(line->text));
}

void cutter_add(struct cutter *cutter, const struct line *line, const struct draft_line *where)
{
	draft_add_instruction(&cutter->draft, line, where);
	if (line->address < cutter->reach.end)
		cutter->body_count = cutter->draft.instructions.count;
	if (cutter->body_count > FUNCTION_INSTRUCTION_LIMIT)
		cutter_skip(cutter, "it has more than 1,000,000 instructions");
}

/* The distance to the next line is too long where lines are missing. */
static void measure(const struct arch *arch, const struct section *section,
		    struct instruction *instruction)
{
	uint64_t offset = instruction->address - section->address;
	unsigned length = arch->length_of(section->bytes + offset, section->size - offset);

	if (length && (!instruction->length || length < instruction->length))
		instruction->length = (uint8_t)length;
}

static struct listed_function finish_function(struct cutter *cutter, struct function_text *text)
{
	struct batch *batch = cutter->batch;
	const struct arch *arch = binary_traits(cutter->target->binary)->arch;
	struct instruction *instructions =
		draft_instructions(&cutter->draft, cutter->body_count, cutter->bias,
				   arch->fixed_length, text, &batch->arena);
	enum syntax syntax = arch->has_intel_syntax
				     ? spelling_syntax(instructions, cutter->body_count)
				     : SYNTAX_DEFAULT;

	if (cutter->lacks_lengths && arch->length_of && cutter->section->bytes)
		for (size_t i = 0; i < cutter->body_count; i++)
			measure(arch, cutter->section, &instructions[i]);
	for (size_t i = 0; syntax != SYNTAX_DEFAULT && i < cutter->body_count; i++)
		instructions[i].syntax = (uint8_t)syntax;
	if (!batch->target)
		batch->target = target_share(cutter->target);
	return (struct listed_function){
		.symbol = cutter->reach.symbol,
		.section = cutter->section,
		.name = { arena_string(&batch->arena, buffer_contents(&cutter->name)),
			  cutter->name.length },
		.instructions = instructions,
		.instruction_count = cutter->body_count,
		.follows_padding = cutter->follows_padding,
	};
}

static void add_piece(struct cutter *cutter, const char *end)
{
	struct batch *batch = cutter->batch;
	struct span all = span_between(cutter_origin(cutter), end);

	if (all.length) {
		struct piece *piece = LIST_PUSH(&batch->pieces);

		*piece = (struct piece){ .text = draft_text(&cutter->draft, all, &batch->arena) };
		if (cutter->target && cutter->body_count && cutter->draft.has_code)
			piece->function = finish_function(cutter, &piece->text);
		batch->cut += all.length;
	}
	draft_clear(&cutter->draft);
	cutter->body_count = 0;
}

void cutter_close(struct cutter *cutter, const char *end)
{
	add_piece(cutter, end);
	cutter->in_function = false;
	cutter->target = NULL;
}

void cutter_pass_text(struct cutter *cutter, const char *end)
{
	if (!cutter->target)
		add_piece(cutter, end);
}

void cutter_skip(struct cutter *cutter, const char *reason)
{
	if (!cutter->target)
		return;
	batch_report_skipped(cutter->batch, cutter->target->name, buffer_contents(&cutter->name),
			     reason);
	cutter->target = NULL;
}

bool cutter_has_undecoded(const struct cutter *cutter, size_t count)
{
	for (size_t i = cutter->body_count; i-- && count--;)
		if (spelling_is_undecoded(cutter_text(cutter, i)))
			return true;
	return false;
}

void cutter_free(struct cutter *cutter)
{
	draft_free(&cutter->draft);
	buffer_free(&cutter->label);
	buffer_free(&cutter->name);
}
