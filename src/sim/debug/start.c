/* The call of throng_debug.h that tries a definition. */
#include "sim/sim.h"

static throng_status place_one_of_each(throng_sim *sim, throng_error *error) {
    throng_sim_def *def = sim->model.def;
    throng_group_def *groups =
        tg_arena_allocate(&sim->model.arena, def->group_count, sizeof *groups);
    if (!groups) {
        return TG_FAIL_MEMORY(error, "the groups");
    }
    TG_TRY(tg_sim_compile(sim, error));
    for (uint32_t i = 0; i < def->group_count; i++) {
        groups[i] = def->groups[i];
        groups[i].count = groups[i].count > 0;
    }
    def->groups = groups;
    return tg_spawn_groups(&sim->spawner, error);
}

throng_status tg_debug_try_start(const throng_sim_def *def, throng_error *error) {
    throng_options options = throng_default_options();
    options.threads = 1;
    throng_sim *sim;
    throng_status status = tg_sim_init(def, &options, &sim, error);
    if (status == THRONG_OK) {
        status = place_one_of_each(sim, error);
    }
    throng_sim_destroy(sim);
    return status;
}

uint32_t tg_debug_spawned(const throng_sim *sim) {
    return sim->mirror.roster.next_id;
}

bool tg_debug_breeds(const throng_sim *sim) {
    return sim->model.fsm.program.spawns;
}
