/* Times the ticks of a simulation. */
#ifndef TG_APP_BENCH_STOPWATCH_H
#define TG_APP_BENCH_STOPWATCH_H

#include "throng_internal.h"

/* In milliseconds. The first two ticks are not timed. */
typedef struct tg_tick_times {
    double first_tick_at; /* the clock when the first tick had ended, in seconds */
    uint32_t timed;       /* ticks; with none, the figures below are NaN */
    double mean, median, p99, longest;
    double serial_p99;    /* of the part of a tick that its threads do not share */
    tg_pass_times passes; /* the mean of each; true only under tg_debug_time_passes */
} tg_tick_times;

/* By nearest rank, of one or more. It sorts them. */
double tg_percentile(double *laps, size_t count, size_t percent);

/* Steps up to `last_tick`, or the signal of `until`. */
throng_status tg_time_ticks(throng_sim *sim, uint32_t last_tick, tg_tick_times *times,
                            throng_error *error);

/* The same, but it takes each tick twice, going back to a checkpoint in between. It times only
 * taking that and restoring it. */
throng_status tg_time_rollbacks(throng_sim *sim, uint32_t last_tick, tg_tick_times *times,
                                throng_error *error);

#endif
