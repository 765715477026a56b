/* All that typeann knows of one architecture: how to read its instructions, and its ABI. */
#pragma once

#include <stddef.h>

#include "arch/effects.h"
#include "parsers/instruction.h"

/* A relocation inside an instruction of a relocatable file, whose printed operand is false. */
struct relocation {
	uint64_t address; /* of the field */
	uint32_t type;
	int64_t addend;
	uint64_t symbol; /* its address; undefined and thread-local symbols have made-up ones */
	/* The made-up GOT entry, for the types that `relocation_use` says have one. */
	uint64_t got_entry;
	/* For a thread-local symbol, what code adds to the result of a local-dynamic look-up. */
	int64_t module_offset;
};

/* What a relocation type means to the readers of data and of the GOT. */
enum relocation_use {
	RELOCATION_OTHER,
	RELOCATION_ABSOLUTE_32, /* the field is S + A */
	RELOCATION_ABSOLUTE_64, /* also GLOB_DAT and JUMP_SLOT */
	RELOCATION_PC_32,       /* S + A - P */
	RELOCATION_PC_64,
	RELOCATION_ADD_32, /* the field += S + A */
	RELOCATION_SUB_32,
	/* The same at other widths, for debug sections. 6 bits are a byte's low end. */
	RELOCATION_ABSOLUTE_6,
	RELOCATION_ABSOLUTE_8,
	RELOCATION_ABSOLUTE_16,
	RELOCATION_ABSOLUTE_ULEB128,
	RELOCATION_ADD_8,
	RELOCATION_ADD_16,
	RELOCATION_ADD_64,
	RELOCATION_SUB_6,
	RELOCATION_SUB_8,
	RELOCATION_SUB_16,
	RELOCATION_SUB_64,
	RELOCATION_SUB_ULEB128,
	RELOCATION_RELATIVE, /* dynamic: the load address + A */
	RELOCATION_IFUNC,    /* dynamic: what the resolver at A returns */
	/* In code, these refer to a GOT entry of that kind; as dynamic ones, they fill it. */
	RELOCATION_GOT_ADDRESS,
	RELOCATION_GOT_THREAD_OFFSET,
	RELOCATION_GOT_TLS_INDEX,  /* general dynamic, and DTPMOD */
	RELOCATION_GOT_TLS_MODULE, /* local dynamic */
	RELOCATION_GOT_TLS_DESCRIPTOR,
};

struct decode_input {
	const struct instruction *instruction;
	/* Those inside this instruction, in order. */
	const struct relocation *relocations;
	size_t relocation_count;
	/* The instruction in the file, for what the listing leaves out. May be NULL. */
	const uint8_t *bytes;
	size_t byte_count;
	size_t bytes_before; /* how many of the same section precede them */
};

enum register_role {
	ROLE_THREAD_POINTER,
	ROLE_PER_CPU_BASE,
	ROLE_STRUCT_POINTER, /* points at a `struct NAME`, which the source calls `spelling` */
	ROLE_SYMBOL, /* holds the address of NAME or, without that symbol, `section` + `offset` */
};

enum world {
	WORLD_USER = 1,
	WORLD_KERNEL = 2,
	WORLD_ANY = WORLD_USER | WORLD_KERNEL,
};

/*
 * A register that means the same throughout a function. Writes to it are ignored, but a function
 * that writes a ROLE_SYMBOL register for its own ends has it as an ordinary one.
 */
struct fixed_register {
	reg_t reg;
	enum world world;
	enum register_role role;
	const char *name, *spelling, *section;
	int64_t offset;
};

/* The stack canary, where the ABI keeps it at an offset from a fixed register. */
struct canary_home {
	reg_t reg;
	enum world world;
	int64_t offset;
};

enum routine_kind {
	ROUTINE_RETURN_THUNK,   /* a jump to it returns */
	ROUTINE_INDIRECT_THUNK, /* goes on to the address in `reg` */
	ROUTINE_CLOBBERS,       /* writes no register but `clobbers` */
};

/* Code that is entered like a function and does not follow the calling convention. */
struct routine {
	const char *name; /* a symbol; a final `*` matches any ending */
	enum routine_kind kind;
	reg_t reg;
	regset_t clobbers;
	int stack_change; /* what it has added to the stack pointer when it returns */
};

/* A linker names its stub that leads to NAME `before` NAME `after`, maybe after a hex number. */
struct stub_name {
	const char *before, *after;
};

