/* The RISC-V ELF psABI (lp64d), and what Linux adds to it. */
#include <elf.h>

#include "arch/riscv64/riscv64.h"

#define X(number) (RISCV_X0 + (number))
#define F(number) (RISCV_F0 + (number))

/* clang-format off */
static const char *const register_names[RISCV_REGISTER_COUNT] = {
	[X(0)] = "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1",
	[X(10)] = "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7",
	[X(18)] = "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11",
	[X(28)] = "t3", "t4", "t5", "t6",
	[F(0)] = "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1",
	[F(10)] = "fa0", "fa1", "fa2", "fa3", "fa4", "fa5", "fa6", "fa7",
	[F(18)] = "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11",
	[F(28)] = "ft8", "ft9", "ft10", "ft11",
};

static const reg_t abi_registers[] = {
	REG_NONE, X(1), X(2), X(3), REG_RUN_4(X(4)),
	REG_RUN_8(X(8)), REG_RUN_8(X(16)), REG_RUN_8(X(24)),
	REG_RUN_32(F(0)),
};
/* clang-format on */

static const struct fixed_register fixed_registers[] = {
	{ RISCV_GP, WORLD_ANY, ROLE_SYMBOL, "__global_pointer$" },
	{ RISCV_TP, WORLD_USER, .role = ROLE_THREAD_POINTER },
	{ RISCV_TP, WORLD_KERNEL, ROLE_STRUCT_POINTER, "task_struct", .spelling = "current" },
	{ REG_NONE },
};

/* With -msave-restore, routines in libgcc make and unmake the frame. */
#define SAVES(count, bytes)                                                                        \
	{ "__riscv_save_" #count, ROUTINE_CLOBBERS, .clobbers = REG_RANGE(X(5), X(6)), -(bytes) }

/* clang-format off */
static const struct routine routines[] = {
	SAVES(0, 16), SAVES(1, 16), SAVES(2, 32), SAVES(3, 32), SAVES(4, 48), SAVES(5, 48),
	SAVES(6, 64), SAVES(7, 64), SAVES(8, 80), SAVES(9, 80), SAVES(10, 96), SAVES(11, 96),
	SAVES(12, 112),
	{ "__riscv_restore_*", ROUTINE_RETURN_THUNK },
	{ NULL },
};
/* clang-format on */

const struct arch arch_riscv64 = {
	.name = "riscv64",
	.gnu_objdump = "riscv64-linux-gnu-objdump",
	.elf_machine = EM_RISCV,
	.relocates_distances = true,
	.register_count = RISCV_REGISTER_COUNT,
	.register_names = register_names,
	.abi_registers = abi_registers,
	.abi_register_count = COUNT_OF(abi_registers),
	.convention = {
		.stack_pointer = RISCV_SP,
		.frame_pointer = X(8),
		.link_register = RISCV_RA,
		.arguments = { REG_RUN_8(X(10)) },
		.results = { X(10), X(11) },
		.float_result = F(10),
		.float_argument_count = 8,
		.callee_saved = REG_RANGE(X(8), X(9)) | REG_RANGE(X(18), X(27)) |
				REG_RANGE(F(8), F(9)) | REG_RANGE(F(18), F(27)),
		.call_results = REG_RANGE(X(10), X(11)) | REG_RANGE(F(10), F(11)),
		.float_registers = REG_RANGE(F(0), F(31)),
	},
	.tls = { .module_bias = 0x800 },
	.fixed_registers = fixed_registers,
	.routines = routines,
	.decode = riscv64_decode,
	.relocation_use = riscv64_relocation_use,
	.length_of = riscv64_length_of,
	.plt_got_entry = riscv64_plt_got_entry,
	.jump_target = riscv64_jump_target,
};
