#include "base/printable.h"

#include <stdatomic.h>
#include <stdio.h>

#include "base/memory.h"

enum {
	VECTOR_BYTES = 64,
	PAGE_BYTES = 1024,
};

enum page_state {
	PAGE_UNCHECKED,
	PAGE_PLAIN,
	PAGE_DOUBTFUL,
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
	return (byte != 0) & ((byte < ' ') | (byte > '~') | (byte == '@'));
}

static bool are_all_plain(struct span names)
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

struct name_table name_table_of(struct span names)
{
	return (struct name_table){ names, xcalloc(names.length / PAGE_BYTES + 1, 1) };
}

/* The page's last name runs on into the next. */
static enum page_state check_page(struct span names, size_t page)
{
	size_t start = page * PAGE_BYTES, end = start + PAGE_BYTES;

	end = end < names.length ? end + strnlen(names.start + end, names.length - end)
				 : names.length;
	return are_all_plain((struct span){ names.start + start, end - start }) ? PAGE_PLAIN
										: PAGE_DOUBTFUL;
}

bool name_table_vouches(const struct name_table *table, const char *name)
{
	size_t offset = (uintptr_t)name - (uintptr_t)table->names.start;

	if (offset >= table->names.length)
		return false;
	_Atomic uint8_t *page = &table->pages[offset / PAGE_BYTES];

	if (*page == PAGE_UNCHECKED)
		*page = check_page(table->names, offset / PAGE_BYTES);
	return *page == PAGE_PLAIN;
}
