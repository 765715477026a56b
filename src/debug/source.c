/* Finds the source line of an instruction, and the calls that it was inlined by. */
#include "debug/reader.h"

enum {
	LINE_CACHE_LIMIT = 4 << 20,
	LINE_CACHE_BYTES = 56, /* what libdw keeps for a row of the line table, roughly */
};

static void list_calls(struct debug_reader *reader, Dwarf_Die *die, unsigned depth)
{
	struct current_function *current = &reader->current;

	if (depth == DIE_DEPTH_LIMIT)
		return;
	FOR_CHILDREN (child, reader, die) {
		int tag = child.tag;
		size_t index = current->calls.count;

		if (tag == DW_TAG_lexical_block)
			list_calls(reader, &child.die, depth + 1);
		if (tag != DW_TAG_inlined_subroutine)
			continue;
		struct inlined_call call = { .die = child.die };

		call.ranges = ranges_read(reader, &child.die, &call.range_count);
		*LIST_PUSH(&current->calls) = call;
		list_calls(reader, &child.die, depth + 1);
		current->calls.items[index].end = (uint32_t)current->calls.count;
	}
}

static bool call_holds(const struct inlined_call *call, uint64_t address)
{
	for (uint32_t i = 0; i < call->range_count; i++)
		if (range_has(call->ranges[i], address))
			return true;
	return false;
}

/* The function, then each inlined call that holds the address. */
static size_t find_chain(struct debug_reader *reader, uint64_t address, Dwarf_Die **chain)
{
	struct current_function *current = &reader->current;
	size_t count = 0;

	if (!current->calls_listed)
		list_calls(reader, &current->die, 0);
	current->calls_listed = true;
	chain[count++] = &current->die;
	for (size_t at = 0, end = current->calls.count; at < end;) {
		struct inlined_call *call = &current->calls.items[at];

		if (call_holds(call, address)) {
			chain[count++] = &call->die;
			end = call->end;
			at++;
		} else {
			at = call->end;
		}
	}
	return count;
}

/* As the compiler was given it: without the directory that it ran in. */
static const char *short_path(struct debug_reader *reader, Dwarf_Files *files, const char *path)
{
	const char *const *directories;
	size_t count;

	if (path && dwarf_getsrcdirs(files, &directories, &count) == 0 && count && directories[0]) {
		size_t length = strlen(directories[0]);

		if (length && strncmp(path, directories[0], length) == 0 && path[length] == '/')
			path += length + 1;
	}
	return reader_name(reader, path);
}

/* The current unit's entry, or its skeleton, in the handle for line tables. NULL on failure. */
static Dwarf_Die *line_table_unit(struct debug_reader *reader)
{
	struct line_tables *tables = &reader->lines;
	Dwarf_Lines *lines;
	size_t count;

	if (tables->unit == reader->current.unit)
		return tables->root.addr ? &tables->root : NULL;
	if (!tables->unit || tables->cached_bytes > LINE_CACHE_LIMIT) {
		dwarf_source_close(&tables->source);
		dwarf_source_open(reader->info->binary, &tables->source);
		tables->cached_bytes = 0;
	}
	tables->unit = reader->current.unit;
	if (!dwarf_offdie(tables->source.dwarf, tables->unit->address.offset, &tables->root) ||
	    dwarf_getsrclines(&tables->root, &lines, &count) != 0) {
		tables->root.addr = NULL;
		return NULL;
	}
	tables->cached_bytes += count * LINE_CACHE_BYTES;
	return &tables->root;
}

static struct source_place place_in(struct debug_reader *reader, Dwarf_Files *files, size_t file,
				    uint64_t line)
{
	return (struct source_place){
		.file = short_path(reader, files, dwarf_filesrc(files, file, NULL, NULL)),
		.line = (unsigned)line,
	};
}

static struct source_place place_of_code(struct debug_reader *reader, uint64_t address)
{
	Dwarf_Line *line = dwarf_getsrc_die(line_table_unit(reader), address);
	Dwarf_Files *files;
	size_t file;
	int number;

	if (dwarf_lineno(line, &number) != 0 || dwarf_line_file(line, &files, &file) != 0)
		return (struct source_place){ 0 };
	return place_in(reader, files, file, (unsigned)number);
}

static struct source_place place_of_call(struct debug_reader *reader, Dwarf_Die *call)
{
	uint64_t file, line;
	Dwarf_Files *files;
	size_t count;

	if (!die_number(call, DW_AT_call_file, &file) ||
	    !die_number(call, DW_AT_call_line, &line) ||
	    dwarf_getsrcfiles(line_table_unit(reader), &files, &count) != 0)
		return (struct source_place){ 0 };
	return place_in(reader, files, file, line);
}

size_t debug_source_places(struct debug_reader *reader, uint64_t address,
			   struct source_place *places, size_t limit)
{
	Dwarf_Die *chain[DIE_DEPTH_LIMIT + 1];
	size_t count = 0;

	if (!reader->current.unit || !limit)
		return 0;
	/* Assembly has lines but no functions. */
	if (!reader->current.die.addr) {
		places[0] = place_of_code(reader, address);
		return places[0].file != NULL;
	}
	for (size_t depth = find_chain(reader, address, chain); depth-- > 0 && count < limit;
	     count++) {
		places[count] = count ? place_of_call(reader, chain[depth + 1])
				      : place_of_code(reader, address);
		places[count].function = reader_name(reader, die_name(chain[depth]));
	}
	return count;
}
