/* The System V ABI for x86-64, and what Linux adds to it. */
#include <elf.h>

#include "arch/x86_64/x86_64.h"
#include "base/memory.h"

/* clang-format off */
static const char *const register_names[X86_REGISTER_COUNT] = {
	[RAX] = "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
	"r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "fs", "gs",
	"xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
	"xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
	"xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
	"xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31",
};

static const reg_t abi_registers[] = {
	RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, REG_RUN_8(R8),
	[17] = REG_RUN_8(XMM0), REG_RUN_8(XMM0 + 8),
	[58] = FS_BASE, GS_BASE,
	[67] = REG_RUN_8(XMM0 + 16), REG_RUN_8(XMM0 + 24),
};
/* clang-format on */

static const struct fixed_register fixed_registers[] = {
	{ .reg = FS_BASE, .world = WORLD_USER, .role = ROLE_THREAD_POINTER },
	{ .reg = GS_BASE, .world = WORLD_KERNEL, .role = ROLE_PER_CPU_BASE },
	{ .reg = REG_NONE },
};

static const struct canary_home canary_homes[] = {
	{ FS_BASE, WORLD_USER, 0x28 },
	{ GS_BASE, WORLD_KERNEL, 0x28 },
	{ .reg = REG_NONE },
};

const struct arch arch_x86_64 = {
	.name = "x86-64",
	.gnu_objdump = "x86_64-linux-gnu-objdump",
	.elf_machine = EM_X86_64,
	.kernel_alternative_size = 14,
	.kernel_pointer_patch_size = 8,
	.register_count = X86_REGISTER_COUNT,
	.register_names = register_names,
	.abi_registers = abi_registers,
	.abi_register_count = COUNT_OF(abi_registers),
	.convention = {
		.stack_pointer = RSP,
		.frame_pointer = RBP,
		.entry_stack_offset = -8,
		.arguments = { RDI, RSI, RDX, RCX, R8, R9 },
		.results = { RAX, RDX },
		.float_result = XMM0,
		.float_argument_count = 8,
		.callee_saved = REG_BIT(RBX) | REG_BIT(RBP) | REG_RANGE(R12, R15),
		.call_results = REG_BIT(RAX) | REG_BIT(RDX) | REG_RANGE(XMM0, XMM0 + 1),
		.float_registers = REG_RANGE(XMM0, XMM0 + 31),
	},
	.tls = { .below_thread_pointer = true },
	.fixed_registers = fixed_registers,
	.canary_homes = canary_homes,
	.routines = x86_routines,
	.has_intel_syntax = true,
	.decode = x86_decode,
	.relocation_use = x86_relocation_use,
	.length_of = x86_length_of,
	.plt_got_entry = x86_plt_got_entry,
	.jump_target = x86_jump_target,
};
