/* A cursor over text. A scan that fails leaves it where it was. */
#pragma once

#include <endian.h>
#include <stdint.h>

#include "base/span.h"

struct scan {
	const char *at, *end;
};

static inline struct scan scan_of(struct span text)
{
	return (struct scan){ text.start, span_end(text) };
}

static inline bool scan_done(const struct scan *scan)
{
	return scan->at == scan->end;
}

/* The next character, or NUL at the end. */
static inline char scan_peek(const struct scan *scan)
{
	return scan_done(scan) ? '\0' : *scan->at;
}

static inline bool scan_char(struct scan *scan, char wanted)
{
	if (scan_done(scan) || *scan->at != wanted)
		return false;
	scan->at++;
	return true;
}

static inline bool scan_text(struct scan *scan, const char *wanted)
{
	if (!span_starts_with(span_between(scan->at, scan->end), wanted))
		return false;
	scan->at += strlen(wanted);
	return true;
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline void scan_blanks(struct scan *scan)
{
	const char *at = scan->at;

	while (at < scan->end && is_blank(*at))
		at++;
	scan->at = at;
}

static inline struct span scan_rest(const struct scan *scan)
{
	return span_between(scan->at, scan->end);
}

/* Takes blanks off the end. */
static inline void scan_trim(struct scan *scan)
{
	while (!scan_done(scan) && is_blank(scan->end[-1]))
		scan->end--;
}

static inline struct span without_byte_order_mark(struct span text)
{
	struct scan scan = scan_of(text);

	scan_text(&scan, "\xef\xbb\xbf");
	return scan_rest(&scan);
}

/* Moves past the next `wanted`. */
static inline bool scan_past(struct scan *scan, char wanted)
{
	const char *found = scan->at < scan->end
				    ? memchr(scan->at, wanted, (size_t)(scan->end - scan->at))
				    : NULL;

	if (found)
		scan->at = found + 1;
	return found;
}

static inline bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
	return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline bool is_in_word(char c)
{
	static const bool in_word[256] = {
		['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true,
		['.'] = true,         ['_'] = true,
	};

	return in_word[(unsigned char)c];
}

/* Letters, digits, dots and underscores. May be empty. */
static inline struct span scan_word(struct scan *scan)
{
	const char *start = scan->at, *at = start;

	while (at < scan->end && is_in_word(*at))
		at++;
	scan->at = at;
	return span_between(start, at);
}

/* 16 for what is no digit. */
static inline unsigned digit_value(char c)
{
	/* A table: a branch would guess wrongly at every other digit of a listing's bytes. */
	/* clang-format off */
	static const uint8_t below_16[256] = {
		['0'] = 16, 15, 14, 13, 12, 11, 10, 9, 8, 7,
		['A'] = 6, 5, 4, 3, 2, 1,
		['a'] = 6, 5, 4, 3, 2, 1,
	};
	/* clang-format on */

	return 16U - below_16[(unsigned char)c];
}

/* A number too large for 64 bits wraps. */
static inline bool scan_digits(struct scan *scan, unsigned radix, uint64_t *number)
{
	const char *start = scan->at, *at = start;
	uint64_t value = 0;

	for (unsigned digit; at < scan->end && (digit = digit_value(*at)) < radix; at++)
		value = value * radix + digit;
	scan->at = at;
	*number = value;
	return at != start;
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The next eight characters, the first in the lowest byte. */
static inline uint64_t peek_eight(const struct scan *scan)
{
	uint64_t characters;

	memcpy(&characters, scan->at, sizeof(characters));
	return le64toh(characters);
}

/* Eight lower-case hexadecimal digits at once: a kernel's addresses are a third of its listing. */
static inline bool scan_eight_digits(struct scan *scan, uint64_t *number)
{
	if (scan->end - scan->at < 8)
		return false;

	uint64_t characters = peek_eight(scan);
	uint64_t digits = (characters & EACH_BYTE(0xf)) + (characters >> 6 & EACH_BYTE(1)) * 9;

	digits &= EACH_BYTE(0xf);

	/* Spelling the digits out again gives the same characters only if they were digits. */
	uint64_t letters = (digits + EACH_BYTE(6)) >> 4 & EACH_BYTE(1);

	if (digits + EACH_BYTE('0') + letters * ('a' - '0' - 10) != characters)
		return false;
	digits = (digits << 4 | digits >> 8) & UINT64_C(0x00ff00ff00ff00ff);
	digits = (digits << 8 | digits >> 16) & UINT64_C(0x0000ffff0000ffff);
	*number = *number << 32 | (uint32_t)(digits << 16 | digits >> 32);
	scan->at += 8;
	return true;
}

/* As scan_digits(), for numbers that are often long. */
static inline bool scan_hex_digits(struct scan *scan, uint64_t *result)
{
	const char *start = scan->at;
	uint64_t number = 0;

	while (digit_value(scan_peek(scan)) < 16 && scan_eight_digits(scan, &number))
		;
	for (unsigned digit; (digit = digit_value(scan_peek(scan))) < 16; scan->at++)
		number = number << 4 | digit;
	*result = number;
	return scan->at > start;
}

/* Hexadecimal with or without 0x, as branch targets are printed. */
static inline bool scan_hex(struct scan *scan, uint64_t *number)
{
	struct scan ahead = *scan;

	scan_text(&ahead, "0x");
	if (!scan_hex_digits(&ahead, number))
		return false;
	*scan = ahead;
	return true;
}

/* Decimal, or hexadecimal after 0x, with or without a minus. */
static inline bool scan_number(struct scan *scan, int64_t *number)
{
	struct scan ahead = *scan;
	bool negative = scan_char(&ahead, '-');
	uint64_t value;

	if (!(scan_text(&ahead, "0x") ? scan_digits(&ahead, 16, &value)
				      : scan_digits(&ahead, 10, &value)))
		return false;
	*number = (int64_t)(negative ? -value : value);
	*scan = ahead;
	return true;
}
