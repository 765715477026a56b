#include "types/path.h"

#include "base/sorted.h"
#include "types/node.h"

/* Unions of unions in damaged debug information can have more paths than there is time for. */
enum {
	STEP_BUDGET = 1 << 14,
	NESTING_LIMIT = 6
};

enum {
	LARGE_STRUCT = 256 /* bytes */
};

struct walk {
	struct path_step steps[PATH_DEPTH_LIMIT];
	int64_t size;
	path_visitor *visit;
	void *context;
	unsigned budget;
};

/* One object on the way down. */
struct place {
	const struct type *type;
	unsigned depth;
	int64_t start;  /* in the outermost object */
	int64_t offset; /* of the bytes, from this object's start */
	uint64_t stride;
	bool is_last; /* nothing follows it, so an array at its end may be longer than declared */
};

static bool walk_place(struct walk *walk, const struct place *place);

static bool report(struct walk *walk, const struct place *place)
{
	struct path path = { walk->steps,  place->depth,  place->type,
			     place->start, place->offset, place->stride };

	return walk->visit(&path, walk->context);
}

static int64_t bitfield_bytes(const struct member *member)
{
	return (member->bit_offset + member->bit_size + 7) / 8;
}

/* The first member of a struct that can reach an offset. */
static size_t first_member_at(const struct type *record, int64_t offset)
{
	const struct type_node *node = type_node(record);
	size_t low = offset < 0 ? 0
				: count_up_to(node->members, node->member_count,
					      sizeof(*node->members), (uint64_t)offset);

	low -= low > 0;
	for (uint64_t start = type_member(record, low)->offset; low; low--) {
		const struct member *before = type_member(record, low - 1);

		if (before->offset != start && !before->is_base &&
		    (int64_t)before->offset + bitfield_bytes(before) <= offset)
			break;
	}
	return low;
}

static bool walk_record(struct walk *walk, const struct place *place)
{
	const struct type *record = place->type->plain;
	size_t count = type_member_count(record);
	bool is_union = record->kind == TYPE_UNION;

	for (size_t i = is_union || !count ? 0 : first_member_at(record, place->offset); i < count;
	     i++) {
		const struct member *member = type_member(record, i);
		int64_t offset = place->offset - (int64_t)member->offset;

		if (offset + walk->size <= 0)
			break;
		if (member->bit_size && offset >= bitfield_bytes(member))
			continue;
		struct place inner = { member_type(member),
				       place->depth + 1,
				       place->start + (int64_t)member->offset,
				       offset,
				       place->stride,
				       place->is_last && (is_union || i + 1 == count) };

		walk->steps[place->depth] = (struct path_step){ place->type, member, 0 };
		if (!(member->bit_size ? report(walk, &inner) : walk_place(walk, &inner)))
			return false;
	}
	return true;
}

static bool walk_element(struct walk *walk, const struct place *array, int64_t index)
{
	const struct type *element = array->type->plain->target;
	int64_t size = (int64_t)element->plain->size;
	struct place inner = { element,       array->depth + 1,
			       array->start,  array->offset - index * size,
			       array->stride, false };

	/* A stride that leaves no room for a second access belongs to something further out. */
	if (array->stride &&
	    (array->stride + (uint64_t)walk->size <= array->type->plain->size || array->is_last)) {
		index = INDEX_VARIABLE;
		inner.stride = array->stride % (uint64_t)size ? array->stride : 0;
	} else {
		inner.start += index * size;
	}
	walk->steps[array->depth] = (struct path_step){ array->type, NULL, index };
	return walk_place(walk, &inner);
}

/* One unsigned word at the end of a large struct is a bitmap, not an old-style flexible array. */
static bool is_bitmap(const struct place *array)
{
	const struct type *element = array->type->plain->target->plain;

	return array->start >= LARGE_STRUCT && element->kind == TYPE_INTEGER &&
	       !element->is_signed && element->size == sizeof(uint64_t);
}

static bool walk_array(struct walk *walk, const struct place *place)
{
	const struct type *array = place->type->plain, *element = array->target->plain;
	int64_t size = (int64_t)array->size, step = (int64_t)element->size,
		end = place->offset + walk->size;
	bool is_open = place->is_last && (!size || (size == step && !is_bitmap(place)));

	if (!step || (!is_open && (place->offset >= size || !size)))
		return true;
	if (!place->stride && !is_open && place->offset <= 0 && end >= size && size > step &&
	    (!type_is_record(element) || size > 4 * step)) {
		struct place whole = *place;

		walk->steps[whole.depth++] = (struct path_step){ place->type, NULL, INDEX_ALL };
		return report(walk, &whole);
	}
	int64_t first = place->offset > 0 ? place->offset / step : 0;

	/* Several scalars of one array are one member to the reader. */
	if (place->stride || !type_is_record(element))
		return walk_element(walk, place, first);
	for (int64_t index = first; index * step < end && (is_open || index * step < size); index++)
		if (!walk_element(walk, place, index))
			return false;
	return true;
}

