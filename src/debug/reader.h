/* The state behind debug.h, and what the files of this folder offer each other. */
#pragma once

#include "binary/dwarf_source.h"
#include "debug/catalog.h"
#include "debug/unit.h"

struct debug_info {
	struct binary *binary;
	const struct arch *arch;
	bool has_thread_locals;
	struct unit_directory directory;
	struct catalog catalog;
};

/* A variable or a function as the source declares it, shared by all its instances. */
struct entity {
	const char *name;
	const struct type *type;
	/* Only for functions. */
	bool no_return, convention_changed;
	bool has_prototype;
	enum language language;
};

struct inlined_call;

/* A variable without a location or, if it is its own scope, an inlined call. */
struct unlocated {
	Dwarf_Die die, scope;
	unsigned inline_depth;
};

static inline bool unlocated_is_call(const struct unlocated *unlocated)
{
	return unlocated->die.addr == unlocated->scope.addr;
}

/* The function that was last asked for. */
struct current_function {
	struct debug_function function;
	struct unit *unit;      /* or NULL */
	Dwarf_Die root;         /* the unit's own entry */
	Dwarf_Die die;          /* has no address unless there is a function */
	struct open_unit *open; /* of `unit`, or a stand-in */
	enum language language;
	struct arena arena;
	LIST(struct location) locations;
	placement_list statics;
	LIST(struct unlocated) unlocated;
	bool mentions_read, inlined_statics_read;
	LIST(struct mention) mentions;
	LIST(struct range) ranges; /* scratch */
	bool calls_listed;
	LIST(struct inlined_call) calls;
};

/* Line tables have a handle of their own: trimming the other would have a large one read again. */
struct line_tables {
	struct dwarf_source source;
	size_t cached_bytes;
	const struct unit *unit; /* the last one asked for */
	Dwarf_Die root;          /* of that; has no address if it cannot be read */
};

struct debug_reader {
	struct type_store types; /* comes first: see reader_of() */
	struct debug_info *info;
	struct dwarf_source source;
	struct dwarf_source frames; /* opened on first use, and never trimmed */
	struct line_tables lines;
	/* Roughly how much memory libdw has cached in `source`, which only closing it frees. */
	size_t cached_bytes;
	unsigned type_depth;
	LIST(struct member_node) members; /* of the records being read, innermost last */
	struct map open_units;            /* by libdw's handle */
	struct open_unit *last_unit;
	struct map definitions; /* by the name's key */
	struct current_function current;
};

static inline struct debug_reader *reader_of(const struct type_node *node)
{
	return (struct debug_reader *)node->store;
}

/* dwz's units state no language, so what they hold is read once for each that refers to it. */
static inline uint64_t die_key(const Dwarf_Die *die, enum language language)
{
	return (uintptr_t)die->addr * 8 + language;
}

static inline reg_t register_numbered(const struct arch *arch, uint64_t number)
{
	return number < arch->abi_register_count ? arch->abi_registers[number] : REG_NONE;
}

/* A printable name that lives as long as the reader's types. NULL stays NULL. */
const char *reader_name(struct debug_reader *reader, const char *name);

/* entity.c */
const struct entity *entity_of(struct debug_reader *reader, Dwarf_Die *die, enum language language);

enum {
	/* How many of the symbols at one address are looked up by name. */
	ALIAS_LIMIT = 16
};

struct declaration_search {
	enum name_kind kind;
	enum scan_depth depth;                                    /* of the current unit's index */
	bool (*take)(const struct entity *entity, void *context); /* false to go on searching */
	void *context;
};

/* Offers a unit's declarations of a symbol until one is taken. `unit` may be NULL. */
bool declared_in(struct debug_reader *reader, struct unit *unit, struct span name,
		 const struct declaration_search *search);
/* Likewise for the current unit and its imports. */
bool declared_here(struct debug_reader *reader, struct span name,
		   const struct declaration_search *search);
/* Likewise for every unit, and any of several symbols. */
bool declared_anywhere(struct debug_reader *reader, const struct symbol *symbols, size_t count,
		       const struct declaration_search *search);

/* imports.c */
/* The current unit, if any, and then all that it imports. */
const unit_list *current_family(struct debug_reader *reader);
/* Where among those the first import is whose index has a name_key(), or 0. */
size_t first_import_with(struct debug_reader *reader, uint64_t key, enum scan_depth depth);

/* function.c */
/* The function with code at an address in a unit. */
bool function_find(struct debug_reader *reader, struct unit *unit, uint64_t address,
		   Dwarf_Die *die);
uint64_t function_entry(struct debug_reader *reader, Dwarf_Die *die);

/* prototype.c */
struct prototype prototype_of_definition(struct debug_reader *reader, Dwarf_Die *die);
/* From what the current unit says under the name of any symbol at the address. */
bool prototype_by_name(struct debug_reader *reader, uint64_t address, struct prototype *prototype);

/* variables.c */
/* The entry's code, in the current function's arena. */
const struct range *ranges_read(struct debug_reader *reader, Dwarf_Die *die, uint32_t *count);
/* Adds the static variables of the inlined functions to the current one's. */
void inlined_statics_read(struct debug_reader *reader);

/* mentions.c */
void mention_note(struct debug_reader *reader, const Dwarf_Die *die, const Dwarf_Die *scope,
		  unsigned inline_depth);

/* source.c */
struct inlined_call {
	Dwarf_Die die;
	const struct range *ranges;
	uint32_t range_count;
	uint32_t end; /* the index of the first call after it that is not inside it */
};
