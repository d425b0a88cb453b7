/* The first of a group to ask become its leaders. The rest head for the nearest of those, or for
 * its trail when a wall hides it. One that sees neither plans for itself. Those on foot who
 * have caught up walk the leader's way, for they would only hold it up by pressing round it. */
#include "sim/navigator/trip.h"

throng_status tg_leader_appoint(tg_navigator *nav, uint32_t slot) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_nearest *leaders = &nav->trackers[info->group].leaders;
    tg_nav_state *nav_state = tg_nav_state_of(nav, slot);
    if (!nav_state || !TG_PUSH(leaders->spots, ((tg_spot){info->last, info->id, slot}))) {
        return THRONG_ERROR_MEMORY;
    }
    nav_state->leads = true;
    leaders->arranged = false;
    return THRONG_OK;
}

void tg_leader_resign(tg_navigator *nav, uint32_t slot) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_nearest *leaders = &nav->trackers[info->group].leaders;
    TG_ASSERT(info->nav_state && info->nav_state->leads && leaders->spots.count > 0);
    tg_spot *spot = leaders->spots.items;
    while (spot->slot != slot) {
        spot++;
    }
    *spot = leaders->spots.items[--leaders->spots.count];
    leaders->arranged = false;
    info->nav_state->leads = false;
    info->nav_state->trail_count = 0;
}

void tg_leader_moved(tg_navigator *nav, uint32_t slot) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    const Kind *kind = &tg_archetype_of(nav->model, info->group)->words;
    const tg_fixed spacing = 2 * TG_ONE + 2 * kind->radius + kind->wall_margin / 2;
    tg_nav_state *nav_state = info->nav_state;
    nav->trackers[info->group].leaders.arranged = false;
    if (!nav_state->trail_count || tg_distance(nav_state->trail[0], info->last) >= spacing) {
        memmove(nav_state->trail + 1, nav_state->trail, (TG_TRAIL - 1) * sizeof *nav_state->trail);
        nav_state->trail[0] = info->last;
        nav_state->trail_count += nav_state->trail_count < TG_TRAIL;
    }
}

tg_fixed tg_flock_radius(const tg_navigator *nav, const tg_trip *trip) {
    const Kind *kind = &trip->archetype->words;
    const int64_t flock = nav->mirror->roster.present_in[trip->info->group] / trip->group->leaders;
    int64_t across = 1;
    while (across * across * (nav->model->dims == 3 ? across : 1) < flock) {
        across++;
    }
    const int64_t radius = across * (5 * (int64_t)kind->radius + kind->margin) / 3;
    const tg_fixed most = 256 * TG_ONE;
    return (tg_fixed)(radius < most ? radius : most);
}

typedef struct wanted {
    const tg_navigator *nav;
    int32_t goal;
} wanted;

static bool leads_there(const tg_spot *spot, const void *context) {
    const wanted *want = context;
    return tg_info_of(want->nav->mirror, spot->slot)->nav_state->goal == want->goal;
}

static const tg_spot *nearest_leader(tg_navigator *nav, const tg_trip *trip) {
    tg_nearest *leaders = &nav->trackers[trip->info->group].leaders;
    for (size_t i = 0; i < leaders->spots.count && !leaders->arranged; i++) {
        leaders->spots.items[i].at = tg_info_of(nav->mirror, leaders->spots.items[i].slot)->last;
    }
    const wanted want = {nav, trip->waiting.request.goal};
    return tg_nearest_find(leaders, nav->model->dims, trip->from, leads_there, &want);
}

static throng_status follow(tg_navigator *nav, tg_trip *trip, const tg_spot *leader, bool *served) {
    const tg_nav_state *nav_state = tg_info_of(nav->mirror, leader->slot)->nav_state;
    const int32_t tenths = nav->mirror->roster.present_in[trip->info->group] > 10000 ? 20 : 5;
    /* Their ids spread their next requests over the ticks. */
    const int32_t renew =
        tg_tick_after(nav, trip, 0, tenths / 2, tenths) +
        (int32_t)(trip->info->id % (uint32_t)(1 + nav->mirror->params.tick_rate * tenths / 20));
    int32_t remaining = nav_state->remaining;
    tg_point at = leader->at;
    for (uint32_t crumb = 0; !tg_trip_is_clear(nav, trip, at); crumb++) {
        if (crumb == nav_state->trail_count) {
            trip->renew = tg_min(trip->renew, renew + nav->mirror->params.tick_rate);
            return THRONG_OK;
        }
        remaining = tg_min(remaining + tg_distance(at, nav_state->trail[crumb]), MOST_REMAINING);
        at = nav_state->trail[crumb];
        nav->credit -= 8;
    }
    *served = true;
    if (tg_same_point(at, leader->at)) {
        trip->quarry = (int32_t)leader->slot;
        trip->renew = renew;
        return tg_serve(nav, trip, MODE_FOLLOW, NULL,
                        (remaining & ~FLOCK_RADIUS_MASK) |
                            tg_min(tg_flock_radius(nav, trip) >> TG_FIXED_BITS, FLOCK_RADIUS_MASK),
                        trip->ends[0]);
    }
    trip->quarry = -1;
    trip->renew =
        tg_min(renew, tg_tick_after(nav, trip, tg_distance(trip->from, at) / 2, 0, tenths));
    return tg_serve(nav, trip, MODE_VIA, NULL, remaining, at);
}

