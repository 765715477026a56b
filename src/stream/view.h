/* A view turns analysed functions into output. The stream runs exactly one. */
#pragma once

#include "base/buffer.h"
#include "base/status.h"
#include "infer/analysis.h"

/* A function whose text has been checked against its binary. */
struct listed_function {
	const char *file; /* as the listing names it */
	struct binary *binary;
	struct debug_reader *reader; /* this thread's */
	const struct symbol *symbol; /* or NULL */
	const struct section *section;
	struct span name; /* as the listing prints it */
	const struct instruction *instructions;
	size_t instruction_count;
	bool follows_padding; /* which is listed, right before it, and not counted as its own */
	const struct function_text *text; /* its lines, for the view that echoes them */
};

/* Only select and render must be set. Those marked "worker" run on several threads at once. */
struct view {
	/* Before any of a binary's functions. */
	void (*begin_file)(struct view *view, const char *file, struct binary *binary,
			   struct debug_reader *reader);
	/* Worker: fills the zeroed request, or returns false to skip the function. */
	bool (*select)(struct view *view, const struct listed_function *function,
		       struct analysis_request *request);
	/* Worker: what it appends comes out in the listing's order. */
	void (*render)(struct view *view, const struct listed_function *function,
		       const struct analysis *analysis, struct buffer *out);
	/* Worker: text that is not rendered, such as headers and skipped functions. */
	void (*echo)(struct view *view, const struct function_text *text, struct buffer *out);
	/* After all input. Returns an exit status; a failure of the stream overrides it. */
	int (*finish)(struct view *view, struct buffer *out);
	bool searches_types; /* begin_file goes through all of the binary's types */
};
