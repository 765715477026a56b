/* What the files of this folder share. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "base/sorted.h"
#include "binary/dwarf_source.h"
#include "binary/elf_file.h"
#include "binary/symbol_table.h"

/* Made-up addresses. No program or kernel is linked at them, and none is negative. */
#define REGION_SIZE ((uint64_t)1 << 56)
#define THREAD_BASE (1 * REGION_SIZE)
#define GOT_BASE (2 * REGION_SIZE)
#define UNDEFINED_BASE (3 * REGION_SIZE)
#define IFUNC_BASE (4 * REGION_SIZE)
/* An undefined symbol owns the addresses within half of this. */
#define UNDEFINED_SPACING ((uint64_t)1 << 32)

static inline bool in_region(uint64_t address, uint64_t base)
{
	return address - base < REGION_SIZE;
}

/* The address that stands for whatever an ifunc's resolver returns. */
static inline uint64_t ifunc_address(uint64_t resolver)
{
	return IFUNC_BASE + resolver % REGION_SIZE;
}

/* An entry in an index, by address, of another array. */
struct place {
	uint64_t address;
	size_t index;
};

/* Guards a table that the first thread to need it builds. */
struct lazy {
	atomic_bool built;
	pthread_mutex_t lock;
};

/* A section of relocations, and the section that they change in a relocatable file. */
struct relocation_section {
	const GElf_Rela *entries;
	size_t count;
	const struct elf_section *target;
};

struct binary {
	struct binary_traits traits;
	struct elf_file *file;
	struct elf_file *debug_file;      /* `file` itself, unless it is separate */
	struct elf_file *supplement;      /* or NULL */
	struct arena arena;               /* for the thread that opens the binary */
	pthread_mutex_t libelf_lock;      /* libelf loads lazily, and does not lock */
	struct dwarf_source first_source; /* serves the checks at opening, then the first reader */
	struct name_table debug_names, supplement_names;

	LIST(struct section) sections;
	LIST(struct place) section_places;
	struct section undefined_section, got_section;
	uint64_t tls_size, tls_alignment, tls_linked_address;
	bool executable;

	struct symbol_table referenced; /* the table that the file's relocations refer to */
	LIST(struct symbol) symbols;    /* by address */
	LIST(struct place) extents;     /* the best function or object at each address */
	struct lazy names_lazy;
	uint32_t *name_buckets, *name_chains; /* indexes of symbols, plus 1 */
	size_t name_bucket_count;

	LIST(struct relocation_section) relocation_sections;
	struct lazy relocations_lazy;
	LIST(struct relocation) relocations; /* of all that occupies memory, by address */

	struct lazy hints_lazy;
	LIST(struct hint) hints; /* by address */

	pthread_mutex_t callees_lock;
	struct map callees;
	struct arena callee_arena;
};

static inline void build_once(struct binary *binary, struct lazy *lazy,
			      void (*build)(struct binary *binary))
{
	if (atomic_load_explicit(&lazy->built, memory_order_acquire))
		return;
	pthread_mutex_lock(&lazy->lock);
	if (!lazy->built)
		build(binary);
	lazy->built = true;
	pthread_mutex_unlock(&lazy->lock);
}

/* sections.c */
/* Gives each of a file's sections its address. */
void lay_out_sections(struct elf_file *file);
void load_sections(struct binary *binary);
const struct section *section_named(const struct binary *binary, const char *name);
/* The file's bytes from an address to the end of its section, or NULL. */
const uint8_t *bytes_at(const struct binary *binary, uint64_t address, size_t *size);

/* symbols.c */
void load_symbols(struct binary *binary);
/* The one symbol of a kind and name, or NULL. For a few look-ups, this beats building an index. */
const struct symbol *scan_for_symbol(const struct binary *binary, enum symbol_kind kind,
				     const char *name);

/* relocations.c */
void load_relocation_sections(struct binary *binary);
/* None, unless the section holds relocations that are still to be applied. */
struct relocation_section read_relocations(const struct elf_file *file,
					   const struct elf_section *section);
struct relocation resolve_relocation(const struct binary *binary,
				     const struct symbol_table *symbols,
				     const struct relocation_section *section,
				     const GElf_Rela *entry);
/* Like binary_relocations(), for any section, and with a linked file's dynamic relocations. */
const struct relocation *relocations_between(struct binary *binary, uint64_t low, uint64_t high,
					     size_t *count);

/* relocate.c */
/* A relocated copy, for the caller to free, of bytes that one section holds; or NULL. */
uint8_t *relocated_copy(struct binary *binary, uint64_t address, uint64_t size);
/* Relocates, in place, the sections of a relocatable file that libdw reads. */
void relocate_for_libdw(struct binary *binary);

/* got.c */
/* The made-up entry that a relocation in a relocatable file refers to, or 0. */
uint64_t made_up_got_entry(const struct binary *binary, const GElf_Rela *relocation);

/* debug_file.c */
bool find_debug_file(struct binary *binary, const struct binary_request *request,
		     struct binary_error *error);
bool find_supplement(struct binary *binary, const struct binary_request *request,
		     struct binary_error *error);

/* unpack.c */
bool unpack_dwarf(struct binary *binary, struct binary_error *error);
/* A relocatable file has each type unit in a section group, where libdw does not look. */
void join_type_units(struct elf_file *file);

/* dwarf_source.c */
/* Opens `first_source`, and checks that there is something to read. */
bool start_dwarf(struct binary *binary, struct binary_error *error);

/* unit_check.c */
/* Fails unless some unit in `first_source` can give true answers. */
bool check_units(const struct binary *binary, struct binary_error *error);
/* The compiler and, from gcc, its options. Empty if the unit does not say. */
const char *producer_of(Dwarf_Die *unit);

/* world.c */
enum world detect_world(const struct binary *binary);
struct span module_name(const struct binary *binary);

/* kernel_hints.c and landing_pads.c: these add to `hints`. */
void add_kernel_hints(struct binary *binary);
void add_landing_pads(struct binary *binary);
