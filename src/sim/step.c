/* The tick. */
#include "sim/sim.h"

/* As tg_pass_times names them. */
typedef enum stage {
    STAGE_COMMAND,
    STAGE_BIN,
    STAGE_SENSE,
    STAGE_DECIDE,
    STAGE_MOVE,
    STAGE_REPORT
} stage;

throng_status tg_sim_flush(throng_sim *sim, throng_error *error) {
    tg_params *params = &sim->params;
    params->slot_count = (int32_t)sim->roster.used;
    params->last_in_pool = tg_max((int32_t)sim->pool.quads.count - 1, 0);
    params->signals_0 = (int32_t)sim->signals[0];
    params->signals_1 = (int32_t)sim->signals[1];
    params->signals_2 = (int32_t)sim->signals[2];
    params->signals_3 = (int32_t)sim->signals[3];
    TG_TRY(tg_sim_insist(sim, tg_rulebook_send(sim, error)));
    TG_TRY(tg_sim_insist(sim, tg_pool_send(&sim->pool, sim->backend, error)));
    return tg_sim_insist(sim, tg_outbox_send(sim, error));
}

static throng_status end_stage(throng_sim *sim, stage ended, double *since, throng_error *error) {
    if (sim->timed) {
        TG_TRY(sim->backend->calls->wait(sim->backend, error));
    }
    const double now = tg_milliseconds();
    sim->times.ms[ended] += now - *since;
    *since = now;
    return THRONG_OK;
}

static throng_status run_passes(throng_sim *sim, double *since, throng_error *error) {
    static const struct {
        tg_pass pass;
        stage stage;
        int32_t needs;
    } passes[] = {{TG_PASS_BIN, STAGE_BIN, 0},
                  {TG_PASS_SENSE, STAGE_SENSE, FEATURE_SIGHT},
                  {TG_PASS_DECIDE, STAGE_DECIDE, 0},
                  {TG_PASS_MOVE, STAGE_MOVE, 0},
                  {TG_PASS_SETTLE, STAGE_MOVE, FEATURE_HARM}};
    for (size_t i = 0; i < TG_COUNT_OF(passes); i++) {
        if ((sim->params.features & passes[i].needs) == passes[i].needs) {
            TG_TRY(sim->backend->calls->run(sim->backend, passes[i].pass, &sim->params, error));
            TG_TRY(end_stage(sim, passes[i].stage, since, error));
        }
    }
    return THRONG_OK;
}

throng_status tg_sim_warm_up(throng_sim *sim, throng_error *error) {
    double since = 0;
    TG_TRY(tg_sim_flush(sim, error));
    sim->params.slot_count = sim->params.command_count = 0;
    TG_TRY(sim->backend->calls->run(sim->backend, TG_PASS_COMMAND, &sim->params, error));
    /* Deciding swaps the agent textures, even for no slots. The second run swaps them back. */
    TG_TRY(run_passes(sim, &since, error));
    TG_TRY(run_passes(sim, &since, error));
    memset(sim->times.ms, 0, sizeof sim->times.ms);
    sim->params.slot_count = (int32_t)sim->roster.used;
    return THRONG_OK;
}

static throng_status step(throng_sim *sim, throng_error *error) {
    double since = tg_milliseconds();
    memset(sim->times.ms, 0, sizeof sim->times.ms);
    TG_TRY(tg_inbox_take_in(sim, error));
    TG_TRY(end_stage(sim, STAGE_REPORT, &since, error));
    TG_TRY(tg_sim_fire_cues(sim, error));
    TG_TRY(tg_navigator_work(sim, false, error));
    TG_TRY(tg_sim_flush(sim, error));
    TG_TRY(end_stage(sim, STAGE_COMMAND, &since, error));
    TG_TRY(run_passes(sim, &since, error));
    sim->tick++;
    sim->params.tick++;
    sim->edition++;
    TG_TRY(tg_frame_keep(sim, error));
    sim->backend->calls->end_tick(sim->backend, sim->tick);
    return end_stage(sim, STAGE_REPORT, &since, error);
}

throng_status throng_sim_step(throng_sim *sim, throng_error *error) {
    TG_TRY(tg_sim_enter(sim, error));
    if (sim->tick >= TG_LAST_TICK) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "a simulation ends at tick %d", TG_LAST_TICK);
    }
    return tg_sim_leave(sim, tg_sim_insist(sim, step(sim, error)));
}

throng_status throng_sim_wait(throng_sim *sim, throng_error *error) {
    TG_TRY(tg_sim_enter(sim, error));
    return sim->backend->calls->wait(sim->backend, error);
}

uint32_t throng_sim_tick(const throng_sim *sim) {
    return sim->tick;
}

bool throng_sim_signal(const throng_sim *sim, const char *name) {
    return name && tg_sim_has_signal(sim, tg_fsm_find_signal(&sim->fsm, name));
}

bool throng_sim_ended(const throng_sim *sim) {
    return throng_sim_signal(sim, sim->def->until);
}
