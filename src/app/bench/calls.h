/* Times the calls that a game makes between its steps. */
#ifndef TG_APP_BENCH_CALLS_H
#define TG_APP_BENCH_CALLS_H

#include "throng.h"

enum {
    TG_TIMED_CALLS = 5
};

extern const char *const tg_call_names[TG_TIMED_CALLS];

/* Gives the median of each, in milliseconds. It takes more steps, and spawns into the first group.
 */
throng_status tg_time_calls(throng_sim *sim, double *ms, throng_error *error);

#endif
