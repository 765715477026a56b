#include "stream/dump.h"

#include <stdlib.h>

#include "stream/names.h"

/* A whole function's last instruction ends where its symbol does. */
static bool reaches_end(struct code_reader *reader)
{
	struct cutter *cutter = reader->cutter;
	const struct trail *trail = &reader->trail;
	const struct symbol *symbol = cutter->reach.symbol;

	if (!reader->in_whole_dump || !cutter->target || !symbol || !symbol->size)
		return true;

	uint64_t end = symbol->address + symbol->size - (uint64_t)cutter->bias;
	uint8_t fixed_length = binary_traits(reader->locator.binary)->arch->fixed_length;

	draft_end_at(&cutter->draft, end);
	if (trail->has_bytes)
		return trail->next >= end;
	return end - trail->last <= (fixed_length ? fixed_length : INSTRUCTION_LENGTH_LIMIT);
}

enum fault dump_heading(struct code_reader *reader, const struct line *heading, const char *at)
{
	if ((heading->kind == LINE_DUMP_END || heading->kind == LINE_DUMP_PART) &&
	    !reaches_end(reader))
		return fault_at(reader, FAULT_SYMBOLS, reader->trail.last);
	cutter_close(reader->cutter, at);
	reader->trail = (struct trail){ 0 };
	if (heading->kind == LINE_DUMP_PART)
		return FAULT_NONE;
	reader->in_whole_dump = heading->kind == LINE_DUMP;
	reader->dump_name.length = 0;
	if (reader->in_whole_dump)
		buffer_span(&reader->dump_name, heading->name);
	return FAULT_NONE;
}

/* Its sections are loaded apart, so in a relocatable file the cold part is found by name. */
static const struct symbol *part_at(struct binary *binary, const struct symbol *function,
				    const struct line *line)
{
	const struct symbol *part;

	if (binary_traits(binary)->relocatable) {
		char *name = xasprintf("%s.cold", function->name);

		part = name_in_memory(binary, span_of(name), line->address);
		free(name);
		return part;
	}

	uint64_t address = function->address + (uint64_t)line->offset;

	part = binary_symbol_covering(binary, address);
	return part && part->address == address ? part : NULL;
}

static bool continues_function(const struct code_reader *reader, const struct line *line,
			       struct span name)
{
	const struct cutter *cutter = reader->cutter;

	return reader->trail.has_instruction && reader->locator.section &&
	       line->address - (uint64_t)line->offset == cutter->label_address &&
	       span_equals(name, buffer_contents(&cutter->label));
}

/* Goes to the function that gdb names or, if the line lies beyond it, to its cold part. */
static enum fault enter_function(struct code_reader *reader, const struct line *line,
				 struct span name)
{
	struct binary *binary = reader->locator.binary;
	uint64_t entry = line->address - (uint64_t)line->offset;
	const struct symbol *symbol = name_in_memory(binary, name, entry);

	if (!symbol)
		return FAULT_UNPLACED_DUMP;
	locator_follow_symbol(&reader->locator, symbol, entry);
	cutter_note_label(reader->cutter, name, entry);
	if (!reader->in_whole_dump || !symbol->size || (uint64_t)line->offset < symbol->size)
		return FAULT_NONE;
	symbol = part_at(binary, symbol, line);
	if (!symbol)
		return FAULT_SYMBOLS;
	locator_follow_symbol(&reader->locator, symbol, line->address);
	return FAULT_NONE;
}

/* In a whole function, each line follows the last and stays within the symbol. */
static enum fault check_next_line(const struct code_reader *reader, const struct line *line)
{
	const struct symbol *symbol = reader->cutter->reach.symbol;
	uint64_t address = line->address + (uint64_t)reader->locator.bias;

	if (!reader->in_whole_dump)
		return FAULT_NONE;
	if (line->address - reader->trail.last - 1 >= INSTRUCTION_LENGTH_LIMIT)
		return FAULT_OUT_OF_ORDER;
	if (symbol && symbol->size && address - symbol->address >= symbol->size)
		return FAULT_SYMBOLS;
	return FAULT_NONE;
}

bool dump_runs_past_symbols(const struct code_reader *reader, const struct line *line)
{
	return !line->name.length && !reader->dump_name.length && reader->trail.has_instruction &&
	       line->address - reader->trail.last - 1 < INSTRUCTION_LENGTH_LIMIT;
}

enum fault dump_follow(struct code_reader *reader, const struct line *line)
{
	struct span name = line->name.length ? line->name : buffer_contents(&reader->dump_name);
	enum fault fault = FAULT_UNPLACED_DUMP;

	if (name.length)
		fault = continues_function(reader, line, name) ? check_next_line(reader, line)
							       : enter_function(reader, line, name);
	if (fault)
		return fault_at(reader, fault, line->address);
	if (!reader->locator.in_data && !locator_holds(&reader->locator, line->address, 1))
		return fault_at(reader, FAULT_SYMBOLS, line->address);
	return FAULT_NONE;
}
