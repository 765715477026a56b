/* What the user asked of a view. */
#pragma once

#include "stream/view.h"
#include "views/patterns.h"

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

bool query_wants_function(const struct query *query, const struct listed_function *function);

static inline bool query_wants_modes(const struct query *query, const struct access *access)
{
	return !query->modes || access->modes & query->modes;
}
