/* The control flow that the file's tables tell and the listing does not. */
#include "flow/passes.h"

static void add_landing_pad(struct function *function, const struct hint *hint)
{
	for (uint32_t i = index_from(function, hint->address);
	     i < index_from(function, hint->address + hint->size); i++)
		if (function->steps[i].call && !function->steps[i].call->is_tail)
			add_edge(function, i, hint->target);
}

/* Replacement code runs in place of other code, not after what is listed before it. */
static void add_fragment(struct function *function, const struct hint *hint, uint32_t first)
{
	uint32_t site = index_at(function, hint->target),
		 end = index_from(function, hint->address + hint->size);

	if (first)
		function->steps[first - 1].falls_through = false;
	if (end > first)
		function->steps[end - 1].falls_through = false;
	if (site && site < function->count && function->steps[site - 1].falls_through)
		add_edge(function, site - 1, hint->address);
}

static void apply_hint(struct function *function, const struct hint *hint)
{
	uint32_t at = index_from(function, hint->address + 1) - 1;

	if (at >= function->count)
		return;
	switch (hint->kind) {
	case HINT_BRANCH:
		add_edge(function, at, hint->target);
		break;
	case HINT_CONTINUES:
		function->steps[at].falls_through = is_followed(function, at);
		break;
	case HINT_FRAGMENT:
		add_fragment(function, hint, at);
		break;
	case HINT_LANDING_PAD:
		add_landing_pad(function, hint);
		break;
	case HINT_RUNTIME_CONSTANT:
		function->steps[at].runtime_constant = hint;
		break;
	}
}

void apply_hints(struct function *function)
{
	size_t count;
	const struct hint *hints =
		binary_hints(function->binary, function->range.low, function->range.high, &count);

	for (size_t i = 0; i < count; i++)
		apply_hint(function, &hints[i]);
}
