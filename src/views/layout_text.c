/* Layouts, and the ranking of types, for a terminal. */
#include <inttypes.h>
#include <stdlib.h>

#include "output/text.h"
#include "views/code.h"
#include "views/meter.h"

#define PAINT_ALERT "\033[1;31m"

enum {
	NAME_WIDTH = 26,
	HOT_MEMBERS_SHOWN = 5,
};

struct table {
	const struct layout *layout;
	const struct query *query;
	struct meter meter;
	uint64_t line; /* the last cache line that was marked */
	struct buffer *out;
};

static const char *paint_if(const struct table *table, const char *paint)
{
	return table->query->colour ? paint : NULL;
}

static void write_painted(const struct table *table, const char *paint, const char *text)
{
	paint_begin(table->out, paint_if(table, paint));
	buffer_text(table->out, text);
	paint_end(table->out, paint_if(table, paint));
}

static void write_position(struct buffer *out, uint64_t offset, unsigned bit, uint64_t size,
			   bool in_bits)
{
	if (in_bits)
		buffer_printf(out, "%6" PRIu64 ":%u %4" PRIu64 "b", offset, bit, size);
	else
		buffer_printf(out, "%6" PRIu64 "   %4" PRIu64 " ", offset, size);
}

static void mark_cache_line(struct table *table, uint64_t offset)
{
	uint64_t size = table->query->cache_line, line = offset / size;

	if (line <= table->line)
		return;
	table->line = line;
	paint_begin(table->out, paint_if(table, PAINT_FAINT));
	buffer_printf(table->out, "------ cache line %" PRIu64 " (offset %" PRIu64 ")", line,
		      line * size);
	if (offset % size)
		buffer_printf(table->out, " began %" PRIu64 " byte%s ago", offset % size,
			      plural(offset % size));
	buffer_text(table->out, " ------");
	paint_end(table->out, paint_if(table, PAINT_FAINT));
	buffer_char(table->out, '\n');
}

static void write_gap_line(struct table *table, struct gap gap, unsigned depth, const char *name)
{
	bool in_bits = gap.bits % 8;

	if (!gap.bits)
		return;
	mark_cache_line(table, gap.start / 8);
	write_position(table->out, gap.start / 8, gap.start % 8, in_bits ? gap.bits : gap.bits / 8,
		       in_bits);
	meter_write(&table->meter, NULL, false, table->out);
	buffer_printf(table->out, "%*s", 2 * (int)depth, "");
	write_painted(table, PAINT_EXPRESSION, name);
	buffer_char(table->out, '\n');
}

/* The bits left in a byte, and then the whole bytes. */
static void write_gap(struct table *table, struct gap gap, unsigned depth, const char *name)
{
	uint64_t odd = -gap.start % 8 < gap.bits ? -gap.start % 8 : gap.bits;

	write_gap_line(table, (struct gap){ gap.start, odd }, depth, name);
	write_gap_line(table, (struct gap){ gap.start + odd, gap.bits - odd }, depth, name);
}

static void write_member(struct table *table, const struct row *row, bool folded)
{
	struct buffer *out = table->out;

	mark_cache_line(table, row->offset);
	write_position(out, row->offset, row->bit_offset, row->bit_size ? row->bit_size : row->size,
		       row->bit_size);
	meter_write(&table->meter, row->size_unknown ? NULL : &row->tally, folded, out);
	size_t start = out->length;

	buffer_printf(out, "%*s", 2 * (row->depth - 1), "");
	if (row->name) {
		buffer_text(out, row->name);
		if (row->bit_size)
			buffer_printf(out, ":%u", row->bit_size);
		pad_to(out, start, NAME_WIDTH);
	}
	write_painted(table, PAINT_TYPE, row->type);
	buffer_text(out, row->size_unknown ? " (only declared: size and use unknown)\n" : "\n");
}

static void write_members(struct table *table, uint32_t parent)
{
	const struct layout *layout = table->layout;
	const struct row *record = &layout->rows[parent];

	for (uint32_t row = parent + 1; row < record->end; row = layout->rows[row].end) {
		bool folded = layout_is_folded(layout, row);

		write_gap(table, layout->rows[row].hole, record->depth, "(hole)");
		write_member(table, &layout->rows[row], folded);
		if (!folded)
			write_members(table, row);
	}
	write_gap(table, layout->rows[parent].padding, record->depth, "(padding)");
}

