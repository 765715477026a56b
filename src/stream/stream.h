/* Reads listings, hands their functions to worker threads, and writes the results in order. */
#pragma once

#include "stream/view.h"

struct stream_options {
	const char *const *inputs;     /* ends with NULL; `-` is standard input */
	const char *exe;               /* or NULL */
	const char *debug_file;        /* or NULL */
	const char *const *debug_dirs; /* ends with NULL */
	unsigned jobs;
	bool exits_after; /* the last file may be left open */
	bool progress;    /* show it on standard error, once the run proves long */
};

/* Writes to standard output and returns the exit status. */
int stream_run(const struct stream_options *options, struct view *view);
