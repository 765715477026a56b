/* Members of ar archives. libelf knows no thin archives, and finds a member only by walking. */
#pragma once

#include "binary/elf_file.h"

/* Returns NULL and fills `error` unless the member exists and is a supported ELF file. */
struct elf_file *archive_open_member(const struct binary_request *request,
				     struct binary_error *error);
