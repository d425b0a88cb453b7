/* Choosing the cheapest answer to a request: a leader, a straight line, a flow field, a route that
 * is there already, and only then a search. */
#include "sim/navigator/trip.h"

enum {
    REQUEST_COST = 8,          /* in nodes */
    FIELD_CELLS_AN_NPC = 4096, /* a field pays for itself at about this size */
    LEAST_FIELD_CROWD = 16,
    BLOCK_BITS = TG_FIXED_BITS + 2 /* starts in one block of 4 by 4 cells share a route */
};

bool tg_serve(throng_sim *sim, const tg_trip *trip, int32_t mode, tg_way *way, int32_t cursor,
              tg_point target) {
    const tg_request *request = &trip->waiting.request;
    const bool waits = mode == MODE_WAIT;
    tg_ways_assign(sim, &trip->dossier->way, way);
    if (tg_outbox_reserve(&sim->outbox, 1, NULL) != THRONG_OK) {
        return false;
    }
    tg_command *command = tg_outbox_add(&sim->outbox, request->slot, COMMAND_SERVE);
    command->head = (tg_quad){command->head.x, request->serial | mode << 8,
                              cursor + (way ? way->at : 0), waits ? -1 : trip->quarry};
    command->tail = tg_quad_of(target, waits ? sim->params.tick : trip->renew);
    tg_pilot *pilot = trip->dossier->pilot;
    if (pilot && pilot->leads && way) {
        const int32_t length = way->field ? tg_fields_distance(sim, way, trip->from)
                                          : sim->pool.quads.items[way->at].w & WAYPOINT_LENGTH;
        pilot->remaining = tg_max(pilot->remaining, length);
    }
    return true;
}

bool tg_serve_route(throng_sim *sim, const tg_trip *trip, tg_way *way, int32_t cursor) {
    return cursor < (int32_t)way->quads ? tg_serve(sim, trip, MODE_ROUTE, way, cursor, way->target)
                                        : tg_serve(sim, trip, MODE_DIRECT, NULL, 0, way->target);
}

static bool serve_wait(throng_sim *sim, const tg_trip *trip) {
    return tg_serve(sim, trip, MODE_WAIT, NULL, 0, trip->from);
}

static tg_way_key key_of(const throng_sim *sim, const tg_trip *trip, throng_planner_type planner) {
    const bool field = planner == THRONG_PLANNER_FIELD;
    const bool by_goal = trip->goal.type == GOAL_ZONES || (field && trip->goal.type == GOAL_GROUP);
    return (tg_way_key){
        .radius = trip->breed->plan_radius,
        .occupied = trip->map && tg_navmap_world(trip->map) != sim->world,
        .planner = (int32_t)planner,
        .heuristic = field ? 0 : (int32_t)trip->group->heuristic,
        .block = field ? 0 : trip->from.y >> BLOCK_BITS << 16 | trip->from.x >> BLOCK_BITS,
        .goal = by_goal ? trip->waiting.request.goal : 0,
        .point = by_goal ? (tg_point){0} : trip->ends[0]};
}

/* How many may be bound for the same place. */
static size_t crowd_of(const throng_sim *sim, const tg_trip *trip) {
    const uint32_t present = sim->roster.present_in[trip->dossier->group];
    switch (trip->goal.type) {
    case GOAL_RANDOM:
    case GOAL_HOME:
    case GOAL_LAST_SEEN:
    case GOAL_ORDERED_NPC:
        return 0;
    case GOAL_ORDERED_POINT:
        return trip->dossier->order_size;
    default:
        return trip->group->leaders && trip->group->leaders < present ? trip->group->leaders
                                                                      : present;
    }
}

