#include "views/record.h"

#include "views/code.h"
#include "views/json.h"
#include "views/modes.h"

void record_instruction(const struct listed_function *function, size_t instruction,
			struct buffer *out)
{
	struct origin origin = code_origin(function);

	json_text(out, "file", function->file);
	json_span(out, "function", origin.name);
	json_number(out, "function_offset",
		    (int64_t)(function->instructions[instruction].address - origin.address));
	json_address(out, "address", code_listed_address(function, instruction));
	size_t start = json_string_begin(out, "instruction");

	code_spell(&function->instructions[instruction], false, out);
	json_string_end(out, start);
}

static bool write_member(const struct path *path, void *context)
{
	struct buffer *out = context;
	size_t before = out->length, start = json_string_begin(out, NULL);

	path_spell(path, out);
	if (out->length == start)
		out->length = before;
	else
		json_string_end(out, start);
	return true;
}

static void write_type(const struct access *access, struct buffer *out)
{
	size_t start = json_string_begin(out, "type");

	type_spell(access->type, out);
	json_string_end(out, start);
	json_number(out, "offset", access->extent.offset);
	json_open(out, "members", '[');
	if (access->more_members)
		access_each_member(access, write_member, out);
	else
		for (unsigned i = 0; i < access->member_count; i++)
			write_member(&access->members[i], out);
	buffer_char(out, ']');
}

static void write_optional(struct buffer *out, const char *key, const char *text)
{
	if (text)
		json_text(out, key, text);
}

static void write_answer(const struct access *access, struct buffer *out)
{
	if (access->memory_class != CLASS_NONE)
		json_text(out, "class", memory_class_name(access->memory_class));
	else if (access->method)
		json_text(out, "method", access->method);
	else
		write_type(access, out);
	write_optional(out, "expression", access->expression);
	write_optional(out, "global", access->global);
	json_text(out, "storage", storage_name(access->storage));
	json_text(out, "evidence", evidence_name(access->evidence));
}

void record_access(const struct access *access, struct buffer *out)
{
	json_text(out, "access", modes_summary(access->modes));
	json_number(out, "size", (int64_t)access->size);
	if (access->role == ACCESS_CALL_TARGET)
		json_bool(out, "call_target", true);
	if (access->silence == SILENCE_NONE) {
		write_answer(access, out);
	} else {
		json_number(out, "displacement", access->displacement);
		json_text(out, "reason", silence_name(access->silence));
	}
	if (!access->explanation_count)
		return;
	json_open(out, "explanation", '[');
	for (unsigned i = 0; i < access->explanation_count; i++)
		json_text(out, NULL, access->explanation[i]);
	buffer_char(out, ']');
}

void record_source(const struct listed_function *function, size_t instruction, struct buffer *out)
{
	struct source_place places[SOURCE_DEPTH_LIMIT];
	size_t count =
		debug_source_places(function->reader, function->instructions[instruction].address,
				    places, SOURCE_DEPTH_LIMIT);

	json_open(out, "source", '[');
	for (size_t i = 0; i < count; i++) {
		json_open(out, NULL, '{');
		json_text(out, "file", places[i].file);
		json_number(out, "line", places[i].line);
		json_text(out, "function", places[i].function);
		buffer_char(out, '}');
	}
	buffer_char(out, ']');
}
