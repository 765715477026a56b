/* The x86-64 port: its registers, and the callbacks in its `struct arch`. */
#pragma once

#include "arch/arch.h"

/* The general registers are in the order of their encoding. */
enum {
	RAX = REG_FIRST,
	RCX,
	RDX,
	RBX,
	RSP,
	RBP,
	RSI,
	RDI,
	R8,
	R9,
	R10,
	R11,
	R12,
	R13,
	R14,
	R15,
	FS_BASE,
	GS_BASE,
	XMM0,
	X86_REGISTER_COUNT = XMM0 + 32,
};

extern const struct routine x86_routines[];

void x86_decode(const struct decode_input *input, struct effects *effects);
enum relocation_use x86_relocation_use(uint32_t type);
uint64_t x86_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			   uint64_t symbol_register);
unsigned x86_length_of(const uint8_t *bytes, size_t size);
uint64_t x86_jump_target(const uint8_t *bytes, size_t size, uint64_t address);