/* Leaves `field` NULL where it is not to have one. */
static bool find_field(throng_sim *sim, const tg_trip *trip, tg_way **field) {
    const bool insisted = trip->group->planner == THRONG_PLANNER_FIELD;
    const size_t crowd = crowd_of(sim, trip);
    if (!crowd || (!insisted && trip->group->planner != THRONG_PLANNER_AUTO)) {
        return true;
    }
    const tg_way_key key = key_of(sim, trip, THRONG_PLANNER_FIELD);
    const size_t cells = tg_world_index(sim->world, 0, sim->world->height);
    const bool pays = cells <= (crowd + LEAST_FIELD_CROWD) * FIELD_CELLS_AN_NPC &&
                      (crowd >= LEAST_FIELD_CROWD || trip->goal.type == GOAL_ZONES);
    *field = tg_ways_find(&sim->navigator.ways, &key);
    if (*field || !(insisted || pays) || !tg_fields_have_room(sim, insisted)) {
        return true;
    }
    *field = tg_fields_add(sim, &key, trip->dossier->group, sim->navigator.batch->field_budget);
    return *field != NULL;
}

/* The furthest of a few waypoints, from `last` back to `first`, that it can walk to; -1 for none.
 */
static int32_t join(const throng_sim *sim, const tg_trip *trip, const tg_way *way, int32_t first,
                    int32_t last) {
    for (int32_t i = tg_min(last, (int32_t)way->quads - 1); i >= tg_max(first, 0); i--) {
        const tg_quad waypoint = sim->pool.quads.items[way->at + i];
        const tg_point at = tg_point_of(waypoint);
        const bool near = tg_distance(trip->from, at) < 8 * TG_ONE;
        if (!(waypoint.w & WAYPOINT_BROKEN) &&
            (i == first ? near && tg_navmap_line_is_clear(trip->map, trip->from, at)
                        : tg_atlas_is_straight(trip->map, trip->from, at))) {
            return i;
        }
    }
    return -1;
}

static throng_planner_type search_type(const throng_sim *sim, const tg_trip *trip) {
    const throng_planner_type type = trip->group->planner;
    if (type != THRONG_PLANNER_FIELD && type != THRONG_PLANNER_AUTO) {
        return type;
    }
    return sim->dims == 3 ? THRONG_PLANNER_WINDOW : THRONG_PLANNER_AUTO;
}

static bool answer_by_route(throng_sim *sim, const tg_trip *trip) {
    tg_batch *batch = sim->navigator.batch;
    const tg_way_key key = key_of(sim, trip, search_type(sim, trip));
    const int32_t place = trip->goal.type == GOAL_LAST_SEEN ? -1 : trip->waiting.request.details.x;
    tg_way *way = trip->dossier->way;
    int32_t cursor = -1;
    if (way && !way->field && place >= 0 && place < (int32_t)way->quads &&
        way->key.goal == key.goal && tg_same_point(way->key.point, key.point) &&
        !(sim->pool.quads.items[way->at + place].w & WAYPOINT_BROKEN)) {
        cursor = join(sim, trip, way, place - 1, place + 1);
    }
    if (cursor < 0 && (way = tg_ways_find(&sim->navigator.ways, &key))) {
        cursor = join(sim, trip, way, 0, 1);
    }
    if (cursor >= 0) {
        return tg_serve_route(sim, trip, way, cursor);
    }
    for (uint32_t i = 0; i < batch->count && !trip->waiting.deferred; i++) {
        if (!memcmp(&batch->tasks[i].key, &key, sizeof key)) {
            batch->deferred[batch->deferred_count] = trip->waiting;
            batch->deferred[batch->deferred_count++].deferred = true;
            return true;
        }
    }
    return tg_add_task(sim, trip, &key);
}

static bool is_cut_off(const tg_trip *trip) {
    tg_point from;
    tg_point to;
    return trip->group->planner != THRONG_PLANNER_DP &&
           (!tg_navmap_enter(trip->map, trip->from, &from) ||
            !tg_navmap_enter(trip->map, trip->ends[0], &to) ||
            tg_navmap_region(trip->map, from) != tg_navmap_region(trip->map, to));
}

