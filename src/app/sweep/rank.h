/* Which share of a sweep this process takes. */
#ifndef TG_APP_SWEEP_RANK_H
#define TG_APP_SWEEP_RANK_H

#include "throng.h"

/* A process on its own is rank 0 of 1. */
typedef struct tg_rank {
    uint32_t index, count;
} tg_rank;

/* From `option` ("I/N") unless that is NULL, or else from the environment that an MPI launcher, a
 * Slurm array or both have set. */
throng_status tg_rank_find(const char *option, tg_rank *rank, throng_error *error);

static inline bool tg_rank_takes(tg_rank rank, size_t run) {
    return run % rank.count == rank.index;
}

#endif
