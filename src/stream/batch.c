#include "stream/batch.h"

#include <stdlib.h>

#include "output/message.h"
#include "stream/descriptor.h"
#include "stream/parts.h"

enum {
	KEPT_BUFFER_SIZE = 8 << 20 /* a buffer that one huge function grew beyond this is freed */
};

void batch_report(struct batch *batch, char *text)
{
	*LIST_PUSH(&batch->messages) = text;
}

void batch_report_skipped(struct batch *batch, const char *file, struct span function,
			  const char *reason)
{
	batch_report(batch, xasprintf("%s: %.*s is not annotated: %s", file, (int)function.length,
				      function.start, reason));
	batch->has_failed = true;
}

static struct analysis analyse_piece(struct batch *batch, struct piece *piece,
				     struct analyser *analyser)
{
	const struct analysis_request *request = &piece->request;
	const struct listed_function *function = &piece->function;
	struct instructions listed = { function->instructions, function->instruction_count };

	if (!is_part(piece))
		return analyse(analyser, function->binary, function->reader, listed, request);
	if (!piece->is_whole_listed)
		parts_list_wholes(batch, piece);
	return analyse_part(analyser, function->binary, function->reader, listed, piece->whole,
			    request);
}

/* False if the function is left to be echoed. */
static bool render_function(struct batch *batch, struct piece *piece, struct view *view,
			    struct analyser *analyser)
{
	const struct listed_function *function = &piece->function;
	struct analysis analysis = analyse_piece(batch, piece, analyser);

	if (analysis.problem) {
		batch_report_skipped(batch, function->file, function->name, analysis.problem);
		piece->text.stale.count = 0;
	} else {
		view->render(view, function, &analysis, &batch->output);
	}
	debug_reader_rest(function->reader);
	return !analysis.problem;
}

/* Done for all at once, so that one run of objdump can complete several parts. */
static void select_functions(struct batch *batch, struct view *view, unsigned worker)
{
	for (size_t i = 0; i < batch->pieces.count; i++) {
		struct piece *piece = &batch->pieces.items[i];

		if (!piece->function.instruction_count)
			continue;
		piece->function.file = batch->target->name;
		piece->function.binary = batch->target->binary;
		piece->function.reader = target_reader(batch->target, worker);
		piece->function.text = &piece->text;
		piece->is_selected = view->select(view, &piece->function, &piece->request);
		if (piece->is_selected)
			piece->whole_range = part_whole_range(&piece->function);
	}
}

/* Old comments go wherever the code could be annotated. All other text keeps every byte. */
void batch_render(struct batch *batch, struct view *view, struct analyser *analyser,
		  unsigned worker)
{
	select_functions(batch, view, worker);
	for (size_t i = 0; i < batch->pieces.count; i++) {
		struct piece *piece = &batch->pieces.items[i];

		if (!piece->function.instruction_count)
			piece->text.stale.count = 0;
		else if (piece->is_selected && render_function(batch, piece, view, analyser))
			continue;
		if (view->echo)
			view->echo(view, &piece->text, &batch->output);
	}
	arena_free(&batch->wholes);
	target_release(batch->target);
	batch->target = NULL;
}

void batch_deliver(struct batch *batch)
{
	write_output(buffer_contents(&batch->output));
	for (size_t i = 0; i < batch->messages.count; i++) {
		message("%s", batch->messages.items[i]);
		free(batch->messages.items[i]);
	}
	batch->messages.count = 0;
}

static void clear_buffer(struct buffer *buffer)
{
	if (buffer->capacity > KEPT_BUFFER_SIZE)
		buffer_free(buffer);
	buffer->length = 0;
}

void batch_clear(struct batch *batch)
{
	clear_buffer(&batch->input);
	clear_buffer(&batch->output);
	arena_reset(&batch->arena);
	batch->cut = batch->pieces.count = 0;
	batch->has_failed = false;
}

void batch_free(struct batch *batch)
{
	buffer_free(&batch->input);
	buffer_free(&batch->output);
	arena_free(&batch->arena);
	free(batch->pieces.items);
	free(batch->messages.items);
}
