/* Whether the file that a sample names is the listed binary. */
#pragma once

#include "views/profile_data.h"

enum owner {
	OWNER_UNKNOWN,
	OWNER_THIS,
	OWNER_OTHER,
};

struct ownership {
	const struct binary_traits *traits;
	const char *listed_name;
	struct map same_file; /* by the hash of a path: OWNER_THIS if it leads to the binary */
	bool has_same_file;
};

struct ownership ownership_new(const struct profile *profile, const char *listed_name,
			       const struct binary *binary);
void ownership_free(struct ownership *ownership);
enum owner owner_of(const struct ownership *ownership, const struct sample_place *place);

static inline bool is_kernel_address(uint64_t address)
{
	return address >> 63;
}
