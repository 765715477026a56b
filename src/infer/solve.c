/* Answers the sites in the order of execution, and learns from each answer, until nothing is new.
 */
#include "infer/solve.h"

enum {
	ROUND_LIMIT = 5,
	VTABLE_SLOT_SIZE = 8
};

/* Variables and members whose content means more than their type says. */
static const struct {
	const char *name;
	bool is_member;
	enum meaning meaning;
} special_names[] = {
	{ "this_cpu_off", false, MEANING_THIS_CPU },
	{ "__per_cpu_offset", false, MEANING_SOME_CPU },
	{ "__stack_chk_guard", false, MEANING_CANARY },
	{ "__ref_stack_chk_guard", false, MEANING_CANARY },
	{ "stack_canary", true, MEANING_CANARY },
	{ "canary", true, MEANING_CANARY },
};

static enum meaning special_meaning(const struct inference *inference, const struct site *site)
{
	const struct answer *answer = site->answer;
	const char *per_cpu_member = inference->function->arch->per_cpu_member;
	const struct member *member =
		value_is(site->address, NODE_FIXED) ? path_last_member(answer->members) : NULL;
	const char *name = member                  ? member->name
			   : answer->target.global ? answer->target.global->name
						   : NULL;

	if (!name || site->size != 8)
		return MEANING_NONE;
	if (member && per_cpu_member && !strcmp(name, per_cpu_member))
		return MEANING_THIS_CPU;
	for (size_t i = 0; i < COUNT_OF(special_names); i++)
		if (special_names[i].is_member == !!member && name[0] == special_names[i].name[0] &&
		    !strcmp(name, special_names[i].name))
			return special_names[i].meaning;
	return MEANING_NONE;
}

/* The outermost class that shares the vtable pointer at the end of a path. */
static const struct type *vtable_owner(const struct path *path)
{
	unsigned depth = path->depth - 1;

	while (depth && path->steps[depth - 1].member && path->steps[depth - 1].member->is_base &&
	       !path->steps[depth - 1].member->offset)
		depth--;
	return path->steps[depth].owner;
}

static void learn_meaning(struct inference *inference, const struct site *site)
{
	const struct answer *answer = site->answer;
	const struct member *member = answer->type ? path_last_member(answer->members) : NULL;
	enum meaning meaning = answer->type ? special_meaning(inference, site) : MEANING_NONE;

	if (!value_is(site->loaded, NODE_LOAD) || site->loaded.node->site != site)
		return;
	if (answer->memory_class == CLASS_STACK_CANARY ||
	    is_canary_home(inference->function, site->address))
		meaning = MEANING_CANARY;
	if (member && member->is_vtable_pointer && answer->member_count == 1) {
		meaning = MEANING_VTABLE;
		belief_of(inference, site->loaded.node)->vtable_class =
			vtable_owner(answer->members);
	}
	if (meaning) {
		belief_of(inference, site->loaded.node)->meaning = meaning;
		inference->learnt |= meaning != MEANING_CANARY;
	}
}

static bool is_whole_member(const struct path *path, const struct site *site)
{
	return !path->skew && path->type->plain->size == site->size && site->repeats == 1 &&
	       !path_bitfield(path);
}

/* An empty list points at its own head, whatever the type of its links. */
static bool links_to_itself(const struct site *site, const struct path *path)
{
	return site->stored.node == site->address.node && !value_is(site->address, NODE_FRAME) &&
	       type_points_at_record(path->type);
}

/* What is moved has the member's type: from the start if it is loaded, here if it is stored. */
static void learn_member(struct inference *inference, const struct site *site,
			 const struct path *path, bool is_arm)
{
	const struct answer *answer = site->answer;
	struct clue clue = { .at = site->instruction,
			     .site = site,
			     .is_arm = is_arm,
			     .is_weak = is_arm || answer->support.standing == STANDING_ELSEWHERE };

	if (answer->target.home && !path->depth && !answer->dimensions) {
		clue.evidence = EVIDENCE_VARIABLE;
		clue.location = answer->target.home->location;
	}
	if (site->reads) {
		struct clue loaded = clue;

		loaded.evidence = clue.location ? EVIDENCE_VARIABLE : EVIDENCE_LOAD;
		loaded.is_origin =
			value_is(site->loaded, NODE_LOAD) && site->loaded.node->site == site;
		believe_type(inference, site->loaded, path->type, loaded);
	}
	if (site->writes && site->stored.node && !links_to_itself(site, path)) {
		clue.evidence = clue.location ? EVIDENCE_VARIABLE : EVIDENCE_STORE;
		believe_type(inference, site->stored, path->type, clue);
	}
}

