/* What the user asked of a view. */
#pragma once

#include <stdbool.h>

#include "views/patterns.h"

enum {
	STATUS_FOUND,
	STATUS_NOT_FOUND,
	STATUS_ERROR,
};

struct query {
	struct patterns names;     /* --match */
	struct patterns functions; /* --function */
	struct patterns types;     /* --layout */
	unsigned modes;            /* enum access_mode; 0 for every real access */
	const char *location;      /* --at */
	unsigned cache_line;
	bool maybe, source, explain;
	bool json, colour;
	struct profile *profile; /* or NULL */
};
