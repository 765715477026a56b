/*
 * Look-ups in the whole file. Units are entered in a fixed order, and only as far as a search has
 * to go, so the answers are the same whenever they are asked for.
 */
#pragma once

#include "debug/unit.h"

enum {
	/* Records of one name, size and line are nearly always copies. This many are compared. */
	CATALOG_COPY_LIMIT = 6
};

struct catalog_entry {
	struct unit *unit;
	entry_t entry;
	uint32_t next; /* one more than the index of the next with this key, or 0 */
	uint32_t last; /* likewise; kept only in the first */
};

struct catalog {
	pthread_mutex_t lock;
	atomic_uint seekers; /* threads that need more of it than is there */
	LIST(struct unit *) queue;
	size_t claimed, entered; /* how many of the queue some thread scans, and are in the maps */
	LIST(struct catalog_entry) entries;
	struct map first;  /* by key: one more than an index in `entries` */
	struct map copies; /* by key and shape: how many are entered */
	LIST(struct catalog_entry) records;
};

void catalog_free(struct catalog *catalog);

struct catalog_search {
	uint64_t key;      /* a name_key() or an address_key() */
	uint32_t position; /* starts at 0 */
};

/* Finds the next entry with the key. Of the copies of one thing, only the first few are kept. */
bool catalog_next(struct debug_reader *reader, struct catalog_search *search, Dwarf_Die *die);
/* The index of the key whose first entry comes first, or `count` if none has any. */
size_t catalog_earliest(struct debug_reader *reader, const uint64_t *keys, size_t count);
/* Scans units for as long as another thread needs them: its batch holds up all later ones. */
void catalog_assist(struct debug_reader *reader);
/* Scans or enters one more unit. False if there is none. */
bool catalog_grow(struct debug_reader *reader);
/* Enters every unit. The catalog does not change after that, and can be read without its lock. */
const struct catalog *catalog_complete(struct debug_reader *reader);

/* Of a variable that starts there. */
static inline uint64_t address_key(uint64_t address)
{
	return hash_mix(hash_mix(0, address), NAME_KINDS);
}
