#include "stream/parts.h"

#include "parsers/spelling.h"
#include "stream/cutter.h"
#include "stream/objdump.h"

enum {
	FUNCTIONS_AT_ONCE = 512,
	CODE_AT_ONCE = 256 << 10,
	FUNCTION_SIZE_LIMIT = 8 << 20,
};

/* What one run of objdump is given. */
struct order {
	struct range ranges[FUNCTIONS_AT_ONCE];
	size_t count;
	uint64_t size;
};

/* objdump leaves out runs of zero bytes, which are no code. */
static bool has_code(const struct section *section, uint64_t low, uint64_t high)
{
	for (; low < high; low++)
		if (!section->bytes || section->bytes[low - section->address])
			return true;
	return false;
}

/* Where a debug file has no bytes to look at, the listing's word is taken. */
static bool has_code_after(const struct section *section, const struct instruction *instruction,
			   uint64_t high)
{
	if (section->bytes)
		return has_code(section, instruction_end(instruction), high);
	return !instruction->precedes_zeros &&
	       high > instruction->address + (instruction->length ? instruction->length
								  : INSTRUCTION_LENGTH_LIMIT);
}

static bool lists_all_of(const struct listed_function *function, struct range whole)
{
	const struct instruction *first = function->instructions;
	const struct instruction *last = first + function->instruction_count - 1;

	if (!function->follows_padding && has_code(function->section, whole.low, first->address))
		return false;
	for (const struct instruction *at = first; at < last; at++)
		if (has_code_after(function->section, at, at[1].address))
			return false;
	return !has_code_after(function->section, last, whole.high);
}

static struct range described_stretch(const struct listed_function *function, size_t index)
{
	const char *damage;
	const struct instruction *instruction = &function->instructions[index];
	const struct debug_function *described =
		debug_function_at(function->reader, instruction->address, &damage);

	return described && described->stretch.high
		       ? described->stretch
		       : (struct range){ instruction->address, instruction_end(instruction) };
}

/* Debug information gives the bounds that no symbol does. */
static struct range whole_range(const struct listed_function *function)
{
	struct range whole = binary_stretch_at(function->binary, function->section,
					       function->instructions->address);

	if (function->symbol && function->symbol->size)
		return whole;

	uint64_t low = described_stretch(function, 0).low;
	uint64_t high = described_stretch(function, function->instruction_count - 1).high;

	return (struct range){ low > whole.low ? low : whole.low,
			       high < whole.high ? high : whole.high };
}

struct range part_whole_range(const struct listed_function *function)
{
	struct range whole = whole_range(function);

	return lists_all_of(function, whole) ? (struct range){ 0 } : whole;
}

static void warn_once(struct batch *batch, const char *reason)
{
	if (!atomic_exchange(&batch->target->has_lost_a_part, true))
		batch_report(batch, xasprintf("%s: part of a function is not annotated, as %s, or "
					      "list whole functions",
					      batch->target->name, reason));
}

static void report_too_large(struct batch *batch, const struct piece *piece)
{
	batch_report_skipped(batch, piece->function.file, piece->function.name,
			     "it has more than 8 MiB of code or 1,000,000 instructions");
}

/* Padding that no symbol covers is left out, as the cutter does. */
static void take_whole(struct batch *batch, struct piece *piece, struct instructions whole)
{
	while (!piece->function.symbol && whole.count && spelling_is_padding(whole.items->text))
		whole = (struct instructions){ whole.items + 1, whole.count - 1 };
	if (whole.count <= FUNCTION_INSTRUCTION_LIMIT)
		piece->whole = whole;
	else
		report_too_large(batch, piece);
}

/* A trace of single steps comes back to the same functions again and again. */
static size_t add_once(struct order *order, struct range range)
{
	size_t at = 0;

	while (at < order->count && memcmp(&order->ranges[at], &range, sizeof(range)) != 0)
		at++;
	if (at == order->count) {
		order->ranges[order->count++] = range;
		order->size += range.high - range.low;
	}
	return at;
}

static bool can_be_listed(const struct piece *piece)
{
	return is_part(piece) && piece->function.section->bytes &&
	       piece->whole_range.high - piece->whole_range.low <= FUNCTION_SIZE_LIMIT;
}

void parts_list_wholes(struct batch *batch, struct piece *first)
{
	struct order order = { 0 };
	struct instructions wholes[FUNCTIONS_AT_ONCE];
	struct piece *end = first;

	arena_reset(&batch->wholes);
	for (; end < batch->pieces.items + batch->pieces.count && order.count < FUNCTIONS_AT_ONCE &&
	       order.size < CODE_AT_ONCE;
	     end++) {
		end->is_whole_listed = true;
		if (can_be_listed(end))
			add_once(&order, end->whole_range);
		else if (is_part(end) && end->function.section->bytes)
			report_too_large(batch, end);
		else if (is_part(end))
			warn_once(batch, "this file has no code; give -e the binary");
	}
	if (order.count && !objdump_list(batch->target->binary, order.ranges, order.count,
					 &batch->wholes, wholes)) {
		warn_once(batch,
			  "no objdump for its architecture could list the rest; set OBJDUMP");
		return;
	}
	for (struct piece *piece = first; piece < end; piece++)
		if (can_be_listed(piece))
			take_whole(batch, piece, wholes[add_once(&order, piece->whole_range)]);
}
