#include "sim/mirror/pool.h"

#include "base/error.h"

enum {
    PAGE = 256,
    MOST_WRITES = 16,
    MOST_QUADS = 1 << 30
};

void tg_pool_walk(tg_walk *walk, tg_pool *pool) {
    TG_WALK_ARRAY(walk, pool->quads);
    TG_WALK_ARRAY(walk, pool->dirty);
}

/* Rounds a size up to one of eight in each power of two, and gives its number. */
static size_t size_class(size_t *quads) {
    TG_ASSERT(*quads > 0);
    size_t shift = 0;
    while ((*quads - 1) >> shift >= 16) {
        shift++;
    }
    const size_t steps = ((*quads - 1) >> shift) + 1;
    *quads = steps << shift;
    return 8 * shift + steps;
}

void tg_pool_touch(tg_pool *pool, size_t first, size_t count) {
    TG_ASSERT(first + count <= pool->quads.count);
    for (size_t page = first / PAGE; page * PAGE < first + count; page++) {
        pool->dirty.items[page] = 1;
    }
    pool->any_dirty = true;
}

static bool extend(tg_pool *pool, size_t quads) {
    const size_t count = pool->quads.count + quads;
    const size_t pages = count / PAGE + 1;
    if (count > MOST_QUADS || !TG_RESERVE(pool->quads, count) || !TG_RESERVE(pool->dirty, pages)) {
        return false;
    }
    memset(pool->quads.items + pool->quads.count, 0, quads * sizeof(Quad));
    memset(pool->dirty.items + pool->dirty.count, 0, pages - pool->dirty.count);
    pool->quads.count = count;
    pool->dirty.count = pages;
    return true;
}

int32_t tg_pool_take(tg_pool *pool, size_t quads) {
    if (quads > MOST_QUADS) {
        return -1;
    }
    int32_t *first_free = &pool->free[size_class(&quads)];
    int32_t at = *first_free - 1;
    if (at >= 0) {
        *first_free = pool->quads.items[at].x;
    } else {
        at = (int32_t)pool->quads.count;
        if (!extend(pool, quads)) {
            return -1;
        }
    }
    tg_pool_touch(pool, (size_t)at, quads);
    return at;
}

void tg_pool_give_back(tg_pool *pool, int32_t at, size_t quads) {
    TG_ASSERT(at >= 0 && (size_t)at + quads <= pool->quads.count);
    int32_t *first_free = &pool->free[size_class(&quads)];
    pool->quads.items[at].x = *first_free;
    *first_free = at + 1;
}

/* Counts the runs of dirty pages, joined over gaps up to this long. Sends them, given a back end.
 */
static size_t walk_runs(const tg_pool *pool, size_t gap, tg_backend *backend) {
    size_t runs = 0;
    for (size_t first = 0; first < pool->dirty.count; first++) {
        if (!pool->dirty.items[first]) {
            continue;
        }
        size_t last = first;
        for (size_t page = first; page < pool->dirty.count && page <= last + gap; page++) {
            last = pool->dirty.items[page] ? page : last;
        }
        const size_t end =
            (last + 1) * PAGE < pool->quads.count ? (last + 1) * PAGE : pool->quads.count;
        if (backend) {
            backend->calls->write(backend, TG_BUFFER_pool, first * PAGE, end - first * PAGE,
                                  pool->quads.items + first * PAGE);
        }
        runs++;
        first = last;
    }
    return runs;
}

throng_status tg_pool_send(tg_pool *pool, tg_backend *backend, throng_error *error) {
    if (pool->quads.count >= pool->reserved) {
        const size_t wanted = pool->quads.count + pool->quads.count / 8 + PAGE;
        TG_TRY(backend->calls->reserve(backend, TG_BUFFER_pool, wanted, error));
        pool->reserved = wanted;
    }
    if (pool->any_dirty) {
        size_t gap = 1;
        while (walk_runs(pool, gap, NULL) > MOST_WRITES) {
            gap *= 2;
        }
        walk_runs(pool, gap, backend);
        memset(pool->dirty.items, 0, pool->dirty.count);
        pool->any_dirty = false;
    }
    return THRONG_OK;
}
