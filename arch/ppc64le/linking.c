/* ppc64le relocations, encoded targets and PLT stubs. */
#include <elf.h>

#include "arch/ppc64le/ppc64le.h"

/* Types that are newer than some systems' <elf.h>. */
enum {
	PPC64_REL24_NOTOC = 116,
	PPC64_PLTSEQ = 119,
	PPC64_PLTSEQ_NOTOC = 121,
	PPC64_PCREL_OPT = 123,
	PPC64_REL24_P9NOTOC = 124,
	PPC64_PCREL34 = 132,
	PPC64_GOT_PCREL34 = 133,
	PPC64_PLT_PCREL34 = 134,
	PPC64_PLT_PCREL34_NOTOC = 135,
	PPC64_TPREL34 = 146,
	PPC64_DTPREL34 = 147,
	PPC64_GOT_TLSGD_PCREL34 = 148,
	PPC64_GOT_TLSLD_PCREL34 = 149,
	PPC64_GOT_TPREL_PCREL34 = 150,
};

static const struct risc_relocation by_type[] = {
	/* Data */
	[R_PPC64_ADDR64] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_PPC64_UADDR64] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_PPC64_GLOB_DAT] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_PPC64_JMP_SLOT] = { .use = RELOCATION_ABSOLUTE_64 },
	[R_PPC64_ADDR32] = { .use = RELOCATION_ABSOLUTE_32 },
	[R_PPC64_UADDR32] = { .use = RELOCATION_ABSOLUTE_32 },
	[R_PPC64_REL64] = { .use = RELOCATION_PC_64 },
	[R_PPC64_REL32] = { .use = RELOCATION_PC_32 },
	[R_PPC64_RELATIVE] = { .use = RELOCATION_RELATIVE },
	[R_PPC64_IRELATIVE] = { .use = RELOCATION_IFUNC },
	[R_PPC64_JMP_IREL] = { .use = RELOCATION_IFUNC },
	[R_PPC64_TPREL64] = { .use = RELOCATION_GOT_THREAD_OFFSET },
	[R_PPC64_DTPMOD64] = { .use = RELOCATION_GOT_TLS_INDEX },

	/* Addresses */
	[R_PPC64_REL24] = { FIXUP_ADDRESS },
	[PPC64_REL24_NOTOC] = { FIXUP_ADDRESS },
	[PPC64_REL24_P9NOTOC] = { FIXUP_ADDRESS },
	[R_PPC64_REL14] = { FIXUP_ADDRESS },
	[R_PPC64_REL14_BRTAKEN] = { FIXUP_ADDRESS },
	[R_PPC64_REL14_BRNTAKEN] = { FIXUP_ADDRESS },
	[R_PPC64_TOC16] = { FIXUP_ADDRESS },
	[R_PPC64_TOC16_DS] = { FIXUP_ADDRESS },
	[R_PPC64_TOC16_LO] = { FIXUP_ADDRESS },
	[R_PPC64_TOC16_LO_DS] = { FIXUP_ADDRESS },
	[R_PPC64_ADDR16_LO] = { FIXUP_ADDRESS },
	[R_PPC64_ADDR16_LO_DS] = { FIXUP_ADDRESS },
	[PPC64_PCREL34] = { FIXUP_ADDRESS },
	[R_PPC64_GOT16] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_PPC64_GOT16_DS] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_PPC64_GOT16_LO] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_PPC64_GOT16_LO_DS] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_PPC64_PLT16_LO_DS] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[PPC64_GOT_PCREL34] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[PPC64_PLT_PCREL34] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[PPC64_PLT_PCREL34_NOTOC] = { FIXUP_ADDRESS, RELOCATION_GOT_ADDRESS },
	[R_PPC64_NONE] = { FIXUP_MARKER },
	[R_PPC64_TOCSAVE] = { FIXUP_MARKER },
	[PPC64_PCREL_OPT] = { FIXUP_MARKER },
	[PPC64_PLTSEQ] = { FIXUP_MARKER },
	[PPC64_PLTSEQ_NOTOC] = { FIXUP_MARKER },

	/* Thread-local variables */
	[R_PPC64_TLS] = { FIXUP_MARKER },
	[R_PPC64_TLSGD] = { FIXUP_MARKER },
	[R_PPC64_TLSLD] = { FIXUP_MARKER },
	[R_PPC64_GOT_TLSGD16] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_INDEX },
	[R_PPC64_GOT_TLSGD16_LO] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_INDEX },
	[PPC64_GOT_TLSGD_PCREL34] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_INDEX },
	[R_PPC64_GOT_TLSLD16] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_MODULE },
	[R_PPC64_GOT_TLSLD16_LO] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_MODULE },
	[PPC64_GOT_TLSLD_PCREL34] = { FIXUP_ADDRESS, RELOCATION_GOT_TLS_MODULE },
	[R_PPC64_GOT_TPREL16_DS] = { FIXUP_ADDRESS, RELOCATION_GOT_THREAD_OFFSET },
	[R_PPC64_GOT_TPREL16_LO_DS] = { FIXUP_ADDRESS, RELOCATION_GOT_THREAD_OFFSET },
	[PPC64_GOT_TPREL_PCREL34] = { FIXUP_ADDRESS, RELOCATION_GOT_THREAD_OFFSET },
	[R_PPC64_TPREL16_HA] = { FIXUP_NO_OFFSET },
	[R_PPC64_DTPREL16_HA] = { FIXUP_NO_OFFSET },
	[R_PPC64_TPREL16] = { FIXUP_THREAD_OFFSET },
	[R_PPC64_TPREL16_DS] = { FIXUP_THREAD_OFFSET },
	[R_PPC64_TPREL16_LO] = { FIXUP_THREAD_OFFSET },
	[R_PPC64_TPREL16_LO_DS] = { FIXUP_THREAD_OFFSET },
	[PPC64_TPREL34] = { FIXUP_THREAD_OFFSET },
	[R_PPC64_DTPREL16] = { FIXUP_MODULE_OFFSET },
	[R_PPC64_DTPREL16_DS] = { FIXUP_MODULE_OFFSET },
	[R_PPC64_DTPREL16_LO] = { FIXUP_MODULE_OFFSET },
	[R_PPC64_DTPREL16_LO_DS] = { FIXUP_MODULE_OFFSET },
	[PPC64_DTPREL34] = { FIXUP_MODULE_OFFSET },
};

