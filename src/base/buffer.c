#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

void buffer_reserve(struct buffer *buffer, size_t extra)
{
	if (extra < buffer->capacity - buffer->length)
		return;
	buffer->capacity = buffer->capacity * 2 + extra + 64;
	buffer->bytes = xreallocarray(buffer->bytes, buffer->capacity, 1);
}

void buffer_free(struct buffer *buffer)
{
	free(buffer->bytes);
	*buffer = (struct buffer){ 0 };
}

static inline void append_digits(struct buffer *buffer, uint64_t number, unsigned radix)
{
	char digits[20];
	char *end = digits + sizeof(digits), *start = end;

	do {
		*--start = "0123456789abcdef"[number % radix];
		number /= radix;
	} while (number);
	buffer_span(buffer, span_between(start, end));
}

void buffer_hex(struct buffer *buffer, uint64_t number)
{
	if (number)
		buffer_text(buffer, "0x");
	append_digits(buffer, number, 16);
}

void buffer_decimal(struct buffer *buffer, int64_t number)
{
	if (number < 0)
		buffer_char(buffer, '-');
	append_digits(buffer, number < 0 ? -(uint64_t)number : (uint64_t)number, 10);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	for (size_t needed = 64;;) {
		va_list arguments;

		buffer_reserve(buffer, needed);
		size_t room = buffer->capacity - buffer->length;
		va_start(arguments, format);
		int length = vsnprintf(buffer->bytes + buffer->length, room, format, arguments);
		va_end(arguments);
		needed = length < 0 ? 0 : (size_t)length;
		if (needed < room) {
			buffer->length += needed;
			return;
		}
	}
}
