/* From a request to a trip, and from the way that is chosen to an answer. */
#include "sim/navigator/trip.h"

/* How many may be bound for the same place. */
static uint32_t crowd_of(const tg_navigator *nav, const tg_trip *trip) {
    if (tg_goal_has(trip->goal, GOAL_PERSONAL)) {
        return 0;
    }
    return tg_goal_has(trip->goal, GOAL_ORDERED)
               ? trip->info->order_size
               : nav->mirror->roster.present_in[trip->info->group];
}

/* The radius that they fill round a point, in halves of their own. At rest they cover about 62% of
 * the open ground, which is sampled on a ring. */
static int32_t spread_of(const tg_trip *trip, tg_point target) {
    static const int32_t ring[][2] = {{5, 2},   {2, 5},   {-2, 5}, {-5, 2},
                                      {-5, -2}, {-2, -5}, {2, -5}, {5, -2}};
    const size_t crowd = trip->crowd;
    if (crowd < 2 || !tg_goal_has(trip->goal, GOAL_GATHERS)) {
        return 0;
    }
    const int32_t halves = tg_min((int32_t)tg_sqrt(crowd * 400 / 62), SERVE_SPREAD_MASK);
    const tg_fixed seventh = trip->archetype->words.radius / 14 * tg_min(halves, 512);
    size_t open = 0;
    for (size_t i = 0; i < TG_COUNT_OF(ring); i++) {
        const tg_point at = {target.x + ring[i][0] * seventh, target.y + ring[i][1] * seventh, 0};
        open += !trip->map || tg_navmap_region(trip->map, at) != 0;
    }
    const size_t area = crowd * 400 / 62 * TG_COUNT_OF(ring) / (open > 2 ? open : 2);
    return tg_min((int32_t)tg_sqrt(area), SERVE_SPREAD_MASK);
}

ServeCommand tg_command_to_serve(const tg_navigator *nav, const tg_trip *trip, int32_t mode,
                                 int32_t cursor, tg_point target) {
    const tg_request *request = &trip->waiting.request;
    const bool waits = mode == MODE_WAIT;
    /* A search may have outlasted its order. */
    const bool biddable =
        request->what & REQUEST_BIDDABLE && trip->order_count == trip->info->order_count;
    const bool has_quarry = trip->quarry >= 0 || !tg_goal_has(trip->goal, GOAL_HUNTS);
    int32_t bidding = trip->bidding | (waits && has_quarry ? BID_CUT_OFF : 0);
    bidding &= tg_trip_is_detour(nav, trip) ? ~BID_CUT_OFF : -1;
    return (ServeCommand){.address = address_of((int32_t)request->slot, COMMAND_SERVE),
                          .flags = with_mode(request->serial << NPC_SERIAL_SHIFT, mode) |
                                   spread_of(trip, target) | bidding << SERVE_BID_SHIFT |
                                   (biddable ? SERVE_BIDDABLE : 0),
                          .cursor = cursor,
                          .quarry = waits ? -1 : trip->quarry,
                          .x = target.x,
                          .y = target.y,
                          .z = target.z,
                          .renew_tick = waits ? nav->mirror->params.tick : trip->renew};
}

throng_status tg_serve(tg_navigator *nav, const tg_trip *trip, int32_t mode, tg_way *way,
                       int32_t cursor, tg_point target) {
    tg_ways_assign(nav, &trip->info->way, way);
    TG_ASSERT(is_among(mode, MODES_IN_POOL) == (way != NULL));
    TG_TRY(tg_outbox_reserve(&nav->mirror->outbox, 1, NULL));
    tg_outbox_add(&nav->mirror->outbox, trip->waiting.request.slot, COMMAND_SERVE, target)->serve =
        tg_command_to_serve(nav, trip, mode, cursor + (way ? way->at : 0), target);
    tg_nav_state *nav_state = trip->info->nav_state;
    if (nav_state && nav_state->leads && way) {
        const int32_t length = way->field ? tg_fields_distance(nav, way, trip->from)
                                          : tg_waypoint(nav, way, 0).onward & WAYPOINT_LENGTH;
        nav_state->remaining = tg_max(nav_state->remaining, length);
    }
    return THRONG_OK;
}

throng_status tg_serve_route(tg_navigator *nav, const tg_trip *trip, tg_way *way, int32_t cursor) {
    return cursor < (int32_t)way->quads ? tg_serve(nav, trip, MODE_ROUTE, way, cursor, way->target)
                                        : tg_serve(nav, trip, MODE_DIRECT, NULL, 0, way->target);
}

/* With no room anywhere it stays, and is put there all the same, so that it may ask again. */
static throng_status rescue(tg_navigator *nav, const tg_request *request) {
    tg_point place = request->position;
    TG_TRY(tg_maps_way_out(nav, tg_info_of(nav->mirror, request->slot)->group, &place));
    const int64_t cells = tg_same_point(place, request->position)
                              ? tg_min(nav->model->world->width, nav->model->world->height)
                              : tg_distance(place, request->position) >> TG_FIXED_BITS;
    nav->credit -= cells * cells / 4;
    TG_TRY(tg_outbox_reserve(&nav->mirror->outbox, 1, NULL));
    RescueCommand *command =
        &tg_outbox_add(&nav->mirror->outbox, request->slot, COMMAND_RESCUE, place)->rescue;
    command->from_x = request->position.x;
    command->from_y = request->position.y;
    command->from_z = request->position.z;
    return tg_navigator_note_position(nav, request->slot, place, NULL);
}

void tg_trip_begin(const tg_navigator *nav, const tg_waiting *waiting, tg_npc_info *info,
                   tg_trip *trip) {
    *trip = (tg_trip){.waiting = *waiting,
                      .info = info,
                      .archetype = tg_archetype_of(nav->model, info->group),
                      .group = &nav->model->def->groups[info->group],
                      .from = waiting->request.position,
                      .own_point = info->order,
                      .order_count = info->order_count,
                      .quarry = -1,
                      .renew = NEVER};
    trip->waiting.request.goal = tg_goal_of_request(nav, &waiting->request);
    trip->goal = tg_goal_at(nav->model, trip->waiting.request.goal);
    trip->crowd = crowd_of(nav, trip);
}

throng_status tg_answer(tg_navigator *nav, const tg_waiting *waiting) {
    const tg_request *request = &waiting->request;
    nav->credit -= TG_REQUEST_COST;
    if (request->what & REQUEST_RESCUE) {
        return rescue(nav, request);
    }
    tg_trip trip;
    tg_trip_begin(nav, waiting, tg_info_of(nav->mirror, request->slot), &trip);
    if (nav->model->dims == 2) {
        trip.map = nav->batch->maps[trip.info->group] = tg_map_for_group(nav, trip.info->group);
        TG_TRY(tg_allocated(trip.map));
    }
    bool served = false;
    if (trip.goal.type == GOAL_OWN_POINT) {
        TG_TRY(tg_keep_in_march(nav, &trip, &served));
    }
    if (served) {
        return THRONG_OK;
    }
    TG_TRY(tg_find_ends(nav, &trip));
    if (!trip.end_count) {
        return tg_serve_cut_off(nav, &trip);
    }
    /* A chaser's detour is its own. */
    if (trip.group->leaders && !tg_trip_is_detour(nav, &trip)) {
        TG_TRY(tg_follow_or_lead(nav, &trip, &served));
    }
    return served ? THRONG_OK : tg_choose_way(nav, &trip);
}
