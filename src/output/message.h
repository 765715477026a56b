/* Standard error. Safe on any thread. */
#pragma once

/* Prints `typeann: TEXT` as one line, with control characters replaced. */
void message(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Shows a line on the terminal until the next one, or a message, replaces it. NULL erases it. */
void message_progress(const char *text);
