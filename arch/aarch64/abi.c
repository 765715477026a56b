/* The aarch64 procedure call standard, and what Linux adds to it. */
#include <elf.h>

#include "arch/aarch64/aarch64.h"

#define X(number) (AARCH64_X0 + (number))
#define V(number) (AARCH64_V0 + (number))

/* clang-format off */
static const char *const register_names[AARCH64_REGISTER_COUNT] = {
	[X(0)] = RISC_NAMES_31("x"), "sp",
	[V(0)] = RISC_NAMES_31("v"), "v31",
	[AARCH64_SP_EL0] = "sp_el0", "tpidr_el0", "tpidr_el1",
};
/* clang-format on */

static const reg_t abi_registers[] = { REG_RUN_32(X(0)), [64] = REG_RUN_32(V(0)) };

static const struct fixed_register fixed_registers[] = {
	{ AARCH64_TPIDR_EL0, WORLD_USER, .role = ROLE_THREAD_POINTER },
	{ AARCH64_TPIDR_EL1, WORLD_KERNEL, .role = ROLE_PER_CPU_BASE },
	{ AARCH64_SP_EL0, WORLD_KERNEL, ROLE_STRUCT_POINTER, "task_struct", .spelling = "current" },
	{ REG_NONE },
};

static const struct routine routines[] = {
	{ "__hwasan_check_*", ROUTINE_CLOBBERS, .clobbers = REG_RANGE(X(16), X(17)) },
	{ NULL },
};

static const struct stub_name stub_names[] = {
	{ "__", "_veneer" },
	{ "__AArch64ADRPThunk_", "" },
	{ "__AArch64AbsLongThunk_", "" },
	{ NULL },
};

const struct arch arch_aarch64 = {
	.name = "aarch64",
	.gnu_objdump = "aarch64-linux-gnu-objdump",
	.elf_machine = EM_AARCH64,
	.fixed_length = 4,
	.kernel_alternative_size = 12,
	.kernel_pointer_patch_size = 16,
	.register_count = AARCH64_REGISTER_COUNT,
	.register_names = register_names,
	.abi_registers = abi_registers,
	.abi_register_count = COUNT_OF(abi_registers),
	.convention = {
		.stack_pointer = AARCH64_SP,
		.frame_pointer = X(29),
		.link_register = AARCH64_LR,
		.arguments = { REG_RUN_8(X(0)) },
		.results = { X(0), X(1) },
		.float_result = V(0),
		.float_argument_count = 8,
		.result_pointer = X(8),
		.callee_saved = REG_RANGE(X(19), X(29)) | REG_RANGE(V(8), V(15)),
		.call_results = REG_RANGE(X(0), X(1)) | REG_RANGE(V(0), V(3)),
		.float_registers = REG_RANGE(V(0), V(31)),
	},
	.tls = { .thread_pointer_gap = 16 },
	.fixed_registers = fixed_registers,
	.routines = routines,
	.decode = aarch64_decode,
	.relocation_use = aarch64_relocation_use,
	.plt_got_entry = aarch64_plt_got_entry,
	.jump_target = aarch64_jump_target,
	.stub_names = stub_names,
};
