/* What is believed of a value, and why. One value can be seen as several types. */
#pragma once

#include "flow/function.h"
#include "infer/access.h"

struct clue {
	struct clue *next;
	enum evidence evidence;
	uint32_t at;              /* the instruction */
	bool is_origin : 1;       /* it is how the value came to be, so it holds everywhere */
	bool is_weak : 1;         /* it rests on a choice that might have gone otherwise */
	bool is_arm : 1;          /* that choice is among the arms of a union */
	bool is_address : 1;      /* the value is the variable's address, not the variable */
	bool is_part : 1;         /* the value is one member of the variable */
	bool keeps_name : 1;      /* a merge in which the value is one variable on every path */
	struct subtree dominated; /* by its block; believe() sets it */
	const struct location *location; /* of the variable, if there is one */
	const struct site *site;         /* the load or store */
	const struct call *call;
	const struct mention *mention;
	const struct clue *cause; /* of a merge */
	const char *name;         /* what the ABI calls it */
};

/*
 * node - offset has the type `declared`, where that is known. Where it is a pointer, the node
 * points `offset` bytes into a `pointee`, plus any multiple of `stride`.
 */
struct claim {
	struct claim *next;
	const struct type *declared, *pointee;
	int64_t offset;
	uint64_t stride;
	enum storage storage;
	bool is_spread; /* from a join to its inputs */
	unsigned clue_count;
	struct clue *clues, *before_last, *last_clue; /* variables first, then what was learnt */
};

/* A value with a meaning that no type expresses. */
enum meaning {
	MEANING_NONE,
	MEANING_CANARY,
	MEANING_THIS_CPU, /* a per-cpu base */
	MEANING_SOME_CPU,
	MEANING_VTABLE, /* of `vtable_class` */
};

struct belief {
	struct claim *claims;
	unsigned claim_count;
	enum meaning meaning;
	const struct type *vtable_class;
	unsigned merged_round;  /* when a join's inputs were last looked at */
	struct node *next_twin; /* a ring of the loads from one address */
	struct node *web;       /* the cells and joins that make up one use of a slot */
	struct answer *web_answer;
	bool web_conflict, in_web;
};

/* How much a clue says about the value at one instruction. */
enum standing {
	STANDING_NONE,
	STANDING_ELSEWHERE, /* on another path, or weak */
	STANDING_LATER,     /* on some path from here */
	STANDING_HERE,
};

struct inference {
	struct function *function;
	struct arena *arena;
	struct buffer text; /* scratch */
	struct map twins;
	unsigned round;
	unsigned chain_length; /* of the expression that is being spelled */
	bool learnt;           /* a claim was added in this round */
	bool has_twins;
};

struct belief *belief_of(struct inference *inference, struct node *node);
bool takes_new_claims(const struct node *node);

static inline struct claim *claims_of(const struct node *node)
{
	return node && node->belief ? node->belief->claims : NULL;
}

/* Those on the value that a site loads, unless that was known before. */
static inline struct claim *claims_of_loaded(const struct site *site)
{
	return value_is(site->loaded, NODE_LOAD) ? claims_of(site->loaded.node) : NULL;
}

static inline enum meaning meaning_of(const struct node *node)
{
	return node && node->belief ? node->belief->meaning : MEANING_NONE;
}

/* Believes that a value has a type. */
void believe_type(struct inference *inference, struct value value, const struct type *type,
		  struct clue clue);
/* Adds a clue to the node's claim that equals `like`, which it makes if need be. */
void believe(struct inference *inference, struct node *node, const struct claim *like,
	     struct clue clue);

enum standing clue_standing(const struct inference *inference, const struct clue *clue,
			    uint32_t at);

/* The clue that speaks most directly for a claim at an instruction. */
struct support {
	const struct clue *clue;
	enum standing standing;
	uint64_t nearness; /* higher for a variable in a deeper scope, then for a later clue */
};

/* The first clue that will do, for a claim that has no rival to be nearer than. */
struct support claim_standing(const struct inference *inference, const struct claim *claim,
			      uint32_t at);
struct support claim_support(const struct inference *inference, const struct claim *claim,
			     uint32_t at);

/* Whether a claim on what a site moves has a firm clue besides that site. */
bool claim_is_independent(const struct claim *claim, const struct site *site);
/* Whether something besides the site shows that it loads a pointer to such a struct. */
bool loads_pointer_to(const struct site *site, const struct type *record);

static inline bool points_at_something(const struct claim *claim)
{
	return claim->pointee && claim->pointee->plain->kind != TYPE_VOID;
}

static inline bool is_reference(const struct claim *claim)
{
	return claim->declared && claim->declared->plain->is_reference;
}

uint64_t common_divisor(uint64_t one, uint64_t other);

static inline uint64_t magnitude(int64_t number)
{
	return number < 0 ? -(uint64_t)number : (uint64_t)number;
}