static void write_title(const struct table *table)
{
	const struct layout *layout = table->layout;
	const struct row *rows = layout->rows;
	uint64_t size = rows[0].size, line = table->query->cache_line;
	uint64_t lines = size / line + (size % line > 0), total = rows[0].tally.total;
	uint64_t unused = layout->rows[0].padding.bits / 8;

	for (uint32_t row = 1; row < layout->row_count; row = rows[row].end)
		unused += layout->rows[row].hole.bits / 8;
	write_painted(table, PAINT_TYPE, rows[0].type);
	buffer_printf(table->out,
		      ": %" PRIu64 " byte%s (%" PRIu64 " unused), %" PRIu64
		      " cache line%s, %" PRIu64,
		      size, plural(size), unused, lines, plural(lines), total);
	if (table->query->profile)
		buffer_printf(table->out, " sample%s\n", plural(total));
	else
		buffer_printf(table->out, " typed access%s\n", total == 1 ? "" : "es");
}

static void write_contention(const struct table *table)
{
	contention_list list = layout_contention(table->layout, table->query);
	struct buffer *out = table->out;

	for (size_t i = 0; i < list.count; i++) {
		write_painted(table, PAINT_ALERT, "! possible false sharing");
		buffer_printf(out, " in %s, cache line %" PRIu64 ": hot written ",
			      table->layout->rows[0].type, list.items[i].line);
		layout_spell_path(table->layout, list.items[i].written, out);
		buffer_text(out, " sits beside hot read-only ");
		layout_spell_path(table->layout, list.items[i].read, out);
		buffer_char(out, '\n');
	}
	free(list.items);
}

/* The hottest row shown as a whole, among those that rank after `previous`; 0 when none is left. */
static uint32_t next_hottest(const struct layout *layout, const struct profile *profile,
			     uint32_t previous)
{
	double limit = tally_heat(&layout->rows[previous].tally, profile), best_heat = 0;
	uint32_t best = 0;

	for (uint32_t row = 1; row < layout->row_count; row = layout_next_shown(layout, row)) {
		double heat = tally_heat(&layout->rows[row].tally, profile);
		bool later = heat < limit || (heat == limit && row > previous);

		if (later && heat > best_heat && layout_is_folded(layout, row)) {
			best = row;
			best_heat = heat;
		}
	}
	return best;
}

void layout_write_text(const struct layout *layout, const struct query *query, struct buffer *out)
{
	const struct row *hottest = &layout->rows[next_hottest(layout, query->profile, 0)];
	struct table table = { layout, query,
			       meter_new(query, tally_heat(&hottest->tally, query->profile)),
			       .out = out };

	write_title(&table);
	meter_write_legend(&table.meter, out);
	buffer_text(out, "offset   size ");
	meter_write_heading(&table.meter, out);
	buffer_text(out, "member\n");
	write_members(&table, 0);
	write_contention(&table);
}

static void write_hot_members(const struct table *table)
{
	uint32_t row = 0;

	for (unsigned shown = 0; shown < HOT_MEMBERS_SHOWN; shown++) {
		row = next_hottest(table->layout, table->query->profile, row);
		if (!row)
			break;
		buffer_printf(table->out, "%7s", "");
		meter_write(&table->meter, &table->layout->rows[row].tally, true, table->out);
		buffer_text(table->out, "  .");
		layout_spell_path(table->layout, row, table->out);
		buffer_char(table->out, '\n');
	}
}

void layout_write_ranking(struct layout *const *layouts, size_t count, const struct query *query,
			  struct buffer *out)
{
	struct table table = {
		.query = query,
		.meter = meter_new(query, tally_heat(&layouts[0]->rows[0].tally, query->profile)),
		.out = out,
	};

	meter_write_legend(&table.meter, out);
	buffer_text(out, "  size ");
	meter_write_heading(&table.meter, out);
	buffer_text(out, "type\n");
	for (size_t i = 0; i < count; i++) {
		const struct row *type = &layouts[i]->rows[0];

		table.layout = layouts[i];
		buffer_printf(out, "%6" PRIu64 " ", type->size);
		meter_write(&table.meter, &type->tally, true, out);
		write_painted(&table, PAINT_TYPE, type->type);
		buffer_char(out, '\n');
		write_hot_members(&table);
		write_contention(&table);
	}
}
