/* What one site touches: the choice among its targets, and the members there. */
#pragma once

#include "infer/target.h"

enum fit {
	FIT_NONE,
	FIT_ASTRIDE, /* it starts in a member and runs out of it */
	FIT_PART,    /* some bytes of one member */
	FIT_WHOLE,   /* several whole members */
	FIT_EXACT,
};

/* How far a target can be trusted, given its evidence and its fit. */
enum rank {
	RANK_NONE,
	RANK_BEYOND,    /* past the end of a struct, in what seems to be the next of an array */
	RANK_MENTIONED, /* a struct that only the types in scope suggest */
	RANK_BUFFER,    /* bytes that are probably something else */
	RANK_ELSEWHERE, /* a struct that the pointer is on some other path */
	RANK_SCALAR,
	RANK_LATER,
	RANK_CERTAIN,
};

enum {
	MEMBER_LIMIT = 16,
	TAG_LIMIT = 8,
};

#define ELEMENT_VARIABLE INT64_MIN

struct answer {
	enum silence silence;
	enum memory_class memory_class;
	enum evidence evidence;
	const struct method *method; /* in a vtable's slot */

	struct target target;
	struct support support;
	enum rank rank;
	enum fit fit;
	bool runs_on;            /* for an unknown length */
	bool overwrites;         /* it writes without reading */
	bool is_loose;           /* nothing shows that the index moves by whole elements */
	bool may_be_off_path;    /* no clue is sure to be on a path through the site */
	const struct type *type; /* the target's, or its element's */
	struct extent extent;
	int64_t element;     /* the subscript on the pointer or array */
	unsigned dimensions; /* of the array */
	struct path *members;
	unsigned member_count;
	bool more_members;

	/* For a slot that is typed by what it holds. */
	const struct claim *content;
	const struct variable *content_whole; /* if that is one member of a variable */
	const struct site *content_site;      /* where that shows */

	const char *expression;
	bool has_expression;
};

/* Picks the outermost of the best supported targets. */
void choose_answer(struct inference *inference, const struct site *site, struct answer *answer);

/* Fills in the rank of the answer's target, which is one of `targets`, and all that it rests on. */
void rank_target(struct inference *inference, const struct site *site,
		 const struct targets *targets, struct answer *answer);
/* Takes the rank from answers whose clues are all on other paths. Slow, so a certain one spares it.
 */
void drop_other_paths(struct inference *inference, const struct site *site, struct answer *answers,
		      unsigned count);
/*
 * Evidence that holds at the access is a cast, and the nearest wins. Other evidence must have no
 * rival that does as well. Returns NULL if it has.
 */
struct answer *settle_rivalry(struct inference *inference, const struct site *site,
			      struct answer *best, struct answer *answers, unsigned count);
/* Fills in the type, the extent, the members and the fit from the target. */
void fit_target(struct inference *inference, const struct site *site, struct answer *answer);
/* Fills in the members and the fit from the type and the extent. */
void lay_over(struct inference *inference, struct answer *answer);
/* Whether an access outside the struct pointed at is in another element of an array of them. */
bool is_in_neighbour(const struct inference *inference, const struct site *site,
		     const struct answer *answer);
/* Whether an indexed access just past a struct is likelier in a payload than in the next element.
 */
bool is_past_header(const struct site *site, const struct answer *answer);
/* Whether what seems to be in an array of list or tree nodes is in the struct around one. */
bool is_beside_link(const struct answer *answer);
/* The structs that a pointer may have been cast to, where none of the known targets fits. */
void find_mentioned(struct inference *inference, const struct site *site,
		    const struct targets *known, struct targets *targets);

/* Likewise, those that start with a known target. */
void find_derived(struct inference *inference, const struct site *site, const struct targets *known,
		  struct targets *targets);

/* Whether one is the other, seen from further out. */
bool answers_nest(const struct answer *one, const struct answer *other);
/* Takes the rank from answers that run out of one member of a certain struct into another. */
void drop_overruns(struct answer *answers, unsigned count);
/* The outermost of the answers that are certain and hold the best one. */
struct answer *widen_answer(struct answer *best, struct answer *answers, unsigned count);

/* Keeps the union arms and bitfields that the code around the site points to. */
void narrow_members(const struct site *site, struct answer *answer);
/* Drops the members that are only another name for one of the rest. */
void drop_synonyms(const struct site *site, struct answer *answer);
/* Keeps the members for which `wanted` is true, unless that leaves none. */
void keep_members(struct answer *answer,
		  bool (*wanted)(const struct path *path, const void *context),
		  const void *context);

/* The class of the memory at a site, where the code proves it. */
enum memory_class classify(struct inference *inference, const struct site *site);
enum memory_class classify_unnamed_global(const struct inference *inference, uint64_t address);
bool is_canary_home(const struct function *function, struct value address);

/* Answers with the type of a value itself, as opposed to what it points at. */
bool type_of_value(struct inference *inference, struct value value, const struct site *site,
		   struct answer *answer);

static inline bool is_typed(const struct answer *answer)
{
	return answer && answer->type;
}

/* With a variable index, the offset is the one in element 0 of the first member. */
static inline void anchor_extent(struct answer *answer)
{
	if (answer->member_count && answer->extent.stride)
		answer->extent.offset = answer->members[0].offset + answer->members[0].skew;
}

/* A pointer with flags in its low bits is cast to a number to get at them. */
static inline bool works_on_tag(const struct site *site)
{
	return site->bits && site->bits < TAG_LIMIT;
}

/* The first access through what a site loads, or NULL. */
static inline const struct site *access_through_loaded(const struct site *site)
{
	return value_is(site->loaded, NODE_LOAD) ? site->loaded.node->accesses : NULL;
}

/* Whether only one of the arms of a union suggests it. */
static inline bool rests_on_arm(const struct answer *answer)
{
	return answer->support.standing == STANDING_ELSEWHERE && answer->support.clue->is_arm;
}

static inline bool are_all_pointers(const struct answer *answer)
{
	for (unsigned i = 0; i < answer->member_count; i++)
		if (answer->members[i].type->plain->kind != TYPE_POINTER)
			return false;
	return true;
}

/* Whether it is in an array of bytes. */
static inline bool is_bytes(const struct answer *answer)
{
	const struct path *path = &answer->members[0];
	bool in_array = !path->depth || (!path->steps[path->depth - 1].member &&
					 path->steps[path->depth - 1].index != INDEX_ALL);

	return answer->member_count == 1 && in_array && path->type->plain->size == 1;
}

/* Whether it is in a last array that is longer than declared. */
static inline bool is_past_declared_end(const struct answer *answer)
{
	return (uint64_t)answer->extent.offset >= answer->type->plain->size;
}

/* Whether it takes the pointer to be that of an array. */
static inline bool is_subscripted(const struct answer *answer)
{
	return answer->element && !answer->dimensions;
}

static inline bool is_past_pointee(const struct answer *answer)
{
	return is_subscripted(answer) && answer->element != ELEMENT_VARIABLE;
}
