/* The objects that an access touches, and the names by which a pattern finds them. */
#pragma once

#include "base/map.h"
#include "infer/access.h"
#include "views/patterns.h"

/* A typedef's name, by which its struct is found even where the code uses the tag. */
struct alias {
	const char *name;
	const struct alias *next;
};

/* Equal, on any thread, for typed accesses that touch the same members under the same names. */
uint64_t objects_key(const struct access *access);

/* Like access_each_member(), but goes on into the elements of an array that is touched whole. */
void objects_each_path(const struct access *access, path_visitor *visit, void *context);
/* The same for all of a type. */
void objects_each_path_of_type(const struct type *type, path_visitor *visit, void *context);

/* Whether the type's tag, or a typedef that it came by, matches. */
bool objects_type_matches(const struct patterns *patterns, const struct type *type);
/* Whether `TYPE` or `TYPE.member...` matches, for the type that the path starts from. */
bool objects_path_matches(const struct patterns *patterns, const struct path *path);
/*
 * Whether any name of any object that an answered access touches matches. `aliases` leads from
 * type_identity() to struct alias. Slow: keep the result.
 */
bool objects_access_matches(const struct patterns *patterns, const struct map *aliases,
			    const struct access *access);
