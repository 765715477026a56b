/* Compares the names that a listing prints with the binary's symbols. */
#pragma once

#include "binary/binary.h"

enum {
	LOAD_ALIGNMENT = 4096 /* a linked file moves by whole pages when it is loaded */
};

enum agreement {
	NAME_AGREES,
	NAME_UNKNOWN, /* one that the disassembler made up */
	NAME_DIFFERS,
};

/* `fputs@plt`, which is not `fputs`. */
bool name_is_stub(struct span name);
enum agreement name_agreement(struct binary *binary, uint64_t address, struct span name);
/* Whether a function has this name, though it does not start at the address. */
bool name_is_elsewhere(struct binary *binary, uint64_t address, struct span name);
/* The symbol at an address that has this name, perhaps before demangling; or NULL. */
const struct symbol *name_at(const struct binary *binary, uint64_t address, struct span name);
/* The one function of this name that gdb can have seen at `live_address`, or NULL. */
const struct symbol *name_in_memory(struct binary *binary, struct span name, uint64_t live_address);
