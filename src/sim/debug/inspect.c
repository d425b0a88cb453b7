/* The calls of throng_debug.h that show why NPCs do what they do. */
#include <stdio.h>

#include "cpu/rules.h"
#include "sim/sim.h"

/* A bit for each condition that the next decision would find to hold, given what was sensed last.
 */
static throng_status test_conditions(const throng_sim *sim, const tg_row *row, Senses senses,
                                     uint32_t *holding, throng_error *error) {
    const throng_world *world = sim->model.world;
    const size_t first = (size_t)sim->mirror.params.first_layer_plane;
    const uint8_t **planes = tg_allocate(first + world->layer_count, sizeof *planes);
    if (!planes) {
        return TG_FAIL_MEMORY(error, "the inspector");
    }
    for (uint32_t layer = 0; layer < world->layer_count; layer++) {
        planes[first + layer] = world->layers + layer * tg_world_index(world, 0, world->height);
    }
    if (first > PLANE_CLEARANCE) {
        planes[PLANE_CLEARANCE] = sim->mirror.ground.clearance;
    }
    tg_env env = {.params = sim->mirror.params, .planes = planes};
    env.buffers[TG_BUFFER_tables] = sim->mirror.tables.items;
    env.sizes[TG_BUFFER_tables] = sim->mirror.tables.count;
    *holding = tg_rules_for(sim->model.dims)->conditions_holding(&env, row, senses);
    tg_free((void *)planes);
    return THRONG_OK;
}

static const char *navigation_of(const tg_row *row) {
    static const char *const modes[MODE_COUNT] = {
        "with no way",     "waiting for a way to open", "on a straight line", "on a route",
        "on a flow field", "on its leader's trail",     "behind its leader",  "on a link"};
    if (row->flags & (NPC_DRIVEN | NPC_ARRIVED)) {
        return row->flags & NPC_DRIVEN ? "driven by the host" : "arrived";
    }
    const int mode = tg_row_mode(row);
    if (mode == MODE_VIA && row->leg & BID_INTERIM) {
        return "marching in formation";
    }
    return mode == MODE_NONE && row->flags & NPC_ASKED ? "waiting for a plan"
                                                       : modes[mode % MODE_COUNT];
}

static void add_point(tg_inspection *inspection, tg_point point) {
    if (inspection->route_count < TG_DEBUG_ROUTE) {
        inspection->route[inspection->route_count++] = tg_vec_of(point);
    }
}

static void trace_field(const throng_sim *sim, const tg_way *way, tg_point at,
                        tg_inspection *inspection) {
    for (int steps = 1;
         steps < 4 * TG_DEBUG_ROUTE && tg_fields_distance(&sim->navigator, way, at) > 0; steps++) {
        const tg_point heading =
            tg_direction_at(field_angle(tg_fields_word(&sim->navigator, way, at)) * 360.0 / 256);
        at = (tg_point){at.x + 2 * heading.x, at.y + 2 * heading.y, 0};
        if (steps % 4 == 0) {
            add_point(inspection, at);
        }
    }
    add_point(inspection, at);
}

static void trace_way(const throng_sim *sim, const tg_row *row, const tg_way *way,
                      tg_inspection *inspection) {
    const int mode = tg_row_mode(row);
    if (is_among(mode, MODES_WITHOUT_WAY) || row->flags & NPC_ARRIVED ||
        row->progress_tick == NEVER) {
        return;
    }
    if (mode == MODE_FIELD && way) {
        trace_field(sim, way, tg_row_position(row), inspection);
        return;
    }
    for (int32_t i = row->cursor; mode == MODE_ROUTE && way && i < way->at + (int32_t)way->quads;
         i++) {
        add_point(inspection, TG_POINT_OF(sim->mirror.pool.quads.items[i]));
    }
    add_point(inspection, row->quarry >= 0
                              ? tg_info_of(&sim->mirror, (uint32_t)row->quarry)->last
                              : (tg_point){row->target_x, row->target_y, row->target_z});
}

