/* --at: finds the instruction that a crash report points at. No other function is analysed. */
#include <inttypes.h>
#include <pthread.h>

#include "flow/decode.h"
#include "output/message.h"
#include "parsers/crash_location.h"
#include "views/code.h"
#include "views/crash.h"
#include "views/views.h"

/* How near the listing came to the location. The nearest miss is the one to report. */
enum progress {
	NO_FILE,
	NO_SUCH_PLACE,
	WRONG_FILE,
	NOT_LISTED,
	OUTSIDE_LISTED_PART,
	PAST_THE_END,
	WRONG_SIZE,
	INSIDE_INSTRUCTION,
	FOUND,
};

struct search {
	enum progress progress;
	uint64_t number; /* the symbol's size, or the offset of the instruction that is hit */
	size_t instruction;
	const char *note;
};

struct crash_view {
	struct view view;
	const struct query *query;
	struct crash_location location;
	pthread_mutex_t lock;
	struct search best;
};

static void note_progress(struct crash_view *view, struct search search)
{
	pthread_mutex_lock(&view->lock);
	if (search.progress > view->best.progress ||
	    (search.progress == view->best.progress && search.number > view->best.number))
		view->best = search;
	pthread_mutex_unlock(&view->lock);
}

/* An object file may be part of any module. */
static bool is_other_file(const struct crash_location *location, const struct binary *binary)
{
	const struct binary_traits *traits = binary_traits(binary);

	if (!location->module.length || traits->world != WORLD_KERNEL)
		return false;
	return !traits->relocatable ||
	       (traits->module.length && !span_equals(traits->module, location->module));
}

static bool has_symbol(const struct crash_location *location, struct binary *binary)
{
	const struct symbol *symbol = NULL;

	while (location->symbol.length &&
	       (symbol = binary_symbol_named(binary, location->symbol, symbol)))
		if (is_code_address(binary, symbol->address))
			return true;
	return false;
}

static void begin_file(struct view *base, const char *file, struct binary *binary,
		       struct debug_reader *reader)
{
	struct crash_view *view = (struct crash_view *)base;
	const struct crash_location *location = &view->location;
	enum progress progress = NO_SUCH_PLACE;

	(void)file;
	(void)reader;
	if (is_other_file(location, binary))
		progress = WRONG_FILE;
	else if (has_symbol(location, binary) ||
		 (location->has_address && is_code_address(binary, location->address)))
		progress = NOT_LISTED;
	note_progress(view, (struct search){ .progress = progress });
}

/* `ns::f` also names the function that a demangled listing calls `ns::f(int)`. */
static bool is_listed_as(struct span listed, struct span name)
{
	return listed.length >= name.length && !memcmp(listed.start, name.start, name.length) &&
	       (listed.length == name.length || listed.start[name.length] == '(');
}

static bool has_name(const struct listed_function *function, struct span name)
{
	struct origin origin = code_origin(function);
	size_t count;
	const struct symbol *aliases = binary_symbols_at(function->binary, origin.address, &count);

	for (size_t i = 0; i < count; i++)
		if (span_is(name, aliases[i].name))
			return true;
	return is_listed_as(origin.name, name);
}

/* The kernel does not know its symbols' sizes: it reports the distance to the next one. */
static bool size_agrees(const struct listed_function *function, uint64_t size)
{
	const struct symbol *symbol = function->symbol;

	if (!size || !symbol || size == symbol->size)
		return true;
	const struct symbol *next = binary_symbol_after(function->binary, symbol->address);
	uint64_t section_end = function->section->address + function->section->size;
	size_t count;

	if (!next || next->address >= section_end)
		return size > symbol->size;
	binary_symbols_at(function->binary, symbol->address + size, &count);
	return count && size <= next->address - symbol->address;
}

static bool is_call(const struct listed_function *function, size_t index)
{
	struct effect room[EFFECTS_LIMIT];
	struct effects effects =
		decode_alone(function->binary, &function->instructions[index], room);

	return effects.count && room[effects.count - 1].kind == EFFECT_CALL;
}

static struct search find_address(const struct listed_function *function, uint64_t address,
				  bool is_return_address)
{
	size_t index = code_index_from(function, address);
	bool exact = index < function->instruction_count &&
		     function->instructions[index].address == address;
	uint64_t previous_end = index ? instruction_end(&function->instructions[index - 1]) : 0;
	bool after_call = index && previous_end == address && is_call(function, index - 1);

	if (after_call && is_return_address)
		return (struct search){
			FOUND, .instruction = index - 1,
			.note = "The location is a return address: this is the call "
				"before it."
		};
	if (exact && after_call)
		return (struct search){
			FOUND, .instruction = index,
			.note = "If the location is from a call trace, it means the "
				"call before: paste its whole line."
		};
	if (exact)
		return (struct search){ FOUND, .instruction = index };
	if (previous_end <= address)
		return (struct search){ .progress = OUTSIDE_LISTED_PART };
	return (struct search){ INSIDE_INSTRUCTION,
				.number = function->instructions[index - 1].address -
					  code_origin(function).address };
}

