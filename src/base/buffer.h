/* Text under construction. Zero is an empty buffer. */
#pragma once

#include <stdint.h>

#include "base/span.h"

struct buffer {
	char *bytes;
	size_t length, capacity;
};

void buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);
/* Appends `0` or `0x1f`. */
void buffer_hex(struct buffer *buffer, uint64_t number);
void buffer_decimal(struct buffer *buffer, int64_t number);
void buffer_printf(struct buffer *buffer, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

static inline void buffer_span(struct buffer *buffer, struct span text)
{
	if (text.length >= buffer->capacity - buffer->length)
		buffer_reserve(buffer, text.length);
	if (text.length)
		memcpy(buffer->bytes + buffer->length, text.start, text.length);
	buffer->length += text.length;
}

static inline void buffer_text(struct buffer *buffer, const char *text)
{
	buffer_span(buffer, span_of(text));
}

static inline void buffer_char(struct buffer *buffer, char character)
{
	buffer_span(buffer, (struct span){ &character, 1 });
}

static inline struct span buffer_contents(const struct buffer *buffer)
{
	return (struct span){ buffer->bytes, buffer->length };
}
