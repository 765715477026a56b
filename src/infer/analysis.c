#include "infer/analysis.h"

#include <stdlib.h>

#include "infer/records.h"
#include "infer/solve.h"

struct analyser {
	struct arena arena;
	struct function function;
	struct inference inference;
	struct records records;
};

struct analyser *analyser_new(void)
{
	struct analyser *analyser = xcalloc(1, sizeof(*analyser));

	analyser->function.arena = analyser->inference.arena = &analyser->arena;
	analyser->inference.function = &analyser->function;
	return analyser;
}

void analyser_free(struct analyser *analyser)
{
	if (!analyser)
		return;
	flow_free(&analyser->function);
	buffer_free(&analyser->inference.text);
	map_free(&analyser->inference.twins);

	free(analyser->records.accesses.items);
	free(analyser->records.holdings.items);
	arena_free(&analyser->arena);
	free(analyser);
}

/* Where the code that debug information describes at an address ends, or 0 if it describes none. */
static uint64_t described_end(struct debug_reader *reader, uint64_t address)
{
	const char *damage;
	const struct debug_function *function = debug_function_at(reader, address, &damage);

	return function ? function->stretch.high : 0;
}

/* Where symbols are stripped, several functions come as one, and debug information parts them. */
static uint32_t own_instructions(const struct function *function, size_t count)
{
	const struct instruction *instructions = function->instructions;
	const struct symbol *symbol =
		binary_symbol_covering(function->binary, instructions->address);
	uint32_t own = 1;

	if (symbol && symbol->size)
		return (uint32_t)count;
	uint64_t end = described_end(function->reader, instructions->address);

	while (own < count && (end ? instructions[own].address < end
				   : !described_end(function->reader, instructions[own].address)))
		own++;
	return own;
}

/* Takes the first function among the instructions. Returns NULL, or what is wrong with it. */
static const char *analyse_first(struct analyser *analyser, const struct instruction *instructions,
				 size_t count, const struct analysis_request *request)
{
	struct function *function = &analyser->function;
	const char *problem = NULL;

	function->instructions = instructions;
	function->count = own_instructions(function, count);
	function->debug = debug_function_at(function->reader, instructions->address, &problem);

	const struct instruction *last = &instructions[function->count - 1];

	function->range = (struct range){ instructions->address,
					  last->address + (last->length ? last->length : 1) };
	problem = problem ? problem : flow_build(function);
	if (problem || !function->is_traced)
		return problem;
	analyser->inference.has_twins = false;
	solve(&analyser->inference);
	record_accesses(&analyser->inference, request, &analyser->records);
	if (function->inspected)
		record_holdings(&analyser->inference, &analyser->records);
	return NULL;
}

struct analysis analyse(struct analyser *analyser, struct binary *binary,
			struct debug_reader *reader, struct instructions code,
			const struct analysis_request *request)
{
	struct function *function = &analyser->function;
	struct records *records = &analyser->records;

	arena_reset(&analyser->arena);
	records->accesses.count = records->holdings.count = 0;
	function->binary = binary;
	function->traits = binary_traits(binary);
	function->arch = function->traits->arch;
	function->reader = reader;
	function->record_formed = request->addresses;
	function->inspect_address = request->inspect ? &request->inspect_address : NULL;
	for (size_t done = 0; done < code.count; done += function->count) {
		size_t known = records->accesses.count;
		const char *problem =
			analyse_first(analyser, code.items + done, code.count - done, request);

		if (problem)
			return (struct analysis){ .problem = problem };
		for (; known < records->accesses.count; known++)
			records->accesses.items[known].instruction += (uint32_t)done;
	}
	return (struct analysis){ records->accesses.items, records->accesses.count,
				  records->holdings.items, records->holdings.count, NULL };
}

struct analysis analyse_part(struct analyser *analyser, struct binary *binary,
			     struct debug_reader *reader, struct instructions part,
			     struct instructions whole, const struct analysis_request *request)
{
	struct analysis analysis =
		analyse(analyser, binary, reader, whole.count ? whole : part, request);

	if (analysis.problem)
		return analysis;
	if (whole.count) {
		keep_records_of_part(binary, part, whole, &analyser->records);
	} else {
		withhold_answers(&analyser->records);
		analysis.holding_count = 0;
	}
	analysis.access_count = analyser->records.accesses.count;
	return analysis;
}
