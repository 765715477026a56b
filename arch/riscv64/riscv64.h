/* What the files of the riscv64 port share. */
#pragma once

#include "arch/risc/risc.h"

enum {
	RISCV_X0 = RISC_REG(RISC_INTEGER), /* never used: the zero register is REG_NONE */
	RISCV_RA,
	RISCV_SP,
	RISCV_GP,
	RISCV_TP,
	RISCV_A0 = RISCV_X0 + 10,
	RISCV_F0 = RISC_REG(RISC_FLOAT),
	RISCV_REGISTER_COUNT = RISCV_F0 + RISC_BANK_SIZE,
};

extern const struct risc_relocations riscv64_relocations;

void riscv64_decode(const struct decode_input *input, struct effects *effects);

/* linking.c */
enum relocation_use riscv64_relocation_use(uint32_t type);
uint64_t riscv64_encoded_target(uint32_t word, uint64_t address);
unsigned riscv64_length_of(const uint8_t *bytes, size_t size);
uint64_t riscv64_jump_target(const uint8_t *bytes, size_t size, uint64_t address);
uint64_t riscv64_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			       uint64_t symbol_register);

/* handlers.c */
void riscv_other(struct risc_decoder *decoder);
void riscv_upper(struct risc_decoder *decoder);
void riscv_not(struct risc_decoder *decoder);
void riscv_add_word(struct risc_decoder *decoder);
void riscv_single_bit(struct risc_decoder *decoder);
void riscv_zero_if(struct risc_decoder *decoder);
void riscv_copy_sign(struct risc_decoder *decoder);
void riscv_swap_control(struct risc_decoder *decoder);
void riscv_jump_and_link(struct risc_decoder *decoder);
void riscv_jump_register(struct risc_decoder *decoder);
void riscv_return(struct risc_decoder *decoder);
void riscv_system_call(struct risc_decoder *decoder);

/* The argument of riscv_single_bit(). */
enum {
	BIT_EXTRACT,
	BIT_CLEAR,
	BIT_SET,
	BIT_INVERT,
};
