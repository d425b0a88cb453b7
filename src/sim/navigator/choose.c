/* Choosing the cheapest way for a trip: a straight line, a flow field, a route that is there
 * already, and only then a search. */
#include "sim/navigator/trip.h"

enum {
    FIELD_CELLS_AN_NPC = 4096, /* a field pays for itself at about this size */
    LEAST_FIELD_CROWD = 16,
    /* A field covers all of a map up to this size, or of one that its crowd could fill. On a larger
     * one it follows the ways of those who ask, which pays for fewer. */
    MOST_WHOLE_CELLS = 512 * 512,
    WHOLE_CELLS_AN_NPC = 256,
    LEAST_CORRIDOR_CROWD = 256,
    /* Starts in one block of 4 by 4 cells share a route, and join it at one of its first waypoints.
     * Those who wait for a field on a large map are many, and make do with a rougher fit. */
    BLOCK_BITS = TG_FIXED_BITS + 2,
    WIDE_BLOCK_BITS = TG_FIXED_BITS + 4,
    LAST_TO_JOIN = 1,
    LAST_TO_JOIN_WIDELY = 3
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
    const int32_t bits = trip->shares_widely ? WIDE_BLOCK_BITS : BLOCK_BITS;
    const int32_t block =
        trip->shares_widely << 30 | trip->from.y >> bits << 16 | trip->from.x >> bits;
    return (tg_way_key){.map = trip->map ? tg_key_of_map(trip->map)
                                         : (tg_map_key){.radius = trip->archetype->plan_radius},
                        .planner = (int32_t)planner,
                        .heuristic = field ? 0 : (int32_t)trip->group->heuristic,
                        .congestion = field ? tg_congestion_weight(trip->group) : 0,
                        .block = field ? 0 : block,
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
    const bool whole = trip->group->planner != THRONG_PLANNER_AUTO ||
                       trip->goal.type == GOAL_GROUP || cells <= MOST_WHOLE_CELLS ||
                       cells <= crowd * WHOLE_CELLS_AN_NPC;
    const bool pays = (cells <= (crowd + LEAST_FIELD_CROWD) * FIELD_CELLS_AN_NPC &&
                       (crowd >= LEAST_FIELD_CROWD || trip->goal.type == GOAL_ZONES)) ||
                      (!whole && crowd >= LEAST_CORRIDOR_CROWD);
    *field = tg_ways_find(&nav->ways, &key);
    if (*field || !(insisted || pays) || !tg_fields_have_room(nav, insisted, whole)) {
        return THRONG_OK;
    }
    *field = tg_fields_add(nav, &key, trip->info->group, whole, nav->batch->field_budget);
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
            (i == first && !nav->model->world->one_way
                 ? near && tg_navmap_line_is_clear(trip->map, trip->from, at)
                 : tg_navmap_is_straight(trip->map, trip->from, at))) {
            return i;
        }
    }
    return -1;
}

static throng_planner_type search_type(const tg_navigator *nav, const tg_trip *trip) {
    const throng_planner_type type = trip->group->planner;
    if (type != THRONG_PLANNER_FIELD && type != THRONG_PLANNER_AUTO &&
        type != THRONG_PLANNER_HIERARCHY) {
        return type;
    }
    return nav->model->dims == 3 ? THRONG_PLANNER_WINDOW : THRONG_PLANNER_AUTO;
}

static throng_status answer_by_route(tg_navigator *nav, const tg_trip *trip) {
    const tg_way_key key = key_of(trip, search_type(nav, trip));
    const int32_t place = trip->goal.type == GOAL_LAST_SEEN ? -1 : trip->waiting.request.cursor;
    tg_way *way = trip->info->way;
    int32_t cursor = -1;
    if (way && !way->field && place >= 0 && place < (int32_t)way->quads &&
        way->key.map.terrain == key.map.terrain && way->key.goal == key.goal &&
        tg_same_point(way->key.point, key.point) &&
        !(tg_waypoint(nav, way, place).onward & WAYPOINT_BROKEN)) {
        cursor = join(nav, trip, way, place - 1, place + 1);
    }
    if (cursor < 0 && (way = tg_ways_find(&nav->ways, &key))) {
        cursor = join(nav, trip, way, 0, trip->shares_widely ? LAST_TO_JOIN_WIDELY : LAST_TO_JOIN);
    }
    if (cursor >= 0) {
        return tg_serve_route(nav, trip, way, cursor);
    }
    return trip->waiting.is_balked && !(trip->bidding & BID_CUT_OFF)
               ? tg_serve_cut_off(nav, trip)
               : tg_seek_route(nav, trip, &key);
}

/* It takes a route, and asks again within a second. Ids spread those requests over the ticks. */
static throng_status answer_before_field(tg_navigator *nav, const tg_trip *trip, tg_way *field) {
    TG_TRY(tg_widen_field(nav, trip, field));
    field->used_tick = nav->mirror->tick;
    tg_trip meanwhile = *trip;
    if (!tg_field_is_settled(field->field)) {
        meanwhile.shares_widely =
            tg_world_index(nav->model->world, 0, nav->model->world->height) > MOST_WHOLE_CELLS;
        const uint32_t half = nav->model->def->tick_rate / 2 + 1;
        meanwhile.renew =
            tg_min(trip->renew, nav->mirror->params.tick + (int32_t)(half + trip->info->id % half));
    }
    return answer_by_route(nav, &meanwhile);
}

static bool is_cut_off(const tg_trip *trip) {
    return !tg_planner_has(trip->group->planner, TG_KEEPS_ENDS) &&
           !tg_shares_region(trip->map, trip->start, trip->ends[0]);
}

/* The field that others follow to its goal, if that meets a crowd: a straight line would ignore it.
 */
static tg_way *crowded_field(const tg_navigator *nav, const tg_trip *trip) {
    if (!tg_trip_weighs_crowds(nav, trip)) {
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
    nav->credit -= tg_cost_of_line(nav, trip->from, end);
    if (tg_navmap_is_straight(trip->map, trip->from, end)) {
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
    if (field && !cut_off && tg_fields_distance(nav, field, trip->from) < 0) {
        return answer_before_field(nav, trip, field);
    }
    if (field) {
        tg_trip served = *trip;
        served.bidding |= cut_off ? BID_CUT_OFF : 0;
        return tg_serve(nav, &served, MODE_FIELD, field, 0, end);
    }
    return cut_off ? tg_serve_cut_off(nav, trip) : answer_by_route(nav, trip);
}

static throng_status answer_among_links(tg_navigator *nav, const tg_trip *trip) {
    tg_trip leg = *trip;
    bool has_way;
    TG_TRY(tg_choose_link(nav, &leg, &has_way));
    return has_way ? answer_on_foot(nav, &leg) : tg_serve_cut_off(nav, trip);
}

static throng_status answer_in_flight(tg_navigator *nav, const tg_trip *trip) {
    const Kind *kind = &trip->archetype->words;
    const bool leads = trip->info->nav_state && trip->info->nav_state->leads;
    if (!leads && tg_sky_is_clear(nav->maps.sky, trip->from, trip->ends[0], kind->radius)) {
        return tg_serve(nav, trip, MODE_DIRECT, NULL, 0, trip->ends[0]);
    }
    const tg_way_key key = key_of(trip, THRONG_PLANNER_WINDOW);
    return tg_seek_route(nav, trip, &key);
}

throng_status tg_choose_way(tg_navigator *nav, const tg_trip *trip) {
    if (!trip->map) {
        return answer_in_flight(nav, trip);
    }
    return nav->model->world->links.count ? answer_among_links(nav, trip)
                                          : answer_on_foot(nav, trip);
}
