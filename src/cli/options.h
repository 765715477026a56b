/* The command line. */
#pragma once

#include "base/memory.h"
#include "stream/stream.h"
#include "views/query.h"

enum view_kind {
	VIEW_LISTING,
	VIEW_ACCESSES, /* --match and its relatives, and the listing as JSON */
	VIEW_LAYOUT,
	VIEW_CRASH, /* --at */
};

struct options {
	struct stream_options stream;
	struct query query;
	enum view_kind view;
	const char *samples; /* or NULL */
	bool normalize, stats;
	LIST(const char *) debug_dirs;
};

/* Ends the program after --help, --version or a mistake. */
void options_read(struct options *options, int argc, char **argv);
