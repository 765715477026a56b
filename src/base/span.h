/* A stretch of bytes that someone else owns. It need not end in NUL and may contain one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct span {
	const char *start;
	size_t length;
};

static inline struct span span_of(const char *text)
{
	return (struct span){ text, strlen(text) };
}

static inline struct span span_between(const char *start, const char *end)
{
	return (struct span){ start, (size_t)(end - start) };
}

static inline const char *span_end(struct span span)
{
	return span.start + span.length;
}

static inline bool span_starts_with(struct span span, const char *prefix)
{
	size_t length = strlen(prefix);

	return span.length >= length && memcmp(span.start, prefix, length) == 0;
}

static inline bool span_ends_with(struct span span, const char *suffix)
{
	size_t length = strlen(suffix);

	return span.length >= length && memcmp(span_end(span) - length, suffix, length) == 0;
}

/* Where `part` first occurs, or NULL. */
static inline const char *span_find(struct span span, const char *part)
{
	return span.length ? memmem(span.start, span.length, part, strlen(part)) : NULL;
}

static inline bool span_equals(struct span one, struct span other)
{
	return one.length == other.length &&
	       (!one.length || memcmp(one.start, other.start, one.length) == 0);
}

static inline bool span_is(struct span span, const char *text)
{
	return span.length == strlen(text) && span_starts_with(span, text);
}

/* All of a text of 1 to 8 bytes in one word. The reads overlap, so that they take no loop. */
static inline uint64_t short_text_word(struct span text)
{
	const unsigned char *bytes = (const unsigned char *)text.start;
	uint32_t head, tail;

	if (text.length < sizeof(head))
		return bytes[0] | bytes[text.length / 2] << 8 | bytes[text.length - 1] << 16;
	memcpy(&head, bytes, sizeof(head));
	memcpy(&tail, bytes + text.length - sizeof(tail), sizeof(tail));
	return head | (uint64_t)tail << 32;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}
