/* The calls of throng_debug.h that show why NPCs do what they do. */
#include <stdio.h>

#include "sim/sim.h"

static bool is_in_zone(tg_box zone, tg_point at) {
    return at.x >= zone.low.x && at.x < zone.high.x && at.y >= zone.low.y && at.y < zone.high.y &&
           at.z >= zone.low.z && at.z < zone.high.z;
}

/* As the next decision would find it, given what was sensed last. */
static int32_t value_of(const throng_sim *sim, tg_condition condition, const tg_row *row,
                        tg_quad sensed) {
    const throng_world *world = sim->world;
    switch (condition.source) {
    case TG_SOURCE_HEALTH:
        return row->health;
    case TG_SOURCE_ENEMY_DISTANCE:
        return sensed.x;
    case TG_SOURCE_ENEMIES:
        return sensed.z;
    case TG_SOURCE_ALLIES:
        return sensed.w;
    case TG_SOURCE_TIME:
        return sim->params.tick - row->entered_tick;
    case TG_SOURCE_LAYER:
        return world->layers[condition.argument * tg_world_index(world, 0, world->height) +
                             tg_world_index(world, tg_min(row->x >> 16, world->width - 1),
                                            tg_min(row->y >> 16, world->height - 1))];
    case TG_SOURCE_ARRIVED:
        return (row->flags & NPC_ARRIVED) != 0;
    case TG_SOURCE_ZONE:
        return is_in_zone(world->zones.items[condition.argument], tg_row_position(row));
    case TG_SOURCE_SIGNAL:
        return tg_sim_has_signal(sim, (int32_t)condition.argument);
    default:
        return NEVER / 2; /* a chance shows as its likelier outcome */
    }
}

static const char *navigation_of(const tg_row *row) {
    static const char *const modes[] = {
        "with no way",     "waiting for a way to open", "on a straight line", "on a route",
        "on a flow field", "on its leader's trail",     "behind its leader"};
    if (row->flags & (NPC_DRIVEN | NPC_ARRIVED)) {
        return row->flags & NPC_DRIVEN ? "driven by the host" : "arrived";
    }
    const int mode = tg_row_mode(row);
    return mode == MODE_NONE && row->flags & NPC_ASKED ? "waiting for a plan"
                                                       : modes[tg_min(mode, MODE_FOLLOW)];
}

static void add_point(tg_inspection *inspection, tg_point point) {
    if (inspection->route_count < TG_DEBUG_ROUTE) {
        inspection->route[inspection->route_count++] = tg_vec_of(point);
    }
}

static void trace_field(const throng_sim *sim, const tg_way *way, tg_point at,
                        tg_inspection *inspection) {
    const tg_fixed shift = TG_HALF - tg_navmap_origin_for(way->key.radius);
    for (int steps = 1; steps < 4 * TG_DEBUG_ROUTE && tg_fields_distance(sim, way, at) > 0;
         steps++) {
        const size_t node =
            tg_world_index(sim->world, tg_clamp((at.x + shift) >> 16, 0, sim->world->width - 1),
                           tg_clamp((at.y + shift) >> 16, 0, sim->world->height - 1));
        const tg_point heading =
            tg_direction_at((tg_field_words(way->field)[node] & 255) * 360.0 / 256);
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
    if (mode < MODE_DIRECT || row->flags & NPC_ARRIVED || row->progress_tick == NEVER) {
        return;
    }
    if (mode == MODE_FIELD && way) {
        trace_field(sim, way, tg_row_position(row), inspection);
        return;
    }
    for (int32_t i = row->cursor; mode == MODE_ROUTE && way && i < way->at + (int32_t)way->quads;
         i++) {
        add_point(inspection, tg_point_of(sim->pool.quads.items[i]));
    }
    add_point(inspection, row->quarry >= 0
                              ? tg_sim_dossier(sim, (uint32_t)row->quarry)->last
                              : (tg_point){row->target_x, row->target_y, row->target_z});
}

throng_status tg_debug_inspect(throng_sim *sim, uint32_t id, tg_inspection *inspection,
                               throng_error *error) {
    throng_frame *frame;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    TG_TRY(throng_frame_npc(frame, id, &inspection->npc, error));
    const tg_row *row = sim->rows->items;
    const uint32_t slot = tg_roster_find(&sim->roster, id);
    const tg_dossier *dossier = tg_sim_dossier(sim, slot);
    tg_quad sensed = {NEVER, -1, 0, 0};
    if (sim->params.features & FEATURE_SIGHT && sim->tick > dossier->spawn_tick &&
        sim->tick > sim->first_tick) {
        sim->backend->calls->read(sim->backend, TG_BUFFER_sensed, TG_LIVE, slot, 1, &sensed);
    }
    const tg_fsm_row *state = &sim->fsm.rows[tg_row_state(row)];
    inspection->seconds_in_state = ((double)sim->tick - row->entered_tick) / sim->def->tick_rate;
    inspection->navigation = navigation_of(row);
    inspection->condition_count = state->condition_count;
    for (uint32_t i = 0; i < state->condition_count; i++) {
        const int32_t value = value_of(sim, state->conditions[i], row, sensed);
        inspection->conditions[i].holds =
            value >= state->conditions[i].low && value <= state->conditions[i].high;
        (void)snprintf(inspection->conditions[i].text, TG_DEBUG_TEXT, "%s",
                       tg_fsm_condition_text(&sim->fsm, tg_row_state(row), i));
    }
    inspection->route_count = 0;
    trace_way(sim, row, dossier->way, inspection);
    return tg_sim_leave(sim, THRONG_OK);
}

size_t tg_debug_routes(const throng_sim *sim, throng_vec *ends, size_t most_legs) {
    size_t legs = 0;
    const tg_way *last = NULL;
    for (uint32_t slot = 0; slot < sim->roster.used; slot++) {
        const tg_dossier *dossier = tg_sim_dossier(sim, slot);
        const tg_way *way = dossier->way;
        if (!way || way->field || way == last || dossier->dead) {
            continue;
        }
        last = way;
        const tg_quad *points = sim->pool.quads.items + way->at;
        for (uint32_t leg = 0; leg < way->quads && legs < most_legs; leg++, legs++) {
            ends[2 * legs] = tg_vec_of(tg_point_of(points[leg]));
            ends[2 * legs + 1] =
                tg_vec_of(leg + 1 < way->quads ? tg_point_of(points[leg + 1]) : way->target);
        }
    }
    return legs;
}

const uint32_t *tg_debug_field(const throng_sim *sim, uint32_t index) {
    const tg_way_list *fields = &sim->navigator.ways.fields;
    return index < fields->count ? tg_field_words(fields->items[index]->field) : NULL;
}
