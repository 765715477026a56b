/*
 * Analyses any x86-64 text as if it were a function of this program, so that the text meets real
 * variables and types. The first line is the function's name; each other is an instruction.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "infer/analysis.h"

enum {
	INSTRUCTION_LIMIT = 512,
	INSTRUCTION_LENGTH = 4
};

static struct binary *binary;
static struct debug_reader *reader;
static struct analyser *analyser;

int LLVMFuzzerInitialize(int *count __attribute__((unused)),
			 char ***arguments __attribute__((unused)))
{
	struct binary_error error;

	binary = binary_open(&(struct binary_request){ .path = "/proc/self/exe" }, &error);
	if (!binary)
		abort();
	reader = debug_reader_new(debug_info_new(binary));
	analyser = analyser_new();
	return 0;
}

static struct span next_line(struct span *text)
{
	const char *newline = memchr(text->start, '\n', text->length);
	struct span line = span_between(text->start, newline ? newline : span_end(*text));

	*text = span_between(newline ? newline + 1 : span_end(*text), span_end(*text));
	return line;
}

static void check(const struct access *access, size_t instruction_count)
{
	bool has_answer = access->type || access->memory_class || access->method;

	if (access->instruction >= instruction_count || has_answer == !!access->silence ||
	    access->extent.offset < 0)
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct span text = { (const char *)data, size };
	const struct symbol *function = binary_symbol_named(binary, next_line(&text), NULL);
	struct instruction instructions[INSTRUCTION_LIMIT];
	size_t count = 0;

	if (!function)
		return 0;
	for (; text.length && count < INSTRUCTION_LIMIT; count++)
		instructions[count] = (struct instruction){
			.address = function->address + INSTRUCTION_LENGTH * count,
			.target_bias = (int64_t)function->address,
			.text = next_line(&text),
			.length = INSTRUCTION_LENGTH,
		};

	struct analysis_request request = { size & 1, true, size & 2,
					    function->address + INSTRUCTION_LENGTH * (count / 2) };
	struct analysis analysis = analyse(analyser, binary, reader,
					   (struct instructions){ instructions, count }, &request);

	for (size_t i = 0; i < analysis.access_count; i++)
		check(&analysis.accesses[i], count);
	debug_reader_rest(reader);
	return 0;
}
