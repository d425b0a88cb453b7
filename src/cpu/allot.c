#include "cpu/allot.h"

typedef struct allotment {
    Quad *bins;
    int firsts[TG_MOST_SHARES + 1];
} allotment;

static void count_share(void *context, tg_share share) {
    allotment *work = context;
    int total = 0;
    for (size_t entry = share.first; entry < share.end; entry++) {
        total += as_bin(work->bins[entry]).count;
    }
    work->firsts[share.index + 1] = total;
}

static void allot_share(void *context, tg_share share) {
    const allotment *work = context;
    int32_t *words = (int32_t *)work->bins;
    int first = work->firsts[share.index];
    for (size_t entry = share.first; entry < share.end; entry++) {
        words[BIN_FIRST(entry)] = first;
        first += words[BIN_COUNT(entry)];
    }
}

void tg_allot_in_order(tg_thread_pool *threads, Quad *bins, int count) {
    const size_t quads = (size_t)count + 1;
    allotment work = {bins, {0}};
    tg_thread_pool_split(threads, count_share, &work, quads);
    for (uint32_t i = 1; i < tg_share_count(quads); i++) {
        work.firsts[i] += work.firsts[i - 1];
    }
    tg_thread_pool_split(threads, allot_share, &work, quads);
}
