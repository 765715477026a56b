/* Enough of C++ and Rust names to tell whether a demangled one may be a symbol's. */
#pragma once

#include "base/span.h"

static inline bool is_mangled(struct span name)
{
	return span_starts_with(name, "_Z") || span_starts_with(name, "_R");
}

/* `label` in `int geo::Shape<T>::label(int) const`; for an operator, the word before. Or empty. */
struct span demangled_identifier(struct span name);
