/* A place in the code, as people paste it from a crash report. */
#pragma once

#include <stdint.h>

#include "base/span.h"

/* A bare word such as `add` is both a symbol and an address: the binary decides. */
struct crash_location {
	struct span symbol; /* or empty */
	uint64_t offset;
	uint64_t size;      /* of the symbol in the build that crashed, or 0 */
	struct span module; /* or empty */
	uint64_t address;
	bool has_address;
	bool is_return_address; /* from a backtrace or a link register */
};

/* The spans point into the text. */
bool crash_location_parse(struct span text, struct crash_location *location);
