/* Choosing the cheapest way for a trip: a straight line, a flow field, a route that is there
 * already, and only then a search. */
#include "sim/navigator/trip.h"

enum {
    FIELD_CELLS_AN_NPC = 4096, /* a field pays for itself at about this size */
    LEAST_FIELD_CROWD = 16,
    BLOCK_BITS = TG_FIXED_BITS + 2 /* starts in one block of 4 by 4 cells share a route */
};

/* How many of its crowd need a way of their own, since they follow no leader. */
static size_t wayfinders_of(const tg_trip *trip) {
    const size_t crowd = tg_goal_has(trip->goal, GOAL_PERSONAL) ? 0 : trip->crowd;
    const size_t leaders = tg_goal_has(trip->goal, GOAL_ORDERED) ? 0 : trip->group->leaders;
    return leaders && leaders < crowd ? leaders : crowd;
}

static tg_way_key key_of(const tg_trip *trip, throng_planner_type planner) {
    const bool field = planner == THRONG_PLANNER_FIELD;
    const bool by_goal = trip->goal.type == GOAL_ZONES || (field && trip->goal.type == GOAL_GROUP);
    return (tg_way_key){
        .map = trip->map ? tg_key_of_map(trip->map)
                         : (tg_map_key){.radius = trip->archetype->plan_radius},
        .planner = (int32_t)planner,
        .heuristic = field ? 0 : (int32_t)trip->group->heuristic,
        .congestion = field ? tg_congestion_weight(trip->group) : 0,
        .block = field ? 0 : trip->from.y >> BLOCK_BITS << 16 | trip->from.x >> BLOCK_BITS,
        .goal = by_goal ? trip->waiting.request.goal : 0,
        .point = by_goal ? (tg_point){0} : trip->ends[0]};
}

/* Leaves `field` NULL where it is not to have one. */
static throng_status find_field(tg_navigator *nav, const tg_trip *trip, tg_way **field) {
    const bool insisted = trip->group->planner == THRONG_PLANNER_FIELD;
    const size_t crowd = wayfinders_of(trip);
    const tg_way_key key = key_of(trip, THRONG_PLANNER_FIELD);
    if (!crowd || !(insisted || key.congestion || trip->group->planner == THRONG_PLANNER_AUTO)) {
        return THRONG_OK;
    }
    const size_t cells = tg_world_index(nav->model->world, 0, nav->model->world->height);
    const bool pays = cells <= (crowd + LEAST_FIELD_CROWD) * FIELD_CELLS_AN_NPC &&
                      (crowd >= LEAST_FIELD_CROWD || trip->goal.type == GOAL_ZONES);
    *field = tg_ways_find(&nav->ways, &key);
    if (*field || !(insisted || pays) || !tg_fields_have_room(nav, insisted)) {
        return THRONG_OK;
    }
    *field = tg_fields_add(nav, &key, trip->info->group, nav->batch->field_budget);
    return tg_allocated(*field != NULL);
}

/* The furthest of a few waypoints, from `last` back to `first`, that it can walk to; -1 for none.
 */
static int32_t join(const tg_navigator *nav, const tg_trip *trip, const tg_way *way, int32_t first,
                    int32_t last) {
    for (int32_t i = tg_min(last, (int32_t)way->quads - 1); i >= tg_max(first, 0); i--) {
        const Waypoint waypoint = tg_waypoint(nav, way, i);
        const tg_point at = TG_POINT_OF(waypoint);
        const bool near = tg_distance(trip->from, at) < 8 * TG_ONE;
        if (!(waypoint.onward & WAYPOINT_BROKEN) &&
            (i == first ? near && tg_navmap_line_is_clear(trip->map, trip->from, at)
                        : tg_maps_is_straight(trip->map, trip->from, at))) {
            return i;
        }
    }
    return -1;
}

static throng_planner_type search_type(const tg_navigator *nav, const tg_trip *trip) {
    const throng_planner_type type = trip->group->planner;
    if (type != THRONG_PLANNER_FIELD && type != THRONG_PLANNER_AUTO) {
        return type;
    }
    return nav->model->dims == 3 ? THRONG_PLANNER_WINDOW : THRONG_PLANNER_AUTO;
}

