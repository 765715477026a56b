/* --stats */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

#include "views/json.h"
#include "views/views.h"
#include "views/wrapper.h"

struct counts {
	uint64_t functions, accesses, typed, members, calls, named_calls;
	uint64_t by_evidence[EVIDENCE_COUNT], by_class[CLASS_COUNT], by_silence[SILENCE_COUNT];
};

static struct {
	struct wrapper wrapper;
	pthread_mutex_t lock;
	struct counts counts;
} stats;

static void count_access(struct counts *counts, const struct access *access)
{
	bool answered = access->silence == SILENCE_NONE;

	if (access->role == ACCESS_CALL_TARGET) {
		counts->calls++;
		counts->named_calls += answered;
	}
	if (access->role != ACCESS_OPERAND)
		return;
	counts->accesses++;
	counts->typed += answered;
	counts->members += answered && access->path;
	if (!answered)
		counts->by_silence[access->silence]++;
	else if (access->memory_class != CLASS_NONE)
		counts->by_class[access->memory_class]++;
	else
		counts->by_evidence[access->evidence]++;
}

static void render(struct view *view, const struct listed_function *function,
		   const struct analysis *analysis, struct buffer *out)
{
	pthread_mutex_lock(&stats.lock);
	stats.counts.functions++;
	for (size_t i = 0; i < analysis->access_count; i++)
		count_access(&stats.counts, &analysis->accesses[i]);
	pthread_mutex_unlock(&stats.lock);
	wrapper_render(view, function, analysis, out);
}

struct view *stats_view(struct view *inner)
{
	wrapper_init(&stats.wrapper, inner);
	stats.wrapper.view.render = render;
	return &stats.wrapper.view;
}

struct report {
	struct buffer out;
	bool json;
	uint64_t whole; /* what the shares are of */
};

static void write_row(struct report *report, int indent, const char *name, uint64_t count)
{
	buffer_printf(&report->out, "%10" PRIu64 " %5.1f%%  %*s%s\n", count,
		      report->whole ? 100.0 * (double)count / (double)report->whole : 0.0, indent,
		      "", name);
}

static void write_total(struct report *report, const char *key, const char *title, uint64_t count)
{
	if (report->json)
		json_number(&report->out, key, (int64_t)count);
	else
		write_row(report, 0, title, count);
}

struct group {
	const char *key, *title;
	const uint64_t *counts;
	unsigned count;
	const char *(*name)(unsigned index);
};

static void write_group(struct report *report, struct group group)
{
	uint64_t sum = 0;

	for (unsigned i = 0; i < group.count; i++)
		sum += group.counts[i];
	if (report->json)
		json_open(&report->out, group.key, '{');
	else
		write_row(report, 0, group.title, sum);
	for (unsigned i = 0; i < group.count; i++) {
		if (group.counts[i] && report->json)
			json_number(&report->out, group.name(i), (int64_t)group.counts[i]);
		else if (group.counts[i])
			write_row(report, 2, group.name(i), group.counts[i]);
	}
	if (report->json)
		buffer_char(&report->out, '}');
}

void stats_report(bool json)
{
	const struct counts *counts = &stats.counts;
	struct report report = { .json = json, .whole = counts->accesses };

	if (json) {
		json_open(&report.out, NULL, '{');
		json_number(&report.out, "functions", (int64_t)counts->functions);
	} else {
		buffer_printf(&report.out, "%10" PRIu64 " %6s  functions\n", counts->functions, "");
	}
	write_total(&report, "accesses", "accesses", counts->accesses);
	write_total(&report, "typed", "typed", counts->typed);
	write_total(&report, "to_member", "typed down to a member", counts->members);
	write_group(&report, (struct group){ "evidence", "with a source type, by evidence",
					     counts->by_evidence, EVIDENCE_COUNT, evidence_name });
	write_group(&report, (struct group){ "classes", "with a class", counts->by_class,
					     CLASS_COUNT, memory_class_name });
	write_group(&report, (struct group){ "reasons", "untyped, by reason", counts->by_silence,
					     SILENCE_COUNT, silence_name });
	report.whole = counts->calls;
	write_total(&report, "indirect_calls", "indirect calls", counts->calls);
	write_total(&report, "named_calls", "indirect calls with a named target",
		    counts->named_calls);
	if (json)
		buffer_text(&report.out, "}\n");
	fwrite(report.out.bytes, 1, report.out.length, stderr);
	buffer_free(&report.out);
}
