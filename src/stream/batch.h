/* A run of the input, for one worker. Its functions are whole, and of one file. */
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "parsers/function_text.h"
#include "stream/target.h"
#include "stream/view.h"

/* A function or, without instructions, text that is only echoed. */
struct piece {
	struct function_text text;
	struct listed_function function;
	bool is_selected; /* by the view */
	struct analysis_request request;

	/* Where it is selected, and only part of a function. */
	struct range whole_range;
	bool is_whole_listed;
	struct instructions whole; /* none if that has failed */
};

struct batch {
	struct buffer input; /* does not move once there is a piece */
	size_t cut;          /* how much of it the pieces cover */
	LIST(struct piece) pieces;
	struct arena arena, wholes;
	struct target *target; /* or NULL */

	struct buffer output;
	LIST(char *) messages; /* shown after the output */
	bool has_failed;       /* a function was skipped */
};

/* Takes the text over. */
void batch_report(struct batch *batch, char *text);
void batch_report_skipped(struct batch *batch, const char *file, struct span function,
			  const char *reason);
void batch_render(struct batch *batch, struct view *view, struct analyser *analyser,
		  unsigned worker);
/* Writes the output and the messages. */
void batch_deliver(struct batch *batch);
/* Empties it for another use. */
void batch_clear(struct batch *batch);
void batch_free(struct batch *batch);
