#include "output/comment.h"

#include "output/text.h"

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
		buffer_text(out, "\t# calls: ");
	else
		buffer_text(out, "\t# data-type: ");
	comment_answer(access, colour, out);
}
