/* Whether a debug file belongs to a binary. */
#pragma once

#include "binary/elf_file.h"

/* Empty if it has none. */
struct span build_id_of(const struct elf_file *file);
/* What shows that `debug` is from another build than `file`, or NULL. */
const char *build_difference(const struct elf_file *file, const struct elf_file *debug);

static inline bool is_same_id(struct span a, struct span b)
{
	return a.length && a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}
