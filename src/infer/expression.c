#include "infer/expression.h"

enum {
	LISTED_MEMBERS = 6,
	BRACED_MEMBERS = 3,
	CHAIN_LIMIT = 8
};

const char *take_text(struct inference *inference)
{
	const char *text = inference->text.length ? arena_string(inference->arena,
								 buffer_contents(&inference->text))
						  : NULL;

	inference->text.length = 0;
	return text;
}

/* Counted from the access: arrays in the arms of a union start anywhere, and meet there. */
static int64_t first_bit(const struct path *path)
{
	const struct member *bitfield = path_bitfield(path);

	return -8 * path->skew + (bitfield ? bitfield->bit_offset : 0);
}

/* By offset, and otherwise as declared. */
static void sort_members(const struct answer *answer, const struct path **sorted)
{
	for (unsigned i = 0; i < answer->member_count; i++) {
		unsigned at = i;

		for (; at && first_bit(sorted[at - 1]) > first_bit(&answer->members[i]); at--)
			sorted[at] = sorted[at - 1];
		sorted[at] = &answer->members[i];
	}
}

/* Leaves out the first steps of each path. */
static void list_members(struct buffer *text, const struct answer *answer, unsigned skipped)
{
	const struct path *sorted[MEMBER_LIMIT];
	unsigned i = 0;

	sort_members(answer, sorted);
	for (unsigned groups = 0; i < answer->member_count; i++) {
		bool is_rival = i && first_bit(sorted[i]) == first_bit(sorted[i - 1]);

		if (!is_rival && groups++ == LISTED_MEMBERS)
			break;
		if (i)
			buffer_text(text, is_rival ? "|" : ", ");
		path_spell(&(struct path){ .steps = sorted[i]->steps + skipped,
					   .depth = sorted[i]->depth - skipped },
			   text);
	}
	if (i < answer->member_count || answer->more_members)
		buffer_text(text, ", ...");
}

const char *spell_members(struct inference *inference, const struct answer *answer)
{
	list_members(&inference->text, answer, 0);
	return take_text(inference);
}

static void append_subscript(struct buffer *text, int64_t index)
{
	buffer_char(text, '[');
	if (index != ELEMENT_VARIABLE)
		buffer_decimal(text, index);
	buffer_char(text, ']');
}

static void append_subscripts(struct buffer *text, const struct answer *answer, int64_t element)
{
	const struct type *array = answer->target.type->plain;
	int64_t size = (int64_t)answer->type->plain->size;

	for (unsigned i = 1; i < answer->dimensions; i++) {
		array = array->target->plain;
		int64_t row = size ? (int64_t)array->size / size : 0;

		element = row ? element : ELEMENT_VARIABLE;
		append_subscript(text, element == ELEMENT_VARIABLE ? element : element / row);
		element = element == ELEMENT_VARIABLE ? element : element % row;
	}
	append_subscript(text, element);
}

static void append_object(struct buffer *text, const struct answer *answer, const char *name)
{
	bool wrapped = answer->target.base || name[0] == '*';

	if (wrapped)
		buffer_text(text, answer->target.base == MEANING_THIS_CPU ? "this_cpu("
				  : answer->target.base                   ? "per_cpu("
									  : "(");
	buffer_text(text, name);
	if (wrapped)
		buffer_char(text, ')');
}

/* The steps that all of the members share. */
static struct path common_path(const struct answer *answer)
{
	struct path common = answer->member_count ? answer->members[0] : (struct path){ 0 };

	for (unsigned i = 1; i < answer->member_count; i++) {
		const struct path *path = &answer->members[i];
		unsigned depth = 0;

		while (depth < common.depth && depth < path->depth &&
		       common.steps[depth].member == path->steps[depth].member &&
		       common.steps[depth].index == path->steps[depth].index)
			depth++;
		common.depth = depth;
	}
	if (answer->more_members && common.depth)
		common.depth = 0;
	return common;
}

