/* Text for a terminal: colours, and names that must not act as control codes. */
#pragma once

#include "base/buffer.h"

#define PAINT_TYPE "\033[36m"
#define PAINT_MEMBER "\033[1;32m"
#define PAINT_EXPRESSION "\033[33m"
#define PAINT_FAINT "\033[2m"

/* Both do nothing when `paint` is NULL. */
static inline void paint_begin(struct buffer *out, const char *paint)
{
	if (paint)
		buffer_text(out, paint);
}

static inline void paint_end(struct buffer *out, const char *paint)
{
	if (paint)
		buffer_text(out, "\033[0m");
}

static inline const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

/* Turns each control character from `start` on into `?`. */
static inline void text_make_printable(struct buffer *out, size_t start)
{
	for (size_t i = start; i < out->length; i++)
		if ((unsigned char)out->bytes[i] < ' ' || out->bytes[i] == 0x7f)
			out->bytes[i] = '?';
}

static inline void text_append(struct buffer *out, struct span text)
{
	size_t start = out->length;

	buffer_span(out, text);
	text_make_printable(out, start);
}
