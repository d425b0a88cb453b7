/* What a host may do to a running simulation. Each command is checked whole before it acts. */
#include "def/places.h"
#include "sim/sim.h"
#include "world/shape.h"

static tg_checker checker_of(const throng_sim *sim, throng_error *error) {
    return (tg_checker){sim->model.def, sim->model.world, error};
}

static const tg_key no_key = {""};

throng_status tg_sim_check_place(const throng_place *place, throng_error *error) {
    const bool named = place->type == THRONG_PLACE_NAME || place->type == THRONG_PLACE_RANDOM;
    bool whole = (!named || place->name) &&
                 (place->type != THRONG_PLACE_POINTS || place->points || !place->count) &&
                 (place->type != THRONG_PLACE_NAMES || place->names || !place->count);
    for (uint32_t i = 0; whole && place->type == THRONG_PLACE_NAMES && i < place->count; i++) {
        whole = place->names[i] != NULL;
    }
    return whole ? THRONG_OK
                 : TG_FAIL(error, THRONG_ERROR_INPUT, "the place lacks what its type names");
}

throng_status tg_sim_check_ids(throng_sim *sim, const uint32_t *ids, size_t count,
                               throng_error *error) {
    TG_TRY(tg_sim_enter(sim, error));
    if (count && !ids) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the list of ids is NULL");
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot;
        TG_TRY(tg_roster_find_present(&sim->mirror.roster, ids[i], &slot, error));
    }
    return tg_outbox_reserve(&sim->mirror.outbox, count, error);
}

tg_command *tg_sim_add_command(throng_sim *sim, uint32_t id, int32_t type, tg_point vector) {
    sim->mirror.edition++;
    return tg_outbox_add(&sim->mirror.outbox, tg_roster_find(&sim->mirror.roster, id), type,
                         vector);
}

static throng_status spawn(throng_sim *sim, uint32_t group, uint32_t count,
                           const throng_place *where, bool avoids_others, uint32_t *first_id,
                           throng_error *error) {
    const tg_checker checker = checker_of(sim, error);
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_sim_check_group(sim, group, error));
    where = where ? where : &sim->model.def->groups[group].spawn;
    TG_TRY(tg_sim_check_place(where, error));
    TG_TRY(tg_check_spawn(&checker, where, &no_key));
    if (count > tg_roster_room(&sim->mirror)) {
        return TG_FAIL(error, THRONG_ERROR_FULL, "there is room for %u more NPCs, and not for %u",
                       tg_roster_room(&sim->mirror), count);
    }
    TG_TRY(tg_sim_leave(sim, tg_spawn(&sim->spawner, group, count, where, avoids_others, error)));
    if (first_id) {
        *first_id = sim->mirror.roster.next_id - count;
    }
    return THRONG_OK;
}

throng_status throng_sim_spawn(throng_sim *sim, uint32_t group, uint32_t count,
                               const throng_place *where, uint32_t *first_id, throng_error *error) {
    TG_REQUIRE(sim);
    return spawn(sim, group, count, where, true, first_id, error);
}

throng_status throng_sim_scatter(throng_sim *sim, uint32_t group, uint32_t count,
                                 const throng_place *where, uint32_t *first_id,
                                 throng_error *error) {
    TG_REQUIRE(sim);
    return spawn(sim, group, count, where, false, first_id, error);
}

throng_status throng_sim_remove(throng_sim *sim, const uint32_t *ids, size_t count,
                                throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_check_ids(sim, ids, count, error));
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = tg_roster_find(&sim->mirror.roster, ids[i]);
        tg_sim_add_command(sim, ids[i], COMMAND_REMOVE, (tg_point){0});
        tg_roster_withdraw(&sim->mirror.roster, slot);
        TG_TRY(tg_or_fail(&sim->mirror,
                          tg_navigator_note_change(&sim->navigator, slot, false, error)));
    }
    return THRONG_OK;
}

throng_status throng_sim_place(throng_sim *sim, uint32_t id, throng_vec position,
                               throng_error *error) {
    TG_REQUIRE(sim);
    const tg_checker checker = checker_of(sim, error);
    TG_TRY(tg_sim_check_ids(sim, &id, 1, error));
    TG_TRY(tg_check_point(&checker, position, &no_key));
    const uint32_t slot = tg_roster_find(&sim->mirror.roster, id);
    tg_point point = tg_model_point(&sim->model, position);
    TG_TRY(tg_navigator_find_room(&sim->navigator, tg_info_of(&sim->mirror, slot)->group, &point,
                                  error));
    return tg_put(&sim->spawner, slot, point, error);
}