static bool has_name(const struct path *path)
{
	for (unsigned i = 0; i < path->depth; i++)
		if (path->steps[i].member && path->steps[i].member->name)
			return true;
	return false;
}

static bool has_braces(const struct answer *answer)
{
	return answer->member_count > 1 && answer->member_count <= BRACED_MEMBERS &&
	       !answer->more_members;
}

/* A few members are listed after what they have in common: `p->u.{a|b}`. */
static void append_members(struct buffer *text, const struct answer *answer,
			   const struct path *common)
{
	path_spell(common, text);
	if (!has_braces(answer))
		return;
	buffer_text(text, has_name(common) ? ".{" : "{");
	list_members(text, answer, common->depth);
	buffer_char(text, '}');
}

static const char *spell_from(struct inference *inference, const struct answer *answer,
			      struct base base)
{
	struct buffer *text = &inference->text;
	struct path common = common_path(answer);
	bool is_whole_array = answer->dimensions && !answer->element &&
			      answer->extent.size > answer->type->plain->size;
	bool has_subscript = answer->element || answer->dimensions;
	bool has_member = has_name(&common) || has_braces(answer);

	if (base.is_pointer && !has_subscript && !has_member)
		buffer_char(text, '*');
	append_object(text, answer, base.name);
	if (has_subscript && !is_whole_array)
		append_subscripts(text, answer,
				  base.has_moved && answer->element ? ELEMENT_VARIABLE
								    : answer->element);
	if (has_member && !is_whole_array) {
		buffer_text(text, base.is_pointer && !has_subscript ? "->" : ".");
		append_members(text, answer, &common);
	}
	return take_text(inference);
}

static const char *spell_content(struct inference *inference, const struct answer *answer)
{
	const char *name = answer->content_whole ? answer->content_whole->name
			   : answer->content     ? spell_claim(inference, answer->content,
							       answer->content_site->instruction)
						 : NULL;

	return name && answer->member_count
		       ? spell_from(inference, answer, (struct base){ .name = name })
		       : name;
}

static const char *spell_unmemoized(struct inference *inference, const struct answer *answer,
				    uint32_t at)
{
	const struct target *target = &answer->target;
	struct base base = { 0 };

	if (answer->content_site)
		return spell_content(inference, answer);
	if (target->global)
		base.name = target->global->name;
	else if (target->home)
		base.name = target->home->location->variable->name;
	else
		base = name_pointer(inference, answer, at);
	return base.name ? spell_from(inference, answer, base) : NULL;
}

const char *spell_access(struct inference *inference, struct answer *answer, uint32_t at)
{
	if (!answer->has_expression && inference->chain_length < CHAIN_LIMIT) {
		answer->has_expression = true;
		inference->chain_length++;
		answer->expression = spell_unmemoized(inference, answer, at);
		inference->chain_length--;
	}
	return answer->expression;
}

const char *with_enumerator(struct inference *inference, const struct site *site,
			    const char *expression)
{
	const struct answer *answer = site->answer;
	const struct path *path = answer->member_count == 1 ? answer->members : NULL;
	const struct type *type = path                   ? path->type->plain
				  : answer->member_count ? NULL
							 : answer->type->plain;
	bool stores = site->writes && !site->reads && !site->stored.node;

	if (!type || type->kind != TYPE_ENUM || type->size != site->size ||
	    !(stores || (site->comparisons == 1 && !site->is_number)))
		return expression;
	if (path && (path->skew || path_bitfield(path)))
		return expression;
	const char *name = type_enumerator(
		type, (uint64_t)(stores ? site->stored.offset : site->compared_with) &
			      mask_of_bytes(site->size));

	if (!name)
		return expression;
	buffer_printf(&inference->text, "%s%s%s %s", expression ? expression : "",
		      expression ? " " : "", stores ? "=" : "vs", name);
	return take_text(inference);
}
