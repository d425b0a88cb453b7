#include "cpu/allot.h"

enum {
    MOST_BLOCKS = 64,
    LEAST_BLOCK = 16384 /* bins, which are worth handing to another thread */
};

/* A search in 3D reads many more bins, and so gains more by reading rows. */
bool tg_is_worth_ordering(const tg_params *params, int32_t dims) {
    const int bins_a_slot = dims == 3 ? 192 : 8;
    return !(params->features & FEATURE_HASHED) &&
           params->bin_count / bins_a_slot <= params->slot_count;
}

typedef struct allotment {
    Quad *bins;
    int count, block;
    int firsts[MOST_BLOCKS + 1];
} allotment;

static void count_block(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    allotment *work = context;
    const int start = (int)item * work->block;
    const int end = tg_min(start + work->block, work->count);
    int total = 0;
    for (int entry = start; entry < end; entry++) {
        total += as_bin(work->bins[entry]).count;
    }
    work->firsts[item + 1] = total;
}

static void allot_block(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const allotment *work = context;
    const int start = (int)item * work->block;
    const int end = tg_min(start + work->block, work->count);
    int32_t *words = (int32_t *)work->bins;
    int first = work->firsts[item];
    for (ptrdiff_t entry = start; entry < end; entry++) {
        words[BIN_FIRST(entry)] = first;
        first += words[BIN_COUNT(entry)];
    }
}

void tg_allot_in_order(tg_thread_pool *threads, Quad *bins, int count) {
    allotment work = {bins, count + 1, tg_max(LEAST_BLOCK, count / MOST_BLOCKS + 1), {0}};
    const uint32_t blocks = (uint32_t)(count / work.block + 1);
    tg_thread_pool_run(threads, count_block, &work, blocks - 1);
    for (uint32_t block = 1; block < blocks; block++) {
        work.firsts[block] += work.firsts[block - 1];
    }
    tg_thread_pool_run(threads, allot_block, &work, blocks);
}
