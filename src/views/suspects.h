/* Untyped accesses that could be to a wanted member, going by their displacement and width. */
#pragma once

#include "base/arena.h"
#include "debug/debug.h"
#include "infer/access.h"
#include "views/patterns.h"

/* Where the wanted members lie in the types that the patterns name. */
struct wanted_bytes {
	const struct range *ranges;
	size_t count;
};

struct wanted_bytes suspects_prepare(const struct patterns *patterns, struct debug_reader *reader,
				     struct arena *arena);
bool suspects_include(const struct wanted_bytes *wanted, const struct access *access);
