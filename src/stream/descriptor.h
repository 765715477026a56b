/* Reading and writing, for descriptors that may be pipes and may not block. */
#pragma once

#include <sys/types.h>

#include "base/span.h"

/* Ends the program if it fails: quietly when the reader has gone, else with status 2. */
void write_output(struct span text);
/* As read(), but waits for input. */
ssize_t read_input(int descriptor, char *bytes, size_t size);
bool input_arrives_within(int descriptor, int milliseconds);
/* Lets a pipe hold more, so that its two ends wait for each other less. False for other files. */
bool widen_pipe(int descriptor);
