#include "views/modes.h"

#include "base/memory.h"
#include "infer/access.h"

/* By bit of enum access_mode. */
static const char *const names[] = { "read", "write", "atomic", "call", "address" };

unsigned mode_named(struct span name)
{
	for (unsigned bit = 0; bit < COUNT_OF(names); bit++)
		if (span_is(name, names[bit]))
			return 1u << bit;
	return 0;
}

const char *mode_name(unsigned mode)
{
	return names[__builtin_ctz(mode)];
}

const char *modes_summary(unsigned modes)
{
	if (modes & ACCESS_CALL)
		return "call";
	switch (modes) {
	case 0:
		return "none";
	case ACCESS_READ | ACCESS_WRITE:
		return "read+write";
	case ACCESS_ATOMIC | ACCESS_READ:
		return "atomic-read";
	case ACCESS_ATOMIC | ACCESS_WRITE:
		return "atomic-write";
	case ACCESS_ATOMIC | ACCESS_READ | ACCESS_WRITE:
		return "atomic";
	default:
		return mode_name(modes);
	}
}
