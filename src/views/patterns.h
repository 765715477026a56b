/* The user's PCRE2 patterns. Once added, they may be matched on any thread. */
#pragma once

#include "base/memory.h"
#include "base/span.h"

enum anchoring {
	WHOLE_NAME,
	WHOLE_NAME_OR_ANCHORED, /* `^tcp_` and `_read$` say for themselves which end matters */
};

/* Zero is the empty set, which matches nothing. */
struct patterns {
	LIST(struct pattern) list;
};

/* Returns false after a message that names the long option. */
bool patterns_add(struct patterns *patterns, const char *option, const char *text,
		  enum anchoring anchoring);
bool patterns_match(const struct patterns *patterns, struct span name);
/* Whether the name, or a longer one that starts with it, may match. */
bool patterns_may_start_with(const struct patterns *patterns, struct span name);

static inline bool patterns_given(const struct patterns *patterns)
{
	return patterns->list.count > 0;
}
