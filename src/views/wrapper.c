#include "views/wrapper.h"

static struct view *inner_of(struct view *view)
{
	return ((struct wrapper *)view)->inner;
}

void wrapper_begin_file(struct view *view, const char *file, struct binary *binary,
			struct debug_reader *reader)
{
	struct view *inner = inner_of(view);

	if (inner->begin_file)
		inner->begin_file(inner, file, binary, reader);
}

bool wrapper_select(struct view *view, const struct listed_function *function,
		    struct analysis_request *request)
{
	return inner_of(view)->select(inner_of(view), function, request);
}

void wrapper_render(struct view *view, const struct listed_function *function,
		    const struct analysis *analysis, struct buffer *out)
{
	inner_of(view)->render(inner_of(view), function, analysis, out);
}

static void wrapper_echo(struct view *view, const struct function_text *text, struct buffer *out)
{
	inner_of(view)->echo(inner_of(view), text, out);
}

static int wrapper_finish(struct view *view, struct buffer *out)
{
	return inner_of(view)->finish(inner_of(view), out);
}

void wrapper_init(struct wrapper *wrapper, struct view *inner)
{
	wrapper->inner = inner;
	wrapper->view = (struct view){
		.begin_file = wrapper_begin_file,
		.select = wrapper_select,
		.render = wrapper_render,
		.echo = inner->echo ? wrapper_echo : NULL,
		.finish = inner->finish ? wrapper_finish : NULL,
		.searches_types = inner->searches_types,
	};
}
