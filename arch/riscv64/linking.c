/* riscv64 relocations, encoded targets and PLT stubs. */
#include <elf.h>

#include "arch/riscv64/riscv64.h"

/* Types that are newer than some systems' <elf.h>. */
enum {
	RISCV_TLSDESC = 12,
	RISCV_PLT32 = 59,
	RISCV_SET_ULEB128 = 60,
	RISCV_SUB_ULEB128 = 61,
	RISCV_TLSDESC_HI20 = 62,
	RISCV_TLSDESC_LOAD_LO12 = 63,
	RISCV_TLSDESC_ADD_LO12 = 64,
	RISCV_TLSDESC_CALL = 65,
};

static const struct risc_relocation by_type[] = {
	/* Data */
	[R_RISCV_64] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_RISCV_JUMP_SLOT] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_RISCV_32] = { .use = RELOCATION_ABSOLUTE_32 },
	[R_RISCV_SET32] = { .use = RELOCATION_ABSOLUTE_32 },
	[R_RISCV_32_PCREL] = { .use = RELOCATION_PC_32 },
	[RISCV_PLT32] = { .use = RELOCATION_PC_32 },
	[R_RISCV_RELATIVE] = { .use = RELOCATION_RELATIVE },
	[R_RISCV_IRELATIVE] = { .use = RELOCATION_IFUNC },
	[R_RISCV_TLS_TPREL64] = { .use = RELOCATION_GOT_THREAD_OFFSET },
	[R_RISCV_TLS_DTPMOD64] = { .use = RELOCATION_GOT_TLS_INDEX },
	[RISCV_TLSDESC] = { .use = RELOCATION_GOT_TLS_DESCRIPTOR },

	/* Distances, which are not known until the linker has shortened the code */
	[R_RISCV_SET6] = { .use = RELOCATION_ABSOLUTE_6 },
	[R_RISCV_SET8] = { .use = RELOCATION_ABSOLUTE_8 },
	[R_RISCV_SET16] = { .use = RELOCATION_ABSOLUTE_16 },
	[RISCV_SET_ULEB128] = { .use = RELOCATION_ABSOLUTE_ULEB128 },
	[R_RISCV_ADD8] = { .use = RELOCATION_ADD_8 },
	[R_RISCV_ADD16] = { .use = RELOCATION_ADD_16 },
	[R_RISCV_ADD32] = { .use = RELOCATION_ADD_32 },
	[R_RISCV_ADD64] = { .use = RELOCATION_ADD_64 },
	[R_RISCV_SUB6] = { .use = RELOCATION_SUB_6 },
	[R_RISCV_SUB8] = { .use = RELOCATION_SUB_8 },
	[R_RISCV_SUB16] = { .use = RELOCATION_SUB_16 },
	[R_RISCV_SUB32] = { .use = RELOCATION_SUB_32 },
	[R_RISCV_SUB64] = { .use = RELOCATION_SUB_64 },
	[RISCV_SUB_ULEB128] = { .use = RELOCATION_SUB_ULEB128 },

	/* Addresses. The low part of a pc-relative one names the auipc, not the symbol. */
	[R_RISCV_BRANCH] = { FIXUP_ADDRESS },
	[R_RISCV_JAL] = { FIXUP_ADDRESS },
	[R_RISCV_RVC_BRANCH] = { FIXUP_ADDRESS },
	[R_RISCV_RVC_JUMP] = { FIXUP_ADDRESS },
	[R_RISCV_CALL] = { FIXUP_ADDRESS },
	[R_RISCV_CALL_PLT] = { FIXUP_ADDRESS },
	[R_RISCV_LO12_I] = { FIXUP_ADDRESS },
	[R_RISCV_LO12_S] = { FIXUP_ADDRESS },
	[R_RISCV_GPREL_I] = { FIXUP_ADDRESS },
	[R_RISCV_GPREL_S] = { FIXUP_ADDRESS },
	[R_RISCV_PCREL_HI20] = { FIXUP_ADDRESS },
	[R_RISCV_GOT_HI20] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_RISCV_PCREL_LO12_I] = { FIXUP_NO_OFFSET },
	[R_RISCV_PCREL_LO12_S] = { FIXUP_NO_OFFSET },
	[R_RISCV_NONE] = { FIXUP_MARKER },
	[R_RISCV_RELAX] = { FIXUP_MARKER },
	[R_RISCV_ALIGN] = { FIXUP_MARKER },

	/* Thread-local variables */
	[R_RISCV_TLS_GD_HI20] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_INDEX },
	[R_RISCV_TLS_GOT_HI20] = { FIXUP_ADDRESS, RELOCATION_GOT_THREAD_OFFSET },
	[RISCV_TLSDESC_HI20] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_DESCRIPTOR },
	[RISCV_TLSDESC_LOAD_LO12] = { FIXUP_NO_OFFSET },
	[RISCV_TLSDESC_ADD_LO12] = { FIXUP_NO_OFFSET },
	[R_RISCV_TPREL_HI20] = { FIXUP_NO_OFFSET },
	[RISCV_TLSDESC_CALL] = { FIXUP_MARKER },
	[R_RISCV_TPREL_ADD] = { FIXUP_MARKER },
	[R_RISCV_TPREL_LO12_I] = { FIXUP_THREAD_OFFSET },
	[R_RISCV_TPREL_LO12_S] = { FIXUP_THREAD_OFFSET },
};

