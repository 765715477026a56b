/* What one reader has learnt of one unit. It lives until the reader is trimmed. */
#pragma once

#include <elfutils/libdw.h>

#include "base/map.h"
#include "base/memory.h"
#include "types/node.h"

struct debug_reader;

enum {
	SHORT_CODES = 128 /* of abbreviations: those that take one byte */
};

typedef LIST(struct unit *) unit_list;

struct open_unit {
	Dwarf_CU *handle;
	struct arena *arena;
	const char *end; /* of its entries, or of fewer */
	Dwarf_Half version;
	uint8_t address_size, offset_size;
	enum language language; /* as the unit states it */
	struct unit *shared;    /* NULL until it is needed */

	struct map types, entities; /* by die_key() */
	/* What its code means by an address or a name. */
	struct map globals, call_targets, structs;
	struct map derived; /* by the base's type */

	unit_list family;          /* see current_family() */
	struct map imported_names; /* see first_import_with() */
	unsigned imported_depths;  /* a bit for each that is in the map */

	const struct shape *short_shapes[SHORT_CODES];
	const struct shape **long_shapes[32]; /* by the code's second byte, then its first */
};

/* The unit that holds an entry. */
struct open_unit *open_unit_of(struct debug_reader *reader, const Dwarf_Die *die);
void open_units_close(struct debug_reader *reader);
