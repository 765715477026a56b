/* An access as JSON. The man page documents the fields. These write into an open object. */
#pragma once

#include "stream/view.h"

/* file, function, function_offset, address, instruction */
void record_instruction(const struct listed_function *function, size_t instruction,
			struct buffer *out);
/* access, size, and the answer or the reason for none */
void record_access(const struct access *access, struct buffer *out);
void record_source(const struct listed_function *function, size_t instruction, struct buffer *out);
