/* How views name a function and its instructions. */
#pragma once

#include "stream/view.h"

enum {
	SOURCE_DEPTH_LIMIT = 32
};

/* What offsets are counted from. */
struct origin {
	struct span name;
	uint64_t address;
};

struct origin code_origin(const struct listed_function *function);
/* Appends `vfs_read+0x1a`. */
void code_spell_place(const struct listed_function *function, size_t instruction,
		      struct buffer *out);
/* Appends the instruction with single blanks, or with the mnemonic padded. */
void code_spell(const struct instruction *instruction, bool padded, struct buffer *out);
/* The address that objdump prints, which in a relocatable file counts from the section. */
uint64_t code_listed_address(const struct listed_function *function, size_t instruction);
/* The first instruction at or above an address; their count if there is none. */
size_t code_index_from(const struct listed_function *function, uint64_t address);
bool is_code_address(const struct binary *binary, uint64_t address);
/* Appends `fs/open.c:12 (f)`. */
void code_spell_source(const struct source_place *place, struct buffer *out);

/* Appends blanks, one at least, until the text from `start` is `width` long. */
void pad_to(struct buffer *out, size_t start, size_t width);
