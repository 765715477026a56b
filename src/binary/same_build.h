/* Whether a debug file belongs to a binary, and a dwz supplement to a debug file. */
#pragma once

#include "binary/elf_file.h"

/* Empty if it has none. */
struct span build_id_of(const struct elf_file *file);
/* What shows that `debug` is from another build than `file`, or NULL. */
const char *build_difference(const struct elf_file *file, const struct elf_file *debug);
/* The path of a file's dwz supplement, and its ID; or NULL. */
const char *supplement_link_of(const struct elf_file *file, struct span *id);
/* As build_difference(), for a supplement that should have this ID. */
const char *supplement_difference(struct span id, const struct elf_file *supplement);
