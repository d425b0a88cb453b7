/* What `throng bench` found out about one scene, and how it is printed. */
#ifndef TG_APP_BENCH_RESULT_H
#define TG_APP_BENCH_RESULT_H

#include "app/bench/calls.h"
#include "app/bench/stopwatch.h"

typedef struct tg_bench_result {
    const char *scene;
    throng_backend backend;
    char renderer[256];
    uint32_t npcs, dead, ticks;
    uint64_t hash;
    double mean_distance; /* of all groups */
    double first_tick_ms; /* from before the scenario was read */
    tg_tick_times times;
    bool has_passes;
    tg_pass_times passes;
    tg_tick_times rollbacks; /* none are timed without --rollback */
    bool has_calls;
    double calls_ms[TG_TIMED_CALLS];
    bool compared; /* with the CPU back end */
    uint32_t compared_ticks;
    tg_difference difference;
} tg_bench_result;

void tg_bench_print_text(const tg_bench_result *result);

/* As one object, on one line. */
void tg_bench_print_json(const tg_bench_result *result);

#endif
