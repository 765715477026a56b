/* Which of the members that share some bytes the code means: union arms and bitfields. */
#include "infer/answer.h"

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
		anchor_extent(answer);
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

static bool has_width_or_tag(const struct path *path, const void *context)
{
	return has_access_width(path, context) ||
	       (!path->skew && path->type->plain->kind == TYPE_POINTER);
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
		    !claim_is_independent(claim, moved->site))
			continue;
		if (claim->pointee ? type->kind == TYPE_POINTER &&
					     type_same(claim->pointee, type->target) &&
					     points_at_something(claim)
				   : same_kind(claim->declared->plain, type))
			return true;
	}
	return false;
}

/* Whether any access through the loaded pointer was found to touch what this arm points at. */
static bool is_followed_as(const struct path *path, const void *context)
{
	const struct type *type = path->type->plain;

	for (const struct site *use = context; use && type->kind == TYPE_POINTER;
	     use = use->next_through)
		if (is_typed(use->answer) && type_same(use->answer->target.type, type->target))
			return true;
	return false;
}

/* No function pointer is subtracted or shifted. One to a struct is, unless a number is on offer. */
static bool may_be_number(const struct path *path, const void *context)
{
	const struct type *type = path->type->plain;
	const bool *has_number = context;

	return type->kind != TYPE_POINTER || (type->target->plain->kind != TYPE_FUNCTION &&
					      !(*has_number && type_is_record(type->target)));
}

static void narrow_by_value(const struct site *site, struct answer *answer)
{
	static const enum type_kind pointer = TYPE_POINTER, floating = TYPE_FLOAT;
	struct moved moved = { site, site->reads ? site->loaded : site->stored };
	const struct site *use = access_through_loaded(site);

	if (site->is_called)
		keep_members(answer, is_callable, NULL);
	if (site->flags & EFFECT_FLOAT)
		keep_members(answer, is_of_kind, &floating);
	if (works_on_tag(site))
		return;
	if (use || value_is(site->stored, NODE_FRAME) || value_is(site->stored, NODE_IMAGE))
		keep_members(answer, is_of_kind, &pointer);
	keep_members(answer, has_value_type, &moved);
	keep_members(answer, is_followed_as, use);
	keep_members(answer, has_value_type, &(struct moved){ site, value_resolve(site->peer) });
	if (site->is_number || value_is(site->stored, NODE_SCALED))
		keep_members(answer, may_be_number, &(bool){ !are_all_pointers(answer) });
}

static bool has_exact_member(const struct answer *answer, const struct site *site)
{
	for (unsigned i = 0; i < answer->member_count; i++)
		if (!field_bits(&answer->members[i]) && has_access_width(&answer->members[i], site))
			return true;
	return false;
}

/* A test of a word's lowest bits is as likely one of a pointer as of a number. */
static bool may_test_tag(const struct answer *answer, const struct site *site)
{
	if (!works_on_tag(site) || site->writes)
		return false;
	for (unsigned i = 0; i < answer->member_count; i++)
		if (path_size(&answer->members[i]) < sizeof(uint64_t))
			return false;
	return true;
}

void narrow_members(const struct site *site, struct answer *answer)
{
	drop_synonyms(site, answer);
	if (answer->member_count < 2 || site->repeats != 1)
		return;
	if (site->kept_bytes && site->size <= 4 && !site->writes)
		keep_members(answer, is_kept, site);
	if (site->bits && (site->writes || !site->kept_bytes))
		keep_members(answer, has_used_bits, site);
	if (!has_exact_member(answer, site)) {
		if (site->bits && !site->writes)
			keep_members(answer, is_field, site);
		return;
	}
	keep_members(answer, may_test_tag(answer, site) ? has_width_or_tag : has_access_width,
		     site);
	keep_members(answer, site->bits ? is_field : is_no_field, site);
	narrow_by_value(site, answer);
}
