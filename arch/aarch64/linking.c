/* aarch64 relocations, encoded targets and PLT stubs. */
#include <elf.h>

#include "arch/aarch64/aarch64.h"

static const struct risc_relocation by_type[] = {
	/* Data */
	[R_AARCH64_ABS64] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_AARCH64_GLOB_DAT] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_AARCH64_JUMP_SLOT] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_AARCH64_ABS32] = { .use = RELOCATION_ABSOLUTE_32 },
	[R_AARCH64_PREL64] = { .use = RELOCATION_PC_64 },
	[R_AARCH64_PREL32] = { .use = RELOCATION_PC_32 },
	[R_AARCH64_RELATIVE] = { .use = RELOCATION_RELATIVE },
	[R_AARCH64_IRELATIVE] = { .use = RELOCATION_IFUNC },
	[R_AARCH64_TLS_TPREL] = { .use = RELOCATION_GOT_THREAD_OFFSET },
	[R_AARCH64_TLS_DTPMOD] = { .use = RELOCATION_GOT_TLS_INDEX },
	[R_AARCH64_TLSDESC] = { .use = RELOCATION_GOT_TLS_DESCRIPTOR },

	/* Addresses */
	[R_AARCH64_CALL26] = { FIXUP_ADDRESS },
	[R_AARCH64_JUMP26] = { FIXUP_ADDRESS },
	[R_AARCH64_CONDBR19] = { FIXUP_ADDRESS },
	[R_AARCH64_TSTBR14] = { FIXUP_ADDRESS },
	[R_AARCH64_LD_PREL_LO19] = { FIXUP_ADDRESS },
	[R_AARCH64_ADR_PREL_LO21] = { FIXUP_ADDRESS },
	[R_AARCH64_ADD_ABS_LO12_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_LDST8_ABS_LO12_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_LDST16_ABS_LO12_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_LDST32_ABS_LO12_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_LDST64_ABS_LO12_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_LDST128_ABS_LO12_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G0] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G0_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G1] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G1_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G2] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G2_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_MOVW_UABS_G3] = { FIXUP_ADDRESS },
	[R_AARCH64_GOT_LD_PREL19] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_AARCH64_LD64_GOT_LO12_NC] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_AARCH64_LD64_GOTPAGE_LO15] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },

	/* Thread-local variables */
	[R_AARCH64_TLSGD_ADR_PREL21] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_INDEX },
	[R_AARCH64_TLSGD_ADD_LO12_NC] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_INDEX },
	[R_AARCH64_TLSLD_ADR_PREL21] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_MODULE },
	[R_AARCH64_TLSLD_ADD_LO12_NC] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_MODULE },
	[R_AARCH64_TLSDESC_LD_PREL19] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_DESCRIPTOR },
	[R_AARCH64_TLSDESC_ADR_PREL21] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_DESCRIPTOR },
	[R_AARCH64_TLSDESC_LD64_LO12] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_DESCRIPTOR },
	[R_AARCH64_TLSDESC_ADD_LO12] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_DESCRIPTOR },
	[R_AARCH64_TLSDESC_CALL] = { FIXUP_MARKER },
	[R_AARCH64_NONE] = { FIXUP_MARKER },
	[R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC] = { FIXUP_ADDRESS, RELOCATION_GOT_THREAD_OFFSET },
	[R_AARCH64_TLSIE_LD_GOTTPREL_PREL19] = { FIXUP_ADDRESS, RELOCATION_GOT_THREAD_OFFSET },
	[R_AARCH64_TLSLE_MOVW_TPREL_G0] = { FIXUP_ADDRESS },
	[R_AARCH64_TLSLE_MOVW_TPREL_G0_NC] = { FIXUP_ADDRESS },
	[R_AARCH64_TLSLE_ADD_TPREL_HI12] = { FIXUP_NO_OFFSET },
	[R_AARCH64_TLSLD_ADD_DTPREL_HI12] = { FIXUP_NO_OFFSET },
	[R_AARCH64_TLSLE_ADD_TPREL_LO12] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLE_ADD_TPREL_LO12_NC] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLE_LDST8_TPREL_LO12_NC] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLE_LDST16_TPREL_LO12_NC] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLE_LDST32_TPREL_LO12_NC] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLE_LDST64_TPREL_LO12_NC] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLE_LDST128_TPREL_LO12_NC] = { FIXUP_THREAD_OFFSET },
	[R_AARCH64_TLSLD_ADD_DTPREL_LO12] = { FIXUP_MODULE_OFFSET },
	[R_AARCH64_TLSLD_ADD_DTPREL_LO12_NC] = { FIXUP_MODULE_OFFSET },
};

const struct risc_relocations aarch64_relocations = { by_type, COUNT_OF(by_type) };

enum relocation_use aarch64_relocation_use(uint32_t type)
{
	return risc_relocation(&aarch64_relocations, type).use;
}

uint64_t aarch64_encoded_target(uint32_t word, uint64_t address)
{
	uint64_t adr =
		(uint64_t)sign_extend(risc_field(word, 5, 19) << 2 | risc_field(word, 29, 2), 21);
	unsigned low = 5, width = 19;

	if ((word & 0x9f000000) == 0x10000000) /* adr */
		return address + adr;
	if ((word & 0x9f000000) == 0x90000000) /* adrp */
		return (address & ~mask_of_bits(12)) + (adr << 12);
	if ((word & 0x7c000000) == 0x14000000) { /* b, bl */
		low = 0;
		width = 26;
	} else if ((word & 0x7e000000) == 0x36000000) { /* tbz, tbnz */
		width = 14;
	}
	return address + (uint64_t)sign_extend(risc_field(word, low, width), width) * 4;
}

uint64_t aarch64_jump_target(const uint8_t *bytes, size_t size, uint64_t address)
{
	uint32_t word = risc_word(bytes, size, 0);

	return (word & 0xfc000000) == 0x14000000 ? aarch64_encoded_target(word, address) : 0;
}

uint64_t aarch64_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			       uint64_t symbol_register)
{
	const uint32_t bti_c = 0xd503245f, adrp_x16 = 0x90000010, ldr_x17_x16 = 0xf9400211;
	size_t first = risc_word(bytes, size, 0) == bti_c;
	uint32_t page = risc_word(bytes, size, first), load = risc_word(bytes, size, first + 1);

	(void)symbol_register;
	if ((page & 0x9f00001f) != adrp_x16 || (load & 0xffc003ff) != ldr_x17_x16)
		return 0;
	return aarch64_encoded_target(page, address + first * 4) + risc_field(load, 10, 12) * 8;
}
