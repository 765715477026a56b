#include "parsers/draft.h"

#include <stdlib.h>

#include "parsers/spelling.h"

static uint32_t offset_of(const struct draft_line *where, const char *at)
{
	return (uint32_t)(at - where->origin);
}

static struct draft_instruction *last_instruction(const struct draft *draft)
{
	return &draft->instructions.items[draft->instructions.count - 1];
}

bool draft_is_adjacent(const struct draft *draft, const struct draft_line *where)
{
	return draft->instructions.count && draft->next_line == offset_of(where, where->raw.start);
}

/* Notes that the last instruction's lines now reach to `end`. */
static void mark_split(struct draft *draft, uint32_t end)
{
	if (!draft->split.count ||
	    draft->split.items[draft->split.count - 1].start != draft->first_line)
		LIST_PUSH(&draft->split)->start = draft->first_line;
	draft->split.items[draft->split.count - 1].end = end;
}

/* Returns where the line ends without them. */
static uint32_t mark_old_comments(struct draft *draft, const struct line *line,
				  const struct draft_line *where)
{
	uint32_t end = offset_of(where, span_end(where->raw));
	uint32_t start = line->has_tail ? offset_of(where, line_own_comments(where->raw)) : end;

	if (start < end)
		*LIST_PUSH(&draft->stale) = (struct text_range){ start, end };
	return start;
}

static void copy_text(struct draft *draft, struct draft_instruction *instruction, struct span text)
{
	if (!instruction->text_is_copied)
		instruction->text.start = (uint32_t)draft->copies.length;
	buffer_span(&draft->copies, text);
	instruction->text.end = (uint32_t)draft->copies.length;
	instruction->text_is_copied = true;
}

static bool completes_prefix(const struct draft *draft, const struct line *line)
{
	if (!draft->is_prefix)
		return false;

	const struct draft_instruction *prefix = last_instruction(draft);
	uint64_t distance = line->address - prefix->address;

	return distance < INSTRUCTION_LENGTH_LIMIT &&
	       (!prefix->length || distance == prefix->length);
}

void draft_end_at(struct draft *draft, uint64_t address)
{
	if (!draft->instructions.count)
		return;

	struct draft_instruction *last = last_instruction(draft);

	if (!last->length && address - last->address <= INSTRUCTION_LENGTH_LIMIT)
		last->length = (uint8_t)(address - last->address);
}

void draft_note_zeros(struct draft *draft)
{
	if (draft->instructions.count)
		last_instruction(draft)->precedes_zeros = true;
}

void draft_add_instruction(struct draft *draft, const struct line *line,
			   const struct draft_line *where)
{
	uint32_t end = mark_old_comments(draft, line, where);
	bool joins = completes_prefix(draft, line);

	if (joins && draft_is_adjacent(draft, where) && !draft->is_explained)
		mark_split(draft, end);
	else
		draft->first_line = offset_of(where, where->raw.start);
	if (!joins)
		*LIST_PUSH(&draft->instructions) = (struct draft_instruction){
			.address = line->address,
		};

	struct draft_instruction *instruction = last_instruction(draft);

	draft->is_prefix = spelling_is_prefix(line->text);
	if (joins)
		copy_text(draft, instruction, span_of(" "));
	if (joins || draft->is_prefix || where->has_colour)
		copy_text(draft, instruction, line->text);
	else
		instruction->text = (struct text_range){ offset_of(where, line->text.start),
							 offset_of(where, span_end(line->text)) };
	instruction->length =
		line->byte_count ? (uint8_t)(instruction->length + line->byte_count) : 0;
	instruction->place = (struct instruction_place){ end, end };
	draft->next_line = offset_of(where, where->next);
	draft->is_explained = false;
	draft->has_code = draft->has_code || !spelling_is_padding(line->text);
}

void draft_extend(struct draft *draft, const struct line *line, const struct draft_line *where)
{
	struct draft_instruction *instruction = last_instruction(draft);
	uint32_t end = offset_of(where, span_end(where->raw));

	if (line->kind == LINE_EXPLANATION) {
		/* It goes with the line ending before it, so that it can be the last line. */
		struct span above = line_without_ending(where->origin, where->raw.start);

		*LIST_PUSH(&draft->stale) = (struct text_range){ (uint32_t)above.length, end };
		draft->is_explained = true;
	} else if (draft->is_explained) {
		return;
	} else {
		instruction->length = (uint8_t)(instruction->length + line->byte_count);
		instruction->place.last = end;
		mark_split(draft, end);
	}
	draft->next_line = offset_of(where, where->next);
}

static struct span text_of(const struct draft_instruction *instruction, const char *origin,
			   const char *copies)
{
	const char *base = instruction->text_is_copied ? copies : origin;

	return span_between(base + instruction->text.start, base + instruction->text.end);
}

struct span draft_instruction_text(const struct draft *draft, size_t index, const char *origin)
{
	return text_of(&draft->instructions.items[index], origin, draft->copies.bytes);
}

static struct text_ranges keep_ranges(struct arena *arena, const struct text_range *items,
				      size_t count)
{
	return (struct text_ranges){ arena_copy(arena, items, count * sizeof(*items)), count };
}

struct function_text draft_text(const struct draft *draft, struct span all, struct arena *arena)
{
	return (struct function_text){
		.all = all,
		.stale = keep_ranges(arena, draft->stale.items, draft->stale.count),
		.split = keep_ranges(arena, draft->split.items, draft->split.count),
	};
}

struct instruction *draft_instructions(const struct draft *draft, size_t count, int64_t bias,
				       uint8_t fixed_length, struct function_text *text,
				       struct arena *arena)
{
	struct instruction *instructions = arena_take(arena, count * sizeof(*instructions));
	struct instruction_place *places = arena_take(arena, count * sizeof(*places));
	const char *copies = arena_copy(arena, draft->copies.bytes, draft->copies.length);

	for (size_t i = 0; i < count; i++) {
		const struct draft_instruction *from = &draft->instructions.items[i];

		places[i] = from->place;
		instructions[i] = (struct instruction){
			.address = from->address + (uint64_t)bias,
			.target_bias = bias,
			.text = text_of(from, text->all.start, copies),
			.length = fixed_length ? fixed_length : from->length,
			.precedes_zeros = from->precedes_zeros,
		};
	}
	text->places = places;
	return instructions;
}

void draft_clear(struct draft *draft)
{
	draft->instructions.count = draft->stale.count = draft->split.count = 0;
	draft->copies.length = 0;
	draft->has_code = draft->is_prefix = false;
}

void draft_free(struct draft *draft)
{
	free(draft->instructions.items);
	free(draft->stale.items);
	free(draft->split.items);
	buffer_free(&draft->copies);
}
