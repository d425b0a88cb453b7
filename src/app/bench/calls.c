#include "app/bench/calls.h"

#include "app/bench/stopwatch.h"
#include "app/cli/clock.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    LAPS = 5,
    SPAWN_SIDE = 16 /* cells */
};

typedef struct sighting {
    float x, y;
    uint32_t state;
} sighting;

typedef struct caller {
    throng_sim *sim;
    TG_ARRAY(sighting) seen;
} caller;

static throng_status read_all(caller *host, throng_error *error) {
    throng_frame *frame;
    size_t count;
    TG_TRY(throng_sim_frame(host->sim, THRONG_NOW, &frame, error));
    TG_TRY(throng_frame_count(frame, &count, error));
    if (!TG_RESERVE(host->seen, count + 1)) {
        return TG_FAIL_MEMORY(error, "the NPCs that are read");
    }
    sighting *first = host->seen.items;
    const throng_column columns[] = {
        {THRONG_FIELD_X, THRONG_FLOAT, NULL, &first->x, sizeof *first},
        {THRONG_FIELD_Y, THRONG_FLOAT, NULL, &first->y, sizeof *first},
        {THRONG_FIELD_STATE, THRONG_UINT32, NULL, &first->state, sizeof *first}};
    return throng_frame_columns(frame, NULL, count, columns, TG_COUNT_OF(columns), error);
}

static throng_status hash(caller *host, throng_error *error) {
    return throng_sim_hash(host->sim, &(uint64_t){0}, error);
}

static throng_status save(caller *host, throng_error *error) {
    void *bytes;
    TG_TRY(throng_sim_save_bytes(host->sim, &bytes, &(size_t){0}, error));
    throng_bytes_free(bytes);
    return THRONG_OK;
}

static throng_place middle_of(const throng_sim *sim) {
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    const double w = size.x < SPAWN_SIDE ? size.x : SPAWN_SIDE;
    const double h = size.y < SPAWN_SIDE ? size.y : SPAWN_SIDE;
    return (throng_place){THRONG_PLACE_RECT,
                          .rect = {(size.x - w) / 2, (size.y - h) / 2, 0, w, h, size.z}};
}

static throng_status spawn(caller *host, throng_error *error) {
    const throng_place middle = middle_of(host->sim);
    return throng_sim_spawn(host->sim, 0, 1, &middle, NULL, error);
}

static throng_status scatter(caller *host, throng_error *error) {
    const throng_place middle = middle_of(host->sim);
    return throng_sim_scatter(host->sim, 0, 1, &middle, NULL, error);
}

const char *const tg_call_names[TG_TIMED_CALLS] = {"read", "hash", "save", "spawn", "scatter"};
static throng_status (*const CALLS[TG_TIMED_CALLS])(caller *, throng_error *) = {
    read_all, hash, save, spawn, scatter};

/* Each follows a step of its own, so that none finds what another has brought back. */
static throng_status time_call(caller *host, int call, double *ms, throng_error *error) {
    double laps[LAPS];
    for (size_t lap = 0; lap < LAPS; lap++) {
        TG_TRY(throng_sim_step(host->sim, error));
        TG_TRY(throng_sim_wait(host->sim, error));
        const double start = tg_clock();
        TG_TRY(CALLS[call](host, error));
        laps[lap] = (tg_clock() - start) * 1000;
    }
    *ms = tg_percentile(laps, LAPS, 50);
    return THRONG_OK;
}

throng_status tg_time_calls(throng_sim *sim, double *ms, throng_error *error) {
    caller host = {.sim = sim};
    throng_status status = THRONG_OK;
    for (int call = 0; call < TG_TIMED_CALLS && status == THRONG_OK; call++) {
        status = time_call(&host, call, &ms[call], error);
    }
    tg_free(host.seen.items);
    return status;
}
