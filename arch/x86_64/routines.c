/* Thunks and assembly helpers that are called like functions and keep other rules. */
#include "arch/x86_64/x86_64.h"

/* clang-format off */
#define RETURNS(name) { name, ROUTINE_RETURN_THUNK, REG_NONE, 0 }
#define GOES_TO(name, reg) { name, ROUTINE_INDIRECT_THUNK, reg, 0 }
#define CLOBBERS(name, registers) { name, ROUTINE_CLOBBERS, REG_NONE, registers }

/* The kernel's array of thunks starts with the one for rax, so its name is an alias of that. */
#define THUNKS(prefix) \
	GOES_TO(prefix "array", RAX), GOES_TO(prefix "rax", RAX), GOES_TO(prefix "rcx", RCX), \
	GOES_TO(prefix "rdx", RDX), GOES_TO(prefix "rbx", RBX), GOES_TO(prefix "rbp", RBP), \
	GOES_TO(prefix "rsi", RSI), GOES_TO(prefix "rdi", RDI), GOES_TO(prefix "r8", R8), \
	GOES_TO(prefix "r9", R9), GOES_TO(prefix "r10", R10), GOES_TO(prefix "r11", R11), \
	GOES_TO(prefix "r12", R12), GOES_TO(prefix "r13", R13), GOES_TO(prefix "r14", R14), \
	GOES_TO(prefix "r15", R15)
/* clang-format on */

const struct routine x86_routines[] = {
	RETURNS("__x86_return_thunk"),
	RETURNS("__pi___x86_return_thunk"),
	RETURNS("call_depth_return_thunk"),
	RETURNS("its_return_thunk"),
	RETURNS("retbleed_return_thunk"),
	RETURNS("srso_alias_return_thunk"),
	RETURNS("srso_return_thunk"),

	THUNKS("__x86_indirect_thunk_"),
	THUNKS("__pi___x86_indirect_thunk_"),
	THUNKS("__x86_indirect_call_thunk_"),
	THUNKS("__x86_indirect_jump_thunk_"),
	THUNKS("__x86_indirect_its_thunk_"),
	GOES_TO("__llvm_retpoline_r11", R11),
	GOES_TO("__llvm_external_retpoline_r11", R11),
	GOES_TO("__llvm_lvi_thunk_r11", R11),

	CLOBBERS("__fentry__", 0),
	CLOBBERS("mcount", 0),
	CLOBBERS("_mcount", 0),
	CLOBBERS("__rust_probestack", REG_BIT(R11)),

	CLOBBERS("__SCT__preempt_schedule*", 0),
	CLOBBERS("preempt_schedule_thunk", 0),
	CLOBBERS("preempt_schedule_notrace_thunk", 0),
	CLOBBERS("__raw_callee_save_*", REG_BIT(RAX)),
	CLOBBERS("__sw_hweight32", REG_BIT(RAX)),
	CLOBBERS("__sw_hweight64", REG_BIT(RAX)),
	CLOBBERS("__get_user_nocheck_*", REG_BIT(RAX) | REG_BIT(RDX)),
	CLOBBERS("__get_user_1", REG_BIT(RAX) | REG_BIT(RDX)),
	CLOBBERS("__get_user_2", REG_BIT(RAX) | REG_BIT(RDX)),
	CLOBBERS("__get_user_4", REG_BIT(RAX) | REG_BIT(RDX)),
	CLOBBERS("__get_user_8", REG_BIT(RAX) | REG_BIT(RDX)),
	CLOBBERS("__put_user_*", REG_BIT(RCX) | REG_BIT(RBX)),
	CLOBBERS("rep_movs_alternative", REG_BIT(RAX) | REG_BIT(RCX) | REG_RANGE(RSI, RDI)),
	CLOBBERS("rep_stos_alternative", REG_BIT(RAX) | REG_BIT(RCX) | REG_BIT(RDI)),
	CLOBBERS("clear_page_erms", REG_BIT(RAX) | REG_BIT(RCX) | REG_BIT(RDI)),
	CLOBBERS("clear_page_orig", REG_BIT(RAX) | REG_BIT(RCX) | REG_BIT(RDI)),
	CLOBBERS("clear_page_rep", REG_BIT(RAX) | REG_BIT(RCX) | REG_BIT(RDI)),
	CLOBBERS("__clear_pages_unrolled", REG_BIT(RAX) | REG_BIT(RCX) | REG_BIT(RDI)),
	CLOBBERS("this_cpu_cmpxchg16b_emu", REG_BIT(RAX) | REG_BIT(RDX)),
	CLOBBERS("clear_bhb_loop", REG_RANGE(RAX, RCX)),
	CLOBBERS("entry_ibpb", REG_RANGE(RAX, RDX)),
	CLOBBERS("write_ibpb", REG_RANGE(RAX, RDX)),
	{ .name = NULL },
};
