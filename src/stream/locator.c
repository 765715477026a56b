#include "stream/locator.h"

#define NEARBY UINT64_C(16)
#define FILLER_LIMIT UINT64_C(64)

static void move_to(struct locator *locator, const struct section *section)
{
	locator->section = section;
	locator->bias = (int64_t)(section->address - section->listed_address);
}

static bool holds_code(const struct section *section)
{
	return section && section->kind == SECTION_CODE && section->size;
}

static bool holds_listed(const struct section *section, uint64_t address)
{
	return holds_code(section) && address - section->listed_address < section->size;
}

static uint64_t in_binary(const struct section *section, uint64_t address)
{
	return address - section->listed_address + section->address;
}

/* Sections are listed in the file's order, which tells apart those of one name. */
bool locator_enter_section(struct locator *locator, struct span name)
{
	size_t count;
	const struct section *sections = binary_sections(locator->binary, &count);
	size_t next = locator->section ? (size_t)(locator->section - sections) + 1 : 0;

	for (size_t i = 0; i < count; i++) {
		const struct section *section = &sections[(next + i) % count];

		if (section->size && span_is(name, section->name)) {
			move_to(locator, section);
			locator->in_data = !holds_code(section);
			return true;
		}
	}
	locator->in_data = true;
	return !span_starts_with(name, ".text");
}

static enum agreement label_agreement(const struct locator *locator, const struct section *section,
				      const struct line *label)
{
	if (!section || !holds_listed(section, label->address))
		return NAME_DIFFERS;
	return name_agreement(locator->binary,
			      in_binary(section, label->address) - (uint64_t)label->offset,
			      label->name);
}

/* In a relocatable file, a section that has a label's symbol at the label's address. */
static const struct section *section_with_label(const struct locator *locator,
						const struct line *label, bool only_code_one)
{
	size_t count;
	const struct section *sections = binary_sections(locator->binary, &count), *found = NULL;

	for (size_t i = 0; i < count; i++) {
		uint64_t address =
			in_binary(&sections[i], label->address) - (uint64_t)label->offset;

		if (label->address - sections[i].listed_address >= sections[i].size ||
		    (only_code_one && !holds_code(&sections[i])) ||
		    !name_at(locator->binary, address, label->name))
			continue;
		if (found && only_code_one)
			return NULL;
		found = &sections[i];
	}
	return found;
}

enum agreement locator_follow_label(struct locator *locator, const struct line *label,
				    bool continues_code)
{
	bool is_relocatable = binary_traits(locator->binary)->relocatable;
	const struct section *section = locator->section;

	if (!is_relocatable && !(section && holds_listed(section, label->address)))
		section = binary_section_at(locator->binary, label->address);

	enum agreement agreement = label_agreement(locator, section, label);

	if (agreement == NAME_DIFFERS) {
		section =
			is_relocatable ? section_with_label(locator, label, !continues_code) : NULL;
		if (!section)
			return NAME_DIFFERS;
		/* GNU objdump 2.40 --show-all-symbols mixes in the labels of other sections. */
		if (continues_code)
			return NAME_UNKNOWN;
		agreement = NAME_AGREES;
	}
	move_to(locator, section);
	return agreement;
}

static uint64_t as_listed(const struct section *section, uint64_t address)
{
	return address - section->address + section->listed_address;
}

/* The one symbol of that name in this section, or in any code while no section is known. */
static bool place_by_name(struct locator *locator, struct line *label)
{
	const struct section *home = NULL;

	if (name_is_stub(label->name))
		return false;
	for (const struct symbol *symbol = NULL;
	     (symbol = binary_symbol_named(locator->binary, label->name, symbol));) {
		const struct section *section = binary_section_at(locator->binary, symbol->address);

		if (!holds_code(section) || (locator->section && section != locator->section))
			continue;

		uint64_t address = as_listed(section, symbol->address) + (uint64_t)label->offset;

		if (home && address != label->address)
			return false;
		home = section;
		label->address = address;
	}
	if (home)
		move_to(locator, home);
	return home;
}

