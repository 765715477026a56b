/* Finds the listed addresses in the binary. Addresses here are as listed, unless they say not. */
#pragma once

#include "parsers/line.h"
#include "stream/names.h"

struct locator {
	struct binary *binary;
	const struct section *section; /* NULL until it is known */
	int64_t bias;                  /* the binary's address, less the listed one */
	bool in_data;                  /* the section announced last holds no code */
};

/* The stretch of code around an instruction that is analysed as one. */
struct reach {
	const struct symbol *symbol; /* or NULL */
	uint64_t end;
	uint64_t padding_end; /* where the next symbol starts */
	bool is_data;
};

/* False if the binary lacks a code section that the listing has. */
bool locator_enter_section(struct locator *locator, struct span name);
/* Checks a label. Unless it carries on from the code above, goes to the section that has it. */
enum agreement locator_follow_label(struct locator *locator, const struct line *label,
				    bool continues_code);
/* Gives an address to a label that has none. `expected` is where the code above it ended. */
bool locator_place_label(struct locator *locator, struct line *label, uint64_t expected);
/* Goes to a function that gdb shows at `live_address`. */
void locator_follow_symbol(struct locator *locator, const struct symbol *symbol,
			   uint64_t live_address);

enum finding {
	FOUND,
	FOUND_NOWHERE,
	FOUND_IN_SEVERAL, /* sections of a relocatable file */
};

/* Goes to the code section that has this line's instruction. */
enum finding locator_find(struct locator *locator, const struct line *line);
struct reach locator_reach(const struct locator *locator, uint64_t address, bool is_padding);
/* Whether `count` copies follow the bytes at an address, as far as the section has bytes. */
bool locator_repeats(const struct locator *locator, uint64_t address, uint64_t size, size_t count);
/* Where code goes on after the zeros that objdump shows as `...`. */
uint64_t locator_skip_zeros(const struct locator *locator, uint64_t address);

static inline bool locator_holds(const struct locator *locator, uint64_t address, uint64_t size)
{
	const struct section *section = locator->section;
	uint64_t offset = address + (uint64_t)locator->bias - section->address;

	return offset < section->size && size <= section->size - offset;
}

/* Whether the section has this line's address and, as far as both have them, its bytes. */
static inline bool locator_has_bytes(const struct locator *locator, const struct line *line)
{
	const struct section *section = locator->section;
	uint64_t offset = line->address + (uint64_t)locator->bias - section->address;

	return locator_holds(locator, line->address, line->byte_count) &&
	       (!section->bytes ||
		memcmp(section->bytes + offset, line->bytes, line->byte_count) == 0);
}
