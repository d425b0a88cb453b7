/* What a sweep is to run. A case is one combination of values, and a run is a case with one seed.
 * Both are numbered from 0, with the last axis, and then the seed, changing fastest. */
#ifndef TG_APP_SWEEP_PLAN_H
#define TG_APP_SWEEP_PLAN_H

#include "app/cli/input.h"
#include "app/sweep/axis.h"

enum {
    TG_MAX_RUNS = 100000
};

typedef struct tg_sweep_settings {
    tg_texts vary, overrides, plots;
    const char *npcs, *map_size, *out, *rank, *device;
    int64_t repeat, warmup, ticks, threads;
    int backend;
    double timeout;
    bool render, retry, restart, json;
} tg_sweep_settings;

typedef struct tg_case {
    bool loads;
    uint64_t fingerprint;          /* of all that decides its results and timings */
    uint64_t released_fingerprint; /* the same, as release 0.1.0 stored it */
    uint32_t seed;                 /* of its first run */
    double work;                   /* a guess at the cost of one run, for the time left */
} tg_case;

typedef struct tg_plan {
    const tg_sweep_settings *settings;
    TG_ARRAY(tg_axis) axes; /* the first is the scenario */
    tg_case *cases;
    size_t case_count, repeats, run_count;
    tg_arena arena;
} tg_plan;

/* Makes only its axes and counts, which are enough to run it. */
throng_status tg_plan_number(tg_plan *plan, const tg_sweep_settings *settings,
                             const tg_texts *scenarios, throng_error *error);

/* Loads every case once, and fails only if none loads. Free the plan even after a failure. */
throng_status tg_plan_make(tg_plan *plan, const tg_sweep_settings *settings,
                           const tg_texts *scenarios, throng_error *error);
void tg_plan_free(tg_plan *plan);

/* NULL for a name that the sweep does not vary. */
const tg_axis *tg_plan_axis(const tg_plan *plan, const char *name);

/* A case's value on the axis with this name, or NULL. */
const char *tg_plan_value(const tg_plan *plan, size_t case_index, const char *name);

/* The scenario of a case, with its overrides, and not yet scaled. Free it even after a failure. */
throng_status tg_plan_load(const tg_plan *plan, size_t case_index, tg_input *input,
                           throng_error *error);

/* Whether a case, loaded again, is still what was planned. `def` is NULL if it failed to load. */
bool tg_plan_holds(const tg_plan *plan, size_t case_index, const throng_sim_def *def);

/* Names a run in the stored results, whatever else the sweep holds. */
uint64_t tg_plan_key(const tg_plan *plan, size_t run);

/* Its name in the results of release 0.1.0, which left a scenario's own cells and layers out. */
uint64_t tg_plan_released_key(const tg_plan *plan, size_t run);

typedef struct tg_label {
    char text[512];
} tg_label;

/* Such as "tanks.yaml, npcs=100": a case's values on the axes that have several, but for `without`,
 * which may be NULL. Where no axis has several, the scenario. */
tg_label tg_plan_label(const tg_plan *plan, size_t case_index, const tg_axis *without);

#endif
