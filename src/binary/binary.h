/*
 * An ELF file: its code, symbols and tables. Safe to share between threads.
 *
 * There is one address space. A linked file keeps its link-time addresses. The sections of a
 * relocatable file are laid out apart, at the addresses that its debug information is relocated
 * to. Undefined symbols, thread-local variables and a relocatable file's GOT entries get made-up
 * addresses, far from everything else. So does what an ifunc resolves to: it is an undefined
 * symbol of the same name.
 */
#pragma once

#include "arch/arch.h"

struct binary;

struct range {
	uint64_t low, high;
};

static inline bool range_has(struct range range, uint64_t address)
{
	return (address >= range.low) & (address < range.high);
}

struct binary_request {
	const char *path;
	const char *member;            /* of the archive at `path`, or NULL */
	unsigned member_occurrence;    /* among members of that name, from 0 */
	const char *debug_file;        /* or NULL */
	const char *const *debug_dirs; /* ends with NULL; may be NULL */
};

enum binary_failure {
	BINARY_UNREADABLE,
	BINARY_NO_SUCH_MEMBER,
	BINARY_UNSUPPORTED,
	BINARY_NO_DEBUG_INFO,
};

struct binary_error {
	enum binary_failure failure;
	char *message; /* the cause and the cure; the caller frees it */
};

/* Returns NULL and fills `error` unless the file and its debug information can be used. */
struct binary *binary_open(const struct binary_request *request, struct binary_error *error);
void binary_close(struct binary *binary);

struct binary_traits {
	const struct arch *arch;
	const char *path;
	enum world world;
	struct span module; /* the name that a kernel module gives itself, or nothing */
	bool relocatable;
	bool fixed_addresses;     /* a plain number in the code can be an address */
	uint64_t symbol_register; /* the value of the ROLE_SYMBOL register, or 0 */
};

const struct binary_traits *binary_traits(const struct binary *binary);

enum section_kind {
	SECTION_CODE,
	SECTION_CONSTANT, /* read-only once relocated */
	SECTION_DATA,
	SECTION_GOT,
	SECTION_PER_CPU,
	SECTION_THREAD,
	SECTION_UNDEFINED, /* the made-up home of undefined symbols */
};

struct section {
	const char *name;
	enum section_kind kind;
	uint64_t address, size;
	uint64_t listed_address; /* where a listing says that it starts */
	uint64_t file_offset;
	const uint8_t *bytes; /* as in the file, unrelocated; NULL if it has none */
};

/* Those that occupy memory, in the file's order. */
const struct section *binary_sections(const struct binary *binary, size_t *count);
const struct section *binary_section_at(const struct binary *binary, uint64_t address);
/* Reads a number of 1, 2, 4 or 8 bytes, with relocations applied. */
bool binary_read(struct binary *binary, uint64_t address, unsigned size, uint64_t *number);

enum symbol_kind {
	SYMBOL_FUNCTION,
	SYMBOL_OBJECT,
	SYMBOL_LABEL,
	SYMBOL_UNDEFINED,
};

struct symbol {
	uint64_t address, size;
	const char *name; /* printable, and without its @VERSION */
	enum symbol_kind kind;
	bool local;
	bool marker;          /* a section's, a mapping symbol or a .L label: no name for a user */
	uint8_t entry_offset; /* how far past `address` local calls enter */
};

/* Whether it names the seldom-run part that a compiler split off a function. */
static inline bool symbol_is_cold(const struct symbol *symbol)
{
	return strstr(symbol->name, ".cold");
}

/* All that start at an address, the best name first. */
const struct symbol *binary_symbols_at(const struct binary *binary, uint64_t address,
				       size_t *count);
/* The function or object that covers an address, or the undefined symbol that it is near. */
const struct symbol *binary_symbol_covering(const struct binary *binary, uint64_t address);
/* The first function or object that starts above an address. */
const struct symbol *binary_symbol_after(const struct binary *binary, uint64_t address);
/* The code or data around an address in a section, up to where any function or object starts or
 * ends. */
struct range binary_stretch_at(const struct binary *binary, const struct section *section,
			       uint64_t address);
/* Walks the symbols of one name, whatever its @VERSION: start with `previous` NULL. */
const struct symbol *binary_symbol_named(struct binary *binary, struct span name,
					 const struct symbol *previous);

struct callee {
	uint64_t address;            /* past any PLT stub or local entry point: the symbol's own */
	const struct symbol *symbol; /* or NULL */
	const struct routine *routine; /* or NULL */
	const struct symbol *aliases;  /* all the symbols at the address */
	size_t alias_count;
	bool never_returns; /* going by its name */
	bool is_part;       /* of some function, as opposed to a function */
};

struct callee binary_callee(struct binary *binary, uint64_t target);

enum got_kind {
	GOT_NONE,           /* not a GOT entry */
	GOT_OPAQUE,         /* one whose content is not known */
	GOT_ADDRESS,        /* holds `target` */
	GOT_THREAD_OFFSET,  /* holds what leads from the thread pointer to `target` */
	GOT_TLS_INDEX,      /* __tls_get_addr of its address gives `target` */
	GOT_TLS_DESCRIPTOR, /* calling it gives what leads from the thread pointer to `target` */
};

struct got_entry {
	enum got_kind kind;
	uint64_t target;
};

struct got_entry binary_got_entry(struct binary *binary, uint64_t address);
/* The address of what lies at this offset from the thread pointer in an executable, or 0. */
uint64_t binary_thread_address(const struct binary *binary, int64_t offset);
/* The address of what lies at this offset in the file's thread-local block, or 0. */
uint64_t binary_tls_address(const struct binary *binary, uint64_t offset);

/* Those in [low, high) of a relocatable file's code, by address. A linked file has none. */
const struct relocation *binary_relocations(struct binary *binary, uint64_t low, uint64_t high,
					    size_t *count);

/* What the file's tables say of code that the listing does not show. */
enum hint_kind {
	HINT_BRANCH,      /* control may go from `address` to `target` */
	HINT_CONTINUES,   /* the trap or jump at `address` may go on to the next instruction */
	HINT_FRAGMENT,    /* replacement code for `target` starts at `address` and has `size` */
	HINT_LANDING_PAD, /* calls in `size` bytes from `address` may unwind to `target` */
	HINT_RUNTIME_CONSTANT, /* the instruction over `address` yields the variable at `target` */
};

struct hint {
	uint64_t address, target;
	uint32_t size;
	enum hint_kind kind;
};

/* Those in [low, high), by address. */
const struct hint *binary_hints(struct binary *binary, uint64_t low, uint64_t high, size_t *count);

/* Writes an ELF file with a section for each stretch of code, and the labels in them. */
bool binary_write_excerpt(struct binary *binary, const struct range *stretches, size_t count,
			  int descriptor);
