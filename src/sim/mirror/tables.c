/* Lays the model out in the tables that the passes read. */
#include "sim/mirror/mirror.h"

static int32_t code_size(const tg_mirror *mirror) {
    return mirror->params.features & BEHAVIOUR_FEATURES ? mirror->model->fsm.program.size : 0;
}

static size_t table_size(const tg_mirror *mirror) {
    return 1 + (size_t)code_size(mirror) +
           (size_t)mirror->model->def->group_count * (Kind_quads + 1) +
           mirror->model->grids.count * Grid_quads +
           (size_t)mirror->model->fsm.row_count * (State_quads + TG_MAX_CONDITIONS) +
           mirror->model->goals.list.count + mirror->model->goals.items.count +
           2 * mirror->model->world->zones.count + 2 * mirror->model->world->links.count;
}

static void put(Quad *table, int32_t *at, const void *words, int32_t quads) {
    memcpy(table + *at, words, (size_t)quads * sizeof *table);
    *at += quads;
}

static void put_states(tg_mirror *mirror, Quad *table, int32_t *at) {
    for (uint32_t row = 0; row < mirror->model->fsm.row_count; row++) {
        mirror->model->states[row].conditions_at = *at;
        for (uint32_t i = 0; i < mirror->model->fsm.rows[row].plain_count; i++) {
            table[(*at)++] = tg_condition_quad(mirror->model->fsm.rows[row].conditions[i]);
        }
    }
    mirror->params.states_at = *at;
    put(table, at, mirror->model->states, (int32_t)mirror->model->fsm.row_count * State_quads);
}

static void put_places(tg_mirror *mirror, Quad *table, int32_t *at) {
    const int32_t items_at = *at;
    for (size_t i = 0; i < mirror->model->goals.items.count; i++) {
        table[(*at)++] = tg_quad_of(mirror->model->goals.items.items[i], 0);
    }
    mirror->params.goals_at = *at;
    for (size_t i = 0; i < mirror->model->goals.list.count; i++) {
        const tg_goal goal = mirror->model->goals.list.items[i];
        const Goal words = {(int32_t)goal.type, tg_goal_types[goal.type].flags,
                            items_at + goal.first, goal.count};
        put(table, at, &words, Goal_quads);
    }
    mirror->params.zones_at = *at;
    for (size_t i = 0; i < mirror->model->world->zones.count; i++) {
        table[(*at)++] = tg_quad_of(mirror->model->world->zones.items[i].low, 0);
        table[(*at)++] = tg_quad_of(mirror->model->world->zones.items[i].high, 0);
    }
}

static void put_links(tg_mirror *mirror, Quad *table, int32_t *at) {
    mirror->params.links_at = *at;
    for (size_t i = 0; i < 2 * mirror->model->world->links.count; i++) {
        const tg_link *link = &mirror->model->world->links.items[i / 2];
        const int64_t ticks =
            ((int64_t)link->seconds * mirror->params.tick_rate + TG_HALF) >> TG_FIXED_BITS;
        table[(*at)++] = tg_quad_of(link->ends[i % 2], (int32_t)ticks);
    }
}

static void put_kinds(tg_mirror *mirror, Quad *table, int32_t *at) {
    for (uint32_t group = 0; group < mirror->model->def->group_count; group++) {
        const tg_terrain_planes *terrain = tg_terrain_of(&mirror->terrains, tg_walker_of(group));
        Kind *kind = &mirror->model->archetypes[group].words;
        kind->cost_plane = terrain->plane;
        kind->wall_plane = terrain->clearance ? terrain->plane + 1 : PLANE_CLEARANCE;
        put(table, at, kind, Kind_quads);
    }
}

throng_status tg_tables_send(tg_mirror *mirror, throng_error *error) {
    if (!mirror->model->stale) {
        return THRONG_OK;
    }
    const size_t size = table_size(mirror);
    TG_TRY(tg_bins_lay_out(mirror, error));
    TG_TRY(mirror->backend->calls->reserve(mirror->backend, TG_BUFFER_tables, size, error));
    if (!TG_RESERVE(mirror->tables, size)) {
        return TG_FAIL_MEMORY(error, "the tables");
    }
    mirror->params.features |= tg_model_features(mirror->model);
    Quad *table = mirror->tables.items;
    int32_t at = 0;
    put_kinds(mirror, table, &at);
    mirror->params.socials_at = at;
    for (uint32_t group = 0; group < mirror->model->def->group_count; group++) {
        put(table, &at, mirror->model->archetypes[group].socials, 1);
    }
    mirror->params.grids_at = at;
    for (size_t i = 0; i < mirror->model->grids.count; i++) {
        put(table, &at, &mirror->model->grids.items[i], Grid_quads);
    }
    put_states(mirror, table, &at);
    put_places(mirror, table, &at);
    put_links(mirror, table, &at);
    mirror->params.code_at = at;
    put(table, &at, mirror->model->fsm.program.code, code_size(mirror));
    mirror->backend->calls->write(mirror->backend, TG_BUFFER_tables, 0, (size_t)at, table);
    TG_ASSERT((size_t)at <= size);
    mirror->tables.count = (size_t)at;
    mirror->model->stale = false;
    return THRONG_OK;
}
