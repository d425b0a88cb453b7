/* The commands that do what a transition or a weapon can. Each is checked whole before it acts. */
#include "def/names.h"
#include "sim/sim.h"

static throng_status use_features(throng_sim *sim, int32_t features, throng_error *error) {
    if (!(features & ~sim->mirror.params.features)) {
        return THRONG_OK;
    }
    sim->mirror.params.features |= features;
    return tg_sim_leave(sim, tg_or_fail(&sim->mirror, tg_roster_fit_buffers(&sim->mirror, error)));
}

static throng_status check_number(double number, const char *name, throng_error *error) {
    return isnan(number) ? TG_FAIL(error, THRONG_ERROR_INPUT, "the %s is not a number", name)
                         : THRONG_OK;
}

static int32_t in_health_units(double amount) {
    return (int32_t)tg_round(fmin(fmax(amount, -TG_MAX_HEALTH), TG_MAX_HEALTH) * TG_HEALTH_ONE);
}

throng_status throng_sim_damage(throng_sim *sim, uint32_t id, double amount, throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_check_ids(sim, &id, 1, error));
    TG_TRY(check_number(amount, "damage", error));
    TG_TRY(use_features(sim, FEATURE_HARM, error));
    tg_sim_add_command(sim, id, COMMAND_DAMAGE, (tg_point){0})->any.value = in_health_units(amount);
    return THRONG_OK;
}

throng_status throng_sim_blast(throng_sim *sim, throng_circle circle, double damage, double push,
                               throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    const throng_vec middle = {circle.x, circle.y, sim->model.dims == 3 ? circle.z : 0};
    const double most = TG_MAX_WORLD_SIDE;
    if (!(circle.radius >= 0 && fabs(middle.x) <= most && fabs(middle.y) <= most &&
          fabs(middle.z) <= most)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a blast needs a radius of 0 or more, and a centre within %d cells of the "
                       "origin along each axis",
                       TG_MAX_WORLD_SIDE);
    }
    tg_point step;
    TG_TRY(check_number(damage, "damage", error));
    TG_TRY(tg_sim_step_of(sim, (throng_vec){push, 0, 0}, (double)MOST_THROWN / CELL, &step, error));
    TG_TRY(
        use_features(sim, (damage != 0 ? FEATURE_HARM : 0) | (step.x ? FEATURE_PUSH : 0), error));
    const tg_point at = tg_model_point(&sim->model, middle);
    const BlastCommand blast = {address_of(0, COMMAND_BLAST),
                                in_health_units(damage),
                                step.x,
                                tg_to_fixed(fmin(circle.radius, 3.5 * most)),
                                at.x,
                                at.y,
                                at.z,
                                0};
    sim->mirror.edition++;
    return tg_sim_leave(sim, tg_or_fail(&sim->mirror, tg_outbox_blast(&sim->mirror, blast, error)));
}

throng_status throng_sim_push(throng_sim *sim, const uint32_t *ids, size_t count,
                              const throng_vec *velocities, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(velocities || !count);
    TG_TRY(tg_sim_check_ids(sim, ids, count, error));
    const double most = (double)MOST_THROWN / CELL;
    tg_point step;
    for (size_t i = 0; i < count; i++) {
        TG_TRY(tg_sim_step_of(sim, velocities[i], most, &step, error));
    }
    TG_TRY(use_features(sim, count ? FEATURE_PUSH : 0, error));
    for (size_t i = 0; i < count; i++) {
        TG_TRY(tg_sim_step_of(sim, velocities[i], most, &step, error));
        tg_sim_add_command(sim, ids[i], COMMAND_PUSH, step);
    }
    return THRONG_OK;
}

static const tg_archetype *latest_archetype(const throng_sim *sim, uint32_t slot) {
    return tg_archetype_of(&sim->model, tg_info_of(&sim->mirror, slot)->latest_group);
}

throng_status throng_sim_set_state(throng_sim *sim, const uint32_t *ids, size_t count,
                                   const char *state, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(state);
    TG_TRY(tg_sim_check_ids(sim, ids, count, error));
    TG_TRY(tg_sim_leave(sim, tg_inbox_fetch_pending(&sim->inbox, error)));
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = tg_roster_find(&sim->mirror.roster, ids[i]);
        TG_TRY(tg_check_state_name(latest_archetype(sim, slot)->kind, state, error));
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = tg_roster_find(&sim->mirror.roster, ids[i]);
        const tg_archetype *archetype = latest_archetype(sim, slot);
        const int32_t index = tg_kind_find_state(archetype->kind, state);
        tg_sim_add_command(sim, ids[i], COMMAND_STATE, (tg_point){0})->any.value =
            archetype->words.first_row + index;
        TG_TRY(
            tg_or_fail(&sim->mirror, tg_inbox_note_put(&sim->inbox, slot, (uint32_t)index, error)));
    }
    return THRONG_OK;
}

throng_status throng_sim_set_variable(throng_sim *sim, const char *name, const uint32_t *ids,
                                      size_t count, const double *values, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(values || !count);
    int32_t variable;
    TG_TRY(tg_sim_check_ids(sim, ids, count, error));
    TG_TRY(tg_find_variable(&sim->model, name, &variable, error));
    for (size_t i = 0; i < count; i++) {
        TG_TRY(check_number(values[i], "value", error));
    }
    for (size_t i = 0; i < count; i++) {
        const Quad words = tg_wide_pair(tg_to_wide(values[i]), 0);
        VariableCommand *command =
            &tg_sim_add_command(sim, ids[i], COMMAND_VARIABLE, (tg_point){0})->variable;
        command->variable = variable;
        command->low = words.x;
        command->high = words.y;
    }
    return THRONG_OK;
}

/* Those that were spawned before it start from the old value. */
throng_status throng_sim_set_global(throng_sim *sim, const char *name, double value,
                                    throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_check_global_name(sim->model.def, name, error));
    TG_TRY(check_number(value, "value", error));
    TG_TRY(tg_sim_leave(sim, tg_mirror_flush(&sim->mirror, error)));
    TG_TRY(tg_sim_leave(sim, tg_set_rows_aside(&sim->mirror, error)));
    tg_global_write(&sim->mirror, (uint32_t)tg_def_find_global(sim->model.def, name),
                    tg_to_wide(value));
    sim->mirror.edition++;
    return tg_sim_leave(sim, THRONG_OK);
}