static bool answer_on_foot(throng_sim *sim, const tg_trip *trip) {
    const tg_point end = trip->ends[0];
    /* A crowd that is bound for zones keeps to its field, which needs no renewing when one is
     * pushed aside or a wall comes. */
    const bool zones = trip->goal.type == GOAL_ZONES;
    tg_way *field = NULL;
    if (zones && !find_field(sim, trip, &field)) {
        return false;
    }
    if (field && tg_fields_distance(sim, field, trip->from) >= 0) {
        return tg_serve(sim, trip, MODE_FIELD, field, 0, end);
    }
    sim->navigator.credit -=
        tg_distance(trip->from, end) >> (TG_FIXED_BITS + (sim->world->costs ? 2 : 7));
    if (tg_atlas_is_straight(trip->map, trip->from, end)) {
        return tg_serve(sim, trip, MODE_DIRECT, NULL, 0, end);
    }
    if (!zones && trip->goal.type != GOAL_GROUP && is_cut_off(trip)) {
        return serve_wait(sim, trip);
    }
    if (!zones && !find_field(sim, trip, &field)) {
        return false;
    }
    if (field) {
        return tg_serve(sim, trip, MODE_FIELD, field, 0, end);
    }
    return is_cut_off(trip) ? serve_wait(sim, trip) : answer_by_route(sim, trip);
}

static bool answer_in_flight(throng_sim *sim, const tg_trip *trip) {
    const tg_kind_words *kind = &trip->breed->words;
    const bool leads = trip->dossier->pilot && trip->dossier->pilot->leads;
    if (!leads &&
        tg_sky_is_clear(sim->navigator.atlas.sky, trip->from, trip->ends[0], kind->radius)) {
        return tg_serve(sim, trip, MODE_DIRECT, NULL, 0, trip->ends[0]);
    }
    const tg_way_key key = key_of(sim, trip, THRONG_PLANNER_WINDOW);
    return tg_add_task(sim, trip, &key);
}

/* With no room anywhere it stays, and is put there all the same, so that it may ask again. */
static bool rescue(throng_sim *sim, const tg_request *request) {
    tg_point place = request->position;
    if (!tg_atlas_nearest_free(sim, tg_sim_dossier(sim, request->slot)->group, &place) ||
        tg_outbox_reserve(&sim->outbox, 1, NULL) != THRONG_OK) {
        return false;
    }
    const int64_t cells = tg_same_point(place, request->position)
                              ? tg_min(sim->world->width, sim->world->height)
                              : tg_distance(place, request->position) >> TG_FIXED_BITS;
    sim->navigator.credit -= cells * cells / 4;
    tg_outbox_add(&sim->outbox, request->slot, COMMAND_PLACE)->tail = tg_quad_of(place, 0);
    return tg_navigator_note_position(sim, request->slot, place, NULL) == THRONG_OK;
}

bool tg_answer(throng_sim *sim, const tg_waiting *waiting) {
    const tg_request *request = &waiting->request;
    sim->navigator.credit -= REQUEST_COST;
    if (request->what & REQUEST_RESCUE) {
        return rescue(sim, request);
    }
    tg_dossier *dossier = tg_sim_dossier(sim, request->slot);
    tg_trip trip = {.waiting = *waiting,
                    .dossier = dossier,
                    .breed = tg_sim_breed(sim, dossier->group),
                    .group = &sim->def->groups[dossier->group],
                    .goal = sim->goals.list.items[request->goal],
                    .from = request->position,
                    .quarry = -1,
                    .renew = NEVER};
    if ((sim->dims == 2 && !(trip.map = tg_atlas_map_for(sim, dossier->group))) ||
        !tg_find_ends(sim, &trip)) {
        return false;
    }
    if (!trip.end_count) {
        return serve_wait(sim, &trip);
    }
    bool served = false;
    if (trip.group->leaders && !tg_follow_or_lead(sim, &trip, &served)) {
        return false;
    }
    return served || (trip.map ? answer_on_foot(sim, &trip) : answer_in_flight(sim, &trip));
}
