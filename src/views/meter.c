#include "views/meter.h"

#include <inttypes.h>
#include <langinfo.h>

#include "output/text.h"

enum {
	KINDS = 3,
	COUNT_WIDTH = 8,
	SHARE_WIDTH = 8,
	BAR_WIDTH = 16,
};

static const char *const headings[KINDS] = { "reads", "writes", "atomic" };
static const char *const paints[KINDS] = { "\033[32m", "\033[31m", "\033[35m" };

struct meter meter_new(const struct query *query, double full)
{
	static const char *const blocks[KINDS] = { "░", "▓", "█" };
	static const char *const ascii[KINDS] = { "=", "#", "@" };

	return (struct meter){ query, full,
			       strcmp(nl_langinfo(CODESET), "UTF-8") ? ascii : blocks };
}

static unsigned event_count(const struct meter *meter)
{
	return meter->query->profile ? profile_event_count(meter->query->profile) : 0;
}

static void write_glyphs(const struct meter *meter, unsigned kind, unsigned count,
			 struct buffer *out)
{
	const char *paint = meter->query->colour && count ? paints[kind] : NULL;

	paint_begin(out, paint);
	while (count--)
		buffer_text(out, meter->glyphs[kind]);
	paint_end(out, paint);
}

void meter_write_legend(const struct meter *meter, struct buffer *out)
{
	for (unsigned event = 0; event_count(meter) > 1 && event < event_count(meter); event++) {
		buffer_printf(out, "share%u: ", event + 1);
		text_append(out, span_of(profile_event_name(meter->query->profile, event)));
		buffer_text(out, event + 1 < event_count(meter) ? ", " : "\n");
	}
}

void meter_write_heading(const struct meter *meter, struct buffer *out)
{
	for (unsigned event = 0; event < event_count(meter); event++) {
		if (event_count(meter) > 1)
			buffer_printf(out, " share%u ", event + 1);
		else
			buffer_text(out, "  share ");
	}
	for (unsigned kind = 0; kind < KINDS; kind++) {
		buffer_printf(out, "%*s", COUNT_WIDTH - 1 - (int)strlen(headings[kind]), "");
		write_glyphs(meter, kind, 1, out);
		buffer_text(out, headings[kind]);
	}
	buffer_printf(out, " %*s ", BAR_WIDTH, "");
}

/* Every kind that occurs gets a cell, as one write among many reads is worth seeing. */
static void write_bar(const struct meter *meter, const struct tally *tally, const uint64_t *counts,
		      struct buffer *out)
{
	double heat = tally_heat(tally, meter->query->profile);
	double length = heat < meter->full ? BAR_WIDTH * heat / meter->full : BAR_WIDTH;
	double sum = (double)counts[0] + (double)counts[1] + (double)counts[2];
	unsigned cells[KINDS], used = 0, longest = 0;

	for (unsigned kind = 0; kind < KINDS; kind++) {
		cells[kind] =
			counts[kind] ? (unsigned)(length * (double)counts[kind] / sum + 0.5) : 0;
		cells[kind] += counts[kind] && !cells[kind];
		used += cells[kind];
		if (cells[kind] > cells[longest])
			longest = kind;
	}
	for (; used > BAR_WIDTH; used--)
		cells[longest]--;
	for (unsigned kind = 0; kind < KINDS; kind++)
		write_glyphs(meter, kind, cells[kind], out);
	buffer_printf(out, "%*s", (int)(BAR_WIDTH - used), "");
}

void meter_write(const struct meter *meter, const struct tally *tally, bool bar, struct buffer *out)
{
	const struct query *query = meter->query;
	int counts_width = (int)event_count(meter) * SHARE_WIDTH + KINDS * COUNT_WIDTH;

	if (!tally || !tally->total) {
		const char *paint = tally && query->colour ? PAINT_FAINT : NULL;
		const char *mark = query->profile ? "no samples" : "no typed access";

		paint_begin(out, paint);
		buffer_printf(out, "%*s %-*s ", counts_width, "", BAR_WIDTH, tally ? mark : "");
		paint_end(out, paint);
		return;
	}
	const uint64_t counts[KINDS] = { tally->reads, tally->writes, tally->atomics };

	if (query->profile)
		profile_write_shares(query->profile, tally->weight, out);
	for (unsigned kind = 0; kind < KINDS; kind++)
		buffer_printf(out, " %*" PRIu64, COUNT_WIDTH - 1, counts[kind]);
	buffer_char(out, ' ');
	if (bar)
		write_bar(meter, tally, counts, out);
	buffer_printf(out, "%*s ", bar ? 0 : BAR_WIDTH, "");
}
