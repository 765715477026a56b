/* A function's instructions, calls, blocks and memory operands, as tracing leaves them. */
#pragma once

#include "debug/debug.h"
#include "flow/value.h"

enum {
	ARGUMENT_REGISTERS = 8,
	STACK_ARGUMENTS = 12
};

struct call {
	uint32_t instruction;
	bool is_tail, is_direct;
	bool is_tls_lookup;
	bool is_entry;  /* the call of this function itself */
	bool is_learnt; /* for inference, as are the types */
	const struct type *argument_types[ARGUMENT_REGISTERS];
	const struct callee *callee;       /* empty unless the target is known */
	const struct prototype *prototype; /* or NULL */
	regset_t clobbers;
	unsigned argument_count; /* of registers that may hold one */
	struct value target, result_pointer;
	struct value arguments[ARGUMENT_REGISTERS];
	struct node **stack_arguments; /* STACK_ARGUMENTS slot contents, or NULL */
	struct node *result;
	struct call *next; /* in the order of execution */
};

/* An instruction and what it does. */
struct step {
	regset_t writes;
	const struct effect *effects;
	struct block *block;
	struct call *call;
	struct site *sites; /* the first of site_count */
	struct event *events;
	uint8_t effect_count, site_count;
	bool starts_block : 1;
	bool falls_through : 1;
	bool jumps_within : 1; /* an indirect jump that is no tail call */
	bool has_table_edges : 1;
	bool is_data : 1; /* a jump table that the listing shows as code */
	const struct hint *runtime_constant;
};

/* A block and those that it dominates, numbered without a gap. */
struct subtree {
	uint32_t first, size;
};

struct block {
	uint32_t first, end; /* instructions */
	struct block **predecessors, **successors;
	uint32_t predecessor_count, successor_count;
	uint32_t order; /* from 1, each before its successors but for loops; 0 if it never runs */
	bool is_root;   /* nothing is known of how control gets here */
	bool is_loop_head, from_entry, visited;
	regset_t writes, loop_writes;
	struct block *dominator, *loop_mark;
	uint32_t search_mark;
	struct subtree tree;
	uint32_t tree_next;
	struct state *exit;
	struct event *exit_events;
	struct value compared; /* by its last comparison with a constant, */
	int64_t compared_with; /* which was this */
};

/* One use of memory by an explicit operand, or one half of a pair. */
struct site {
	uint32_t instruction;
	uint8_t operand;
	uint8_t flags; /* enum effect_flag */
	bool reads : 1, writes : 1;
	bool is_hidden : 1; /* a runtime constant: no operand shows it */
	bool is_formed : 1; /* the address is only computed */
	bool is_jump_table : 1;
	bool is_got_entry : 1;
	bool saves_register : 1; /* it stores what the caller or the ABI expects back */
	bool is_called : 1;
	bool is_number : 1;  /* what it loads is multiplied, shifted or subtracted */
	uint16_t kept_bytes; /* the widest store or comparison of what it loads */
	uint8_t comparisons; /* of what it loads, with constants */
	uint64_t size;       /* of one element, if repeated */
	uint64_t repeats;    /* 0 when unknown */
	int64_t displacement;
	int64_t compared_with;
	uint64_t bits; /* those that it tests, extracts or changes; 0 when unknown */
	struct value address, loaded, stored;
	struct value peer; /* another variable value that what it loads is compared with */
	struct node *old_cell, *new_cell; /* the contents of a private stack slot */
	struct site *next_through;        /* the same base */
	struct answer *answer;            /* for inference */
	struct site *next;                /* in the order of execution */
};
