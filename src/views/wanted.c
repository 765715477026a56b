#include "views/wanted.h"

#include "views/objects.h"

struct collection {
	struct wanted *wanted;
	const struct patterns *patterns;
	struct arena *arena;
	struct buffer name;
	struct map seen;
};

static bool is_wanted(const char *name, void *context)
{
	struct collection *collection = context;

	if (!patterns_may_start_with(collection->patterns, span_of(name)))
		return false;
	collection->name.length = 0;
	buffer_printf(&collection->name, "%s.", name);
	return patterns_match(collection->patterns, span_of(name)) ||
	       patterns_may_start_with(collection->patterns, buffer_contents(&collection->name));
}

static bool collect_member(const struct path *path, void *context)
{
	struct collection *collection = context;
	uint64_t size = path_size(path);
	struct range range = { (uint64_t)path->offset, (uint64_t)path->offset + size };
	uint64_t key = hash_mix(hash_mix(0, range.low), size);

	if (!map_get(&collection->seen, key).number &&
	    objects_path_matches(collection->patterns, path)) {
		map_put(&collection->seen, key)->number = true;
		*LIST_PUSH(&collection->wanted->ranges) = range;
	}
	return true;
}

static void collect_type(const struct type *type, void *context)
{
	struct collection *collection = context;
	struct wanted *wanted = collection->wanted;

	objects_each_path_of_type(type, collect_member, collection);
	if (type->kind != TYPE_TYPEDEF)
		return;
	struct map_entry *entry = map_put(&wanted->aliases, type_identity(type));
	struct alias *alias = ARENA_NEW(collection->arena, struct alias, 1);

	*alias = (struct alias){ arena_string(collection->arena, span_of(type->name)),
				 entry->pointer };
	entry->pointer = alias;
}

void wanted_find(struct wanted *wanted, const struct patterns *patterns,
		 struct debug_reader *reader, struct arena *arena)
{
	struct collection collection = { wanted, patterns, .arena = arena };

	debug_each_record(reader, is_wanted, collect_type, &collection);
	map_free(&collection.seen);
	buffer_free(&collection.name);
}

bool wanted_may_include(const struct wanted *wanted, const struct access *access)
{
	/* From the stack pointer or the image, a displacement says nothing about a member. */
	if (access->silence == SILENCE_NONE || access->role != ACCESS_OPERAND ||
	    access->storage == STORAGE_STACK || access->silence == SILENCE_UNNAMED_SLOT ||
	    access->silence == SILENCE_UNNAMED_GLOBAL || access->displacement < 0)
		return false;
	uint64_t low = (uint64_t)access->displacement,
		 high = low + (access->size ? access->size : 1);

	/* Compilers narrow and merge accesses, but do not straddle one end of a member. */
	for (size_t i = 0; i < wanted->ranges.count; i++) {
		struct range member = wanted->ranges.items[i];

		if ((member.low <= low && high <= member.high) ||
		    (low <= member.low && member.low < high && member.high <= high))
			return true;
	}
	return false;
}
