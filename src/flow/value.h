/*
 * Values, as opposed to the registers that hold them. A value is a definition plus a constant, so
 * copies, spills and constant arithmetic all keep its identity, and whatever is learnt about it
 * anywhere in the function holds wherever it is used.
 */
#pragma once

#include "arch/arch.h"
#include "base/arena.h"
#include "base/map.h"
#include "base/numbers.h"

struct value {
	struct node *node; /* NULL for a plain number */
	int64_t offset;
};

enum node_kind {
	NODE_UNKNOWN,
	NODE_IMAGE,   /* the base of link-time addresses */
	NODE_FRAME,   /* the canonical frame address, or a realigned or dynamic part of the stack */
	NODE_FIXED,   /* a register that the ABI gives a role */
	NODE_ENTRY,   /* what `reg` held when the function was called */
	NODE_SUM,     /* a + b, both without offsets */
	NODE_SCALED,  /* a * number */
	NODE_BITS,    /* (a >> shift) & number */
	NODE_INSERT,  /* a, with the bits in number changed */
	NODE_BITWISE, /* a and, or or xor b */
	NODE_SELECT,  /* a or b */
	NODE_LOAD,    /* the memory at a */
	NODE_RESULT,  /* of a call */
	NODE_JOIN,    /* of `reg` or else of slot `number`, where paths meet */
	NODE_CELL,    /* one store to a stack slot; it stands for a */
};

struct node {
	uint8_t kind;
	union {
		uint8_t shift;
		uint8_t guesses; /* at a NODE_JOIN */
	};
	reg_t reg;
	bool replaced : 1; /* it turned out to be a */
	bool is_signed : 1;
	bool is_used : 1;    /* a NODE_JOIN that something depends on */
	bool is_guessed : 1; /* a NODE_JOIN that is taken to be a, for now */
	bool narrowed : 1;   /* a NODE_BITS that is only a step towards fewer bits */
	uint32_t at;         /* the instruction that defines it */
	struct value a, b;
	int64_t number;
	union {
		struct site *site; /* NODE_LOAD and NODE_CELL; may be NULL */
		struct call *call;
		struct block *block;
		const struct fixed_register *fixed;
	};
	struct node *next;     /* among the derived nodes, in the order that they were made */
	struct site *accesses; /* those whose address it is the base of */
	struct belief *belief; /* for inference */
};

struct values {
	struct arena *arena;
	struct map known; /* equal computations share a node */
	struct node *image;
	struct node *first_derived, **derived_end;
	uint32_t now; /* the instruction that new nodes belong to */
};

void values_start(struct values *values, struct arena *arena);
/* A definition that equals no other. */
struct value value_fresh(struct values *values, enum node_kind kind);
/* The same, but listed among the derived nodes, so that it is revisited once joins are settled. */
struct value value_derived(struct values *values, enum node_kind kind, struct value a,
			   struct value b);
struct value value_sum(struct values *values, struct value a, struct value b);
struct value value_scaled(struct values *values, struct value a, int64_t factor);
/* The low 32 bits. The value keeps its identity, as overflow is no concern of types. */
struct value value_narrow(struct values *values, struct value a, bool is_signed);
struct value value_bits(struct values *values, struct value a, unsigned shift, uint64_t mask,
			bool is_signed);
void node_replace(struct node *node, struct value value);

static inline struct value value_number(int64_t number)
{
	return (struct value){ NULL, number };
}

static inline struct value value_plus(struct value value, int64_t offset)
{
	return (struct value){ value.node, (int64_t)((uint64_t)value.offset + (uint64_t)offset) };
}

static inline struct value value_resolve(struct value value)
{
	while (value.node && value.node->replaced)
		value = value_plus(value.node->a, value.offset);
	return value;
}

static inline bool value_equal(struct value one, struct value other)
{
	return (one.node == other.node) & (one.offset == other.offset);
}

static inline bool value_is(struct value value, enum node_kind kind)
{
	return value.node && value.node->kind == kind;
}

static inline uint64_t value_hash(struct value value)
{
	return hash_mix(hash_mix(0, (uintptr_t)value.node), (uint64_t)value.offset);
}
