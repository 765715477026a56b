/* The supported architectures. */
#include "arch/arch.h"

extern const struct arch arch_x86_64, arch_aarch64, arch_ppc64le, arch_riscv64;

const struct arch *const arch_registry[] = {
	&arch_x86_64, &arch_aarch64, &arch_ppc64le, &arch_riscv64, NULL,
};

const struct arch *arch_for_machine(uint16_t elf_machine)
{
	for (const struct arch *const *arch = arch_registry; *arch; arch++)
		if ((*arch)->elf_machine == elf_machine)
			return *arch;
	return NULL;
}
