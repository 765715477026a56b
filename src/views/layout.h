/* A copy of a type's layout that outlives the type, with counts of the accesses to each part. */
#pragma once

#include "base/arena.h"
#include "types/type.h"
#include "views/profile.h"
#include "views/query.h"

/* Instructions or, with a profile, samples. One that reads and writes counts as both. */
struct tally {
	uint64_t reads, writes, atomics, total;
	struct weight *weight; /* with a profile, once there is a sample */
};

/* Bits that no member uses. */
struct gap {
	uint64_t start, bits;
};

/* A member at any depth. Its own members follow it. */
struct row {
	const char *name; /* NULL if it is anonymous or a base class */
	const char *type;
	uint64_t offset, size; /* in the outermost struct; of the storage unit for a bitfield */
	uint32_t end;          /* the index past its last descendant */
	uint32_t parent;
	uint16_t bit_size;
	uint8_t bit_offset, depth;
	bool size_unknown;        /* as of a base class that is only declared */
	struct gap hole, padding; /* before it, and after its last member */
	struct tally tally;
};

/* The first row is the type itself. */
struct layout {
	uint64_t identity;
	struct row *rows;
	uint32_t row_count;
};

/* With `members` false it has only the first row. */
struct layout *layout_new(struct arena *arena, const struct type *type, bool members);
/* The row of a member of the record that `parent` is, or 0 if it has none. */
uint32_t layout_child(const struct layout *layout, uint32_t parent, size_t member);
/* Appends `se.avg.load_avg`. */
void layout_spell_path(const struct layout *layout, uint32_t row, struct buffer *out);
/* Whether a row's members would tell nothing that it does not. */
bool layout_is_folded(const struct layout *layout, uint32_t row);
/* The next row, when the members of folded ones are passed over. */
uint32_t layout_next_shown(const struct layout *layout, uint32_t row);

/* What things are ranked by: the accesses, or the mean share of the profile's events. */
double tally_heat(const struct tally *tally, const struct profile *profile);

/* A cache line on which a hot written member sits beside a hot read-only one. */
struct contention {
	uint64_t line;
	uint32_t written, read; /* the rows of the hottest such pair */
};

typedef LIST(struct contention) contention_list;

/* By line; none without a profile. The caller frees the items. */
contention_list layout_contention(const struct layout *layout, const struct query *query);

void layout_write_text(const struct layout *layout, const struct query *query, struct buffer *out);
void layout_write_ranking(struct layout *const *layouts, size_t count, const struct query *query,
			  struct buffer *out);
void layout_write_json(const struct layout *layout, const struct query *query, struct buffer *out);
