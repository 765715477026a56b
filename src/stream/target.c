#include "stream/target.h"

#include <stdlib.h>

#include "base/memory.h"

struct target *target_new(const char *name, struct binary *binary, unsigned workers)
{
	struct target *target =
		xcalloc(1, sizeof(*target) + workers * sizeof(struct debug_reader *));

	atomic_init(&target->users, 1);
	target->name = xstrdup(name);
	target->binary = binary;
	target->info = debug_info_new(binary);
	target->reader_count = workers;
	return target;
}

struct target *target_share(struct target *target)
{
	atomic_fetch_add(&target->users, 1);
	return target;
}

void target_release(struct target *target)
{
	if (!target || atomic_fetch_sub(&target->users, 1) > 1)
		return;
	for (unsigned i = 0; i < target->reader_count; i++)
		if (target->readers[i])
			debug_reader_free(target->readers[i]);
	debug_info_free(target->info);
	binary_close(target->binary);
	free(target->name);
	free(target);
}

struct debug_reader *target_reader(struct target *target, unsigned worker)
{
	if (!target->readers[worker])
		target->readers[worker] = debug_reader_new(target->info);
	return target->readers[worker];
}