struct calling_convention {
	reg_t stack_pointer, frame_pointer;
	reg_t link_register;    /* REG_NONE where a call pushes the return address */
	int entry_stack_offset; /* the stack pointer at entry, less the canonical frame address */
	int stack_arguments_offset; /* of the first one in memory, from the caller's stack */
	reg_t arguments[9];         /* integers and pointers, ending in REG_NONE */
	reg_t results[2];           /* integers and pointers */
	reg_t float_result;
	unsigned float_argument_count;
	reg_t result_pointer; /* where a large result goes; REG_NONE if it is a first argument */
	bool floats_use_argument_registers; /* a float argument uses up an integer register too */
	regset_t callee_saved;
	regset_t call_results; /* every register in which a callee may return something */
	regset_t float_registers;
};

/* What a prologue may save for the caller. */
static inline regset_t callers_registers(const struct calling_convention *convention)
{
	return convention->callee_saved | REG_BIT(convention->link_register);
}

/* Where a module's thread-local block lies. */
struct tls_layout {
	bool below_thread_pointer; /* the block ends at the thread pointer */
	int thread_pointer_gap;    /* else it starts this far from it, aligned up if positive */
	int module_bias;           /* what __tls_get_addr adds to an offset */
};

/* A run of registers, for `abi_registers` and `arguments`. */
#define REG_RUN_4(first) (first), (first) + 1, (first) + 2, (first) + 3
#define REG_RUN_8(first) REG_RUN_4(first), REG_RUN_4((first) + 4)
#define REG_RUN_32(first)                                                                          \
	REG_RUN_8(first), REG_RUN_8((first) + 8), REG_RUN_8((first) + 16), REG_RUN_8((first) + 24)

struct arch {
	const char *name;
	const char *gnu_objdump; /* its name as a cross tool */
	uint16_t elf_machine;
	uint8_t fixed_length; /* of every instruction, or 0 */
	bool has_intel_syntax;
	uint8_t kernel_alternative_size;   /* of an entry in .altinstructions, or 0 */
	uint8_t kernel_pointer_patch_size; /* of what boot patches for a runtime pointer, or 0 */
	bool relocates_distances; /* the assembler leaves distances in code to the linker */
	unsigned register_count;  /* one past the last reg_t in use */
	const char *const *register_names; /* by reg_t */
	const reg_t *abi_registers; /* by the psABI's register number; REG_NONE if not tracked */
	unsigned abi_register_count;
	struct calling_convention convention;
	struct tls_layout tls;
	const struct fixed_register *fixed_registers; /* ends with REG_NONE */
	const struct canary_home *canary_homes;       /* ends with REG_NONE; may be NULL */
	const struct routine *routines;               /* ends with a NULL name */
	/* The member of a ROLE_STRUCT_POINTER's struct that holds the per-cpu base, or NULL. */
	const char *per_cpu_member;

	/*
	 * Never fails: an unknown instruction clobbers all that it may write. Thread-safe. For the
	 * sake of a cache, effects that depend on the address read REG_IMAGE, and others' bytes
	 * count only for text that is no mnemonic, or by way of `follows_prefix`.
	 */
	void (*decode)(const struct decode_input *input, struct effects *effects);
	enum relocation_use (*relocation_use)(uint32_t type);
	/*
	 * The GOT entry that the PLT stub at `address` jumps through, or 0 if it is no stub.
	 * `symbol_register` is the value of the ROLE_SYMBOL register, if there is one.
	 */
	uint64_t (*plt_got_entry)(const uint8_t *bytes, size_t size, uint64_t address,
				  uint64_t symbol_register);
	/* Of the instruction that starts here, or 0 if it cannot tell. NULL with a fixed length. */
	unsigned (*length_of)(const uint8_t *bytes, size_t size);
	/* The rest may be NULL. How far past a function's symbol local calls enter it. */
	unsigned (*local_entry_offset)(uint8_t st_other);
	/* Where the instruction at `address` goes if it is a plain direct jump, else 0. */
	uint64_t (*jump_target)(const uint8_t *bytes, size_t size, uint64_t address);
	/* Whether what is listed as an instruction is the second half of the one before. */
	bool (*follows_prefix)(const struct decode_input *input);
	const struct stub_name *stub_names; /* ends with a NULL `before` */
};

/* NULL unless it is supported. All are 64-bit and little-endian. */
const struct arch *arch_for_machine(uint16_t elf_machine);
/* Ends with NULL. */
extern const struct arch *const arch_registry[];
