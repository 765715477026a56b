#include "views/objects.h"

static uint64_t mix_text(uint64_t hash, const char *text)
{
	return hash_mix(hash, text ? hash_text(span_of(text)) : 0);
}

uint64_t objects_key(const struct access *access)
{
	uint64_t key = hash_mix(type_identity(access->type), (uint64_t)access->extent.offset);

	key = hash_mix(hash_mix(key, access->extent.size), access->extent.stride);
	key = hash_mix(key, access->role);
	key = mix_text(mix_text(key, access->type->name), access->path);
	return mix_text(mix_text(key, access->global), access->method);
}

struct descent {
	path_visitor *visit;
	void *context;
	struct path outer; /* the way to the element being walked */
	struct path_step *steps;
	bool enter_arrays, stopped;
};

static bool holds_records(const struct type *type)
{
	for (unsigned depth = 0; type->plain->kind == TYPE_ARRAY && depth < PATH_DEPTH_LIMIT;
	     depth++)
		type = type->plain->target;
	return type_is_record(type) && type->plain->size;
}

static bool descend(const struct path *inner, void *context)
{
	struct descent *descent = context;
	struct path outer = descent->outer;
	struct path path = { descent->steps, outer.depth + inner->depth, inner->type,
			     outer.offset + inner->offset };

	if (inner->depth)
		memcpy(descent->steps + outer.depth, inner->steps,
		       inner->depth * sizeof(*inner->steps));
	if (!descent->enter_arrays || path.depth >= PATH_DEPTH_LIMIT ||
	    path.type->plain->kind != TYPE_ARRAY || !holds_records(path.type)) {
		descent->stopped = !descent->visit(&path, descent->context);
		return !descent->stopped;
	}
	const struct type *element = path.type->plain->target;

	descent->steps[path.depth++] = (struct path_step){ path.type, NULL, INDEX_VARIABLE };
	descent->outer = path;
	path_walk(element, (struct extent){ .size = element->plain->size }, descend, descent);
	descent->outer = outer;
	return !descent->stopped;
}

void objects_each_path(const struct access *access, path_visitor *visit, void *context)
{
	struct path_step steps[2 * PATH_DEPTH_LIMIT + 1];
	struct descent descent = { visit, context, .steps = steps,
				   .enter_arrays = access->role != ACCESS_FORMED };

	access_each_member(access, descend, &descent);
}

void objects_each_path_of_type(const struct type *type, path_visitor *visit, void *context)
{
	struct path_step steps[2 * PATH_DEPTH_LIMIT + 1];
	struct descent descent = { visit, context, .steps = steps, .enter_arrays = true };

	/* One byte more reaches a flexible array. */
	path_walk(type, (struct extent){ .size = type->plain->size + 1 }, descend, &descent);
}

/* Tries `root`, `root.a`, `root.a.b` and so on. `indices` keeps `[2]` and `[]` in the names. */
static bool prefix_matches(const struct patterns *patterns, const char *root,
			   const struct path_step *steps, unsigned depth, bool indices)
{
	struct buffer name = { 0 };

	buffer_text(&name, root);
	bool found = patterns_match(patterns, buffer_contents(&name));

	for (unsigned i = 0; i < depth && !found; i++) {
		if (steps[i].member && steps[i].member->name) {
			buffer_char(&name, '.');
			buffer_text(&name, steps[i].member->name);
		} else if (steps[i].member || !indices || steps[i].index == INDEX_ALL) {
			continue;
		} else if (steps[i].index == INDEX_VARIABLE) {
			buffer_text(&name, "[]");
		} else {
			buffer_printf(&name, "[%lld]", (long long)steps[i].index);
		}
		found = patterns_match(patterns, buffer_contents(&name));
	}
	buffer_free(&name);
	return found;
}

static bool root_matches(const struct patterns *patterns, const char *root,
			 const struct path_step *steps, unsigned depth)
{
	return root && *root && patterns_may_start_with(patterns, span_of(root)) &&
	       (prefix_matches(patterns, root, steps, depth, false) ||
		prefix_matches(patterns, root, steps, depth, true));
}

/* A C++ or Rust type also goes by its name with its namespaces. */
static bool qualified_matches(const struct patterns *patterns, const struct type *type,
			      const struct path_step *steps, unsigned depth)
{
	struct buffer spelling = { 0 };

	type_spell(type, &spelling);
	buffer_char(&spelling, '\0');
	const char *name = spelling.bytes, *blank = strchr(name, ' '), *colons = strstr(name, "::");
	bool found = colons && root_matches(patterns, blank && blank < colons ? blank + 1 : name,
					    steps, depth);

	buffer_free(&spelling);
	return found;
}

static bool owner_matches(const struct patterns *patterns, const struct type *type,
			  const struct path_step *steps, unsigned depth)
{
	for (unsigned i = 0; type->kind == TYPE_TYPEDEF && i < PATH_DEPTH_LIMIT; i++) {
		if (root_matches(patterns, type->name, steps, depth))
			return true;
		type = type->target;
	}
	return type->name && (root_matches(patterns, type->name, steps, depth) ||
			      qualified_matches(patterns, type, steps, depth));
}

bool objects_type_matches(const struct patterns *patterns, const struct type *type)
{
	return owner_matches(patterns, type, NULL, 0);
}

bool objects_path_matches(const struct patterns *patterns, const struct path *path)
{
	return path->depth &&
	       owner_matches(patterns, path->steps[0].owner, path->steps, path->depth);
}

struct search {
	const struct patterns *patterns;
	const struct map *aliases;
	const char *global;
	bool found;
};

static bool object_matches(const struct search *search, const struct type *type,
			   const struct path_step *steps, unsigned depth)
{
	const struct alias *alias = map_get(search->aliases, type_identity(type)).pointer;

	for (; alias; alias = alias->next)
		if (root_matches(search->patterns, alias->name, steps, depth))
			return true;
	return owner_matches(search->patterns, type, steps, depth);
}

static bool search_path(const struct path *path, void *context)
{
	struct search *search = context;

	search->found = root_matches(search->patterns, search->global, path->steps, path->depth) ||
			(type_is_record(path->type) && object_matches(search, path->type, NULL, 0));
	for (unsigned i = 0; i < path->depth && !search->found; i++)
		search->found =
			path->steps[i].member && object_matches(search, path->steps[i].owner,
								path->steps + i, path->depth - i);
	return !search->found;
}

bool objects_access_matches(const struct patterns *patterns, const struct map *aliases,
			    const struct access *access)
{
	struct search search = { patterns, aliases, access->global, false };

	if (root_matches(patterns, access->method, NULL, 0) ||
	    root_matches(patterns, access->global, NULL, 0))
		return true;
	if (!access->type)
		return false;
	if (object_matches(&search, access->type, NULL, 0))
		return true;
	objects_each_path(access, search_path, &search);
	return search.found;
}
