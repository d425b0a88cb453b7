/* What a host may ask of a simulation. */
#include "sim/sim.h"

throng_status throng_sim_frame(throng_sim *sim, throng_timing timing, throng_frame **frame,
                               throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(frame);
    if (timing == THRONG_NOW) {
        return tg_sim_leave(sim, tg_frame_now(&sim->frames, frame, error));
    }
    TG_TRY(tg_sim_enter(sim, error));
    if (!sim->frames.delayed_reads) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a delayed frame needs options.delayed_reads, which this simulation lacks");
    }
    const bool young = sim->mirror.tick < sim->frames.first_tick + TG_DELAY;
    *frame = &sim->frames
                  .kept[(young ? sim->frames.first_tick : sim->mirror.tick - TG_DELAY) % TG_COPIES];
    return THRONG_OK;
}

throng_status throng_sim_hash(throng_sim *sim, uint64_t *hash, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(hash);
    throng_frame *frame;
    TG_TRY(tg_sim_leave(sim, tg_frame_glance(&sim->frames, &frame, error)));
    return tg_frame_hash(frame, hash, error);
}

throng_status throng_sim_read_npcs(throng_sim *sim, const throng_npc **npcs, size_t *count,
                                   throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(npcs);
    TG_REQUIRE(count);
    throng_frame *frame;
    TG_TRY(tg_sim_leave(sim, tg_frame_glance(&sim->frames, &frame, error)));
    return throng_frame_npcs(frame, npcs, count, error);
}

/* `variable` is -1 for health. */
static throng_status lend_instances(throng_sim *sim, int32_t variable, uint32_t *buffer,
                                    size_t *count, throng_error *error) {
    TG_TRY(tg_sim_enter(sim, error));
    if (!sim->mirror.backend->calls->instances) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "only the GL back end has a buffer to lend; read the NPCs instead");
    }
    throng_status status = tg_mirror_flush(&sim->mirror, error);
    if (status == THRONG_OK) {
        *count = sim->mirror.roster.used;
        tg_params params = sim->mirror.params;
        params.shown = 1 + variable;
        status = sim->mirror.backend->calls->instances(sim->mirror.backend, &params, buffer, error);
    }
    return tg_sim_leave(sim, status);
}

throng_status throng_sim_gl_instances(throng_sim *sim, uint32_t *buffer, size_t *count,
                                      throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(buffer);
    TG_REQUIRE(count);
    return lend_instances(sim, -1, buffer, count, error);
}

throng_status throng_sim_gl_variable_instances(throng_sim *sim, const char *name, uint32_t *buffer,
                                               size_t *count, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(buffer);
    TG_REQUIRE(count);
    int32_t variable;
    TG_TRY(tg_find_variable(&sim->model, name, &variable, error));
    return lend_instances(sim, variable, buffer, count, error);
}

uint32_t throng_sim_variable_count(const throng_sim *sim) {
    return sim ? sim->model.fsm.program.variable_count : 0;
}

const char *throng_sim_variable_name(const throng_sim *sim, uint32_t index) {
    return index < throng_sim_variable_count(sim) ? sim->model.fsm.program.variables[index] : NULL;
}

const throng_vec *throng_sim_report_positions(const throng_sim *sim) {
    return sim ? sim->inbox.positions.items : NULL;
}

throng_status throng_sim_reports(throng_sim *sim, throng_timing timing,
                                 const throng_report **reports, size_t *count,
                                 throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(reports);
    TG_REQUIRE(count);
    TG_TRY(tg_sim_enter(sim, error));
    return tg_sim_leave(sim, tg_inbox_give(&sim->inbox, timing, reports, count, error));
}

throng_status throng_sim_summary(throng_sim *sim, uint32_t group,
                                 const throng_group_summary **summary, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(summary);
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_sim_check_group(sim, group, error));
    return tg_sim_leave(sim, tg_summary_of(&sim->summaries, group, summary, error));
}
