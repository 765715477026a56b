/* The passes that flow_build() runs, and the machine state that the tracing ones share. */
#pragma once

#include "flow/function.h"

enum {
	SLOT_LIMIT = 1024
};

/* Fills the steps, the calls and the edges that the text and the file's tables show. */
void decode_function(struct function *function);
void apply_hints(struct function *function);
/* Does nothing unless the target is an instruction of the function. */
void add_edge(struct function *function, uint32_t from, uint64_t target);
/* Returns false if they are damaged. */
bool read_locations(struct function *function);
/* Cuts the steps into blocks and links them. */
void build_graph(struct function *function);
/* Orders the blocks, and finds loops and dominators. */
void order_blocks(struct function *function);
void find_dominators(struct function *function);
/* Runs every block once, on values. */
void trace_function(struct function *function);
/* Removes the joins that join nothing, and refolds what was built on them. */
void settle_values(struct function *function);
/* Adds the edges of indirect jumps. Returns whether there are new ones. */
bool resolve_jumps(struct function *function);
/* Finds the bits that each site tests, extracts or changes, and the loads that are followed. */
void find_uses(struct function *function);

/* Whether the listing goes on with the very next instruction. */
static inline bool is_followed(const struct function *function, uint32_t index)
{
	const struct instruction *instruction = &function->instructions[index];

	return index + 1 < function->count &&
	       (!instruction->length || instruction_end(instruction) == instruction[1].address);
}

struct machine {
	struct function *function;
	struct values *values;
	const struct calling_convention *convention;
	struct block *block;
	struct value registers[REG_LIMIT];
	regset_t tracked, fixed, stale;
	struct site **sites_end;
	struct call **calls_end;

	struct node **cells; /* by slot */
	uint32_t slot_limit;
	bool cells_changed;
	const struct state *present;      /* between blocks, the one that the registers are in */
	const struct state *cells_source; /* the state that they equal, unless changed */
	LIST(struct home) exposures;

	/* A frame base in a register means its value once the prologue is over. */
	bool in_body, has_called;
	struct value body_stack;
};

void enter_block(struct machine *machine, struct block *block);
void leave_block(struct machine *machine, struct block *block);

void trace_assignment(struct machine *machine, const struct step *step,
		      const struct effect *effect);
void trace_comparison(struct machine *machine, const struct effect *effect);
void trace_load(struct machine *machine, const struct effect *effect);
void trace_store(struct machine *machine, const struct effect *effect);
void trace_formed(struct machine *machine, const struct effect *effect, struct value address);
struct value trace_runtime_constant(struct machine *machine, const struct hint *hint);
void trace_call(struct machine *machine, const struct effect *effect, struct call *call);
/* 0 when unknown. */
uint64_t repeats_of(const struct machine *machine, const struct effect *effect);
/* The address, less the arithmetic by which a block copy is aligned. */
struct value repeats_start(struct value address);
/* Turns a load from the GOT into the address that it yields. */
void fold_got_load(struct function *function, struct node *load);
void set_register(struct machine *machine, reg_t reg, struct value value);

/* The cell that a private slot holds, or NULL. */
struct node *frame_read(struct machine *machine, struct value address, uint64_t size);
/* Returns the new cell, or NULL if the slot is not private. */
struct node *frame_write(struct machine *machine, struct value address, uint64_t size,
			 struct value value);
/* Notes that a value, if it is a stack address, gets out of sight. */
void frame_expose(struct machine *machine, struct value value);

/* Notes that the prologue is over. */
void homes_reach_body(struct machine *machine);
/* Adds the homes that are known before tracing. */
void homes_start(struct function *function);
void homes_add(struct function *function, const struct location *location, struct value address);
void homes_finish(struct function *function);

/* Marks the instructions before which a variable's location has to be looked at. */
void plan_bindings(struct machine *machine);
void run_events(struct machine *machine, const struct event *events, uint32_t at);
