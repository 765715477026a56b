/* Lays some bytes over a type, and sees which members they touch and how well. */
#include "infer/answer.h"

struct collection {
	struct arena *arena;
	struct path paths[MEMBER_LIMIT];
	unsigned count;
	bool overflowed, is_loose;
};

/* Whether an index whose steps are not known can be the one of an array on the path. */
static bool takes_any_index(const struct path *path)
{
	for (unsigned i = 0; i < path->depth; i++)
		if (path->steps[i].index == INDEX_VARIABLE)
			return !path->skew;
	return false;
}

static bool collect(const struct path *path, void *context)
{
	struct collection *collection = context;

	if (path->loose_stride && !(collection->is_loose && takes_any_index(path)))
		return true;
	collection->overflowed = collection->count == MEMBER_LIMIT;
	if (collection->overflowed)
		return false;
	struct path *copy = &collection->paths[collection->count++];
	size_t size = path->depth * sizeof(*path->steps);

	*copy = *path;
	copy->steps = memcpy(arena_take(collection->arena, size), path->steps, size);
	return true;
}

static bool is_element(const struct path *path)
{
	return !path->depth || !path->steps[path->depth - 1].member;
}

static enum fit fit_of_path(const struct path *path, uint64_t size, bool overwrites)
{
	int64_t member_size = (int64_t)path_size(path), end = path->skew + (int64_t)size;

	if (path_bitfield(path))
		return size <= 8 ? FIT_EXACT : FIT_WHOLE;
	if (!path->skew && (!size || end == member_size))
		return FIT_EXACT;
	/* Of a pointer, code reads the whole or the low end. */
	if (path->skew >= 0 && end <= member_size)
		return path->type->plain->kind == TYPE_POINTER && (path->skew || overwrites)
			       ? FIT_NONE
			       : FIT_PART;
	if (path->skew <= 0 && end >= member_size)
		return FIT_WHOLE;
	return FIT_ASTRIDE;
}

static enum fit fit_of_members(const struct answer *answer)
{
	enum fit best = FIT_NONE;
	bool starts_on_member = false, cuts_member = false;

	for (const struct path *path = answer->members;
	     path < answer->members + answer->member_count; path++) {
		enum fit fit = fit_of_path(path, answer->extent.size, answer->overwrites);

		best = fit > best ? fit : best;
		starts_on_member |= path->skew >= 0 || path_bitfield(path);
		cuts_member |= fit == FIT_ASTRIDE && !is_element(path);
	}
	if (best == FIT_WHOLE && (cuts_member || !starts_on_member))
		return FIT_ASTRIDE;
	return best;
}

void lay_over(struct inference *inference, struct answer *answer)
{
	struct collection collection;

	collection.arena = inference->arena;
	collection.count = 0;
	collection.overflowed = false;
	collection.is_loose = answer->is_loose;
	path_walk(answer->type, answer->extent, collect, &collection);
	answer->members =
		memcpy(arena_take(inference->arena, collection.count * sizeof(struct path)),
		       collection.paths, collection.count * sizeof(struct path));
	answer->member_count = collection.count;
	answer->more_members =
		collection.overflowed || (answer->runs_on && type_is_record(answer->type) &&
					  collection.count && !is_element(&collection.paths[0]));
	answer->fit = fit_of_members(answer);
	anchor_extent(answer);
	if (answer->extent.offset < 0 || (answer->is_loose && answer->fit != FIT_EXACT))
		answer->fit = FIT_NONE;
}