static bool walk_place(struct walk *walk, const struct place *place)
{
	const struct type *type = place->type->plain;

	if (!walk->budget--)
		return false;
	if (place->depth == PATH_DEPTH_LIMIT)
		return true;
	if (type->kind == TYPE_ARRAY)
		return walk_array(walk, place);
	if (place->offset >= (int64_t)type->size && !(place->is_last && type_is_record(type)))
		return true;
	return type_is_record(type) ? walk_record(walk, place) : !type->size || report(walk, place);
}

void path_walk(const struct type *type, struct extent extent, path_visitor *visit, void *context)
{
	struct walk walk;
	struct place place = {
		.type = type, .offset = extent.offset, .stride = extent.stride, .is_last = true
	};

	walk.size = extent.size ? (int64_t)extent.size : 1;
	walk.visit = visit;
	walk.context = context;
	walk.budget = STEP_BUDGET;
	walk_place(&walk, &place);
}

void path_spell(const struct path *path, struct buffer *out)
{
	size_t start = out->length;

	for (const struct path_step *step = path->steps; step < path->steps + path->depth; step++) {
		if (step->member && step->member->name) {
			if (out->length > start)
				buffer_char(out, '.');
			buffer_text(out, step->member->name);
		} else if (!step->member && step->index != INDEX_ALL) {
			buffer_char(out, '[');
			if (step->index != INDEX_VARIABLE)
				buffer_decimal(out, step->index);
			buffer_char(out, ']');
		}
	}
}

const struct member *path_last_member(const struct path *path)
{
	for (unsigned i = path->depth; i--;)
		if (path->steps[i].member)
			return path->steps[i].member;
	return NULL;
}

const struct member *path_bitfield(const struct path *path)
{
	const struct member *member = path->depth ? path->steps[path->depth - 1].member : NULL;

	return member && member->bit_size ? member : NULL;
}

uint64_t path_size(const struct path *path)
{
	const struct member *bitfield = path_bitfield(path);

	return bitfield ? (uint64_t)bitfield_bytes(bitfield) : path->type->plain->size;
}

/* An answer of type_count_embedded(), kept with the outer type. */
struct embedding {
	struct embedding *next;
	const struct type *inner;
	unsigned count;
	int64_t offset;
};

static unsigned count_within(const struct type *outer, const struct type *inner, unsigned depth,
			     int64_t *offset)
{
	unsigned count = 0;

	if (outer->plain->size < inner->plain->size || !type_is_record(outer) ||
	    depth == NESTING_LIMIT)
		return 0;
	if (depth && type_same(outer->plain, inner->plain)) {
		*offset = 0;
		return 1;
	}
	for (size_t i = 0, members = type_member_count(outer->plain); i < members && count < 2;
	     i++) {
		const struct member *member = type_member(outer->plain, i);
		bool is_too_small = i + 1 < members && outer->plain->kind == TYPE_STRUCT &&
				    member[0].offset + inner->plain->size >
					    type_member(outer->plain, i + 1)->offset;
		unsigned found =
			is_too_small ? 0
				     : count_within(member_type(member), inner, depth + 1, offset);

		*offset += found ? (int64_t)member->offset : 0;
		count += found;
	}
	return count;
}

unsigned type_count_embedded(const struct type *outer, const struct type *inner, int64_t *offset)
{
	struct type_node *node = type_node(outer->plain);
	struct embedding *known = node->embeddings;

	while (known && known->inner != inner->plain)
		known = known->next;
	if (!known) {
		known = arena_take(&node->store->arena, sizeof(*known));
		*known = (struct embedding){ .next = node->embeddings, .inner = inner->plain };
		known->count = count_within(outer, inner, 0, &known->offset);
		node->embeddings = known;
	}
	*offset = known->offset;
	return known->count;
}

const struct type *path_outermost_start(const struct path *path, unsigned *depth)
{
	const struct type *type = path->type;

	*depth = path->depth;
	for (unsigned i = path->depth; i > 1; i--) {
		const struct path_step *step = &path->steps[i - 1], *outer = step - 1;

		if (step->member ? step->member->offset : step->index > 0)
			break;
		/* The address of an array is that of its first element. */
		if (step->member && (step->owner->name || step->owner->plain->name) &&
		    (!outer->member || outer->member->name || outer->member->is_base)) {
			type = step->owner;
			*depth = i - 1;
		}
	}
	return type;
}
