/* The bodies of obstacles and buildings, for what their stamps are too coarse to tell. */
#include "sim/navigator/trip.h"

enum {
    QUERY_COST = 16,   /* in nodes */
    STEP_OUT_CELLS = 3 /* past its own radius, within which a body looks for a node */
};

/* A body's straight move, against the obstacles of one group. */
typedef struct passage {
    const tg_navigator *nav;
    tg_point from, to;
    tg_fixed touch;
} passage;

static bool is_stamped(const tg_spot *spot, const void *context) {
    const tg_navigator *nav = ((const passage *)context)->nav;
    return tg_is_quarry(nav, spot->slot, spot->id) && tg_info_of(nav->mirror, spot->slot)->stamped;
}

static bool is_out_of_reach(const passage *move, tg_point centre) {
    return tg_distance(centre, move->from) > move->touch + tg_distance(move->from, move->to);
}

/* A body that touches an obstacle already may still move away from it. */
static bool is_in_the_way(const passage *move, tg_point centre) {
    const int64_t x = move->to.x - move->from.x;
    const int64_t y = move->to.y - move->from.y;
    const int64_t ahead = (centre.x - move->from.x) * x + (centre.y - move->from.y) * y;
    const int64_t part = ahead / ((x * x + y * y) / TG_ONE + 1);
    const int64_t share = part < TG_ONE ? part : TG_ONE;
    const tg_point nearest = {move->from.x + (tg_fixed)(x * share / TG_ONE),
                              move->from.y + (tg_fixed)(y * share / TG_ONE), 0};
    const tg_fixed room = tg_min(move->touch, tg_distance(centre, move->from));
    return ahead > 0 && tg_distance(centre, nearest) < room - room / 16;
}

/* Taking those out of reach ends the search there. */
static bool settles_passage(const tg_spot *spot, const void *context) {
    return is_stamped(spot, context) &&
           (is_out_of_reach(context, spot->at) || is_in_the_way(context, spot->at));
}

/* Whether there is an obstacle within reach of the move that the filter takes. */
static throng_status meets_any(tg_navigator *nav, passage move, tg_fixed radius,
                               tg_spot_filter *takes, bool *meets) {
    *meets = false;
    for (uint32_t group = 0; group < nav->model->def->group_count && !*meets; group++) {
        const Kind *kind = &tg_archetype_of(nav->model, group)->words;
        if (kind->flags & KIND_SOLID) {
            tg_nearest *members = tg_tracked_members(nav, group);
            TG_TRY(tg_allocated(members));
            move.touch = kind->radius + radius;
            const tg_spot *spot = tg_nearest_find(members, 2, move.from, takes, &move);
            *meets = spot && !is_out_of_reach(&move, spot->at);
            nav->credit -= QUERY_COST;
        }
    }
    return THRONG_OK;
}

throng_status tg_touches_obstacle(tg_navigator *nav, tg_point point, tg_fixed radius,
                                  bool *touches) {
    return meets_any(nav, (passage){nav, point, point, 0}, radius, is_stamped, touches);
}

static throng_status can_pass(tg_navigator *nav, const tg_trip *trip, tg_point from, tg_point to,
                              bool *passes) {
    bool meets;
    TG_TRY(meets_any(nav, (passage){nav, from, to, 0}, trip->archetype->words.radius,
                     settles_passage, &meets));
    *passes = !meets;
    return THRONG_OK;
}

throng_status tg_step_out(tg_navigator *nav, const tg_trip *trip, tg_point *point) {
    const tg_point from = *point;
    tg_point node;
    bool passes = tg_navmap_region(trip->map, from) || !tg_navmap_enter(trip->map, from, &node);
    if (!passes) {
        TG_TRY(can_pass(nav, trip, from, node, &passes));
    }
    if (passes) {
        return THRONG_OK;
    }
    const tg_navmap *walls = tg_map_with(nav, trip->info->group, TG_STAMP_NONE);
    TG_TRY(tg_allocated(walls));
    const int32_t reach = (trip->archetype->words.radius >> TG_FIXED_BITS) + STEP_OUT_CELLS;
    const tg_cells home = {from.x >> TG_FIXED_BITS, from.y >> TG_FIXED_BITS,
                           (from.x >> TG_FIXED_BITS) + 1, (from.y >> TG_FIXED_BITS) + 1};
    const tg_cells near = tg_world_clip(nav->model->world, home, reach);
    const tg_fixed origin = tg_navmap_origin(trip->map);
    int64_t least = INT64_MAX;
    for (int32_t y = near.y0; y < near.y1; y++) {
        for (int32_t x = near.x0; x < near.x1; x++) {
            node = (tg_point){x * TG_ONE + origin, y * TG_ONE + origin, 0};
            if (tg_distance_squared(from, node) < least && tg_navmap_region(trip->map, node) &&
                tg_navmap_line_is_clear(walls, from, node)) {
                TG_TRY(can_pass(nav, trip, from, node, &passes));
                least = passes ? tg_distance_squared(from, node) : least;
                *point = passes ? node : *point;
            }
        }
    }
    return THRONG_OK;
}
