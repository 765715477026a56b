/*
 * Types the stack slots that no variable owns. The stores that a load can see, and the loads that
 * can see those, make one web: a single temporary, however often the slot is reused for others.
 */
#include "infer/solve.h"

static struct node *web_of(struct inference *inference, struct node *cell)
{
	struct node *root = cell;

	while (belief_of(inference, root)->web)
		root = root->belief->web;
	for (struct node *next; cell != root; cell = next) {
		next = cell->belief->web;
		cell->belief->web = root;
	}
	return root;
}

static void unite(struct inference *inference, struct node *one, struct node *other)
{
	one = web_of(inference, one);
	other = web_of(inference, other);
	if (one != other)
		one->belief->web = other;
}

static void unite_with_sources(struct inference *inference, struct node *cell)
{
	struct value input;

	inference->function->pending.count = 0;
	*LIST_PUSH(&inference->function->pending) = cell;
	while (inference->function->pending.count) {
		struct node *join =
			inference->function->pending.items[--inference->function->pending.count];

		if (join->kind != NODE_JOIN || belief_of(inference, join)->in_web)
			continue;
		join->belief->in_web = true;
		for (unsigned i = 0; i < choice_count(join); i++) {
			if (!choice_input(inference->function, join, i, &input))
				continue;
			unite(inference, input.node, cell);
			*LIST_PUSH(&inference->function->pending) = input.node;
		}
	}
}

static struct node *cell_of(const struct site *site)
{
	return site->new_cell ? site->new_cell : site->old_cell;
}

static bool is_nameless(const struct site *site)
{
	return site->answer && site->answer->silence == SILENCE_UNNAMED_SLOT && site->size &&
	       site->repeats == 1;
}

static bool has_nameless(const struct site *site)
{
	while (site && !is_nameless(site))
		site = site->next;
	return site;
}

static void type_by_content(struct inference *inference, struct site *site)
{
	struct value content = site->writes ? site->stored : site->loaded;

	if (site->new_cell && claims_of(site->new_cell) &&
	    type_of_value(inference, (struct value){ site->new_cell, 0 }, site, site->answer))
		return;
	if (!type_of_value(inference, content, site, site->answer) && site->reads && site->writes)
		type_of_value(inference, site->loaded, site, site->answer);
}

static unsigned authority(const struct answer *answer)
{
	return answer->memory_class == CLASS_STACK_CANARY ? 4
	       : answer->target.home                      ? 3
	       : answer->content                          ? 2
							  : 1;
}

static bool can_be_one_object(const struct type *one, const struct type *other)
{
	if (one->plain->kind != TYPE_POINTER || other->plain->kind != TYPE_POINTER)
		return true;
	return !type_is_record(one->plain->target) || !type_is_record(other->plain->target) ||
	       type_same(one, other);
}

static void offer(struct belief *web, struct answer *answer)
{
	if (is_typed(web->web_answer) && answer->type &&
	    !can_be_one_object(web->web_answer->type, answer->type))
		web->web_conflict = true;
	if (!web->web_answer || authority(answer) > authority(web->web_answer))
		web->web_answer = answer;
}

/* A value that only shares a slot with a variable for a while is not that variable. */
static void adopt(const struct belief *web, struct site *site)
{
	const struct answer *source = web->web_answer;

	if (!source || source->extent.size > site->size ||
	    (source->extent.size != site->size && source->target.home))
		return;
	bool is_guessed = site->answer->evidence == EVIDENCE_SPILL &&
			  authority(site->answer) < authority(source) &&
			  (!site->answer->content || source->memory_class);

	if (web->web_conflict && is_nameless(site)) {
		site->answer->silence = SILENCE_CONFLICT;
	} else if (!web->web_conflict && (is_nameless(site) || is_guessed)) {
		*site->answer = *source;
		site->answer->evidence = EVIDENCE_SPILL;
	}
}

void type_spills(struct inference *inference)
{
	struct site *sites = inference->function->sites;

	if (!has_nameless(sites))
		return;
	for (struct site *site = sites; site; site = site->next) {
		if (site->old_cell)
			unite_with_sources(inference, site->old_cell);
		if (site->old_cell && site->new_cell)
			unite(inference, site->old_cell, site->new_cell);
		if (is_nameless(site))
			type_by_content(inference, site);
	}
	for (struct site *site = sites; site; site = site->next)
		if (cell_of(site) && site->answer &&
		    (site->answer->type || site->answer->memory_class == CLASS_STACK_CANARY))
			offer(web_of(inference, cell_of(site))->belief, site->answer);
	for (struct site *site = sites; site; site = site->next)
		if (cell_of(site) && site->answer)
			adopt(web_of(inference, cell_of(site))->belief, site);
}