const struct risc_relocations ppc64le_relocations = { by_type, COUNT_OF(by_type) };

enum relocation_use ppc64le_relocation_use(uint32_t type)
{
	return risc_relocation(&ppc64le_relocations, type).use;
}

/* Primary opcodes, the top six bits of a word. */
enum {
	OPCODE_ADDIS = 15,
	OPCODE_B = 18,
	OPCODE_LD = 58,
};

uint64_t ppc64le_encoded_target(uint32_t word, uint64_t address)
{
	uint64_t offset = (uint64_t)sign_extend(word & ~3U, word >> 26 == OPCODE_B ? 26 : 16);
	bool absolute = word & 2;

	return absolute ? offset : address + offset;
}

uint64_t ppc64le_jump_target(const uint8_t *bytes, size_t size, uint64_t address)
{
	uint32_t word = risc_word(bytes, size, 0);
	bool links = word & 1;

	return word >> 26 == OPCODE_B && !links ? ppc64le_encoded_target(word, address) : 0;
}

unsigned ppc64le_local_entry_offset(uint8_t st_other)
{
	return PPC64_LOCAL_ENTRY_OFFSET(st_other);
}

/* The address that r12 is loaded from at word `index`, by `pld`, `ld` or `addis` and `ld`. */
static uint64_t loaded_entry(const uint8_t *bytes, size_t size, size_t *index, uint64_t address,
			     uint64_t toc)
{
	const uint32_t pld_prefix = 0x04100000, pld_r12 = 0xe5800000;
	uint32_t word = risc_word(bytes, size, *index), next = risc_word(bytes, size, *index + 1);
	uint64_t base = 2, here = address + *index * 4;

	if ((word & 0xfffc0000) == pld_prefix && (next & 0xffff0000) == pld_r12) {
		*index += 2;
		return here +
		       (uint64_t)sign_extend(risc_field(word, 0, 18) << 16 | (next & 0xffff), 34);
	}
	if (word >> 26 == OPCODE_ADDIS && risc_field(word, 16, 5) == base) {
		toc += (uint64_t)sign_extend(word, 16) << 16;
		base = risc_field(word, 21, 5);
		word = next;
		++*index;
	}
	++*index;
	if (word >> 26 != OPCODE_LD || risc_field(word, 21, 5) != 12 ||
	    risc_field(word, 16, 5) != base)
		return 0;
	return toc + (uint64_t)sign_extend(word, 16);
}

uint64_t ppc64le_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			       uint64_t symbol_register)
{
	const uint32_t nop = 0x60000000, save_toc = 0xf8410018, mtctr_r12 = 0x7d8903a6,
		       bctr = 0x4e800420, ld_r12_8_r3 = 0xe9830008;
	/* The stub of __tls_get_addr_opt tries a short cut and saves registers first. */
	bool optimised = risc_word(bytes, size, 1) == ld_r12_8_r3;
	uint32_t first = risc_word(bytes, size, 0);
	size_t start = first == nop || first == save_toc, last_start = optimised ? 24 : start;

	for (; start <= last_start; start++) {
		size_t index = start;
		uint64_t entry = loaded_entry(bytes, size, &index, address, symbol_register);

		if (entry && risc_word(bytes, size, index) == mtctr_r12 &&
		    (risc_word(bytes, size, index + 1) & ~(uint32_t)optimised) == bctr)
			return entry;
	}
	return 0;
}
