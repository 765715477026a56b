/* Says why a binary cannot be used. */
#pragma once

#include "binary/binary.h"

/* Replaces what `error` held, and returns false. */
bool binary_fail(struct binary_error *error, enum binary_failure failure, const char *format, ...)
	__attribute__((format(printf, 3, 4)));