/* Leaves them as they are for one that has sensed nothing yet. Conditions only compare them. */
static throng_status read_senses(throng_sim *sim, uint32_t slot, Senses *senses,
                                 throng_error *error) {
    static const tg_slot_store store = {TG_BUFFER_sensed, 1, false};
    const tg_mirror *mirror = &sim->mirror;
    if (mirror->params.features & FEATURE_SIGHT && mirror->tick > sim->frames.first_tick &&
        mirror->tick > tg_info_of(mirror, slot)->spawn_tick) {
        const Quad *sensed;
        TG_TRY(mirror->backend->calls->view(mirror->backend, TG_LIVE,
                                            (tg_slice){&store, 1, slot, 1}, &sensed, error));
        *senses = as_senses(*sensed);
    }
    return THRONG_OK;
}

/* The compare pass changes no NPC, so it may run between steps. */
static throng_status test_comparisons(throng_sim *sim, uint32_t slot, uint32_t *holding,
                                      throng_error *error) {
    static const tg_slot_store store = {TG_BUFFER_worked, 1, false};
    tg_backend *backend = sim->mirror.backend;
    const tg_params *params = &sim->mirror.params;
    const Quad *found;
    TG_TRY(backend->calls->run(backend, TG_PASS_compare, params->slot_count, params, error));
    TG_TRY(backend->calls->view(backend, TG_LIVE, (tg_slice){&store, 1, slot, 1}, &found, error));
    *holding |= (uint32_t)as_finding(*found).holding & HOLDING_MASK;
    return THRONG_OK;
}

throng_status tg_debug_inspect(throng_sim *sim, uint32_t id, tg_inspection *inspection,
                               throng_error *error) {
    throng_frame *frame;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    TG_TRY(throng_frame_npc(frame, id, &inspection->npc, error));
    const tg_row *row = sim->mirror.rows->items;
    const uint32_t slot = tg_roster_find(&sim->mirror.roster, id);
    const tg_npc_info *info = tg_info_of(&sim->mirror, slot);
    Senses senses = {NEVER, -1, 0, 0};
    TG_TRY(tg_sim_leave(sim, read_senses(sim, slot, &senses, error)));
    uint32_t holding;
    TG_TRY(test_conditions(sim, row, senses, &holding, error));
    const tg_fsm_row *state = &sim->model.fsm.rows[tg_row_state(row)];
    if (state->behaviour.comparisons) {
        TG_TRY(tg_sim_leave(sim, test_comparisons(sim, slot, &holding, error)));
    }
    inspection->seconds_in_state =
        ((double)sim->mirror.tick - row->entered_tick) / sim->model.def->tick_rate;
    inspection->navigation = navigation_of(row);
    inspection->condition_count = state->condition_count;
    for (uint32_t i = 0; i < state->condition_count; i++) {
        inspection->conditions[i].holds = holding >> i & 1;
        (void)snprintf(inspection->conditions[i].text, TG_DEBUG_TEXT, "%s",
                       tg_fsm_condition_text(&sim->model.fsm, tg_row_state(row), i));
    }
    inspection->route_count = 0;
    trace_way(sim, row, info->way, inspection);
    return tg_sim_leave(sim, THRONG_OK);
}

size_t tg_debug_routes(const throng_sim *sim, throng_vec *ends, size_t most_legs) {
    size_t legs = 0;
    const tg_way *last = NULL;
    for (uint32_t slot = 0; slot < sim->mirror.roster.used; slot++) {
        const tg_npc_info *info = tg_info_of(&sim->mirror, slot);
        const tg_way *way = info->way;
        if (!way || way->field || way == last || info->dead) {
            continue;
        }
        last = way;
        const Quad *points = sim->mirror.pool.quads.items + way->at;
        for (uint32_t leg = 0; leg < way->quads && legs < most_legs; leg++, legs++) {
            ends[2 * legs] = tg_vec_of(TG_POINT_OF(points[leg]));
            ends[2 * legs + 1] =
                tg_vec_of(leg + 1 < way->quads ? TG_POINT_OF(points[leg + 1]) : way->target);
        }
    }
    return legs;
}

const tg_field *tg_debug_field(const throng_sim *sim, uint32_t index) {
    const tg_way_list *fields = &sim->navigator.ways.fields;
    return index < fields->count ? fields->items[index]->field : NULL;
}

uint64_t tg_debug_terrain(const throng_sim *sim, uint32_t group) {
    const tg_terrains *terrains = &sim->mirror.terrains;
    const uint32_t walker = tg_walker_of(group);
    return tg_terrain_of(terrains, walker)->costs
               ? terrains->hash * 2 * TG_WALKERS + 1 + terrains->like[walker]
               : 0;
}
