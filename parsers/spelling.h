/* What the listing level needs to know of an instruction's text, short of decoding it. */
#pragma once

#include "parsers/instruction.h"

/* `nop`, `int3` and the like. */
bool spelling_is_padding(struct span text);
/* Whether control may stop here, to judge by how the mnemonic starts. */
bool spelling_may_end_function(struct span text);
/* A prefix that has a line to itself, as `lock` has in LLVM's listings. */
bool spelling_is_prefix(struct span text);
/* `(bad)`, `.byte` and the like. */
bool spelling_is_undecoded(struct span text);
/* Whether llvm-objdump --symbolize-operands has put a name in the place of an operand. */
bool spelling_is_symbolized(struct span text);
/* Finds a final `1050 <name>`. */
bool spelling_target(struct span text, uint64_t *address, struct span *name);
/* The syntax of one function. */
enum syntax spelling_syntax(const struct instruction *instructions, size_t count);
