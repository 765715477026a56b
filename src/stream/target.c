#include "stream/target.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"

enum {
	CODE_PER_HELPER = 256 << 10 /* with less, starting a thread costs more than it saves */
};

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

static uint64_t code_size(const struct binary *binary)
{
	size_t count;
	const struct section *sections = binary_sections(binary, &count);
	uint64_t size = 0;

	for (size_t i = 0; i < count; i++)
		size += sections[i].kind == SECTION_CODE ? sections[i].size : 0;
	return size;
}

static void *index_types(void *reader)
{
	debug_index_records(reader);
	return NULL;
}

void target_index_types(struct target *target)
{
	uint64_t wanted = code_size(target->binary) / CODE_PER_HELPER;
	pthread_t *helpers = xcalloc(target->reader_count, sizeof(*helpers));
	unsigned count = 0;

	while (count < wanted && count + 1 < target->reader_count &&
	       thread_start(&helpers[count], index_types, target_reader(target, count + 1)))
		count++;
	index_types(target_reader(target, 0));
	while (count)
		pthread_join(helpers[--count], NULL);
	free(helpers);
}
