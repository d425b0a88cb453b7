#include "app/bench/stopwatch.h"

#include <math.h>

#include "app/cli/clock.h"
#include "app/cli/progress.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    COLD_TICKS = 2 /* which touch memory for the first time, and wait for no reports */
};

typedef struct stopwatch {
    throng_sim *sim;
    uint32_t last_tick;
    TG_ARRAY(double) laps, serial_laps;
    tg_tick_times *times;
} stopwatch;

static bool is_over(const stopwatch *watch) {
    return throng_sim_tick(watch->sim) >= watch->last_tick || throng_sim_ended(watch->sim);
}

/* A GPU may run two ticks behind, as it would in a game. Only the last tick waits for it, and those
 * that are not timed, so that none of their work falls into the next. */
static throng_status time_tick(stopwatch *watch, throng_error *error) {
    const bool is_first = throng_sim_tick(watch->sim) == 0;
    const double shared = tg_debug_shared_ms(watch->sim);
    const double start = tg_clock();
    TG_TRY(throng_sim_step(watch->sim, error));
    const bool counts = throng_sim_tick(watch->sim) > COLD_TICKS;
    if (!counts || is_over(watch)) {
        TG_TRY(throng_sim_wait(watch->sim, error));
    }
    const double end = tg_clock();
    if (is_first) {
        watch->times->first_tick_at = end;
    }
    if (!counts) {
        return THRONG_OK;
    }
    const tg_pass_times passes = tg_debug_pass_times(watch->sim);
    for (int i = 0; i < TG_DEBUG_PASSES; i++) {
        watch->times->passes.ms[i] += passes.ms[i];
    }
    const double lap = (end - start) * 1000;
    const double serial = lap - (tg_debug_shared_ms(watch->sim) - shared);
    return TG_PUSH(watch->laps, lap) && TG_PUSH(watch->serial_laps, serial)
               ? THRONG_OK
               : TG_FAIL_MEMORY(error, "the times of ticks");
}

static throng_status step_and_wait(throng_sim *sim, throng_error *error) {
    TG_TRY(throng_sim_step(sim, error));
    return throng_sim_wait(sim, error);
}

static throng_status go_back(throng_sim *sim, throng_checkpoint **checkpoint, double *lap,
                             throng_error *error) {
    const double start = tg_clock();
    TG_TRY(throng_sim_checkpoint(sim, checkpoint, error));
    const double taken = tg_clock();
    TG_TRY(step_and_wait(sim, error));
    const double stepped = tg_clock();
    TG_TRY(throng_sim_restore(sim, *checkpoint, error));
    /* A read sends what the restore left for the next step. */
    throng_frame *frame;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    TG_TRY(throng_sim_wait(sim, error));
    *lap = (taken - start + tg_clock() - stepped) * 1000;
    return step_and_wait(sim, error);
}

static throng_status time_rollback(stopwatch *watch, throng_error *error) {
    throng_checkpoint *checkpoint = NULL;
    double lap = 0;
    const throng_status status = go_back(watch->sim, &checkpoint, &lap, error);
    throng_checkpoint_destroy(checkpoint);
    TG_TRY(status);
    return throng_sim_tick(watch->sim) <= COLD_TICKS || TG_PUSH(watch->laps, lap)
               ? THRONG_OK
               : TG_FAIL_MEMORY(error, "the times of ticks");
}

static int compare_laps(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

double tg_percentile(double *laps, size_t count, size_t percent) {
    qsort(laps, count, sizeof *laps, compare_laps);
    return laps[(count * percent + 99) / 100 - 1];
}

static void sum_up(double *laps, size_t count, tg_tick_times *times) {
    times->timed = (uint32_t)count;
    for (int i = 0; i < TG_DEBUG_PASSES; i++) {
        times->passes.ms[i] = count > 0 ? times->passes.ms[i] / (double)count : NAN;
    }
    if (count == 0) {
        times->mean = times->median = times->p99 = times->longest = NAN;
        return;
    }
    times->p99 = tg_percentile(laps, count, 99);
    for (size_t i = 0; i < count; i++) {
        times->mean += laps[i] / (double)count;
    }
    times->median = (laps[(count - 1) / 2] + laps[count / 2]) / 2;
    times->longest = laps[count - 1];
}

typedef throng_status lap_fn(stopwatch *watch, throng_error *error);

static throng_status time_laps(throng_sim *sim, uint32_t last_tick, lap_fn *time_lap,
                               tg_tick_times *times, throng_error *error) {
    *times = (tg_tick_times){.first_tick_at = NAN, .passes = tg_debug_pass_times(sim)};
    memset(times->passes.ms, 0, sizeof times->passes.ms);
    stopwatch watch = {.sim = sim, .last_tick = last_tick, .times = times};
    tg_progress progress = tg_progress_start("tick", 0, last_tick);
    throng_status status = THRONG_OK;
    while (status == THRONG_OK && !is_over(&watch)) {
        status = time_lap(&watch, error);
        tg_progress_update(&progress, throng_sim_tick(sim));
    }
    tg_progress_clear(&progress);
    sum_up(watch.laps.items, watch.laps.count, times);
    const size_t count = watch.serial_laps.count;
    times->serial_p99 = count ? tg_percentile(watch.serial_laps.items, count, 99) : (double)NAN;
    tg_free(watch.serial_laps.items);
    tg_free(watch.laps.items);
    return status;
}

throng_status tg_time_ticks(throng_sim *sim, uint32_t last_tick, tg_tick_times *times,
                            throng_error *error) {
    return time_laps(sim, last_tick, time_tick, times, error);
}

throng_status tg_time_rollbacks(throng_sim *sim, uint32_t last_tick, tg_tick_times *times,
                                throng_error *error) {
    return time_laps(sim, last_tick, time_rollback, times, error);
}