static struct search find_symbol(const struct crash_location *location,
				 const struct listed_function *function)
{
	uint64_t size = function->symbol ? function->symbol->size : 0;

	if (!size_agrees(function, location->size))
		return (struct search){ WRONG_SIZE, .number = size };
	struct search search =
		find_address(function, code_origin(function).address + location->offset,
			     location->is_return_address);
	/* A call that never returns may be a function's last instruction. */
	bool is_last_call = size && search.progress == FOUND && location->offset == size &&
			    function->instructions[search.instruction].address <
				    function->symbol->address + size;

	if (size && location->offset >= size && !is_last_call)
		return (struct search){ PAST_THE_END, .number = size };
	return search;
}

static struct search find(const struct crash_location *location,
			  const struct listed_function *function)
{
	const struct section *section = function->section;
	struct search none = { .progress = NO_SUCH_PLACE };

	if (is_other_file(location, function->binary))
		return none;
	if (location->symbol.length && has_name(function, location->symbol))
		return find_symbol(location, function);
	if (!location->has_address || has_symbol(location, function->binary))
		return none;
	struct search search = find_address(
		function, location->address - section->listed_address + section->address,
		location->is_return_address);

	return search.progress == OUTSIDE_LISTED_PART ? none : search;
}

static bool select_function(struct view *base, const struct listed_function *function,
			    struct analysis_request *request)
{
	struct crash_view *view = (struct crash_view *)base;
	struct search search = find(&view->location, function);

	if (search.progress > NO_SUCH_PLACE)
		note_progress(view, search);
	request->explanations = view->query->explain;
	request->inspect = true;
	request->inspect_address = function->instructions[search.instruction].address;
	return search.progress == FOUND;
}

static void render(struct view *base, const struct listed_function *function,
		   const struct analysis *analysis, struct buffer *out)
{
	struct crash_view *view = (struct crash_view *)base;
	struct search search = find(&view->location, function);
	struct crash crash = { function, analysis, search.instruction, search.note };

	if (view->query->json)
		crash_write_json(&crash, out);
	else
		crash_write_text(&crash, view->query, out);
}

static void report_absence(const struct crash_view *view)
{
	const struct crash_location *location = &view->location;
	int length = (int)location->symbol.length;
	const char *name = location->symbol.start;

	if (view->best.progress == WRONG_FILE)
		message("the location is in the module %.*s; disassemble its .ko file",
			(int)location->module.length, location->module.start);
	else if (view->best.progress == NO_SUCH_PLACE && location->has_address)
		message("the binary has no code at 0x%" PRIx64 "; if it was loaded at another "
			"address (PIE, KASLR, a module), give FUNCTION+OFFSET",
			location->address);
	else if (view->best.progress == NO_SUCH_PLACE)
		message("the binary has no function %.*s; was it inlined, or is this another "
			"build?",
			length, name);
	else if (length && view->best.progress != NO_FILE)
		message("the listing does not cover %.*s+0x%" PRIx64
			"; use objdump --disassemble=%.*s",
			length, name, location->offset, length, name);
	else if (view->best.progress != NO_FILE)
		message("the listing does not cover 0x%" PRIx64, location->address);
}

static int finish(struct view *base, struct buffer *out)
{
	const struct crash_view *view = (struct crash_view *)base;
	const struct crash_location *location = &view->location;
	int length = (int)location->symbol.length;

	(void)out;
	switch (view->best.progress) {
	case FOUND:
		return STATUS_FOUND;
	case WRONG_SIZE:
		message("the size of %.*s is 0x%" PRIx64 " in the report but 0x%" PRIx64
			" in the binary: the report is from another build; use that build's "
			"binary, or leave the size out",
			length, location->symbol.start, location->size, view->best.number);
		return STATUS_ERROR;
	case PAST_THE_END:
		message("offset 0x%" PRIx64 " is past the end of %.*s, whose size is 0x%" PRIx64
			"; is the report from another build?",
			location->offset, length, location->symbol.start, view->best.number);
		return STATUS_ERROR;
	case INSIDE_INSTRUCTION:
		message("no instruction starts there: it is inside the one at offset 0x%" PRIx64
			" of its function; is the report from another build?",
			view->best.number);
		return STATUS_ERROR;
	default:
		report_absence(view);
		return STATUS_NOT_FOUND;
	}
}

struct view *crash_view(const struct query *query)
{
	static struct crash_view view = {
		.view = { begin_file, select_function, render, .finish = finish },
	};

	view.query = query;
	if (crash_location_parse(span_of(query->location), &view.location))
		return &view.view;
	message("--at: no location in '%s'; give FUNCTION+0xOFFSET, an address, or a whole RIP, "
		"pc or Call Trace line",
		query->location);
	return NULL;
}
