/* A layout as one JSON record. */
#include <stdlib.h>

#include "views/json.h"
#include "views/layout.h"

static void write_tally(const struct tally *tally, const struct query *query, struct buffer *out)
{
	json_number(out, "accesses", (int64_t)tally->total);
	json_number(out, "reads", (int64_t)tally->reads);
	json_number(out, "writes", (int64_t)tally->writes);
	json_number(out, "atomics", (int64_t)tally->atomics);
	if (query->profile)
		profile_write_json(query->profile,
				   tally->weight ? tally->weight : &(struct weight){ 0 }, out);
}

static void write_path(const struct layout *layout, uint32_t row, const char *key,
		       struct buffer *out)
{
	size_t start = json_string_begin(out, key);

	layout_spell_path(layout, row, out);
	json_string_end(out, start);
}

static void write_member(const struct layout *layout, uint32_t index, const struct query *query,
			 struct buffer *out)
{
	const struct row *row = &layout->rows[index];

	json_open(out, NULL, '{');
	if (row->name)
		write_path(layout, index, "name", out);
	else
		json_text(out, "name", NULL);
	json_text(out, "type", row->type);
	json_number(out, "depth", row->depth);
	json_number(out, "offset", (int64_t)row->offset);
	json_number(out, "size", (int64_t)row->size);
	if (row->bit_size) {
		json_number(out, "bit_offset", row->bit_offset);
		json_number(out, "bit_size", row->bit_size);
	}
	json_number(out, "cache_line", (int64_t)(row->offset / query->cache_line));
	write_tally(&row->tally, query, out);
	buffer_char(out, '}');
}

static void write_gap(struct gap gap, struct buffer *out)
{
	if (!gap.bits)
		return;
	json_open(out, NULL, '{');
	json_number(out, "offset", (int64_t)(gap.start / 8));
	json_number(out, "bit_offset", (int64_t)(gap.start % 8));
	json_number(out, "bits", (int64_t)gap.bits);
	buffer_char(out, '}');
}

static void write_contention(const struct layout *layout, const struct query *query,
			     struct buffer *out)
{
	contention_list list = layout_contention(layout, query);

	json_open(out, "false_sharing", '[');
	for (size_t i = 0; i < list.count; i++) {
		json_open(out, NULL, '{');
		json_number(out, "cache_line", (int64_t)list.items[i].line);
		write_path(layout, list.items[i].written, "written", out);
		write_path(layout, list.items[i].read, "read_only", out);
		buffer_char(out, '}');
	}
	buffer_char(out, ']');
	free(list.items);
}

void layout_write_json(const struct layout *layout, const struct query *query, struct buffer *out)
{
	const struct row *rows = layout->rows;

	buffer_char(out, '{');
	json_text(out, "type", rows[0].type);
	json_number(out, "size", (int64_t)rows[0].size);
	write_tally(&rows[0].tally, query, out);
	if (layout->row_count > 1) {
		json_open(out, "members", '[');
		for (uint32_t row = 1; row < layout->row_count; row++)
			write_member(layout, row, query, out);
		buffer_char(out, ']');
		json_open(out, "holes", '[');
		for (uint32_t row = 1; row < layout->row_count; row = rows[row].end)
			write_gap(layout->rows[row].hole, out);
		write_gap(layout->rows[0].padding, out);
		buffer_char(out, ']');
	}
	if (query->profile)
		write_contention(layout, query, out);
	buffer_text(out, "}\n");
}
