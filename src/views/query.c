#include "views/query.h"

#include "views/code.h"

/* `f.cold` and `f.isra.0` are parts of `f`. */
static bool function_matches(const struct patterns *patterns, struct span name)
{
	const char *dot = memchr(name.start, '.', name.length);

	return patterns_match(patterns, name) ||
	       (dot && patterns_match(patterns, span_between(name.start, dot)));
}

bool query_wants_function(const struct query *query, const struct listed_function *function)
{
	if (!patterns_given(&query->functions))
		return true;
	return function_matches(&query->functions, code_origin(function).name) ||
	       (function->symbol &&
		function_matches(&query->functions, span_of(function->symbol->name)));
}
