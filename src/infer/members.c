/* Which of the members that share some bytes the code means: union arms and bitfields. */
#include "infer/answer.h"

enum {
	TAG_LIMIT = 8
};

void keep_members(struct answer *answer,
		  bool (*wanted)(const struct path *path, const void *context), const void *context)
{
	unsigned kept = 0;

	if (answer->member_count < 2)
		return;
	for (unsigned i = 0; i < answer->member_count; i++)
		if (wanted(&answer->members[i], context))
			answer->members[kept++] = answer->members[i];
	if (kept) {
		answer->more_members &= kept == answer->member_count;
		answer->member_count = kept;
	}
}

/* The bits of the access that a bitfield takes up; 0 for any other member. */
static uint64_t field_bits(const struct path *path)
{
	const struct member *member = path_bitfield(path);

	if (!member)
		return 0;
	int64_t low = member->bit_offset - 8 * path->skew;
	uint64_t ones = mask_of_bits(member->bit_size);

	if (low >= 64 || low <= -64)
		return 0;
	return low >= 0 ? ones << low : ones >> -low;
}

static bool has_used_bits(const struct path *path, const void *context)
{
	const struct site *site = context;
	uint64_t bits = field_bits(path);

	if (!bits && path->skew <= 0 && path->skew > -8)
		bits = mask_of_bytes(path_size(path)) << 8 * -path->skew;
	return !bits || (bits & site->bits);
}

static bool is_kept(const struct path *path, const void *context)
{
	const struct site *site = context;

	return -path->skew < site->kept_bytes || (site->bits && has_used_bits(path, site));
}

static bool has_access_width(const struct path *path, const void *context)
{
	const struct site *site = context;

	if (field_bits(path))
		return true;
	/* A test of a few bits is narrowed to the byte that holds them. */
	if (site->bits && path->skew >= 0 && path->type->plain->kind == TYPE_INTEGER)
		return (uint64_t)path->skew + site->size <= path_size(path);
	return !path->skew && path_size(path) == site->size &&
	       path->type->plain->kind != TYPE_ARRAY;
}

static bool is_field(const struct path *path, const void *context)
{
	return field_bits(path) & ((const struct site *)context)->bits;
}

static bool is_no_field(const struct path *path, const void *context __attribute__((unused)))
{
	return !field_bits(path);
}

static bool is_of_kind(const struct path *path, const void *context)
{
	return path->type->plain->kind == *(const enum type_kind *)context;
}

static bool is_callable(const struct path *path, const void *context __attribute__((unused)))
{
	const struct type *type = path->type->plain;

	return type->kind == TYPE_POINTER && type->target->plain->kind == TYPE_FUNCTION;
}

/* What the rest of the function says of the value that is moved. */
struct moved {
	const struct site *site;
	struct value value;
};

static bool is_independent(const struct claim *claim, const struct site *site)
{
	for (const struct clue *clue = claim->clues; clue; clue = clue->next)
		if (clue->site != site && !clue->is_weak)
			return true;
	return false;
}

/* C converts between integers without a word, so one says no more than another. */
static bool same_kind(const struct type *one, const struct type *other)
{
	return one->kind == TYPE_INTEGER ? other->kind == TYPE_INTEGER || other->kind == TYPE_ENUM
					 : type_same(one, other);
}

static bool has_value_type(const struct path *path, const void *context)
{
	const struct moved *moved = context;
	const struct type *type = path->type->plain;

	for (const struct claim *claim = claims_of(moved->value.node); claim; claim = claim->next) {
		if (claim->offset != wrapping_difference(0, moved->value.offset) ||
		    !is_independent(claim, moved->site))
			continue;
		if (claim->pointee ? type->kind == TYPE_POINTER &&
					     type_same(claim->pointee, type->target) &&
					     points_at_something(claim)
				   : same_kind(claim->declared->plain, type))
			return true;
	}
	return false;
}

/* Whether an access through the loaded pointer was found to touch what this arm points at. */
static bool is_followed_as(const struct path *path, const void *context)
{
	const struct type *type = path->type->plain;

	for (const struct site *use = context; use && type->kind == TYPE_POINTER;
	     use = use->next_through)
		if (is_typed(use->answer))
			return type_same(use->answer->target.type, type->target);
	return false;
}

/* Pointers to bytes are subtracted and shifted like numbers; others seldom are. */
static bool may_be_number(const struct path *path, const void *context __attribute__((unused)))
{
	const struct type *type = path->type->plain;

	return type->kind != TYPE_POINTER ||
	       (!type_is_record(type->target) && type->target->plain->kind != TYPE_FUNCTION);
}

static void narrow_by_value(const struct site *site, struct answer *answer)
{
	static const enum type_kind pointer = TYPE_POINTER, floating = TYPE_FLOAT;
	struct moved moved = { site, site->reads ? site->loaded : site->stored };
	const struct site *use =
		value_is(site->loaded, NODE_LOAD) ? site->loaded.node->accesses : NULL;

	if (site->is_called)
		keep_members(answer, is_callable, NULL);
	if (site->flags & EFFECT_FLOAT)
		keep_members(answer, is_of_kind, &floating);
	if (use || value_is(site->stored, NODE_FRAME) || value_is(site->stored, NODE_IMAGE))
		keep_members(answer, is_of_kind, &pointer);
	/* A pointer with flags in its low bits is cast to a number to test them. */
	if (site->bits && site->bits < TAG_LIMIT)
		return;
	keep_members(answer, has_value_type, &moved);
	keep_members(answer, is_followed_as, use);
	keep_members(answer, has_value_type, &(struct moved){ site, value_resolve(site->peer) });
	if (site->is_number || value_is(site->stored, NODE_SCALED))
		keep_members(answer, may_be_number, NULL);
}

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

static bool has_exact_member(const struct answer *answer, const struct site *site)
{
	for (unsigned i = 0; i < answer->member_count; i++)
		if (!field_bits(&answer->members[i]) && has_access_width(&answer->members[i], site))
			return true;
	return false;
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

void narrow_members(const struct site *site, struct answer *answer)
{
	keep_members(answer, is_no_repeat, answer);
	if (answer->member_count < 2 || site->repeats != 1)
		return;
	if (!site->writes)
		keep_members(answer, is_no_alias, answer);
	if (site->kept_bytes && site->size <= 4 && !site->writes)
		keep_members(answer, is_kept, site);
	if (site->bits && (site->writes || !site->kept_bytes))
		keep_members(answer, has_used_bits, site);
	if (!has_exact_member(answer, site)) {
		if (site->bits && !site->writes)
			keep_members(answer, is_field, site);
		return;
	}
	keep_members(answer, has_access_width, site);
	keep_members(answer, site->bits ? is_field : is_no_field, site);
	narrow_by_value(site, answer);
}