throng_status tg_sim_step_of(const throng_sim *sim, throng_vec velocity, double most,
                             tg_point *step, throng_error *error) {
    throng_vec v = velocity;
    v.z = sim->model.dims == 3 ? v.z : 0;
    if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the velocity is not a number");
    }
    const double widest = fmax(fmax(fabs(v.x), fabs(v.y)), fabs(v.z));
    const double ticks = fmax(sim->model.def->tick_rate, widest / most);
    *step = tg_model_point(&sim->model, (throng_vec){v.x / ticks, v.y / ticks, v.z / ticks});
    return THRONG_OK;
}

throng_status throng_sim_drive(throng_sim *sim, uint32_t id, const throng_vec *velocity,
                               throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_check_ids(sim, &id, 1, error));
    tg_point step;
    TG_TRY(tg_sim_step_of(sim, velocity ? *velocity : (throng_vec){0}, TG_MAX_STEP, &step, error));
    tg_sim_add_command(sim, id, COMMAND_DRIVE, step)->any.value = velocity != NULL;
    return THRONG_OK;
}

throng_status tg_sim_set_walls(throng_sim *sim, throng_rect cells, bool blocked,
                               throng_error *error) {
    tg_cells changed;
    TG_TRY(tg_ground_set_blocked(&sim->mirror, cells, blocked, &changed, error));
    return changed.x1 > changed.x0
               ? tg_or_fail(&sim->mirror,
                            tg_navigator_note_walls(&sim->navigator, changed, blocked, error))
               : THRONG_OK;
}

throng_status throng_sim_set_blocked(throng_sim *sim, throng_rect cells, bool blocked,
                                     throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    sim->mirror.edition++;
    return tg_sim_leave(sim, tg_sim_set_walls(sim, cells, blocked, error));
}

throng_status tg_sim_paint(throng_sim *sim, tg_box box, double cost, const tg_group_set *walkers,
                           throng_error *error) {
    uint8_t units = 0;
    TG_TRY(cost == 0 ? THRONG_OK
                     : tg_cost_units(cost, (uint32_t)sim->model.world->depth, &units, error));
    const tg_paint paint = {tg_box_cells(box), units, *walkers};
    sim->mirror.edition++;
    return sim->model.dims == 3
               ? THRONG_OK
               : tg_or_fail(&sim->mirror, tg_navigator_paint(&sim->navigator, paint, error));
}

throng_status throng_sim_set_cost(throng_sim *sim, throng_rect cells, double cost,
                                  const uint32_t *groups, size_t group_count, throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    if (group_count && !groups) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the list of groups is NULL");
    }
    tg_group_set walkers = groups ? (tg_group_set){{0}} : tg_all_walkers(sim->model.def);
    for (size_t i = 0; i < group_count; i++) {
        TG_TRY(tg_sim_check_group(sim, groups[i], error));
        tg_set_add(&walkers, tg_walker_of(groups[i]));
    }
    tg_box box;
    TG_TRY(tg_world_wall_box(sim->model.world, cells, &box, error));
    TG_TRY(tg_check_weigh_costs(sim->model.def, &walkers, error));
    return tg_sim_leave(sim, tg_sim_paint(sim, box, cost, &walkers, error));
}

double throng_sim_cost(const throng_sim *sim, uint32_t group, int32_t x, int32_t y) {
    if (!sim || !tg_world_contains(sim->model.world, x, y) ||
        (group >= sim->model.def->group_count && group != THRONG_NOBODY)) {
        return 0;
    }
    const uint8_t *costs = tg_terrain_of(&sim->mirror.terrains, tg_walker_of(group))->costs;
    const int cost = costs ? costs[tg_world_index(sim->model.world, x, y)] : TG_COST_ONE;
    return cost == TG_COST_NEVER ? THRONG_NEVER : (double)cost / TG_COST_ONE;
}

throng_status throng_sim_set_signal(throng_sim *sim, const char *name, bool raised,
                                    throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    const int32_t signal = name ? tg_fsm_find_signal(&sim->model.fsm, name) : -1;
    if (signal < 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "no condition, state or event mentions a signal '%s'", name ? name : "");
    }
    tg_set_signal(&sim->mirror, signal, raised);
    sim->mirror.edition++;
    return THRONG_OK;
}
