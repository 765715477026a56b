/* How much of a function the listing shows. */
#include "flow/passes.h"

enum {
	LONGEST_INSTRUCTION = 15
};

bool is_followed(const struct function *function, uint32_t index)
{
	const struct instruction *instruction = &function->instructions[index];

	return index + 1 < function->count &&
	       (!instruction->length ||
		instruction->address + instruction->length == instruction[1].address);
}

bool starts_at_entry(const struct function *function)
{
	if (function->debug)
		return function->debug->entry == function->range.low;
	size_t count;
	const struct symbol *symbol =
		binary_symbols_at(function->binary, function->range.low, &count);

	return count && symbol->kind == SYMBOL_FUNCTION && !strstr(symbol->name, ".cold");
}

/* objdump leaves out runs of zero bytes, which are no code. */
static bool hides_code(const struct function *function, uint64_t low, uint64_t high)
{
	const struct section *section =
		low < high ? binary_section_at(function->binary, low) : NULL;

	for (; section && section->bytes && low < high && low - section->address < section->size;
	     low++)
		if (section->bytes[low - section->address])
			return true;
	return false;
}

bool is_partial(const struct function *function)
{
	const struct symbol *symbol = binary_symbol_covering(function->binary, function->range.low);
	const struct instruction *last = &function->instructions[function->count - 1];

	for (const struct instruction *at = function->instructions; at < last; at++)
		if (at->length && hides_code(function, at->address + at->length, at[1].address))
			return true;
	return symbol && symbol->size &&
	       (symbol->address < function->range.low ||
		hides_code(function,
			   function->range.high + (last->length ? 0 : LONGEST_INSTRUCTION),
			   symbol->address + symbol->size));
}
