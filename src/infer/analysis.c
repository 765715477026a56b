#include "infer/analysis.h"

#include <stdlib.h>

#include "infer/records.h"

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
	free(analyser->inference.pending.items);
	free(analyser->records.accesses.items);
	free(analyser->records.holdings.items);
	arena_free(&analyser->arena);
	free(analyser);
}

struct analysis analyse(struct analyser *analyser, struct binary *binary,
			struct debug_reader *reader, const struct instruction *instructions,
			size_t count, const struct analysis_request *request)
{
	struct function *function = &analyser->function;
	struct records *records = &analyser->records;
	const char *problem = NULL;

	if (!count)
		return (struct analysis){ 0 };
	const struct instruction *last = &instructions[count - 1];

	arena_reset(&analyser->arena);
	function->binary = binary;
	function->traits = binary_traits(binary);
	function->arch = function->traits->arch;
	function->reader = reader;
	function->instructions = instructions;
	function->count = (uint32_t)count;
	function->range = (struct range){ instructions->address,
					  last->address + (last->length ? last->length : 1) };
	function->record_formed = request->addresses;
	function->inspect_address = request->inspect ? &request->inspect_address : NULL;
	function->debug = debug_function_at(reader, function->range.low, &problem);
	if (problem || (problem = flow_build(function)))
		return (struct analysis){ .problem = problem };

	analyser->inference.has_twins = false;
	records->accesses.count = records->holdings.count = 0;
	solve(&analyser->inference);
	record_accesses(&analyser->inference, request, records);
	if (function->inspected)
		record_holdings(&analyser->inference, records);
	return (struct analysis){ records->accesses.items, records->accesses.count,
				  records->holdings.items, records->holdings.count, NULL };
}
