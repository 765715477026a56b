/* How a record's answer is spelled, in every view. */
#pragma once

#include "base/buffer.h"
#include "infer/access.h"

/*
 * Appends `TYPE +OFF (PATH) [EXPRESSION]`, `(class)` or a method's name. The record must have an
 * answer. Control characters in names are replaced, so the result is one line without tabs.
 */
void comment_answer(const struct access *access, bool colour, struct buffer *out);
/* Appends a tab and `# LABEL: ANSWER`. */
void comment_append(const struct access *access, bool colour, struct buffer *out);
