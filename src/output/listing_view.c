#include "output/listing_view.h"

#include "output/comment.h"
#include "output/text.h"
#include "parsers/function_text.h"
#include "parsers/line.h"

/* Copies a text out, leaving out or joining the ranges that it is given. */
struct copier {
	struct span all;
	size_t at;
	struct text_ranges dropped, joined;
	struct buffer *out;
};

static struct copier copier_of(const struct listing_view *view, const struct function_text *text,
			       struct buffer *out)
{
	return (struct copier){
		.all = text->all,
		.dropped = text->stale,
		.joined = view->normalize ? text->split : (struct text_ranges){ 0 },
		.out = out,
	};
}

/* Where the first range that the copier has not passed starts. */
static size_t next_start(struct text_ranges *ranges, size_t at)
{
	for (; ranges->count; ranges->items++, ranges->count--)
		if (ranges->items->start >= at)
			return ranges->items->start;
	return SIZE_MAX;
}

static void copy_plainly(struct copier *copier, size_t end)
{
	buffer_span(copier->out, (struct span){ copier->all.start + copier->at, end - copier->at });
	copier->at = end;
}

/* Goes further if `end` is inside a range. */
static void copy_until(struct copier *copier, size_t end)
{
	while (copier->at < end) {
		size_t dropped = next_start(&copier->dropped, copier->at);
		size_t joined = next_start(&copier->joined, copier->at);

		if (dropped < joined && dropped < end) {
			copy_plainly(copier, dropped);
			copier->at = copier->dropped.items->end;
		} else if (joined < end) {
			copy_plainly(copier, joined);
			copier->at = copier->joined.items->end;
			function_text_join(span_between(copier->all.start + joined,
							copier->all.start + copier->at),
					   copier->out);
		} else {
			copy_plainly(copier, end);
		}
	}
}

static void append_weight(struct listing_view *view, const struct listed_function *function,
			  size_t instruction, struct buffer *out)
{
	size_t start = out->length;

	buffer_text(out, SAMPLES_MARK);
	view->weigh(view, function, instruction, out);
	if (out->length == start + strlen(SAMPLES_MARK))
		out->length = start;
}

static void append_explanation(const struct listing_view *view, const struct access *access,
			       struct span text, struct buffer *out)
{
	const char *newline = memchr(text.start, '\n', text.length);
	const char *paint = view->colour ? PAINT_FAINT : NULL;
	bool has_crlf = newline && newline > text.start && newline[-1] == '\r';

	for (unsigned i = 0; i < access->explanation_count; i++) {
		buffer_text(out, has_crlf ? "\r\n" EXPLANATION_MARK : "\n" EXPLANATION_MARK);
		paint_begin(out, paint);
		text_append(out, span_of(access->explanation[i]));
		paint_end(out, paint);
	}
}

/* The records from `first` to `end` are all those of one instruction. */
static void annotate(struct listing_view *view, const struct listed_function *function,
		     size_t instruction, const struct access *first, const struct access *end,
		     struct copier *copier)
{
	struct instruction_place place = function->text->places[instruction];

	copy_until(copier, place.comment);
	for (const struct access *access = first; access != end; access++)
		if (access->role != ACCESS_FORMED && access->silence == SILENCE_NONE)
			comment_append(access, view->colour, copier->out);
	if (view->weigh)
		append_weight(view, function, instruction, copier->out);
	if (!view->explain)
		return;
	copy_until(copier, place.last);
	for (const struct access *access = first; access != end; access++)
		if (access->role != ACCESS_FORMED)
			append_explanation(view, access, copier->all, copier->out);
}

static void render(struct view *base, const struct listed_function *function,
		   const struct analysis *analysis, struct buffer *out)
{
	struct listing_view *view = (struct listing_view *)base;
	struct copier copier = copier_of(view, function->text, out);
	const struct access *access = analysis->accesses;
	size_t left = analysis->access_count;

	for (size_t i = 0; i < function->instruction_count; i++) {
		const struct access *first = access;

		for (; left && access->instruction == i; left--)
			access++;
		if (access != first || view->weigh)
			annotate(view, function, i, first, access, &copier);
	}
	copy_until(&copier, copier.all.length);
}

static void echo(struct view *base, const struct function_text *text, struct buffer *out)
{
	struct copier copier = copier_of((struct listing_view *)base, text, out);

	copy_until(&copier, text->all.length);
}

static bool select_function(struct view *base, const struct listed_function *function,
			    struct analysis_request *request)
{
	(void)function;
	request->explanations = ((struct listing_view *)base)->explain;
	return true;
}

void listing_view_init(struct listing_view *view)
{
	view->view.select = select_function;
	view->view.render = render;
	view->view.echo = echo;
}
