/* The view that writes every line back, with comments added. */
#pragma once

#include "stream/view.h"

/*
 * To build on it, embed it first in a larger struct and replace callbacks of `view` after
 * listing_view_init(), calling the old ones from the new.
 */
struct listing_view {
	struct view view;
	bool normalize; /* one line for each instruction */
	bool colour;
	bool explain;
	/* Worker, or NULL: what it appends for an instruction is shown after `# samples: `. */
	void (*weigh)(struct listing_view *view, const struct listed_function *function,
		      size_t instruction, struct buffer *out);
};

/* Sets view.select, view.render and view.echo, and leaves the rest. */
void listing_view_init(struct listing_view *view);
