/* The samples of --samples, and the instructions that they fell on. */
#pragma once

#include "stream/view.h"

enum {
	EVENT_LIMIT = 8
};

/* Periods of different events are in different units, so they are never added together. */
struct weight {
	uint64_t samples;
	uint64_t periods[EVENT_LIMIT];
};

struct profile;

/* NULL after a message. */
struct profile *profile_load(const char *path);
/* Places the samples that belong to a binary. */
void profile_add_binary(struct profile *profile, const char *file, struct binary *binary);
/* Tells on standard error what became of the samples. False if they do not fit the binaries. */
bool profile_report(const struct profile *profile);

/* Safe on any thread. */
bool profile_has_samples(struct profile *profile, const struct listed_function *function);
struct weight profile_weight(struct profile *profile, const struct listed_function *function,
			     size_t instruction);
/* Notes, for the report, what kind of instruction each of the function's samples hit. */
void profile_account(struct profile *profile, const struct listed_function *function,
		     const struct analysis *analysis);

unsigned profile_event_count(const struct profile *profile);
const char *profile_event_name(const struct profile *profile, unsigned event);
/* The part of an event's total, in the whole profile, from 0 to 1. */
double profile_share(const struct profile *profile, const uint64_t *periods, unsigned event);
/* Appends ` 12.34% ` for each event. */
void profile_write_shares(const struct profile *profile, const struct weight *weight,
			  struct buffer *out);
/* Adds `samples` and `events` to an open object. */
void profile_write_json(const struct profile *profile, const struct weight *weight,
			struct buffer *out);

static inline void weight_add(struct weight *sum, const struct weight *more)
{
	sum->samples += more->samples;
	for (unsigned event = 0; event < EVENT_LIMIT; event++)
		sum->periods[event] += more->periods[event];
}
