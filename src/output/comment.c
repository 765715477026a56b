#include "output/comment.h"

#include "output/text.h"

const char *comment_label(const struct access *access)
{
	return access->role == ACCESS_CALL_TARGET ? "calls" : "data-type";
}

static void append_enclosed(struct buffer *out, const char *open, const char *name,
			    const char *close, const char *paint)
{
	buffer_text(out, open);
	paint_begin(out, paint);
	text_append(out, span_of(name));
	paint_end(out, paint);
	buffer_text(out, close);
}

static void append_type(const struct access *access, const char *paint, struct buffer *out)
{
	paint_begin(out, paint);
	size_t start = out->length;

	type_spell(access->type, out);
	text_make_printable(out, start);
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
	buffer_text(out, "\t# ");
	buffer_text(out, comment_label(access));
	buffer_text(out, ": ");
	comment_answer(access, colour, out);
}
