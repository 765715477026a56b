/* What the files of the aarch64 port share. */
#pragma once

#include "arch/risc/risc.h"

enum {
	AARCH64_X0 = RISC_REG(RISC_INTEGER),
	AARCH64_LR = AARCH64_X0 + 30,
	AARCH64_SP,
	AARCH64_V0,
	/* The system registers that hold pointers. */
	AARCH64_SP_EL0 = AARCH64_V0 + RISC_BANK_SIZE,
	AARCH64_TPIDR_EL0,
	AARCH64_TPIDR_EL1, /* or tpidr_el2, where the kernel runs at that level */
	AARCH64_REGISTER_COUNT,
};

extern const struct risc_relocations aarch64_relocations;

void aarch64_decode(const struct decode_input *input, struct effects *effects);

/* linking.c */
enum relocation_use aarch64_relocation_use(uint32_t type);
uint64_t aarch64_encoded_target(uint32_t word, uint64_t address);
uint64_t aarch64_jump_target(const uint8_t *bytes, size_t size, uint64_t address);
uint64_t aarch64_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			       uint64_t symbol_register);

/* undecoded.c */
void aarch64_undecoded(struct risc_decoder *decoder);

/* handlers.c */
void aarch64_amend(struct risc_decoder *decoder);
void aarch64_other(struct risc_decoder *decoder);
void aarch64_move(struct risc_decoder *decoder);
void aarch64_or(struct risc_decoder *decoder);
void aarch64_move_not(struct risc_decoder *decoder);
void aarch64_move_keep(struct risc_decoder *decoder);
void aarch64_address(struct risc_decoder *decoder);
void aarch64_add_and_compare(struct risc_decoder *decoder);
void aarch64_subtract_and_compare(struct risc_decoder *decoder);
void aarch64_bitfield(struct risc_decoder *decoder);
void aarch64_read_system(struct risc_decoder *decoder);
void aarch64_load(struct risc_decoder *decoder);
void aarch64_load_list(struct risc_decoder *decoder);
void aarch64_store_list(struct risc_decoder *decoder);
void aarch64_swap_pair(struct risc_decoder *decoder);
void aarch64_test_and_jump(struct risc_decoder *decoder);
void aarch64_branch_register(struct risc_decoder *decoder);
void aarch64_return(struct risc_decoder *decoder);
void aarch64_service_call(struct risc_decoder *decoder);

/* The argument of aarch64_bitfield(). */
enum {
	BITFIELD_ROTATED = 0,    /* the numbers are a rotation and the field's last bit */
	BITFIELD_FROM = 1 << 0,  /* they are the position in the source, and the width */
	BITFIELD_TO = 1 << 1,    /* they are the position in the destination, and the width */
	BITFIELD_KEEPS = 1 << 2, /* the destination's other bits stay */
};

/* The argument of aarch64_load_list(). */
enum {
	LIST_REPLICATED = 1
};
