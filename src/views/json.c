#include "views/json.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static void begin_value(struct buffer *out, const char *key)
{
	char last = out->length ? out->bytes[out->length - 1] : '\n';

	if (last != '{' && last != '[' && last != '\n')
		buffer_char(out, ',');
	if (key) {
		buffer_char(out, '"');
		buffer_text(out, key);
		buffer_text(out, "\":");
	}
}

/* PCRE2 offers its check only as part of compiling. */
static bool is_utf8(struct span text)
{
	int error;
	PCRE2_SIZE offset;
	pcre2_code *literal = pcre2_compile((PCRE2_SPTR)text.start, text.length,
					    PCRE2_UTF | PCRE2_LITERAL, &error, &offset, NULL);
	bool is_valid = literal;

	pcre2_code_free(literal);
	return is_valid;
}

/* The length of the well-formed UTF-8 character, of two bytes or more, at the start; or 0. */
static size_t character_length(struct span text)
{
	for (size_t length = 2; *text.start & 0x80 && length <= 4 && length <= text.length;
	     length++)
		if (is_utf8((struct span){ text.start, length }))
			return length;
	return 0;
}

static size_t plain_length(struct span text)
{
	size_t length = 0;

	for (; length < text.length; length++) {
		unsigned char c = (unsigned char)text.start[length];

		if (c < ' ' || c > '~' || c == '"' || c == '\\')
			break;
	}
	return length;
}

/* Appends the first character, which is not plain, and returns its length. */
static size_t escape_character(struct buffer *out, struct span text)
{
	unsigned char c = (unsigned char)*text.start;
	size_t length = character_length(text);

	if (length)
		buffer_span(out, (struct span){ text.start, length });
	else if (c == '"' || c == '\\')
		buffer_printf(out, "\\%c", c);
	else
		buffer_printf(out, "\\u%04x", c < 0x80 ? c : 0xfffd);
	return length ? length : 1;
}

static void escape(struct buffer *out, struct span text)
{
	while (text.length) {
		size_t length = plain_length(text);

		if (length)
			buffer_span(out, (struct span){ text.start, length });
		else
			length = escape_character(out, text);
		text = span_between(text.start + length, span_end(text));
	}
}

size_t json_string_begin(struct buffer *out, const char *key)
{
	begin_value(out, key);
	buffer_char(out, '"');
	return out->length;
}

void json_string_end(struct buffer *out, size_t start)
{
	start += plain_length((struct span){ out->bytes + start, out->length - start });
	if (start < out->length) {
		struct buffer rest = { 0 };

		buffer_span(&rest, (struct span){ out->bytes + start, out->length - start });
		out->length = start;
		escape(out, buffer_contents(&rest));
		buffer_free(&rest);
	}
	buffer_char(out, '"');
}

void json_open(struct buffer *out, const char *key, char bracket)
{
	begin_value(out, key);
	buffer_char(out, bracket);
}

void json_span(struct buffer *out, const char *key, struct span text)
{
	json_string_begin(out, key);
	escape(out, text);
	buffer_char(out, '"');
}

void json_text(struct buffer *out, const char *key, const char *text)
{
	if (text) {
		json_span(out, key, span_of(text));
	} else {
		begin_value(out, key);
		buffer_text(out, "null");
	}
}

void json_address(struct buffer *out, const char *key, uint64_t address)
{
	json_string_begin(out, key);
	if (!address)
		buffer_text(out, "0x");
	buffer_hex(out, address);
	buffer_char(out, '"');
}

void json_number(struct buffer *out, const char *key, int64_t number)
{
	begin_value(out, key);
	buffer_decimal(out, number);
}

void json_fraction(struct buffer *out, const char *key, double number)
{
	begin_value(out, key);
	buffer_printf(out, "%.6f", number);
}

void json_bool(struct buffer *out, const char *key, bool value)
{
	begin_value(out, key);
	buffer_text(out, value ? "true" : "false");
}
