#include "stream/pool.h"

#include <stdlib.h>

#include "base/thread.h"

struct worker {
	struct pool *pool;
	pthread_t thread;
	struct analyser *analyser;
};

struct slot {
	struct batch batch;
	bool is_rendered;
};

struct pool {
	struct view *view;
	struct worker *workers;
	unsigned worker_limit, thread_count;
	struct slot *slots; /* a ring */
	size_t slot_count;

	pthread_mutex_t lock; /* guards all below, and is_rendered */
	pthread_cond_t has_work, has_room;
	size_t submitted, started, delivered; /* batches so far */
	unsigned idle_count;
	bool is_delivering, is_finishing, has_failed;
};

struct pool *pool_new(struct view *view, unsigned workers)
{
	struct pool *pool = xcalloc(1, sizeof(*pool));

	pool->view = view;
	pool->worker_limit = workers;
	pool->workers = xcalloc(workers, sizeof(*pool->workers));
	pool->slot_count = workers == 1 ? 2 : 2 * (size_t)workers + 3;
	pool->slots = xcalloc(pool->slot_count, sizeof(*pool->slots));
	pthread_mutex_init(&pool->lock, NULL);
	pthread_cond_init(&pool->has_work, NULL);
	pthread_cond_init(&pool->has_room, NULL);
	return pool;
}

static struct slot *slot_of(const struct pool *pool, size_t number)
{
	return &pool->slots[number % pool->slot_count];
}

/* Whoever renders the oldest batch delivers it, and those that waited behind it. */
static void deliver_rendered(struct pool *pool)
{
	if (pool->is_delivering)
		return;
	pool->is_delivering = true;
	for (struct slot *slot; (slot = slot_of(pool, pool->delivered))->is_rendered;) {
		pthread_mutex_unlock(&pool->lock);
		batch_deliver(&slot->batch);
		pthread_mutex_lock(&pool->lock);
		pool->has_failed |= slot->batch.has_failed;
		slot->is_rendered = false;
		pool->delivered++;
		pthread_cond_signal(&pool->has_room);
	}
	pool->is_delivering = false;
}

/* Called, and returns, with the lock held. */
static void render_next(struct pool *pool, struct worker *worker)
{
	struct slot *slot = slot_of(pool, pool->started++);

	pthread_mutex_unlock(&pool->lock);
	if (!worker->analyser)
		worker->analyser = analyser_new();
	batch_render(&slot->batch, pool->view, worker->analyser,
		     (unsigned)(worker - pool->workers));
	pthread_mutex_lock(&pool->lock);
	slot->is_rendered = true;
	deliver_rendered(pool);
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct pool *pool = worker->pool;

	pthread_mutex_lock(&pool->lock);
	while (pool->started < pool->submitted || !pool->is_finishing) {
		if (pool->started < pool->submitted) {
			render_next(pool, worker);
		} else {
			pool->idle_count++;
			pthread_cond_wait(&pool->has_work, &pool->lock);
			pool->idle_count--;
		}
	}
	pthread_mutex_unlock(&pool->lock);
	return NULL;
}

static void add_thread(struct pool *pool)
{
	struct worker *worker = &pool->workers[pool->thread_count];

	worker->pool = pool;
	pool->thread_count += thread_start(&worker->thread, work, worker);
}

struct batch *pool_take(struct pool *pool)
{
	pthread_mutex_lock(&pool->lock);
	while (pool->submitted - pool->delivered == pool->slot_count)
		pthread_cond_wait(&pool->has_room, &pool->lock);
	pthread_mutex_unlock(&pool->lock);

	struct batch *batch = &slot_of(pool, pool->submitted)->batch;

	batch_clear(batch);
	return batch;
}

/* Threads start only when there is work that none is free for, so a short run has none. */
void pool_submit(struct pool *pool, bool is_last)
{
	pthread_mutex_lock(&pool->lock);
	pool->submitted++;
	if (!is_last && pool->worker_limit > 1 && pool->thread_count < pool->worker_limit &&
	    pool->submitted - pool->started > pool->idle_count)
		add_thread(pool);
	if (pool->thread_count)
		pthread_cond_signal(&pool->has_work);
	else
		render_next(pool, &pool->workers[0]);
	pthread_mutex_unlock(&pool->lock);
}

bool pool_finish(struct pool *pool)
{
	pthread_mutex_lock(&pool->lock);
	pool->is_finishing = true;
	pthread_cond_broadcast(&pool->has_work);
	pthread_mutex_unlock(&pool->lock);
	for (unsigned i = 0; i < pool->thread_count; i++)
		pthread_join(pool->workers[i].thread, NULL);

	bool has_failed = pool->has_failed;

	for (unsigned i = 0; i < pool->worker_limit; i++)
		if (pool->workers[i].analyser)
			analyser_free(pool->workers[i].analyser);
	for (size_t i = 0; i < pool->slot_count; i++)
		batch_free(&pool->slots[i].batch);
	free(pool->workers);
	free(pool->slots);
	free(pool);
	return !has_failed;
}
