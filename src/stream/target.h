/* An open binary with its debug information, shared by the batches that list it. */
#pragma once

#include <stdatomic.h>

#include "debug/debug.h"

struct target {
	atomic_uint users;
	char *name; /* as the listing has it */
	struct binary *binary;
	struct debug_info *info;
	atomic_bool has_lost_a_part; /* and a message has said why */
	unsigned reader_count;
	struct debug_reader *readers[]; /* by worker */
};

/* Takes the binary over. The caller is the first user. */
struct target *target_new(const char *name, struct binary *binary, unsigned workers);
struct target *target_share(struct target *target);
void target_release(struct target *target);
struct debug_reader *target_reader(struct target *target, unsigned worker);
/* Spreads the work of a search through all types over the workers' readers, which must be idle. */
void target_index_types(struct target *target);
