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

static void note_entrance(struct function *function, uint64_t target)
{
	uint32_t at =
		range_has(function->range, target) ? index_at(function, target) : function->count;

	if (at < function->count)
		function->steps[at].is_entrance = function->steps[at].starts_block = true;
}

/* Where instructions start is not known, so whatever looks like a jump counts as one. */
static void find_entrances_from(struct function *function, const struct section *section,
				uint64_t low, uint64_t high)
{
	const struct arch *arch = function->arch;
	size_t count;
	const struct hint *hints = binary_hints(function->binary, low, high, &count);

	for (size_t i = 0; i < count; i++)
		if (hints[i].kind == HINT_BRANCH || hints[i].kind == HINT_LANDING_PAD)
			note_entrance(function, hints[i].target);
	for (uint64_t at = low; at < high && at - section->address < section->size;
	     at += arch->fixed_length ? arch->fixed_length : 1) {
		uint64_t offset = at - section->address;

		note_entrance(function, arch->branch_target(section->bytes + offset,
							    section->size - offset, at));
	}
}

/* The next symbol ends it too, in case a size is damaged. */
static uint64_t end_of(const struct function *function, const struct symbol *symbol)
{
	const struct symbol *next = binary_symbol_after(function->binary, function->range.low);

	return next && next->address - symbol->address < symbol->size
		       ? next->address
		       : symbol->address + symbol->size;
}

void find_entrances(struct function *function)
{
	const struct symbol *symbol = binary_symbol_covering(function->binary, function->range.low);
	const struct section *section = binary_section_at(function->binary, function->range.low);

	if (!symbol || !section || !section->bytes)
		return;
	find_entrances_from(function, section, symbol->address, function->range.low);
	for (uint32_t i = 0; i + 1 < function->count; i++)
		if (!is_followed(function, i))
			find_entrances_from(function, section,
					    address_of(function, i) +
						    function->instructions[i].length,
					    address_of(function, i + 1));
	find_entrances_from(function, section, function->range.high, end_of(function, symbol));
}
