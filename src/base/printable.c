#include "base/printable.h"

#include <stdio.h>

enum {
	VECTOR_BYTES = 64
};

/* The length in bytes of the control character that starts here, or 0. */
static inline size_t control_length(const char *text)
{
	const unsigned char *at = (const unsigned char *)text;

	if (at[0] < 0x7f)
		return at[0] < ' ';
	if (at[0] == 0x7f)
		return 1;
	if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f) /* U+0080 to U+009F */
		return 2;
	if (at[0] == 0xe2 && at[1] == 0x80 && (at[2] == 0xa8 || at[2] == 0xa9)) /* U+2028, U+2029 */
		return 3;
	return 0;
}

const char *printable(struct arena *arena, const char *text)
{
	const char *at = text;

	while (!control_length(at))
		at++;
	if (!*at)
		return text;

	char *copy = arena_take(arena, 4 * strlen(text) + 1), *end = copy;

	while (*text) {
		size_t length = control_length(text);

		if (!length)
			*end++ = *text++;
		for (; length; length--)
			end += sprintf(end, "\\x%02x", (unsigned char)*text++);
	}
	*end = '\0';
	return copy;
}

static bool is_unusual(unsigned char byte)
{
	return (byte != 0) & ((byte < ' ') | (byte > '~'));
}

bool are_all_printable(struct span names)
{
	unsigned char unusual = 0;
	size_t at = 0;

	for (; at + VECTOR_BYTES <= names.length; at += VECTOR_BYTES)
		for (size_t i = 0; i < VECTOR_BYTES; i++)
			unusual |= is_unusual((unsigned char)names.start[at + i]);
	for (; at < names.length; at++)
		unusual |= is_unusual((unsigned char)names.start[at]);
	return !unusual;
}
