/*
 * Each write to a cache line takes it from the other processors, so a member that they only read
 * suffers from a neighbour that is written. The struct is taken to start on a line.
 */
#include "views/layout.h"

static const double hot_share = 0.05;   /* of the type's weight */
static const double rare_writes = 0.01; /* of a member's samples, for it to count as read-only */

struct heat {
	double written, read_only;
};

/* Zero unless the row is hot in that way. */
static struct heat heat_of(const struct layout *layout, uint32_t index, const struct query *query)
{
	const struct row *row = &layout->rows[index];
	const struct tally *tally = &row->tally;

	/* Of a long array, it is not known which line was hit. */
	if (!tally->total || !layout_is_folded(layout, index) || row->size > query->cache_line)
		return (struct heat){ 0 };
	double least = hot_share * tally_heat(&layout->rows[0].tally, query->profile);
	double heat = tally_heat(tally, query->profile);
	double written = (double)(tally->writes + tally->atomics) / (double)tally->total;

	return (struct heat){ heat * written >= least ? heat * written : 0,
			      written <= rare_writes && heat >= least ? heat : 0 };
}

static uint64_t last_byte(const struct row *row)
{
	if (row->bit_size)
		return row->offset + (row->bit_offset + row->bit_size - 1u) / 8;
	return row->offset + row->size - (row->size > 0);
}

static bool overlap(const struct row *one, const struct row *other)
{
	return !(one->bit_size && other->bit_size) && one->offset <= last_byte(other) &&
	       other->offset <= last_byte(one);
}

static void add(contention_list *list, const struct layout *layout, const struct query *query,
		struct contention found)
{
	size_t at = 0;

	while (at < list->count && list->items[at].line < found.line)
		at++;
	if (at == list->count || list->items[at].line != found.line) {
		(void)LIST_PUSH(list);
		memmove(&list->items[at + 1], &list->items[at],
			(list->count - 1 - at) * sizeof(found));
		list->items[at] = found;
		return;
	}
	struct contention *held = &list->items[at];

	if (heat_of(layout, found.written, query).written +
		    heat_of(layout, found.read, query).read_only >
	    heat_of(layout, held->written, query).written +
		    heat_of(layout, held->read, query).read_only)
		*held = found;
}

static void add_neighbours(contention_list *list, const struct layout *layout,
			   const struct query *query, uint32_t index)
{
	const struct row *written = &layout->rows[index];

	for (uint32_t i = 1; i < layout->row_count; i = layout_next_shown(layout, i)) {
		const struct row *read = &layout->rows[i];
		uint64_t later = written->offset > read->offset ? written->offset : read->offset;
		uint64_t line = later / query->cache_line;

		if (heat_of(layout, i, query).read_only > 0 && !overlap(written, read) &&
		    last_byte(written) / query->cache_line >= line &&
		    last_byte(read) / query->cache_line >= line)
			add(list, layout, query, (struct contention){ line, index, i });
	}
}

contention_list layout_contention(const struct layout *layout, const struct query *query)
{
	contention_list list = { 0 };

	for (uint32_t i = 1; query->profile && i < layout->row_count;
	     i = layout_next_shown(layout, i))
		if (heat_of(layout, i, query).written > 0)
			add_neighbours(&list, layout, query, i);
	return list;
}
