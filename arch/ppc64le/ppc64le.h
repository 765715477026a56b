/* What the files of the ppc64le port share. */
#pragma once

#include "arch/risc/risc.h"

enum {
	PPC_R0 = RISC_REG(RISC_INTEGER),
	PPC_F0 = RISC_REG(RISC_FLOAT),
	PPC_V0 = RISC_REG(RISC_VECTOR),
	PPC_LR = PPC_V0 + RISC_BANK_SIZE,
	PPC_CTR,
	PPC_CR, /* only as a value to save: comparisons are not seen to change it */
	PPC_REGISTER_COUNT,
};

extern const struct risc_relocations ppc64le_relocations;

void ppc64le_decode(const struct decode_input *input, struct effects *effects);

/* linking.c */
enum relocation_use ppc64le_relocation_use(uint32_t type);
uint64_t ppc64le_encoded_target(uint32_t word, uint64_t address);
unsigned ppc64le_length_of(const uint8_t *bytes, size_t size);
uint64_t ppc64le_jump_target(const uint8_t *bytes, size_t size, uint64_t address);
unsigned ppc64le_local_entry_offset(uint8_t st_other);
uint64_t ppc64le_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			       uint64_t symbol_register);

/* undecoded.c */
bool ppc_follows_prefix(const struct decode_input *input);
void ppc_undecoded(struct risc_decoder *decoder);

/* handlers.c */
void ppc_other(struct risc_decoder *decoder);
void ppc_rotate(struct risc_decoder *decoder);
void ppc_compare_registers(struct risc_decoder *decoder);
void ppc_compare_number(struct risc_decoder *decoder);
void ppc_or_vectors(struct risc_decoder *decoder);
void ppc_read_special(struct risc_decoder *decoder);
void ppc_write_special(struct risc_decoder *decoder);
void ppc_add_next_address(struct risc_decoder *decoder);
void ppc_prefixed_add(struct risc_decoder *decoder);
void ppc_prefixed_address(struct risc_decoder *decoder);
void ppc_prefixed_load(struct risc_decoder *decoder);
void ppc_prefixed_store(struct risc_decoder *decoder);
void ppc_load_pair(struct risc_decoder *decoder);
void ppc_branch(struct risc_decoder *decoder);
void ppc_trap_if(struct risc_decoder *decoder);
void ppc_system_call(struct risc_decoder *decoder);

/* The argument of ppc_rotate(): what the numbers say. Bits count from the highest. */
enum {
	ROTATE_FIRST_LAST, /* the rotation, and the first and last bits to keep */
	ROTATE_FIRST,      /* the rotation and the first bit; the last is the lowest */
	ROTATE_LAST,       /* the rotation and the last bit; the first is the highest */
	ROTATE_SHIFTED,    /* the rotation and the first bit; bits that wrap are dropped */
	ROTATE_CLEAR_HIGH, /* how many bits to clear, with no rotation */
	ROTATE_CLEAR_LOW,
	ROTATE_INSERTS = 1 << 3, /* the destination's other bits stay */
};

/* The argument of ppc_branch(). */
enum {
	BRANCH_TO_LR = 1 << 0,
	BRANCH_TO_CTR = 1 << 1,
	BRANCH_LINKS = 1 << 2,
	BRANCH_COUNTS = 1 << 3,  /* decrements ctr */
	BRANCH_OPTIONS = 1 << 4, /* the first operand says whether it counts and is conditional */
};