bool locator_place_label(struct locator *locator, struct line *label, uint64_t expected)
{
	if (!locator->section)
		return place_by_name(locator, label);

	label->address = expected;
	if (label_agreement(locator, locator->section, label) == NAME_AGREES)
		return true;

	/* Zeros may have been skipped up to the next symbol, or an instruction read past it. */
	uint64_t low = expected + (uint64_t)locator->bias - NEARBY;

	for (const struct symbol *near = binary_symbol_after(locator->binary, low);
	     near && near->address - low < 2 * NEARBY;
	     near = binary_symbol_after(locator->binary, near->address)) {
		label->address = near->address - (uint64_t)locator->bias;
		if (label_agreement(locator, locator->section, label) == NAME_AGREES)
			return true;
	}
	if (place_by_name(locator, label))
		return true;
	label->address = expected;
	return label_agreement(locator, locator->section, label) == NAME_UNKNOWN;
}

void locator_follow_symbol(struct locator *locator, const struct symbol *symbol,
			   uint64_t live_address)
{
	locator->section = binary_section_at(locator->binary, symbol->address);
	locator->bias = (int64_t)(symbol->address - live_address);
	locator->in_data = !holds_code(locator->section);
}

enum finding locator_find(struct locator *locator, const struct line *line)
{
	if (locator->section && locator_has_bytes(locator, line))
		return FOUND;
	if (locator->section && binary_traits(locator->binary)->relocatable)
		return FOUND_NOWHERE;

	struct locator trial = *locator, found = { 0 };
	size_t count;
	const struct section *sections = binary_sections(locator->binary, &count);

	for (size_t i = 0; i < count; i++) {
		move_to(&trial, &sections[i]);
		if (!holds_code(&sections[i]) || !locator_has_bytes(&trial, line))
			continue;
		if (found.section)
			return FOUND_IN_SEVERAL;
		found = trial;
	}
	if (!found.section)
		return FOUND_NOWHERE;
	*locator = found;
	return FOUND;
}

bool locator_repeats(const struct locator *locator, uint64_t address, uint64_t size, size_t count)
{
	const struct section *section = locator->section;
	uint64_t offset = address + (uint64_t)locator->bias - section->address;

	return locator_holds(locator, address, size * (count + 1)) &&
	       (!section->bytes ||
		memcmp(section->bytes + offset, section->bytes + offset + size, size * count) == 0);
}

static bool is_one_byte_repeated(const struct locator *locator, uint64_t address, uint64_t end)
{
	return locator->section->bytes && address < end && end - address <= FILLER_LIMIT &&
	       locator_repeats(locator, address, 1, end - address - 1);
}

struct reach locator_reach(const struct locator *locator, uint64_t address, bool is_padding)
{
	uint64_t bias = (uint64_t)locator->bias, at = address + bias;
	uint64_t limit = locator->section->address + locator->section->size;
	const struct symbol *symbol = binary_symbol_covering(locator->binary, at);
	const struct symbol *next = binary_symbol_after(locator->binary, at);

	if (next && next->address < limit)
		limit = next->address;

	struct reach reach = { symbol, limit - bias, limit - bias, false };

	if (!symbol)
		reach.end = is_padding ? address : reach.end;
	else if (symbol->kind == SYMBOL_OBJECT)
		reach.is_data = true; /* objdump dumps it up to the next symbol */
	else if (symbol->size && symbol->size < limit - symbol->address)
		reach.end = symbol->address + symbol->size - bias;
	/* A kernel gives a symbol to the padding before each function. */
	if (is_padding && !reach.is_data && is_one_byte_repeated(locator, address, reach.end))
		reach.end = address;
	return reach;
}

uint64_t locator_skip_zeros(const struct locator *locator, uint64_t address)
{
	const struct section *section = locator->section;

	if (!section || !section->bytes)
		return address;

	uint64_t start = address + (uint64_t)locator->bias - section->address, at = start;

	while (at < section->size && !section->bytes[at])
		at++;
	return address + ((at - start) & ~(uint64_t)3);
}
