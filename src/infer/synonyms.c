/* Members that are only another name for one that shares their bytes. */
#include "infer/answer.h"

static unsigned named_depth(const struct path *path)
{
	unsigned depth = 0;

	for (unsigned i = 0; i < path->depth; i++)
		depth += path->steps[i].member && path->steps[i].member->name;
	return depth;
}

/* Whether the names on the shorter path are the last ones on the longer. */
static bool same_ending(const struct path *longer, const struct path *shorter)
{
	unsigned at = longer->depth;

	for (unsigned i = shorter->depth; i--;) {
		const struct member *member = shorter->steps[i].member, *twin = NULL;

		if (!member || !member->name)
			continue;
		while (at && !(twin && twin->name))
			twin = longer->steps[--at].member;
		if (!twin || !twin->name || strcmp(twin->name, member->name))
			return false;
	}
	return true;
}

/* Some structs repeat their members in a named group; the shorter name is the usual one. */
static bool is_no_repeat(const struct path *path, const void *context)
{
	const struct answer *answer = context;
	const struct member *member = path_last_member(path);

	for (const struct path *other = answer->members;
	     member && member->name && other < answer->members + answer->member_count; other++) {
		const struct member *rival = path_last_member(other);

		if (other->offset == path->offset && rival && rival->name &&
		    !strcmp(rival->name, member->name) && named_depth(other) < named_depth(path) &&
		    type_same(other->type, path->type) && same_ending(path, other))
			return false;
	}
	return true;
}

static bool is_padding(const struct path *path)
{
	const struct member *member = path_last_member(path);
	struct span name = span_of(member && member->name ? member->name : "");

	return span_ends_with(name, "_pad") || span_ends_with(name, "_filler");
}

/* `bits_alignment` beside `bits`. */
static bool aligns(const struct path *path, const struct path *other)
{
	const struct member *member = path_last_member(path), *aligned = path_last_member(other);

	return member && aligned && member->name && aligned->name &&
	       text_starts_with(member->name, aligned->name) &&
	       !strcmp(member->name + strlen(aligned->name), "_alignment");
}

/* An arm that only keeps the place of another's member is not what is read. */
static bool is_no_placeholder(const struct path *path, const void *context)
{
	const struct answer *answer = context;
	bool pads = is_padding(path);

	for (const struct path *other = answer->members;
	     other < answer->members + answer->member_count; other++)
		if (other != path && other->offset == path->offset &&
		    (pads ? !is_padding(other) : aligns(path, other)))
			return false;
	return true;
}

/* A struct may pair a read-only member with an alias, `__name`, that is only for writing. */
static bool is_no_alias(const struct path *path, const void *context)
{
	const struct answer *answer = context;
	const struct member *member = path_last_member(path);

	if (!member || !member->name || member->name[0] != '_')
		return true;
	for (const struct path *other = answer->members;
	     other < answer->members + answer->member_count; other++) {
		const struct member *rival = path_last_member(other);

		if (other->offset == path->offset && other->depth == path->depth && rival &&
		    rival->name && !strcmp(rival->name, member->name + strspn(member->name, "_")) &&
		    type_same(other->type, path->type))
			return false;
	}
	return true;
}

static const struct path_step *last_step(const struct path *path)
{
	return &path->steps[path->depth - 1];
}

/* An arm's array of one is not taken to be longer where another arm's is flexible. */
static bool is_as_declared(const struct path *path, const void *context)
{
	const struct answer *answer = context;

	if (last_step(path)->index <= 0 || last_step(path)->owner->plain->size != path_size(path))
		return true;
	for (unsigned i = 0; i < answer->member_count; i++)
		if (!last_step(&answer->members[i])->owner->plain->size)
			return false;
	return true;
}

void drop_synonyms(const struct site *site, struct answer *answer)
{
	keep_members(answer, is_no_repeat, answer);
	keep_members(answer, is_as_declared, answer);
	if (site->repeats != 1 || site->writes)
		return;
	keep_members(answer, is_no_alias, answer);
	keep_members(answer, is_no_placeholder, answer);
}
