/* Reading a profile, and its weights. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/sorted.h"
#include "output/message.h"
#include "parsers/samples.h"
#include "views/json.h"
#include "views/profile_data.h"

struct loader {
	struct profile *profile;
	struct map spots;
	bool has_addresses, too_many_events;
};

static struct span keep(struct profile *profile, struct span text)
{
	return span_of(text.length ? arena_string(&profile->arena, text) : "");
}

/* EVENT_LIMIT if there is no room for it. */
static unsigned event_index(struct profile *profile, struct span name)
{
	unsigned event = 0;

	while (event < profile->event_count &&
	       !span_is(name.length ? name : span_of(""), profile->events[event]))
		event++;
	if (event == profile->event_count && event < EVENT_LIMIT)
		profile->events[profile->event_count++] = keep(profile, name).start;
	return event;
}

static struct spot *spot_for(struct loader *loader, const struct sample_place *place)
{
	struct profile *profile = loader->profile;
	uint64_t key = hash_mix(hash_mix(place->is_frame, place->address), place->symbol_offset);

	key = hash_mix(hash_mix(key, hash_text(place->symbol)), hash_text(place->file));
	struct map_entry *entry = map_put(&loader->spots, key);

	if (!entry->pointer) {
		struct spot *spot = ARENA_NEW(&profile->arena, struct spot, 1);

		spot->place = *place;
		spot->place.symbol = keep(profile, place->symbol);
		spot->place.file = keep(profile, place->file);
		spot->outcome = place->known ? OUTCOME_OTHER_BINARY : OUTCOME_UNPLACED;
		entry->pointer = *LIST_PUSH(&profile->spots) = spot;
	}
	return entry->pointer;
}

static void add_sample(const struct sample *sample, void *context)
{
	struct loader *loader = context;
	struct weight weight = { .samples = sample->count };
	unsigned event = event_index(loader->profile, sample->event);

	loader->has_addresses |= sample->place.known;
	loader->too_many_events |= event == EVENT_LIMIT;
	if (event == EVENT_LIMIT || !sample->count)
		return;
	weight.periods[event] = sample->period;
	weight_add(&spot_for(loader, &sample->place)->weight, &weight);
	weight_add(&loader->profile->total, &weight);
}

static bool read_samples(struct loader *loader, FILE *file)
{
	struct sample_parser parser = { .visit = add_sample, .context = loader };
	const char *path = loader->profile->path;
	char *line = NULL;
	size_t capacity = 0;

	for (ssize_t length; !parser.error && (length = getline(&line, &capacity, file)) > 0;)
		sample_parser_line(&parser, (struct span){ line, (size_t)length });
	int error = ferror(file) ? errno : 0;

	sample_parser_end(&parser);
	free(line);
	if (error)
		message("%s: %s", path, strerror(error));
	else if (parser.error)
		message("%s:%zu: %s", path, parser.error_line, parser.error);
	else if (loader->too_many_events)
		message("%s: more than %d events; split them with perf script --per-event-dump",
			path, EVENT_LIMIT);
	else if (!loader->has_addresses || !loader->profile->total.samples)
		message("%s: no samples with an address; give lines of ADDRESS [COUNT], or the "
			"output of " PERF_FIELDS,
			path);
	else
		return true;
	return false;
}

struct profile *profile_load(const char *path)
{
	static struct profile profile;
	struct loader loader = { .profile = &profile };
	FILE *file = strcmp(path, "-") != 0 ? fopen(path, "r") : fdopen(STDIN_FILENO, "r");

	if (!file) {
		message("%s: %s", path, strerror(errno));
		return NULL;
	}
	profile.path = path;
	bool loaded = read_samples(&loader, file);

	fclose(file);
	map_free(&loader.spots);
	return loaded ? &profile : NULL;
}

/* Those in [low, high). */
static struct sites sites_between(struct sites sites, uint64_t low, uint64_t high)
{
	size_t first = count_below(sites.items, sites.count, sizeof(*sites.items), low);
	size_t end = count_below(sites.items, sites.count, sizeof(*sites.items), high);

	return (struct sites){ sites.items + first, end > first ? end - first : 0 };
}

static struct sites sites_of(struct profile *profile, const struct listed_function *function,
			     size_t first, size_t last)
{
	const struct sites *all = per_file_get(&profile->sites, function->binary);
	const struct instruction *end = &function->instructions[last];
	/* Code may jump past a lock prefix, and LLVM lists what follows it apart. */
	unsigned entries = span_starts_with(end->text, "lock") ? 2 : 1;

	return sites_between(*all, function->instructions[first].address, end->address + entries);
}

bool profile_has_samples(struct profile *profile, const struct listed_function *function)
{
	return sites_of(profile, function, 0, function->instruction_count - 1).count;
}

struct weight profile_weight(struct profile *profile, const struct listed_function *function,
			     size_t instruction)
{
	struct sites sites = sites_of(profile, function, instruction, instruction);
	struct weight weight = { 0 };

	for (size_t i = 0; i < sites.count; i++)
		weight_add(&weight, &sites.items[i].weight);
	return weight;
}

static void set_outcome(struct sites sites, enum outcome outcome)
{
	for (size_t i = 0; i < sites.count; i++)
		sites.items[i].outcome = outcome;
}

void profile_account(struct profile *profile, const struct listed_function *function,
		     const struct analysis *analysis)
{
	const struct access *access = analysis->accesses;
	size_t left = analysis->access_count;

	set_outcome(sites_of(profile, function, 0, function->instruction_count - 1),
		    OUTCOME_MISFIT);
	for (size_t i = 0; i < function->instruction_count; i++) {
		enum outcome outcome = OUTCOME_NO_ACCESS;

		for (; left && access->instruction == i; access++, left--)
			if (access->role == ACCESS_OPERAND && outcome != OUTCOME_TYPED)
				outcome = access->silence == SILENCE_NONE ? OUTCOME_TYPED
									  : OUTCOME_UNTYPED;
		set_outcome(sites_of(profile, function, i, i), outcome);
	}
}

unsigned profile_event_count(const struct profile *profile)
{
	return profile->event_count;
}

const char *profile_event_name(const struct profile *profile, unsigned event)
{
	return profile->events[event];
}

double profile_share(const struct profile *profile, const uint64_t *periods, unsigned event)
{
	uint64_t total = profile->total.periods[event];

	return total ? (double)periods[event] / (double)total : 0;
}

void profile_write_shares(const struct profile *profile, const struct weight *weight,
			  struct buffer *out)
{
	for (unsigned event = 0; event < profile->event_count; event++)
		buffer_printf(out, "%6.2f%% ",
			      100 * profile_share(profile, weight->periods, event));
}

void profile_write_json(const struct profile *profile, const struct weight *weight,
			struct buffer *out)
{
	json_number(out, "samples", (int64_t)weight->samples);
	json_open(out, "events", '[');
	for (unsigned event = 0; event < profile->event_count; event++) {
		json_open(out, NULL, '{');
		json_text(out, "event", *profile->events[event] ? profile->events[event] : NULL);
		json_number(out, "period", (int64_t)weight->periods[event]);
		json_fraction(out, "share", profile_share(profile, weight->periods, event));
		buffer_char(out, '}');
	}
	buffer_char(out, ']');
}
