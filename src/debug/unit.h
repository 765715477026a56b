/* The units of the debug information, as all threads see them: by offsets, with no libdw handle. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/sorted.h"
#include "debug/debug.h"
#include "debug/walk.h"

enum unit_home {
	HOME_INFO,
	HOME_TYPES,      /* DWARF 4's .debug_types */
	HOME_SUPPLEMENT, /* the dwz file */
	HOME_SPLIT_TYPE, /* a type unit of a .dwo file, which only a reference leads to */
};

struct unit_address {
	enum unit_home home;
	uint64_t offset; /* of the unit's own entry; of the skeleton for a split unit */
};

/* Where an entry lies, counted from the unit's own entry. */
typedef uint32_t entry_t;

struct code_range {
	struct range range;
	uint64_t owner; /* an entry_t, or a unit's offset */
};

typedef LIST(struct code_range) code_map;

/* Where a variable or a piece of one is kept. */
struct placement {
	uint64_t address;
	entry_t entry;
	uint32_t piece_offset, piece_size; /* size 0 for all */
};

typedef LIST(struct placement) placement_list;

enum name_kind {
	NAME_FUNCTION,       /* an external one with no address, by its symbol's name */
	NAME_VARIABLE,       /* likewise */
	NAME_RECORD,         /* a definition, by its full name */
	NAME_LOCAL_FUNCTION, /* a definition with no address */
	NAME_LOCAL_VARIABLE, /* one with no location, which may be thread-local */
	NAME_KINDS
};

struct named_entry {
	uint64_t key; /* see name_key() */
	entry_t entry;
	union {
		uint32_t shape;    /* of a record: copies of one have the same */
		uint32_t is_local; /* of anything else: it is of no use to other units */
	};
};

/* A type or namespace that is declared in another. */
struct nesting {
	entry_t entry, parent;
};

/* What one scan of a unit finds. It does not change afterwards. */
struct unit_index {
	code_map functions;
	placement_list variables;         /* by address */
	LIST(struct named_entry) names;   /* by key */
	LIST(struct named_entry) records; /* these and the rest, in the unit's order */
	LIST(entry_t) typedefs;
	LIST(struct nesting) nestings;
	LIST(struct unit_address) imports;
	enum language language;
	const char *damage; /* or NULL */
};

/* The last two have far more to read, and are seldom needed. */
enum scan_depth {
	SCAN_OUTER,   /* the file's scope and namespaces, and the types and variables in classes */
	SCAN_INNER,   /* what is in functions, and the functions that are defined in classes */
	SCAN_METHODS, /* the functions that are declared in classes */
	SCAN_DEPTHS,
};

struct unit {
	struct unit_address address;
	pthread_mutex_t scan_lock;
	struct unit_index *_Atomic indexes[SCAN_DEPTHS];
	bool in_catalog; /* under the catalog's lock */
};

/* All units but the dwz file's, which are found through imports. */
struct unit_directory {
	pthread_mutex_t lock;
	struct map by_address;
	atomic_bool listed; /* once it is, the rest does not change */
	LIST(struct unit *) units;
	code_map code;
	struct unit **owners; /* beside `code` */
	const char *damage;   /* or NULL */
};

const struct unit_directory *unit_directory(struct debug_reader *reader);
void unit_directory_free(struct unit_directory *directory);
struct unit *unit_at(struct debug_reader *reader, struct unit_address address);
/* The unit with code at an address, or NULL. */
struct unit *unit_with_code(struct debug_reader *reader, uint64_t address);
/* The unit that holds an entry, with the unit's own entry in `root`; or NULL. */
struct unit *unit_of_die(struct debug_reader *reader, Dwarf_Die *die, Dwarf_Die *root);
struct unit_address unit_address_of(struct debug_reader *reader, Dwarf_Die *root);
/* Finds the unit's own entry in this reader's handle: for a split unit, that in the .dwo file. */
bool unit_root(struct debug_reader *reader, struct unit *unit, Dwarf_Die *root);

static inline Dwarf_Die die_in_unit(const Dwarf_Die *root, entry_t entry)
{
	return die_at((struct type_origin){ (char *)root->addr + entry, root->cu });
}

static inline entry_t entry_of(const Dwarf_Die *root, const Dwarf_Die *die)
{
	return (entry_t)((const char *)die->addr - (const char *)root->addr);
}

/* These leave out code that the linker dropped. */
void code_map_add(code_map *map, const struct binary *binary, struct range range, uint64_t owner);
void code_map_add_die(code_map *map, struct debug_reader *reader, Dwarf_Die *die, uint64_t owner);
void code_map_sort(code_map *map);
/* Of several owners of the same code, the first. NULL if there is none. */
const struct code_range *code_map_find(const code_map *map, uint64_t address);

/* Scans the unit if no thread has. `root` is its own entry, or NULL to have that looked up. */
const struct unit_index *unit_index(struct debug_reader *reader, struct unit *unit,
				    enum scan_depth depth, Dwarf_Die *root);
void unit_index_free(struct unit_index *index);

static inline uint64_t name_key(enum name_kind kind, struct span name)
{
	return hash_mix(hash_text(name), kind);
}
