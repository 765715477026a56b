/* What each relocation type means. */
#include <elf.h>

#include "arch/x86_64/x86_64.h"

enum relocation_use x86_relocation_use(uint32_t type)
{
	switch (type) {
	case R_X86_64_32:
	case R_X86_64_32S:
		return RELOCATION_ABSOLUTE_32;
	case R_X86_64_64:
	case R_X86_64_GLOB_DAT:
	case R_X86_64_JUMP_SLOT:
		return RELOCATION_ABSOLUTE_64;
	case R_X86_64_PC32:
	case R_X86_64_PLT32:
		return RELOCATION_PC_32;
	case R_X86_64_PC64:
		return RELOCATION_PC_64;
	case R_X86_64_RELATIVE:
		return RELOCATION_RELATIVE;
	case R_X86_64_IRELATIVE:
		return RELOCATION_IFUNC;
	case R_X86_64_GOT64:
	case R_X86_64_GOTPCREL:
	case R_X86_64_GOTPCRELX:
	case R_X86_64_REX_GOTPCRELX:
		return RELOCATION_GOT_ADDRESS;
	case R_X86_64_GOTTPOFF:
	case R_X86_64_TPOFF64:
		return RELOCATION_GOT_THREAD_OFFSET;
	case R_X86_64_TLSGD:
	case R_X86_64_DTPMOD64:
		return RELOCATION_GOT_TLS_INDEX;
	case R_X86_64_TLSLD:
		return RELOCATION_GOT_TLS_MODULE;
	case R_X86_64_GOTPC32_TLSDESC:
	case R_X86_64_TLSDESC:
		return RELOCATION_GOT_TLS_DESCRIPTOR;
	default:
		return RELOCATION_OTHER;
	}
}