static throng_status answer_by_route(tg_navigator *nav, const tg_trip *trip) {
    tg_batch *batch = nav->batch;
    const tg_way_key key = key_of(trip, search_type(nav, trip));
    const int32_t place = trip->goal.type == GOAL_LAST_SEEN ? -1 : trip->waiting.request.cursor;
    tg_way *way = trip->info->way;
    int32_t cursor = -1;
    if (way && !way->field && place >= 0 && place < (int32_t)way->quads &&
        way->key.goal == key.goal && tg_same_point(way->key.point, key.point) &&
        !(tg_waypoint(nav, way, place).onward & WAYPOINT_BROKEN)) {
        cursor = join(nav, trip, way, place - 1, place + 1);
    }
    if (cursor < 0 && (way = tg_ways_find(&nav->ways, &key))) {
        cursor = join(nav, trip, way, 0, 1);
    }
    if (cursor >= 0) {
        return tg_serve_route(nav, trip, way, cursor);
    }
    for (uint32_t i = 0; i < batch->count && !trip->waiting.deferred; i++) {
        if (!memcmp(&batch->tasks[i].key, &key, sizeof key)) {
            batch->deferred[batch->deferred_count] = trip->waiting;
            batch->deferred[batch->deferred_count++].deferred = true;
            return THRONG_OK;
        }
    }
    return tg_add_task(nav, trip, &key);
}

static bool is_cut_off(const tg_trip *trip) {
    return !tg_planner_has(trip->group->planner, TG_KEEPS_ENDS) &&
           !tg_shares_region(trip->map, trip->start, trip->ends[0]);
}

/* The field that others follow to its goal, if that meets a crowd: a straight line would ignore it.
 */
static tg_way *crowded_field(const tg_navigator *nav, const tg_trip *trip) {
    if (!nav->density.used_count || tg_goal_has(trip->goal, GOAL_HUNTS | GOAL_PERSONAL)) {
        return NULL;
    }
    const tg_way_key key = key_of(trip, THRONG_PLANNER_FIELD);
    tg_way *field = tg_ways_find(&nav->ways, &key);
    return field && tg_fields_meet_crowd(nav, field, trip->from) ? field : NULL;
}

static throng_status answer_on_foot(tg_navigator *nav, const tg_trip *trip) {
    const tg_point end = trip->ends[0];
    /* A crowd that is bound for zones keeps to its field, which needs no renewing when one is
     * pushed aside or a wall comes. */
    const bool zones = trip->goal.type == GOAL_ZONES;
    tg_way *field = NULL;
    if (zones) {
        TG_TRY(find_field(nav, trip, &field));
    }
    tg_way *kept = zones ? field : crowded_field(nav, trip);
    if (kept && tg_fields_distance(nav, kept, trip->from) >= 0) {
        return tg_serve(nav, trip, MODE_FIELD, kept, 0, end);
    }
    nav->credit -=
        tg_distance(trip->from, end) >> (TG_FIXED_BITS + (nav->model->world->costs ? 2 : 7));
    if (tg_maps_is_straight(trip->map, trip->from, end)) {
        return tg_serve(nav, trip, MODE_DIRECT, NULL, 0, end);
    }
    /* Hunters who wait keep to their field, which leads on as soon as their quarry is in reach. */
    const bool cut_off = is_cut_off(trip);
    const bool lurks =
        trip->goal.type == GOAL_GROUP && trip->group->if_cut_off == THRONG_CUT_OFF_WAIT;
    if (!zones && !lurks && cut_off) {
        return tg_serve_cut_off(nav, trip);
    }
    if (!zones) {
        TG_TRY(find_field(nav, trip, &field));
    }
    if (field) {
        tg_trip served = *trip;
        served.bidding |= cut_off ? BID_CUT_OFF : 0;
        return tg_serve(nav, &served, MODE_FIELD, field, 0, end);
    }
    return cut_off ? tg_serve_cut_off(nav, trip) : answer_by_route(nav, trip);
}

static throng_status answer_in_flight(tg_navigator *nav, const tg_trip *trip) {
    const Kind *kind = &trip->archetype->words;
    const bool leads = trip->info->nav_state && trip->info->nav_state->leads;
    if (!leads && tg_sky_is_clear(nav->maps.sky, trip->from, trip->ends[0], kind->radius)) {
        return tg_serve(nav, trip, MODE_DIRECT, NULL, 0, trip->ends[0]);
    }
    const tg_way_key key = key_of(trip, THRONG_PLANNER_WINDOW);
    return tg_add_task(nav, trip, &key);
}

throng_status tg_choose_way(tg_navigator *nav, const tg_trip *trip) {
    return trip->map ? answer_on_foot(nav, trip) : answer_in_flight(nav, trip);
}
