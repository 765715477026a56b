/* Gathers what tables say of code, the first time that anyone asks. */
#include "binary/internal.h"

static void gather_hints(struct binary *binary)
{
	if (binary->traits.world == WORLD_KERNEL)
		add_kernel_hints(binary);
	add_landing_pads(binary);
	SORT_BY_KEY(&binary->hints);
}

const struct hint *binary_hints(struct binary *binary, uint64_t low, uint64_t high, size_t *count)
{
	build_once(binary, &binary->hints_lazy, gather_hints);
	return ITEMS_BETWEEN(&binary->hints, low, high, count);
}