const struct risc_relocations riscv64_relocations = { by_type, COUNT_OF(by_type) };

enum relocation_use riscv64_relocation_use(uint32_t type)
{
	return risc_relocation(&riscv64_relocations, type).use;
}

/* A kind of branch, and the bits of the word that hold bits 1, 2, 3... of its offset. */
static const struct branch_format {
	uint32_t mask, match;
	uint8_t count, bits[20];
} formats[] = {
	/* jal */
	{ 0x7f, 0x6f, 20, { 21, 22, 23, 24, 25, 26, 27, 28, 29, 30,
			    20, 12, 13, 14, 15, 16, 17, 18, 19, 31 } },
	/* c.j */
	{ 0xe003, 0xa001, 11, { 3, 4, 5, 11, 2, 7, 6, 9, 10, 8, 12 } },
	/* c.beqz, c.bnez */
	{ 0xc003, 0xc001, 8, { 3, 4, 10, 11, 2, 5, 6, 12 } },
	/* beq and all the rest */
	{ 0, 0, 12, { 8, 9, 10, 11, 25, 26, 27, 28, 29, 30, 7, 31 } },
};

uint64_t riscv64_encoded_target(uint32_t word, uint64_t address)
{
	const struct branch_format *format = formats;
	uint64_t offset = 0;

	while ((word & format->mask) != format->match)
		format++;
	for (unsigned i = 0; i < format->count; i++)
		offset |= risc_field(word, format->bits[i], 1) << (i + 1);
	return address + (uint64_t)sign_extend(offset, format->count + 1U);
}

unsigned riscv64_length_of(const uint8_t *bytes, size_t size)
{
	bool is_compressed = (risc_word(bytes, size, 0) & 3) != 3;

	return is_compressed ? 2 : 4;
}

uint64_t riscv64_jump_target(const uint8_t *bytes, size_t size, uint64_t address)
{
	const uint32_t j = 0x6f, c_j = 0xa001;
	uint32_t word = risc_word(bytes, size, 0);

	if ((word & 0xfff) != j && (word & 0xe003) != c_j)
		return 0;
	return riscv64_encoded_target(word, address);
}

uint64_t riscv64_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			       uint64_t symbol_register)
{
	const uint32_t auipc_t3 = 0xe17, ld_t3_t3 = 0xe3e03, jalr_t1_t3 = 0xe0367;
	uint32_t high = risc_word(bytes, size, 0), low = risc_word(bytes, size, 1);

	(void)symbol_register;
	if ((high & 0xfff) != auipc_t3 || (low & 0xfffff) != ld_t3_t3 ||
	    risc_word(bytes, size, 2) != jalr_t1_t3)
		return 0;
	return address + (uint64_t)(sign_extend(high & ~0xfffU, 32) + sign_extend(low >> 20, 12));
}
