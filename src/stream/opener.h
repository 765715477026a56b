/* From the name in a listing's header to an open binary. */
#pragma once

#include "base/map.h"
#include "stream/stream.h"
#include "stream/target.h"

struct opener {
	const struct stream_options *options;
	struct view *view;
	char *archive;          /* the last that GNU objdump announced, or NULL */
	struct map occurrences; /* of each name since the archive began */
	char *name;             /* of the file being listed */
	unsigned occurrence;

	/* The outcome for the last file opened, which may be listed again and again. */
	char *opened_name;
	struct target *target;
	bool lacks_debug_info;
};

void opener_enter_archive(struct opener *opener, struct span name);
void opener_name_file(struct opener *opener, struct span name);
/*
 * Sets `target`, or `lacks_debug_info`, for the file named last. Returns NULL, or a message that
 * has not been shown yet, which the caller frees.
 */
char *opener_open(struct opener *opener);
void opener_free(struct opener *opener);
