#include "infer/expression.h"

enum {
	LENGTH_LIMIT = 56,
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

static int64_t first_bit(const struct path *path)
{
	const struct member *member = path_last_member(path);

	return 8 * path->offset + (member && member->bit_size ? member->bit_offset : 0);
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

enum merit {
	MERIT_NONE,
	MERIT_CALL = 20,
	MERIT_MACRO = 30, /* a temporary such as __ptr */
	MERIT_MERGED = 40,
	MERIT_INLINED = 100, /* less two for each level */
	MERIT_LOAD = 150,
	MERIT_OWN = 200,
};

static bool names_variable(const struct clue *clue)
{
	return clue && clue->evidence == EVIDENCE_VARIABLE && !clue->is_part &&
	       clue->location->variable->name;
}

static bool variable_holds(const struct inference *inference, const struct clue *clue, uint32_t at)
{
	return clue->site ? clue->at <= at
			  : range_has(clue->location->range, address_of(inference->function, at));
}

static unsigned variable_merit(const struct inference *inference, const struct clue *clue,
			       uint32_t at)
{
	const struct variable *variable = clue->location->variable;
	unsigned depth = variable->scope->inline_depth, holds = variable_holds(inference, clue, at);

	/* On another path, the variable is something else. */
	if (!holds && clue_standing(inference, clue, at) == STANDING_ELSEWHERE)
		return MERIT_NONE;
	if (variable->name[0] == '_' && variable->scope->depth && !variable->is_parameter)
		return strstr(variable->name, "UNIQUE_ID") ? MERIT_NONE : MERIT_MACRO;
	return holds +
	       (depth ? MERIT_INLINED - 2 * (depth < 20 ? depth : 20) : (unsigned)MERIT_OWN);
}

/* A name of the function's own beats the way to the value, which beats an inlined function's name.
 */
static unsigned naming_merit(const struct inference *inference, const struct clue *clue,
			     uint32_t at)
{
	switch (clue->evidence) {
	case EVIDENCE_VARIABLE:
		return names_variable(clue) ? variable_merit(inference, clue, at) : MERIT_NONE;
	case EVIDENCE_LOAD:
	case EVIDENCE_ABI:
		return MERIT_LOAD;
	case EVIDENCE_MERGE:
		return names_variable(clue->cause) && clue->keeps_name &&
				       clue->cause->location->variable->name[0] != '_'
			       ? MERIT_MERGED
			       : MERIT_NONE;
	case EVIDENCE_CALL_RESULT:
	case EVIDENCE_CAST:
		return MERIT_CALL;
	default:
		return MERIT_NONE;
	}
}

static const char *spell_call(struct inference *inference, const char *name)
{
	if (name)
		buffer_printf(&inference->text, "%s()", name);
	return take_text(inference);
}

static const char *spell_clue(struct inference *inference, const struct clue *clue)
{
	switch (clue->evidence) {
	case EVIDENCE_VARIABLE:
		return clue->location->variable->name;
	case EVIDENCE_LOAD:
		if (!is_typed(clue->site->answer) || clue->site->answer->member_count != 1)
			return NULL;
		return spell_access(inference, clue->site->answer, clue->at);
	case EVIDENCE_CALL_RESULT:
		return spell_call(inference,
				  clue->call->has_prototype ? clue->call->prototype.name : NULL);
	case EVIDENCE_CAST:
		return clue->mention->is_call ? spell_call(inference, clue->mention->name)
					      : clue->mention->name;
	case EVIDENCE_MERGE:
		return clue->cause->location->variable->name;
	default:
		return clue->name;
	}
}

static const char *spell_best_clue(struct inference *inference, const struct claim *claim,
				   uint32_t at, const struct clue **chosen)
{
	for (unsigned ceiling = UINT32_MAX;;) {
		unsigned best = 0;

		for (const struct clue *clue = claim->clues; clue; clue = clue->next) {
			unsigned merit = naming_merit(inference, clue, at);

			if (merit < ceiling &&
			    (merit > best || (merit == best && clue->site && clue->location))) {
				best = merit;
				*chosen = clue;
			}
		}
		if (!best)
			return NULL;
		const char *name = spell_clue(inference, *chosen);

		if (name && strnlen(name, LENGTH_LIMIT) < LENGTH_LIMIT)
			return name;
		ceiling = best;
	}
}

const char *spell_claim(struct inference *inference, const struct claim *claim, uint32_t at)
{
	const struct clue *clue;

	return spell_best_clue(inference, claim, at, &clue);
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

/* A few members are listed after what they have in common: `p->u.{a|b}`. */
static void append_members(struct buffer *text, const struct answer *answer,
			   const struct path *common)
{
	path_spell(common, text);
	if (answer->member_count < 2 || answer->member_count > BRACED_MEMBERS ||
	    answer->more_members)
		return;
	buffer_text(text, has_name(common) ? ".{" : "{");
	list_members(text, answer, common->depth);
	buffer_char(text, '}');
}

struct base {
	const char *name;
	bool is_pointer;
	bool has_moved; /* the name no longer stands for this value, so a subscript would mislead */
};

static const char *spell_from(struct inference *inference, const struct answer *answer,
			      struct base base)
{
	struct buffer *text = &inference->text;
	struct path common = common_path(answer);
	bool is_whole_array = answer->dimensions && !answer->element &&
			      answer->extent.size > answer->type->plain->size;
	bool has_subscript = answer->element || answer->dimensions;
	bool has_member = has_name(&common) ||
			  (answer->member_count > 1 && answer->member_count <= BRACED_MEMBERS);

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

/* Whether a clue's name stands for the object, not for a pointer to it. */
static bool names_object(const struct clue *clue)
{
	const struct clue *source = clue->evidence == EVIDENCE_MERGE ? clue->cause : clue;

	if (source->evidence == EVIDENCE_LOAD)
		return source->site->answer->members->type->plain->is_reference;
	if (source->evidence == EVIDENCE_CALL_RESULT)
		return source->call->prototype.type->target->plain->is_reference;
	return source->is_address ||
	       (source->location && source->location->variable->type->plain->is_reference);
}

static const char *spell_unmemoized(struct inference *inference, const struct answer *answer,
				    uint32_t at)
{
	const struct target *target = &answer->target;
	const struct clue *clue = NULL;

	if (answer->content_site)
		return spell_content(inference, answer);
	const char *name = target->global ? target->global->name
			   : target->home ? target->home->location->variable->name
					  : spell_best_clue(inference, target->claim, at, &clue);

	if (!name)
		return NULL;
	bool has_moved = clue && (clue->evidence == EVIDENCE_MERGE ||
				  (clue->evidence == EVIDENCE_VARIABLE &&
				   !variable_holds(inference, clue, at) && answer->element < 0));

	return spell_from(inference, answer,
			  (struct base){ name, clue && !names_object(clue), has_moved });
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
	if (path && (path->skew || (path_last_member(path) && path_last_member(path)->bit_size)))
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
