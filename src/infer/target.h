/* What a pointer may point at: the objects that the claims on it, and on its parts, lead to. */
#pragma once

#include "infer/belief.h"

struct target {
	const struct type *type;
	int64_t offset;
	uint64_t stride; /* any multiple of it may be added to the offset */
	int64_t bias;    /* the constant part of that multiple */
	enum storage storage;
	enum meaning base; /* the per-cpu base that was added, if any */
	bool is_weak;
	bool is_untagged;     /* the pointer's low bits were cleared on the way */
	bool is_out_of_scope; /* the variable on the stack is */

	/* Either a claim on a pointer, or a variable that is itself the object. */
	const struct claim *claim;
	const struct global *global;
	const struct home *home;
};

enum {
	TARGET_LIMIT = 24
};

struct targets {
	unsigned count;
	bool saw_void;
	bool saw_global;  /* the address is in the image, whether or not a variable is there */
	uint64_t address; /* if so */
	struct target items[TARGET_LIMIT];
};

struct question {
	struct value pointer;
	uint32_t at; /* the instruction */
	bool is_write, is_block;
	uint16_t size;   /* of the access, if there is one */
	bool steps_back; /* its displacement is minus that */
	bool thorough;   /* also look through joins, masks, and other loads of the same pointer */
	unsigned depth;
};

void find_targets(struct inference *inference, const struct question *question,
		  struct targets *targets);

/* The global at an address, or the array of which an index with this stride makes it an element. */
bool find_global(struct inference *inference, uint64_t address, uint64_t stride, int64_t bias,
		 struct target *target);
/* The variable that is at a stack address when an instruction runs. */
bool find_home(const struct inference *inference, struct value address,
	       const struct question *question, struct target *target);

/* Gives a join or a selection the claims that all of its inputs share. */
void merge_inputs(struct inference *inference, struct node *choice, unsigned depth);
/* Whether an input may have been found to be NULL, which compilers reuse as a NULL of any type. */
bool may_be_null(const struct inference *inference, const struct node *choice, unsigned index,
		 struct value input);

/* Gives a sum the type of the virtual base that it is the address of, if any. */
void believe_virtual_base(struct inference *inference, struct node *sum);

/* The largest number that divides a value's variable part, and the constant within it. */
struct index {
	uint64_t stride;
	int64_t bias;
	bool subtracts_pointer;
};

struct index index_of(const struct inference *inference, const struct node *node);
/* Whether a value is a per-cpu base, and of which kind. */
enum meaning per_cpu_base(const struct inference *inference, const struct node *node);