/* The furthest of the waypoints round the leg nearest to it that it can walk to; -1 for none. */
static int32_t waypoint_to_join(tg_navigator *nav, const tg_trip *trip, const tg_way *way) {
    int32_t nearest = 0;
    for (int32_t i = 1; i < (int32_t)way->quads; i++) {
        if (tg_distance_squared(trip->from, TG_POINT_OF(tg_waypoint(nav, way, i))) <
            tg_distance_squared(trip->from, TG_POINT_OF(tg_waypoint(nav, way, nearest)))) {
            nearest = i;
        }
    }
    nav->credit -= way->quads / 8 + 8;
    for (int32_t i = tg_min(nearest + 2, (int32_t)way->quads - 1); i >= tg_max(nearest - 1, 0);
         i--) {
        if (!(tg_waypoint(nav, way, i).onward & WAYPOINT_BROKEN) &&
            tg_navmap_is_straight(trip->map, trip->from, TG_POINT_OF(tg_waypoint(nav, way, i)))) {
            return i;
        }
    }
    return -1;
}

static bool lags(const tg_navigator *nav, const tg_trip *trip, const tg_spot *leader,
                 tg_point next) {
    return tg_distance(trip->from, leader->at) > 2 * tg_flock_radius(nav, trip) &&
           tg_distance(leader->at, next) < tg_distance(trip->from, next);
}

/* A leader keeps the way to its old goal until its own request is answered. */
static bool leads_to_goal(const tg_trip *trip, const tg_way *way) {
    if (way->key.goal) {
        return way->key.goal == trip->waiting.request.goal;
    }
    const tg_fixed slack =
        trip->goal.type == GOAL_GROUP ? tg_distance(trip->from, trip->ends[0]) / 4 : 0;
    return tg_distance(way->key.point, trip->ends[0]) <= slack;
}

static throng_status walk_with(tg_navigator *nav, tg_trip *trip, const tg_spot *leader,
                               bool *served) {
    tg_way *way = tg_info_of(nav->mirror, leader->slot)->way;
    if (tg_navmap_is_straight(trip->map, trip->from, trip->ends[0])) {
        *served = !lags(nav, trip, leader, trip->ends[0]);
        return *served ? tg_serve(nav, trip, MODE_DIRECT, NULL, 0, trip->ends[0]) : THRONG_OK;
    }
    if (!way || !leads_to_goal(trip, way)) {
        return THRONG_OK;
    }
    if (way->field) {
        *served = tg_fields_distance(nav, way, trip->from) >= 0;
        return *served ? tg_serve(nav, trip, MODE_FIELD, way, 0, trip->ends[0]) : THRONG_OK;
    }
    const int32_t cursor = waypoint_to_join(nav, trip, way);
    *served = cursor >= 0 && !lags(nav, trip, leader, TG_POINT_OF(tg_waypoint(nav, way, cursor)));
    return *served ? tg_serve_route(nav, trip, way, cursor) : THRONG_OK;
}

/* Only a goal that is the same place for all of them lets them share a way. */
static throng_status keep_up(tg_navigator *nav, tg_trip *trip, const tg_spot *leader,
                             bool *served) {
    const bool walks = trip->map && !(trip->archetype->words.flags & KIND_FLIES);
    if (walks && tg_goal_has(trip->goal, GOAL_COMMON)) {
        TG_TRY(walk_with(nav, trip, leader, served));
    }
    return *served ? THRONG_OK : follow(nav, trip, leader, served);
}

throng_status tg_follow_or_lead(tg_navigator *nav, tg_trip *trip, bool *served) {
    const tg_request *request = &trip->waiting.request;
    const tg_group_tracker *tracker = &nav->trackers[trip->info->group];
    tg_npc_info *info = trip->info;
    const bool leads = info->nav_state && info->nav_state->leads;
    if (tg_goal_has(trip->goal, GOAL_ORDERED)) {
        if (leads) {
            tg_leader_resign(nav, request->slot);
        }
        return THRONG_OK;
    }
    if (!leads && tracker->landed_goal == request->goal &&
        tg_trip_is_clear(nav, trip, trip->ends[0])) {
        return THRONG_OK;
    }
    if (!leads && tracker->leaders.spots.count >= trip->group->leaders) {
        const tg_spot *leader = nearest_leader(nav, trip);
        return leader ? keep_up(nav, trip, leader, served) : THRONG_OK;
    }
    if (!leads) {
        if (!tg_is_quarry(nav, request->slot, request->id)) {
            return THRONG_OK;
        }
        TG_TRY(tg_leader_appoint(nav, request->slot));
        TG_TRY(tg_navigator_note_position(nav, request->slot, trip->from, NULL));
        TG_TRY(tg_send(nav, request->slot, COMMAND_TRACK, (tg_point){0}));
    }
    tg_nav_state *nav_state = tg_nav_state_of(nav, request->slot);
    if (nav_state) {
        nav_state->goal = request->goal;
        nav_state->remaining = tg_distance(trip->from, trip->ends[0]);
    }
    return tg_allocated(nav_state != NULL);
}
