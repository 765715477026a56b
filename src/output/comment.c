#include "output/comment.h"

#include "output/text.h"

#define TYPE_LABEL "data-type"
#define CALLS_LABEL "calls"

const char *comment_label(const struct access *access)
{
	return access->role == ACCESS_CALL_TARGET ? CALLS_LABEL : TYPE_LABEL;
}

static inline void append_enclosed(struct buffer *out, const char *open, const char *name,
				   const char *close, const char *paint)
{
	buffer_text(out, open);
	paint_begin(out, paint);
	buffer_text(out, name);
	paint_end(out, paint);
	buffer_text(out, close);
}

static void append_type(const struct access *access, const char *paint, struct buffer *out)
{
	paint_begin(out, paint);
	type_spell(access->type, out);
	paint_end(out, paint);
	buffer_text(out, " +");
	buffer_hex(out, (uint64_t)access->extent.offset);
}

void comment_answer(const struct access *access, bool colour, struct buffer *out)
{
	if (access->memory_class != CLASS_NONE) {
		append_enclosed(out, "(", memory_class_name(access->memory_class), ")",
				colour ? PAINT_FAINT : NULL);
		return;
	}
	if (access->method)
		append_enclosed(out, "", access->method, "", colour ? PAINT_MEMBER : NULL);
	else
		append_type(access, colour ? PAINT_TYPE : NULL, out);
	if (access->path && !access->method)
		append_enclosed(out, " (", access->path, ")", colour ? PAINT_MEMBER : NULL);
	if (access->expression)
		append_enclosed(out, " [", access->expression, "]",
				colour ? PAINT_EXPRESSION : NULL);
}

void comment_append(const struct access *access, bool colour, struct buffer *out)
{
	if (access->role == ACCESS_CALL_TARGET)
		buffer_text(out, "\t# " CALLS_LABEL ": ");
	else
		buffer_text(out, "\t# " TYPE_LABEL ": ");
	comment_answer(access, colour, out);
}
