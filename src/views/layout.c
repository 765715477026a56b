#include "views/layout.h"

#include <stdlib.h>

#include "output/text.h"
#include "types/path.h"

enum {
	ROW_LIMIT = 1 << 16, /* past it, members are not opened */
	WORD = 8,
};

struct builder {
	struct arena *arena;
	struct buffer text;
	LIST(struct row) rows;
};

static const char *spelling(struct builder *builder, const struct type *type)
{
	builder->text.length = 0;
	if (type_is_record(type) && !type->name)
		buffer_text(&builder->text, type->kind == TYPE_UNION ? "union" : "struct");
	else if (type->kind == TYPE_TYPEDEF && type->name && type_is_record(type))
		buffer_text(&builder->text, type->name); /* as declared, not the tag behind it */
	else
		type_spell(type, &builder->text);
	text_make_printable(&builder->text, 0);
	return arena_string(builder->arena, buffer_contents(&builder->text));
}

static uint64_t first_bit(const struct row *row)
{
	return 8 * row->offset + row->bit_offset;
}

static uint64_t end_bit(const struct row *row)
{
	return first_bit(row) + (row->bit_size ? row->bit_size : 8 * row->size);
}

static struct gap gap_between(uint64_t start, uint64_t end)
{
	return (struct gap){ start, end > start ? end - start : 0 };
}

static void add_row(struct builder *builder, const struct type *type, struct row row, bool members)
{
	uint32_t index = (uint32_t)builder->rows.count;

	row.type = spelling(builder, type);
	if (type->plain->incomplete)
		type = type_definition(type);
	row.size_unknown = type->plain->incomplete;
	row.size = type->plain->size;
	*LIST_PUSH(&builder->rows) = row;
	members &= type_is_record(type) && row.depth < PATH_DEPTH_LIMIT && index < ROW_LIMIT;
	uint64_t used = first_bit(&row);
	bool open_ended = false; /* no gap is proven after a member of unknown size */

	for (size_t i = 0; members && i < type_member_count(type->plain); i++) {
		const struct member *member = type_member(type->plain, i);
		struct row child = { .offset = row.offset + member->offset,
				     .parent = index,
				     .bit_size = member->bit_size,
				     .bit_offset = member->bit_offset,
				     .depth = row.depth + 1 };

		if (member->name)
			child.name = arena_string(builder->arena, span_of(member->name));
		size_t at = builder->rows.count;

		if (!open_ended)
			child.hole = gap_between(used, first_bit(&child));
		add_row(builder, member_type(member), child, true);
		open_ended = builder->rows.items[at].size_unknown;
		if (end_bit(&builder->rows.items[at]) > used)
			used = end_bit(&builder->rows.items[at]);
	}
	if (builder->rows.count > index + 1 && !open_ended)
		builder->rows.items[index].padding = gap_between(used, end_bit(&row));
	builder->rows.items[index].end = (uint32_t)builder->rows.count;
}

struct layout *layout_new(struct arena *arena, const struct type *type, bool members)
{
	struct builder builder = { .arena = arena };
	struct layout *layout = ARENA_NEW(arena, struct layout, 1);

	add_row(&builder, type, (struct row){ 0 }, members);
	size_t bytes = builder.rows.count * sizeof(struct row);

	layout->identity = type_identity(type);
	layout->rows = arena_copy(arena, builder.rows.items, bytes);
	layout->row_count = (uint32_t)builder.rows.count;
	free(builder.rows.items);
	buffer_free(&builder.text);
	return layout;
}

uint32_t layout_child(const struct layout *layout, uint32_t parent, size_t member)
{
	uint32_t row = parent + 1, end = layout->rows[parent].end;

	for (; member && row < end; member--)
		row = layout->rows[row].end;
	return row < end ? row : 0;
}

void layout_spell_path(const struct layout *layout, uint32_t row, struct buffer *out)
{
	size_t start = out->length;

	if (!row)
		return;
	layout_spell_path(layout, layout->rows[row].parent, out);
	if (!layout->rows[row].name)
		return;
	if (out->length > start)
		buffer_char(out, '.');
	buffer_text(out, layout->rows[row].name);
}

bool layout_is_folded(const struct layout *layout, uint32_t row)
{
	const struct row *rows = layout->rows, *record = &rows[row];

	if (record->end == row + 1)
		return true;
	if (!record->name)
		return false;
	/* A wrapper around one word, such as a lock, is used as a whole. */
	if (record->size <= WORD && rows[row + 1].end == record->end)
		return true;
	for (uint32_t inner = row + 1; inner < record->end; inner++)
		if (rows[inner].tally.total != record->tally.total)
			return false;
	return true;
}

uint32_t layout_next_shown(const struct layout *layout, uint32_t row)
{
	return layout_is_folded(layout, row) ? layout->rows[row].end : row + 1;
}

double tally_heat(const struct tally *tally, const struct profile *profile)
{
	double sum = 0;

	if (!tally->weight)
		return (double)tally->total;
	for (unsigned event = 0; event < profile_event_count(profile); event++)
		sum += profile_share(profile, tally->weight->periods, event);
	return sum / profile_event_count(profile);
}
