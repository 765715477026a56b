/*
 * The last resort for a pointer that is cast with no variable to follow it, as in
 * PROC_I(inode)->pde: the struct that an inlined function returns, that a lost variable points at,
 * or that starts with the struct pointed at.
 */
#include "infer/answer.h"

enum {
	MENTION_LIMIT = 512,
	/* A load and perhaps an addition: a longer function has other pointers too. */
	ACCESSOR_INSTRUCTIONS = 2,
	/* Many structs hold a smaller one, such as a link, so its mention must be close. */
	LINK_SIZE_LIMIT = 64,
};

static bool is_accessor_of(const struct function *function, const struct mention *mention,
			   uint32_t at)
{
	const struct scope *scope = &mention->scope;
	uint64_t instructions = 0;

	if (!mention->is_call || !scope->range_count || !scope_has(scope, address_of(function, at)))
		return false;
	for (uint32_t i = 0; i < scope->range_count; i++)
		instructions += index_from(function, scope->ranges[i].high) -
				index_from(function, scope->ranges[i].low);
	return instructions <= ACCESSOR_INSTRUCTIONS;
}

/* Without a mention, the target has its type already. */
static void add_mentioned(struct inference *inference, const struct mention *mention,
			  struct target target, struct targets *targets)
{
	struct claim *claim = ARENA_NEW(inference->arena, struct claim, 1);

	if (mention)
		target.type = mention->type->plain->target;
	claim->pointee = target.type;
	claim->clues = ARENA_NEW(inference->arena, struct clue, 1);
	*claim->clues = (struct clue){
		.evidence = EVIDENCE_CAST, .is_origin = true, .is_weak = true, .mention = mention
	};
	target.claim = claim;
	for (unsigned i = 0; i < targets->count; i++)
		if (targets->items[i].offset == target.offset &&
		    type_same(targets->items[i].type, target.type))
			return;
	if (targets->count < TARGET_LIMIT)
		targets->items[targets->count++] = target;
}

/* Whether an access is outside the struct that a pointer is known to point at. */
static bool is_outgrown(const struct target *target)
{
	uint64_t size = target->type->plain->size;

	return target->claim && !target->stride && type_is_record(target->type) && size &&
	       (uint64_t)target->offset >= size;
}

static void add_container(struct inference *inference, const struct site *site,
			  const struct mention *mention, struct target inner,
			  struct targets *targets)
{
	uint64_t size = inner.type->plain->size;
	int64_t offset = 0;

	if (!is_outgrown(&inner))
		return;
	if (size <= LINK_SIZE_LIMIT &&
	    (mention->is_call ||
	     !scope_has(&mention->scope, address_of(inference->function, site->instruction))))
		return;
	if (type_count_embedded(mention->type->plain->target, inner.type, &offset) != 1 ||
	    claim_standing(inference, inner.claim, site->instruction).standing != STANDING_HERE)
		return;
	inner.offset = value_plus(value_number(inner.offset), offset).offset;
	add_mentioned(inference, mention, inner, targets);
}

static bool has_outgrown(const struct targets *known)
{
	for (unsigned i = 0; i < known->count; i++)
		if (is_outgrown(&known->items[i]))
			return true;
	return false;
}

void find_mentioned(struct inference *inference, const struct site *site,
		    const struct targets *known, struct targets *targets)
{
	const struct function *function = inference->function;
	const struct node *pointer = site->address.node;
	bool is_opaque = known->saw_void && !known->count &&
			 (pointer->kind == NODE_LOAD || pointer->kind == NODE_SUM);
	size_t count = 0;
	const struct mention *mentions =
		is_opaque || has_outgrown(known) ? debug_mentions(function->reader, &count) : NULL;

	targets->count = 0;
	for (size_t i = 0; i < count && count <= MENTION_LIMIT; i++) {
		/* In a call, or around an inner one, it may be only a step on the way. */
		if (mentions[i].has_calls ||
		    (mentions[i].is_call &&
		     scope_has(&mentions[i].scope, address_of(function, site->instruction))))
			continue;
		if (is_opaque && is_accessor_of(function, &mentions[i], pointer->at))
			add_mentioned(inference, &mentions[i],
				      (struct target){ .offset = site->address.offset }, targets);
		for (unsigned j = 0; j < known->count; j++)
			add_container(inference, site, &mentions[i], known->items[j], targets);
	}
}

void find_derived(struct inference *inference, const struct site *site, const struct targets *known,
		  struct targets *targets)
{
	targets->count = 0;
	for (unsigned i = 0; i < known->count; i++) {
		struct target base = known->items[i], unindexed = base;

		unindexed.stride = 0;
		if (base.offset < 0 || base.is_weak || !is_outgrown(&unindexed) ||
		    base.claim->offset || base.claim->stride ||
		    claim_standing(inference, base.claim, site->instruction).standing !=
			    STANDING_HERE)
			continue;
		const struct derived_structs *derived =
			debug_derived_structs(inference->function->reader, base.type);

		for (size_t j = 0; j < derived->count; j++) {
			base.type = derived->types[j];
			add_mentioned(inference, NULL, base, targets);
		}
	}
}
