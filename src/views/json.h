/* Writes JSON on one line. Commas come by themselves; `key` is NULL inside an array. */
#pragma once

#include "base/buffer.h"

/* `bracket` is `{` or `[`. */
void json_open(struct buffer *out, const char *key, char bracket);
/* Bytes that are not UTF-8 become U+FFFD. */
void json_span(struct buffer *out, const char *key, struct span text);
/* NULL is written as null. */
void json_text(struct buffer *out, const char *key, const char *text);
/* A string, since not every reader keeps 64 bits of a number. */
void json_address(struct buffer *out, const char *key, uint64_t address);
void json_number(struct buffer *out, const char *key, int64_t number);
void json_fraction(struct buffer *out, const char *key, double number);
void json_bool(struct buffer *out, const char *key, bool value);

/* Starts a string whose text the caller appends, unescaped, and then ends with the result. */
size_t json_string_begin(struct buffer *out, const char *key);
void json_string_end(struct buffer *out, size_t start);
