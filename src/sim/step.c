/* The tick. */
#include "sim/sim.h"

/* What a step is timed in. */
#define STAGES(S) S(command) S(bin) S(sense) S(decide) S(move) S(report)
#define DECLARE_STAGE(name) STAGE_##name,
typedef enum stage {
    STAGES(DECLARE_STAGE) STAGE_COUNT
} stage;

_Static_assert(STAGE_COUNT - TG_DEBUG_PASSES == 0, "tg_pass_times has room for every stage");

static throng_status end_stage(throng_sim *sim, stage ended, double *since, throng_error *error) {
    if (sim->timed) {
        TG_TRY(sim->mirror.backend->calls->wait(sim->mirror.backend, error));
    }
    const double now = tg_milliseconds();
    sim->stage_ms[ended] += now - *since;
    *since = now;
    return THRONG_OK;
}

#define PARAM(name) (sim->mirror.params.name)

static throng_status run_pass(throng_sim *sim, tg_pass pass, int32_t count, throng_error *error) {
    tg_backend *backend = sim->mirror.backend;
    return backend->calls->run(backend, pass, count, &sim->mirror.params, error);
}

/* Two passes take several substeps. */
static throng_status run_substeps(throng_sim *sim, tg_pass pass, int32_t count,
                                  throng_error *error) {
    int32_t substeps = pass == TG_PASS_spread ? sim->model.fsm.program.substeps : 1;
    if (pass == TG_PASS_admit) {
        substeps += bytes_of(PARAM(tick)) + bytes_of(PARAM(last_id));
    }
    throng_status status = THRONG_OK;
    for (int32_t i = 0; i < substeps && status == THRONG_OK; i++) {
        PARAM(substep) = i;
        status = run_pass(sim, pass, count, error);
    }
    PARAM(substep) = 0;
    return status;
}

static throng_status run_passes(throng_sim *sim, int32_t features, double *since,
                                throng_error *error) {
#define RUN_PASS(name, stage, needs, work, count)                                                  \
    if (!(needs) || features & (needs)) {                                                          \
        TG_TRY(run_substeps(sim, TG_PASS_##name, count, error));                                   \
        TG_TRY(end_stage(sim, STAGE_##stage, since, error));                                       \
    }
#define RUN_CLEAR(buffer, quads)                                                                   \
    if ((quads) > 0) {                                                                             \
        backend->calls->clear(backend, TG_BUFFER_##buffer, (uint32_t)PARAM(tick),                  \
                              (size_t)(quads));                                                    \
    }
    tg_backend *backend = sim->mirror.backend;
    TICK_PASSES(RUN_PASS, RUN_CLEAR)
    return end_stage(sim, STAGE_bin, since, error); /* which are cleared last */
}

static throng_status compile_passes(throng_sim *sim, throng_error *error) {
    tg_backend *backend = sim->mirror.backend;
    double since = 0;
    uint32_t lent;
    sim->mirror.compiled = true;
    const tg_params params = sim->mirror.params;
    PARAM(slot_count) = PARAM(command_count) = PARAM(landing_count) = PARAM(living_cells) = 0;
    /* Deciding swaps the agent textures, even for no slots. The second round swaps them back. */
    for (int round = 0; round < 2; round++) {
        TG_TRY(run_pass(sim, TG_PASS_command, 0, error));
        TG_TRY(run_passes(sim, backend->features.possible, &since, error));
        if (backend->calls->instances) {
            TG_TRY(backend->calls->instances(backend, &sim->mirror.params, &lent, error));
        }
    }
    if (backend->calls->hash) {
        static const int32_t no_variables[TG_HASH_GROUPS];
        TG_TRY(backend->calls->hash(backend, &sim->mirror.params, no_variables, &(uint64_t){0},
                                    error));
    }
    memset(sim->stage_ms, 0, sizeof sim->stage_ms);
    sim->mirror.params = params;
    return THRONG_OK;
}

throng_status tg_sim_compile_early(throng_sim *sim, size_t slots, throng_error *error) {
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    tg_bins_foresee(&sim->mirror, slots);
    tg_features_foresee(&sim->mirror, false);
    return compile_passes(sim, error);
}

throng_status tg_sim_warm_up(throng_sim *sim, throng_error *error) {
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    sim->mirror.started = true;
    TG_TRY(tg_roster_fit_buffers(&sim->mirror, error));
    TG_TRY(compile_passes(sim, error));
    return tg_mirror_wait(&sim->mirror, error);
}

static throng_status step(throng_sim *sim, throng_error *error) {
    double since = tg_milliseconds();
    memset(sim->stage_ms, 0, sizeof sim->stage_ms);
    sim->mirror.lending = TG_LENDS_NONE;
    TG_TRY(tg_inbox_take_in(&sim->inbox, error));
    TG_TRY(end_stage(sim, STAGE_report, &since, error));
    TG_TRY(tg_sim_give_birth(sim, error));
    TG_TRY(tg_sim_fire_events(sim, error));
    TG_TRY(tg_navigator_work(&sim->navigator, false, error));
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    TG_TRY(tg_sim_land_shots(sim, error));
    TG_TRY(end_stage(sim, STAGE_command, &since, error));
    tg_ground_mark_new_walls(&sim->mirror, true);
    TG_TRY(run_passes(sim, PARAM(features), &since, error));
    tg_ground_mark_new_walls(&sim->mirror, false);
    sim->mirror.tick++;
    sim->mirror.params.tick++;
    sim->mirror.edition++;
    TG_TRY(tg_frame_keep(&sim->frames, error));
    TG_TRY(sim->mirror.backend->calls->end_tick(sim->mirror.backend, sim->mirror.tick, error));
    return end_stage(sim, STAGE_report, &since, error);
}

throng_status throng_sim_step(throng_sim *sim, throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    if (sim->mirror.tick >= TG_LAST_TICK) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "a simulation ends at tick %d", TG_LAST_TICK);
    }
    return tg_sim_leave(sim, tg_or_fail(&sim->mirror, step(sim, error)));
}

throng_status throng_sim_wait(throng_sim *sim, throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    return tg_sim_leave(sim, tg_mirror_wait(&sim->mirror, error));
}

uint32_t throng_sim_tick(const throng_sim *sim) {
    return sim ? sim->mirror.tick : 0;
}

bool throng_sim_signal(const throng_sim *sim, const char *name) {
    return sim && name && tg_has_signal(&sim->mirror, tg_fsm_find_signal(&sim->model.fsm, name));
}

bool throng_sim_ended(const throng_sim *sim) {
    return sim && throng_sim_signal(sim, sim->model.def->until);
}

void tg_debug_time_passes(throng_sim *sim, bool on) {
    sim->timed = on;
}

tg_pass_times tg_debug_pass_times(const throng_sim *sim) {
#define NAME_STAGE(name) #name,
    tg_pass_times times = {.names = {STAGES(NAME_STAGE)}};
    memcpy(times.ms, sim->stage_ms, sizeof times.ms);
    return times;
}

double tg_debug_shared_ms(const throng_sim *sim) {
    return tg_thread_pool_shared_ms(sim->threads);
}
