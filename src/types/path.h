/* The members that some bytes of an object belong to. */
#pragma once

#include "types/type.h"

enum {
	PATH_DEPTH_LIMIT = 24
};

enum {
	INDEX_VARIABLE = -1, /* not known until run time */
	INDEX_ALL = -2,      /* the whole array is meant */
};

/* A step into a member or, with `member` NULL, into an array's element. */
struct path_step {
	/* The struct, union or array, under its typedef if it came by one. */
	const struct type *owner;
	const struct member *member;
	int64_t index;
};

/* The way from an object to a scalar, a bitfield or a whole array, anonymous steps included. */
struct path {
	const struct path_step *steps;
	unsigned depth;
	const struct type *type; /* of what it ends at */
	int64_t offset; /* of that, in the object; in element 0 where an index is variable */
	int64_t skew; /* from its start to the start of the bytes; negative if they begin earlier */
	uint64_t loose_stride; /* the extent's stride, if no array on the way accounts for it */
};

/* Some bytes of an object. */
struct extent {
	int64_t offset;
	uint64_t size;
	uint64_t stride; /* any multiple of this may be added to the offset; 0 if it is exact */
};

/* Return false to stop the walk. The path lives until then. */
typedef bool path_visitor(const struct path *path, void *context);

/* Visits all that the extent touches, by offset, and every arm of a union. */
void path_walk(const struct type *type, struct extent extent, path_visitor *visit, void *context);
/* Appends `se.avg.load_avg` or `at[].y`. */
void path_spell(const struct path *path, struct buffer *out);

/* The member that it ends in, subscripts aside; NULL if there is none. */
const struct member *path_last_member(const struct path *path);
/* The bitfield that it ends at, or NULL. */
const struct member *path_bitfield(const struct path *path);
/* The bytes of what it ends at. */
uint64_t path_size(const struct path *path);
/* Whether a struct holds another never, once, or more often. If once, `offset` says where. */
unsigned type_count_embedded(const struct type *outer, const struct type *inner, int64_t *offset);
/* The outermost member of a named type that starts where a path ends, and its depth. */
const struct type *path_outermost_start(const struct path *path, unsigned *depth);
