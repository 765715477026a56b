/* The members that the patterns name in one binary, whether or not its code touches them. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "debug/debug.h"
#include "infer/access.h"
#include "views/patterns.h"

struct wanted {
	LIST(struct range) ranges; /* where they lie in the types that the patterns start from */
	struct map aliases;        /* for objects_access_matches() */
};

void wanted_find(struct wanted *wanted, const struct patterns *patterns,
		 struct debug_reader *reader, struct arena *arena);
/* Whether an access has no type, and a displacement and width that could be a wanted member's. */
bool wanted_may_include(const struct wanted *wanted, const struct access *access);
