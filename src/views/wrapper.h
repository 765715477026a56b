/* A view that watches another. Embed it first, and replace callbacks after wrapper_init(). */
#pragma once

#include "stream/view.h"

struct wrapper {
	struct view view;
	struct view *inner;
};

void wrapper_init(struct wrapper *wrapper, struct view *inner);

/* These hand the call on to the inner view. */
void wrapper_begin_file(struct view *view, const char *file, struct binary *binary,
			struct debug_reader *reader);
bool wrapper_select(struct view *view, const struct listed_function *function,
		    struct analysis_request *request);
void wrapper_render(struct view *view, const struct listed_function *function,
		    const struct analysis *analysis, struct buffer *out);
