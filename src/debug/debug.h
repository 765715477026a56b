/* A binary's debug information, in typeann's own terms. Addresses are those of binary.h. */
#pragma once

#include "binary/binary.h"
#include "types/type.h"

/* Indexes that all threads share. They are built on demand. */
struct debug_info;
/* One thread's access. No answer depends on what it was asked before. */
struct debug_reader;

struct debug_info *debug_info_new(struct binary *binary);
void debug_info_free(struct debug_info *info);
struct debug_reader *debug_reader_new(struct debug_info *info);
void debug_reader_free(struct debug_reader *reader);
/*
 * Call between functions. It helps other threads with an index that they wait for, and may drop all
 * that the reader has returned, to bound its memory.
 */
void debug_reader_rest(struct debug_reader *reader);

/* A function's body, a block in it, or an inlined call. */
struct scope {
	const struct scope *parent;
	const struct range *ranges;
	uint32_t range_count;
	uint16_t depth;        /* 0 for the function */
	uint16_t inline_depth; /* how many inlined calls deep it is */
};

struct variable {
	const char *name; /* or NULL */
	const struct type *type;
	const struct scope *scope;
	bool is_parameter;
};

/* A location is computed by a list of terms in postfix order. */
enum term_kind {
	TERM_REGISTER,       /* push reg + number; REG_NONE, REG_IMAGE and REG_FRAME included */
	TERM_ENTRY_REGISTER, /* push what reg held at the function's entry, + number */
	TERM_ADD,            /* these five pop two and push one */
	TERM_SUBTRACT,
	TERM_MULTIPLY,
	TERM_SHIFT_LEFT,
	TERM_AND,
	TERM_LOAD, /* pop an address, push the `number` bytes there */
};

struct term {
	uint8_t kind; /* enum term_kind */
	reg_t reg;
	int64_t number;
};

struct location {
	const struct variable *variable;
	struct range range; /* may be empty: then it holds at that one point */
	/*
	 * Constants are folded into a register's term, and the frame base is spelled out. Only a
	 * pointer's location has more than one term; constant values are left out.
	 */
	const struct term *terms;
	uint8_t term_count;
	bool in_memory;   /* the terms give the variable's address, not its value */
	bool whole_scope; /* its one location, valid in its scope; `range` spans all of that */
	uint32_t piece_offset, piece_size; /* the bytes of the variable meant; size 0 for all */
};

struct debug_function {
	const char *name;
	const struct type *type; /* TYPE_FUNCTION */
	uint64_t entry;          /* where calls enter: not in a cold part */
	struct range stretch;    /* of its code, around the address asked about; empty if unknown */
	bool signature_changed;  /* a clone whose arguments or result may differ from the type's */
	bool has_plain_abi;      /* C or C++: the calling convention places its arguments */
};

/*
 * The function with code at an address, or NULL. It lives until the next call, and its unit is
 * the one that the look-ups below try first. `*damage` is NULL, or says what could not be read.
 */
const struct debug_function *debug_function_at(struct debug_reader *reader, uint64_t address,
					       const char **damage);

struct locations {
	const struct location *items;
	size_t count;
	bool damaged;
};

/* Which of a scope's variables are worth the cost of reading their locations. */
enum interest {
	INTEREST_NONE,
	INTEREST_POINTERS, /* all but numbers and `void *` */
	INTEREST_ALL,
};

struct location_request {
	struct range range;
	/* Asked of the function and of the scopes of inlined calls. */
	enum interest (*interest_in)(const struct scope *scope, void *context);
	void *context;
};

/* Those that meet a range, in every scope of the last function asked for. */
struct locations debug_locations(struct debug_reader *reader,
				 const struct location_request *request);

/* A pointer to a struct or union that no location follows. */
struct mention {
	const char *name; /* of the variable, or of the inlined function that returns it; or NULL */
	const struct type *type;
	struct scope scope; /* only its ranges */
	bool is_call;
	bool has_calls; /* an inlined call with others in it that return such pointers */
};

/* Those of the last function asked for. */
const struct mention *debug_mentions(struct debug_reader *reader, size_t *count);

struct derived_structs {
	const struct type *types[12]; /* by size */
	size_t count;
};

/* Those of the function's unit that start with `base`. None where it cannot list them all. */
const struct derived_structs *debug_derived_structs(struct debug_reader *reader,
						    const struct type *base);

struct global {
	const char *name;
	const struct type *type;
	uint64_t address; /* of its start, even where only a piece is kept in memory */
};

/* The variable that covers an address: a global, a static of any scope, or an undefined symbol. */
bool debug_global_at(struct debug_reader *reader, uint64_t address, struct global *global);

struct prototype {
	const char *name;
	const struct type *type; /* TYPE_FUNCTION */
	bool no_return;
	bool signature_changed;
	bool has_plain_abi;
};

struct call_target {
	struct callee callee;
	struct prototype prototype; /* has no type if none is known */
};

/* Whom a call to an address reaches, as the current unit knows it. */
const struct call_target *debug_call_target(struct debug_reader *reader, uint64_t address);
/* The struct with a tag that the ABI names, or NULL. */
const struct type *debug_struct_named(struct debug_reader *reader, const char *name);

/* Before the instruction at an address, the canonical frame address is reg + offset. */
struct frame_rule {
	reg_t reg;
	int64_t offset;
	/* The registers that are saved in the frame by then, and where, from that address. */
	struct {
		reg_t reg;
		int32_t offset;
	} saved[48];
	unsigned saved_count;
};

bool debug_frame_rule(struct debug_reader *reader, uint64_t address, struct frame_rule *rule);

struct source_place {
	const char *function, *file;
	unsigned line;
};

/* The source line of an address in the last function asked for, then of each inlined call. */
size_t debug_source_places(struct debug_reader *reader, uint64_t address,
			   struct source_place *places, size_t limit);

/*
 * Does the slow part of debug_each_record(), resting as it goes. Threads that call it together
 * share the work.
 */
void debug_index_records(struct debug_reader *reader);
/* Visits each distinct struct, union or class whose tag or typedef is wanted. It rests between. */
void debug_each_record(struct debug_reader *reader, bool (*wanted)(const char *name, void *context),
		       void (*visit)(const struct type *type, void *context), void *context);
