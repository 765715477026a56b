/* Renders batches on worker threads, and delivers them in the order that they came. */
#pragma once

#include "stream/batch.h"

struct pool;

struct pool *pool_new(struct view *view, unsigned workers);
/* An empty batch, once there is one. The one submitted last is still readable. */
struct batch *pool_take(struct pool *pool);
void pool_submit(struct pool *pool, bool is_last);
/* Waits for every batch and frees the pool. False if any batch has failed. */
bool pool_finish(struct pool *pool);
