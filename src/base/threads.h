/* A pool of threads that share out the items of a job, and the atomics that they need. */
#ifndef TG_BASE_THREADS_H
#define TG_BASE_THREADS_H

#include "throng.h"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

enum {
    TG_MAX_WORKERS = 256
};

typedef struct tg_thread_pool tg_thread_pool;

/* No two calls at once have the same worker. */
typedef void tg_job_fn(void *context, uint32_t item, uint32_t worker);

/* Of `options->threads` workers, which are the host's tasks if it has a job system. */
throng_status tg_thread_pool_create(const throng_options *options, tg_thread_pool **pool,
                                    throng_error *error);
void tg_thread_pool_destroy(tg_thread_pool *pool);
uint32_t tg_thread_pool_size(const tg_thread_pool *pool);

/* Returns once every item is done. */
void tg_thread_pool_run(tg_thread_pool *pool, tg_job_fn *job, void *context, uint32_t items);

/* Some of the indices of a job: from `first` up to, but not including, `end`. */
typedef struct tg_share {
    size_t first, end;
    uint32_t index, worker;
} tg_share;

enum {
    TG_MOST_SHARES = 64
};

/* How many shares so many indices are split into. It does not depend on the threads. */
uint32_t tg_share_count(size_t count);
tg_share tg_share_at(size_t count, uint32_t index);

/* Runs a job on each share, for work of some nanoseconds an index. */
typedef void tg_share_fn(void *context, tg_share share);
void tg_thread_pool_split(tg_thread_pool *pool, tg_share_fn *job, void *context, size_t count);

/* The time so far in jobs of more than one item, which more threads would shorten. */
double tg_thread_pool_shared_ms(const tg_thread_pool *pool);

/* A steady clock, for measuring only. */
double tg_milliseconds(void);

/* These order nothing but the word itself. The first two give what it held before. */
#if defined(_MSC_VER)
#define TG_ATOMIC_ADD(word, value) _InterlockedExchangeAdd((volatile long *)(word), value)
#define TG_ATOMIC_SWAP_IF(word, expected, value)                                                   \
    _InterlockedCompareExchange((volatile long *)(word), value, expected)
#define TG_ATOMIC_READ(word) (*(const volatile int32_t *)(word))
#define TG_ATOMIC_WRITE(word, value) (*(volatile int32_t *)(word) = (value))
#else
#define TG_ATOMIC_ADD(word, value) __atomic_fetch_add(word, value, __ATOMIC_RELAXED)
#define TG_ATOMIC_SWAP_IF(word, expected, value) __sync_val_compare_and_swap(word, expected, value)
#define TG_ATOMIC_READ(word) __atomic_load_n(word, __ATOMIC_RELAXED)
#define TG_ATOMIC_WRITE(word, value) __atomic_store_n(word, value, __ATOMIC_RELAXED)
#endif

#endif
