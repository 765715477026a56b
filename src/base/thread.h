/* Threads whose stacks do not depend on the C library or the user's limits. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

enum {
	THREAD_STACK_SIZE = 8 << 20
};

static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
	pthread_attr_t attributes;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
	int error = pthread_create(thread, &attributes, run, argument);

	pthread_attr_destroy(&attributes);
	return !error;
}
