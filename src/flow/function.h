/* One function's control and data flow. It knows where variables are, and nothing of type rules. */
#pragma once

#include "base/memory.h"
#include "flow/code.h"

/* From some instruction on, a value is a variable or, with `is_address`, points at one. */
struct binding {
	struct value value;
	const struct location *location;
	uint32_t at;
	bool is_address;
};

/* The place of a variable, or of a piece of one, on the stack. */
struct home {
	struct value address;
	uint64_t size;
	const struct location *location;
	uint64_t reach; /* how far from its address this home, or any before it, extends */
};

/* A value that leaves the function: returned, or jumped to. */
struct departure {
	struct value value;
	uint32_t instruction;
	bool frame_is_empty;
};

struct edge {
	uint32_t from, to; /* instructions */
};

struct function {
	struct arena *arena;
	struct binary *binary;
	const struct binary_traits *traits;
	const struct arch *arch;
	struct debug_reader *reader;
	const struct debug_function *debug; /* or NULL */
	const struct instruction *instructions;
	uint32_t count;
	struct range range;
	bool record_formed;              /* make sites for addresses that are only computed */
	const uint64_t *inspect_address; /* keep the state before this instruction; or NULL */

	uint32_t inspect_at; /* `count` for none */
	struct step *steps;
	struct locations locations;
	uint32_t *index_by_offset;
	regset_t mentioned;
	bool is_traced; /* false where there is nothing to find */
	bool has_loops;
	bool has_spills; /* some operand names a stack slot with more than a saved register in it */
	bool has_entry;  /* the first instruction is where calls enter */
	struct effect_cache *effect_cache; /* kept from one function to the next */
	LIST(struct effect) effects;
	LIST(struct edge) edges; /* all but falling through */

	struct block *blocks, **order;
	uint32_t block_count, order_count, search_count;

	struct values values;
	struct node *frame;
	struct site *sites;
	struct call *calls;
	struct value entry[REG_LIMIT];
	LIST(struct node *) joins;   /* in the order of execution; in the end, only those in use */
	LIST(struct node *) pending; /* scratch */
	LIST(struct binding) bindings;
	LIST(struct home) homes; /* by offset */
	LIST(struct departure) returns;
	LIST(struct departure) indirect_jumps;
	LIST(struct slot) slots;
	struct map slot_numbers;
	reg_t tracked[REG_LIMIT];
	uint8_t position[REG_LIMIT]; /* of a register among the tracked */
	unsigned tracked_count;
	struct snapshot *inspected;
};

/* Stack memory that is accessed at one offset and width. */
struct slot {
	struct value address;
	uint32_t size;
	bool exposed; /* other code may have its address */
	struct overlap *overlaps;
};

/* The tracked registers and the slots at the end of a block. */
struct state {
	struct node **cells; /* by slot; NULL where nothing is known */
	uint32_t cell_count;
	regset_t stale;
	struct value registers[];
};

struct snapshot {
	struct value registers[REG_LIMIT];
	regset_t stale; /* what a call may have changed */
	struct node **cells;
	uint32_t cell_count;
};

/* Fills in all that follows `inspect_address`. Returns NULL, or why it cannot. */
const char *flow_build(struct function *function);
void flow_free(struct function *function);

/* The first instruction at or after an address, or `count`. */
static inline uint32_t index_from(const struct function *function, uint64_t address)
{
	if (address <= function->range.low)
		return 0;
	return address < function->range.high
		       ? function->index_by_offset[address - function->range.low]
		       : function->count;
}

/* The instruction at exactly that address, or `count`. */
static inline uint32_t index_at(const struct function *function, uint64_t address)
{
	uint32_t index = index_from(function, address);

	return index < function->count && function->instructions[index].address == address
		       ? index
		       : function->count;
}

static inline uint64_t address_of(const struct function *function, uint32_t instruction)
{
	return instruction < function->count ? function->instructions[instruction].address
					     : function->range.high;
}

static inline bool subtree_holds(struct subtree outer, struct subtree inner)
{
	return inner.first - outer.first < outer.size;
}

/* Whether every path to `later` passes `earlier`, or both are in one block. */
static inline bool block_dominates(const struct block *earlier, const struct block *later)
{
	return subtree_holds(earlier->tree, later->tree);
}

/* Whether one pass through the code can run both blocks. False too if that is costly to tell. */
bool blocks_share_path(struct function *function, struct block *one, struct block *other);

bool scope_has(const struct scope *scope, uint64_t address);
/* Whether a variable is at this location when the instruction at `address` starts. */
bool location_holds(const struct location *location, uint64_t address);

/* How many inputs a NODE_JOIN or NODE_SELECT has. */
unsigned choice_count(const struct node *node);
/* One of them, unresolved, so that a slot's is its cell. False where nothing is known. */
bool choice_input(const struct function *function, const struct node *node, unsigned index,
		  struct value *input);
/* The instruction after which that input is the one chosen. */
uint32_t choice_point(const struct node *node, unsigned index);

/* The slot that is accessed at this address and width, or NULL. */
const struct slot *slot_at(const struct function *function, struct value address, uint64_t size);

/* The link-time address that a constant value is, if it can be one. */
bool value_address(const struct function *function, struct value value, uint64_t *address);
