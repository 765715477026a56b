/* From one function's instructions to its typed accesses. */
#pragma once

#include "debug/debug.h"
#include "infer/access.h"

/* One thread's working memory, good for any binary. */
struct analyser;

struct analysis_request {
	bool addresses;    /* add the ACCESS_FORMED records */
	bool explanations; /* fill each record's explanation */
	bool inspect;      /* report the holdings before the instruction at `inspect_address` */
	uint64_t inspect_address;
};

/* What a register or a stack slot holds. */
struct holding {
	const char *place;       /* `rdi`, `rsp+0x18` */
	const char *type;        /* spelled out, or NULL */
	const char *description; /* `sk`, `&sk->sk_lock`, `0x10`, `(stack canary)`; or NULL */
};

/* Lives until the analyser's next run, or until the reader is trimmed. */
struct analysis {
	const struct access *accesses; /* by instruction; on each, operands come first */
	size_t access_count;
	const struct holding *holdings;
	size_t holding_count;
	const char *problem; /* NULL, or why the function was skipped: damaged, or over a limit */
};

struct analyser *analyser_new(void);
void analyser_free(struct analyser *analyser);
/* The code is one function or, where they have no symbols, several. */
struct analysis analyse(struct analyser *analyser, struct binary *binary,
			struct debug_reader *reader, struct instructions code,
			const struct analysis_request *request);
/* Gives part of a function the answers of the whole. If `whole` is empty, no access has one. */
struct analysis analyse_part(struct analyser *analyser, struct binary *binary,
			     struct debug_reader *reader, struct instructions part,
			     struct instructions whole, const struct analysis_request *request);
