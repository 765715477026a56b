/* What a view keeps for each binary. Workers may still be in one file when the next one begins. */
#pragma once

#include <pthread.h>

#include "base/map.h"
#include "binary/binary.h"

/* Zero is empty. */
struct per_file {
	pthread_mutex_t lock;
	struct map states;
};

/* A closed binary's address may come again: the new state then takes the place of the old. */
static inline void per_file_set(struct per_file *files, const struct binary *binary, void *state)
{
	pthread_mutex_lock(&files->lock);
	map_put(&files->states, (uintptr_t)binary)->pointer = state;
	pthread_mutex_unlock(&files->lock);
}

static inline void *per_file_get(struct per_file *files, const struct binary *binary)
{
	pthread_mutex_lock(&files->lock);
	void *state = map_get(&files->states, (uintptr_t)binary).pointer;

	pthread_mutex_unlock(&files->lock);
	return state;
}
