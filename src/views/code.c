#include "views/code.h"

#include "base/sorted.h"
#include "output/text.h"
#include "parsers/scan.h"

enum {
	MNEMONIC_WIDTH = 7
};

/* Code with no symbol of its own is listed under the label before it, or under a made-up one. */
static uint64_t label_address(const struct listed_function *function)
{
	uint64_t first = function->instructions[0].address;
	const struct symbol *nearest = NULL;

	for (const struct symbol *label = NULL;
	     (label = binary_symbol_named(function->binary, function->name, label));)
		if (label->address >= function->section->address && label->address <= first &&
		    (!nearest || label->address > nearest->address))
			nearest = label;
	return nearest ? nearest->address : first;
}

struct origin code_origin(const struct listed_function *function)
{
	const struct symbol *symbol = function->symbol;
	struct span name = function->name;
	bool is_label = name.length && !span_find(name, "+0x") && !span_find(name, "-0x");

	/* The listing's own name is the better one where it can be had: it may be demangled. */
	if (symbol && is_label && symbol->address == function->instructions[0].address)
		return (struct origin){ name, symbol->address };
	if (symbol)
		return (struct origin){ span_of(symbol->name), symbol->address };
	if (is_label)
		return (struct origin){ name, label_address(function) };
	return (struct origin){ span_of(function->section->name), function->section->address };
}

void code_spell_place(const struct listed_function *function, size_t instruction,
		      struct buffer *out)
{
	struct origin origin = code_origin(function);
	uint64_t offset = function->instructions[instruction].address - origin.address;

	text_append(out, origin.name);
	buffer_text(out, offset ? "+" : "+0x");
	buffer_hex(out, offset);
}

void code_spell(const struct instruction *instruction, bool padded, struct buffer *out)
{
	const char *at = instruction->text.start, *end = span_end(instruction->text);
	size_t start = out->length;

	while (at < end) {
		const char *word = at;

		while (at < end && !is_blank(*at))
			at++;
		text_append(out, span_between(word, at));
		while (at < end && is_blank(*at))
			at++;
		if (at < end && out->length > start)
			pad_to(out, start, padded ? MNEMONIC_WIDTH : 0);
	}
}

uint64_t code_listed_address(const struct listed_function *function, size_t instruction)
{
	return function->instructions[instruction].address - function->section->address +
	       function->section->listed_address;
}

size_t code_index_from(const struct listed_function *function, uint64_t address)
{
	return count_below(function->instructions, function->instruction_count,
			   sizeof(*function->instructions), address);
}

bool is_code_address(const struct binary *binary, uint64_t address)
{
	const struct section *section = binary_section_at(binary, address);

	return section && section->kind == SECTION_CODE;
}

void code_spell_source(const struct source_place *place, struct buffer *out)
{
	size_t start = out->length;

	buffer_printf(out, "%s:%u", place->file ? place->file : "?", place->line);
	if (place->function)
		buffer_printf(out, " (%s)", place->function);
	text_make_printable(out, start);
}

void pad_to(struct buffer *out, size_t start, size_t width)
{
	do
		buffer_char(out, ' ');
	while (out->length - start < width);
}
