/* The 64-bit ELF v2 ABI for Power, and what Linux adds to it. */
#include <elf.h>

#include "arch/ppc64le/ppc64le.h"

#define R(number) (PPC_R0 + (number))
#define F(number) (PPC_F0 + (number))
#define V(number) (PPC_V0 + (number))

/* clang-format off */
static const char *const register_names[PPC_REGISTER_COUNT] = {
	[R(0)] = RISC_NAMES_31("r"), "r31",
	[F(0)] = RISC_NAMES_31("f"), "f31",
	[V(0)] = RISC_NAMES_31("v"), "v31",
	[PPC_LR] = "lr", "ctr", "cr",
};

static const reg_t abi_registers[] = {
	REG_RUN_32(R(0)), REG_RUN_32(F(0)),
	[65] = PPC_LR, PPC_CTR,
	[70] = PPC_CR, /* cr2, which stands for the whole register in unwind tables */
	[77] = REG_RUN_32(V(0)),
};
/* clang-format on */

static const struct fixed_register fixed_registers[] = {
	{ R(2), WORLD_ANY, ROLE_SYMBOL, ".TOC.", .section = ".got", .offset = 0x8000 },
	{ R(13), WORLD_USER, .role = ROLE_THREAD_POINTER },
	{ R(13), WORLD_KERNEL, ROLE_STRUCT_POINTER, "paca_struct", .spelling = "local_paca" },
	{ REG_NONE },
};

static const struct canary_home canary_homes[] = {
	{ R(13), WORLD_USER, -0x7010 },
	{ REG_NONE },
};

/* The linker supplies those that save and restore registers for code built with -Os. */
static const struct routine routines[] = {
	{ "_savegpr*", ROUTINE_CLOBBERS },
	{ "_savefpr*", ROUTINE_CLOBBERS },
	{ "_savevr_*", ROUTINE_CLOBBERS, .clobbers = REG_BIT(R(12)) },
	{ "_restgpr0_*", ROUTINE_RETURN_THUNK },
	{ "_restfpr_*", ROUTINE_RETURN_THUNK },
	{ "_restgpr1_*", ROUTINE_CLOBBERS, .clobbers = REG_RANGE(R(14), R(31)) },
	{ "_restvr_*", ROUTINE_CLOBBERS, .clobbers = REG_BIT(R(12)) | REG_RANGE(V(20), V(31)) },
	{ "_mcount", ROUTINE_CLOBBERS, .clobbers = REG_RANGE(R(11), R(12)) | REG_BIT(PPC_CTR) },
	{ NULL },
};

static const struct stub_name stub_names[] = {
	{ ".long_branch.", "" }, { ".plt_branch.", "" },   { ".plt_call.", "" },
	{ "__plt_", "" },        { "__long_branch_", "" }, { NULL },
};

const struct arch arch_ppc64le = {
	.name = "ppc64le",
	.gnu_objdump = "powerpc64le-linux-gnu-objdump",
	.elf_machine = EM_PPC64,
	.register_count = PPC_REGISTER_COUNT,
	.register_names = register_names,
	.abi_registers = abi_registers,
	.abi_register_count = COUNT_OF(abi_registers),
	.convention = {
		.stack_pointer = R(1),
		.frame_pointer = R(31),
		.link_register = PPC_LR,
		.stack_arguments_offset = 96,
		.arguments = { REG_RUN_8(R(3)) },
		.results = { R(3), R(4) },
		.float_result = F(1),
		.float_argument_count = 13,
		.floats_use_argument_registers = true,
		.callee_saved = REG_BIT(R(2)) | REG_RANGE(R(14), R(31)) | REG_RANGE(F(14), F(31)) |
				REG_RANGE(V(20), V(31)) | REG_BIT(PPC_CR),
		.call_results = REG_RANGE(R(3), R(4)) | REG_RANGE(F(1), F(8)) | REG_RANGE(V(2), V(9)),
		.float_registers = REG_RANGE(F(0), V(31)),
	},
	.tls = { .thread_pointer_gap = -0x7000, .module_bias = 0x8000 },
	.fixed_registers = fixed_registers,
	.canary_homes = canary_homes,
	.routines = routines,
	.per_cpu_member = "data_offset",
	.decode = ppc64le_decode,
	.relocation_use = ppc64le_relocation_use,
	.length_of = ppc64le_length_of,
	.follows_prefix = ppc_follows_prefix,
	.plt_got_entry = ppc64le_plt_got_entry,
	.local_entry_offset = ppc64le_local_entry_offset,
	.jump_target = ppc64le_jump_target,
	.stub_names = stub_names,
};
