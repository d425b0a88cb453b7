/* The buffer of waypoints, flow fields and shapes: its copy on the CPU, and its free room. No
 * result depends on where a thing is in it. */
#ifndef TG_SIM_MIRROR_POOL_H
#define TG_SIM_MIRROR_POOL_H

#include "state/backend.h"

enum {
    TG_POOL_SIZES = 8 * 31
};

/* Zero is empty. */
typedef struct tg_pool {
    TG_ARRAY(Quad) quads;
    TG_ARRAY(uint8_t) dirty; /* for each page */
    bool any_dirty;
    int32_t free[TG_POOL_SIZES]; /* 1 + the first free block of each size */
    size_t reserved;             /* in the back end */
} tg_pool;

void tg_pool_walk(tg_walk *walk, tg_pool *pool);

/* Gives the place of a block, all of which will be sent; -1 without memory. */
int32_t tg_pool_take(tg_pool *pool, size_t quads);
void tg_pool_give_back(tg_pool *pool, int32_t at, size_t quads);

static inline Waypoint tg_pool_waypoint(const tg_pool *pool, int32_t at) {
    TG_ASSERT(at >= 0 && (size_t)at < pool->quads.count);
    return as_waypoint(pool->quads.items[at]);
}

/* Notes a change. */
void tg_pool_touch(tg_pool *pool, size_t first, size_t count);

/* Sends what has changed, in a bounded number of calls. */
throng_status tg_pool_send(tg_pool *pool, tg_backend *backend, throng_error *error);

#endif