static void learn(struct inference *inference, const struct site *site)
{
	const struct answer *answer = site->answer;
	const struct path *first = NULL;
	bool is_open = false;

	if (site->reads)
		learn_meaning(inference, site);
	if (!answer->type || answer->fit != FIT_EXACT)
		return;
	const struct path *end = answer->members + answer->member_count;

	/* Where a union's arms differ, each is only a possibility. */
	for (const struct path *path = answer->members; path < end; path++) {
		if (!is_whole_member(path, site))
			continue;
		is_open |= first && !type_same(first->type, path->type);
		first = first ? first : path;
	}
	for (const struct path *path = first; path && path < end; path++)
		if (is_whole_member(path, site) && (path == first || is_open))
			learn_member(inference, site, path, is_open);
}

static void name_method(struct inference *inference, const struct site *site, struct answer *answer)
{
	struct method method;

	if (site->address.offset >= 0 && site->address.offset % VTABLE_SLOT_SIZE == 0 &&
	    type_virtual_method(site->address.node->belief->vtable_class->plain,
				(uint64_t)site->address.offset / VTABLE_SLOT_SIZE, &method))
		answer->method = memcpy(arena_take(inference->arena, sizeof(method)), &method,
					sizeof(method));
}

/*
 * A class is for memory with no source type. A variable that is not set yet may hold the caller's
 * register, and a kernel declares the place of its canary.
 */
static bool may_be_variable(const struct inference *inference, const struct site *site,
			    enum memory_class memory_class)
{
	if (memory_class == CLASS_STACK_CANARY)
		return per_cpu_base(inference, site->address.node);
	return (memory_class == CLASS_SAVED_REGISTER || memory_class == CLASS_RETURN_ADDRESS) &&
	       inference->function->homes.count;
}

static void answer_site(struct inference *inference, const struct site *site, struct answer *answer)
{
	enum memory_class memory_class = classify(inference, site);

	if (!memory_class || may_be_variable(inference, site, memory_class)) {
		choose_answer(inference, site, answer);
		if (answer->type && answer->type->is_vtable_slot)
			memory_class = CLASS_VTABLE;
		else if (answer->type &&
			 (!memory_class || answer->target.global ||
			  (answer->target.home && answer->target.home->location->whole_scope)))
			return;
	}
	if (site->is_jump_table)
		memory_class = CLASS_JUMP_TABLE;
	if (memory_class)
		*answer = (struct answer){ .memory_class = memory_class, .evidence = EVIDENCE_ABI };
	if (meaning_of(site->address.node) == MEANING_VTABLE)
		name_method(inference, site, answer);
}

static bool is_settled(const struct site *site)
{
	const struct answer *answer = site->answer;

	return answer && (answer->memory_class || answer->rank == RANK_CERTAIN ||
			  (answer->type && value_is(site->address, NODE_FRAME)) ||
			  (site->old_cell || site->new_cell));
}

/* Returns whether any site may still get a better answer. */
static bool answer_sites(struct inference *inference)
{
	bool is_open = false;

	for (struct site *site = inference->function->sites; site; site = site->next) {
		if (site->is_formed || is_settled(site))
			continue;
		const struct type *before = site->answer ? site->answer->type : NULL;
		enum rank rank_before = site->answer ? site->answer->rank : RANK_NONE;

		if (!site->answer)
			site->answer = arena_take(inference->arena, sizeof(struct answer));
		answer_site(inference, site, site->answer);
		if (site->answer->type != before || site->answer->rank != rank_before ||
		    site->answer->memory_class)
			learn(inference, site);
		is_open |= !is_settled(site) && !value_is(site->address, NODE_FRAME) &&
			   !value_is(site->address, NODE_IMAGE);
	}
	return is_open;
}

void solve(struct inference *inference)
{
	seed_beliefs(inference);
	for (inference->round = 1; inference->round <= ROUND_LIMIT; inference->round++) {
		inference->learnt = false;
		bool is_open = answer_sites(inference);

		learn_from_indirect_calls(inference);
		if (is_open)
			spread_to_inputs(inference);
		if (!is_open || !inference->learnt)
			break;
	}
	for (struct site *site = inference->function->sites; site; site = site->next)
		if (is_typed(site->answer))
			narrow_members(site, site->answer);
	if (inference->function->has_spills)
		type_spills(inference);
}
