/* What the profile's own files share. */
#pragma once

#include <stdatomic.h>

#include "base/arena.h"
#include "base/memory.h"
#include "parsers/sample_line.h"
#include "views/per_file.h"
#include "views/profile.h"

/* Enough to place any sample. */
#define PERF_FIELDS "perf script -F event,period,ip,sym,symoff,dso"

enum outcome {
	OUTCOME_TYPED,
	OUTCOME_UNTYPED,
	OUTCOME_NO_ACCESS,
	OUTCOME_NOT_LISTED,
	OUTCOME_OTHER_BINARY,
	OUTCOME_UNPLACED,
	OUTCOME_MISFIT, /* it names this binary, but contradicts its symbols or its instructions */
	OUTCOME_COUNT,
};

/* The samples that the profile describes in the same words. */
struct spot {
	struct sample_place place;
	struct weight weight;
	struct site *site;    /* once it is placed */
	enum outcome outcome; /* until then */
};

/* The samples at one address of one binary. */
struct site {
	uint64_t address;
	struct weight weight;
	_Atomic enum outcome outcome;
};

/* One binary's, by address. */
struct sites {
	struct site *items;
	size_t count;
};

struct profile {
	const char *path;
	struct arena arena;
	const char *events[EVENT_LIMIT]; /* "" for samples that name none */
	unsigned event_count;
	struct weight total;
	LIST(struct spot *) spots;
	struct per_file sites;
	size_t binary_count;
};
