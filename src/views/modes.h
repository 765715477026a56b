/* The names of the ways in which memory is used. */
#pragma once

#include "base/span.h"

/* The enum access_mode of that name, or 0. */
unsigned mode_named(struct span name);
/* The name of one enum access_mode. */
const char *mode_name(unsigned mode);
/* One word for a set of them: `read`, `read+write`, `atomic`. */
const char *modes_summary(unsigned modes);
