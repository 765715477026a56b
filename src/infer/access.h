/* What is known of one use of memory. Every kind of output is a view of these records. */
#pragma once

#include "types/path.h"

enum access_mode {
	ACCESS_READ = 1 << 0,
	ACCESS_WRITE = 1 << 1,
	ACCESS_ATOMIC = 1 << 2,
	ACCESS_CALL = 1 << 3,    /* control goes to what the memory holds */
	ACCESS_ADDRESS = 1 << 4, /* its address is formed, and nothing is touched */
};

enum access_role {
	ACCESS_OPERAND,     /* a memory operand: `# data-type:` */
	ACCESS_CALL_TARGET, /* where an indirect call's target came from: `# calls:` */
	ACCESS_FORMED,      /* ACCESS_ADDRESS; only on request, and only when typed */
};

/* Memory that has no source type. */
enum memory_class {
	CLASS_NONE,
	CLASS_STACK_CANARY,
	CLASS_SAVED_REGISTER,
	CLASS_RETURN_ADDRESS,
	CLASS_JUMP_TABLE,
	CLASS_GOT_ENTRY,
	CLASS_VTABLE,
	CLASS_CONSTANT,
	CLASS_COUNT,
};

enum storage {
	STORAGE_POINTER,
	STORAGE_GLOBAL,
	STORAGE_PER_CPU,
	STORAGE_THREAD,
	STORAGE_STACK,
	STORAGE_COUNT,
};

/* The last link in the chain of evidence for an answer. */
enum evidence {
	EVIDENCE_NONE,
	EVIDENCE_VARIABLE,       /* a variable holds the pointer */
	EVIDENCE_LOAD,           /* the pointer was loaded from a typed member */
	EVIDENCE_CALL_RESULT,    /* a function returned it */
	EVIDENCE_ARGUMENT,       /* it is passed to a function */
	EVIDENCE_STORE,          /* it is stored in a typed member */
	EVIDENCE_RETURN,         /* this function returns it */
	EVIDENCE_MERGE,          /* it comes from, or goes into, a join of typed values */
	EVIDENCE_CAST,           /* the one struct in sight that fits a cast with no variable */
	EVIDENCE_ABI,            /* the ABI gives the register or memory its meaning */
	EVIDENCE_GLOBAL,         /* the address is a global's */
	EVIDENCE_STACK_VARIABLE, /* the slot is a variable's */
	EVIDENCE_SPILL,          /* the slot holds a typed value */
	EVIDENCE_COUNT,
};

enum silence {
	SILENCE_NONE,
	SILENCE_NO_DEBUG_INFO, /* no debug information covers the function */
	SILENCE_UNTYPED_POINTER,
	SILENCE_VOID_POINTER,
	SILENCE_NO_FIT,
	SILENCE_CONFLICT,
	SILENCE_UNNAMED_SLOT,
	SILENCE_UNNAMED_GLOBAL,
	SILENCE_PARTIAL_LISTING, /* the rest of the function could not be listed */
	SILENCE_COUNT,
};

struct access {
	uint32_t instruction; /* an index into those analysed */
	enum access_role role;
	unsigned modes;       /* enum access_mode */
	uint64_t size;        /* bytes touched, or 0 when unknown */
	int64_t displacement; /* the operand's own constant */
	enum storage storage;
	enum evidence evidence;
	enum silence silence; /* SILENCE_NONE if there is an answer */

	/* An answer is a class, a virtual method, or a type. */
	enum memory_class memory_class;
	const char *method;
	const struct type *type;
	struct extent extent;   /* within `type`; the offset is never negative */
	const char *path;       /* `a.b, c|d`; NULL for a scalar */
	const char *expression; /* or NULL */
	const char *global;     /* the name of the global that it is in, or NULL */

	const struct path *members; /* the first few; access_each_member() has them all */
	unsigned member_count;
	bool more_members;

	const char *const *explanation; /* on request: lines of evidence, or of why there is none */
	unsigned explanation_count;
};

/* Visits each member that a typed access touches or, in a union, may touch. */
void access_each_member(const struct access *access, path_visitor *visit, void *context);

const char *memory_class_name(enum memory_class memory_class); /* `stack canary` */
const char *storage_name(enum storage storage);
const char *evidence_name(enum evidence evidence);
const char *silence_name(enum silence silence);
