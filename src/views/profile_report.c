/* What became of the samples, so that the user knows how much of the profile a view shows. */
#include <inttypes.h>
#include <stdio.h>

#include "output/message.h"
#include "output/text.h"
#include "views/profile_data.h"

enum {
	MISFITS_TOLERATED = 20 /* one in this many: a running kernel patches its own code */
};

static const char *const outcome_names[OUTCOME_COUNT] = {
	[OUTCOME_TYPED] = "typed",
	[OUTCOME_UNTYPED] = "on an access with no type",
	[OUTCOME_NO_ACCESS] = "on an instruction with no memory operand",
	[OUTCOME_NOT_LISTED] = "in code that was not listed or not selected",
	[OUTCOME_OTHER_BINARY] = "in other binaries",
	[OUTCOME_UNPLACED] = "could not be placed",
	[OUTCOME_MISFIT] = "could not be placed: they contradict the binary",
};

static void write_table(const struct profile *profile, const struct weight *outcomes)
{
	struct buffer out = { 0 };

	for (unsigned event = 0; event < profile->event_count; event++) {
		if (*profile->events[event]) {
			buffer_text(&out, event ? ", " : " of ");
			buffer_text(&out, profile->events[event]);
		}
	}
	buffer_char(&out, '\0');
	message("%" PRIu64 " sample%s%s:", profile->total.samples, plural(profile->total.samples),
		out.bytes);
	out.length = 0;
	for (unsigned i = 0; i < OUTCOME_COUNT; i++) {
		if (!outcomes[i].samples && i != OUTCOME_TYPED)
			continue;
		buffer_printf(&out, "%10" PRIu64 " ", outcomes[i].samples);
		profile_write_shares(profile, &outcomes[i], &out);
		buffer_printf(&out, " %s\n", outcome_names[i]);
	}
	fwrite(out.bytes, 1, out.length, stderr);
	buffer_free(&out);
}

/* A hardware event is exact only with the modifier `p` or `P`, as in `cycles:pp` or `cpu/x/P`. */
static bool skids(const char *event)
{
	if (strstr(event, "cpu-clock") || strstr(event, "task-clock"))
		return true;
	if (!strstr(event, "cycles") && !strstr(event, "instructions"))
		return false;
	const char *modifiers = event + strlen(event);

	while (modifiers > event && !strchr(":/", modifiers[-1]))
		modifiers--;
	return modifiers == event || !strpbrk(modifiers, "pP");
}

/* The file with the most samples at one spot, as a hint of what was profiled; or NULL. */
static const char *busiest_file(const struct profile *profile)
{
	const struct spot *best = NULL;

	for (size_t i = 0; i < profile->spots.count; i++) {
		const struct spot *spot = profile->spots.items[i];

		if (spot->place.file.length &&
		    (!best || spot->weight.samples > best->weight.samples))
			best = spot;
	}
	return best ? best->place.file.start : NULL;
}

static bool check_fit(const struct profile *profile, const struct weight *outcomes)
{
	uint64_t placed = 0, misfits = outcomes[OUTCOME_MISFIT].samples;
	uint64_t unplaced = outcomes[OUTCOME_UNPLACED].samples;

	for (unsigned i = OUTCOME_TYPED; i <= OUTCOME_NOT_LISTED; i++)
		placed += outcomes[i].samples;
	if (misfits > placed / MISFITS_TOLERATED) {
		message("%s: the samples do not fit the binary, so do not trust these weights; "
			"if it is the build that ran, it was loaded elsewhere: use " PERF_FIELDS,
			profile->path);
		return false;
	}
	if (unplaced) {
		message("%s: to place samples for certain, give the binary's own addresses or the "
			"output of " PERF_FIELDS " --no-demangle",
			profile->path);
	} else if (!placed) {
		const char *file = busiest_file(profile);

		message("%s: no sample is in the listed binary%s%s", profile->path,
			file ? "; the hottest is in " : "; if it was loaded elsewhere, use ",
			file ? file : PERF_FIELDS);
	}
	return placed;
}

bool profile_report(const struct profile *profile)
{
	struct weight outcomes[OUTCOME_COUNT] = { 0 };

	if (!profile->binary_count)
		return true;
	for (size_t i = 0; i < profile->spots.count; i++) {
		const struct spot *spot = profile->spots.items[i];

		weight_add(&outcomes[spot->site ? spot->site->outcome : spot->outcome],
			   &spot->weight);
	}
	write_table(profile, outcomes);
	for (unsigned event = 0; event < profile->event_count; event++)
		if (skids(profile->events[event]))
			message("%s is a timer or an imprecise event: its samples skid past the "
				"instruction that was slow, and may count for the wrong member",
				profile->events[event]);
	return check_fit(profile, outcomes);
}
