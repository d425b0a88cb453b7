/* The first of a group to ask become its leaders. The rest head for the nearest of those, or for
 * its trail when a wall hides it. One that sees neither plans for itself. Those on foot who
 * have caught up walk the leader's way, for they would only hold it up by pressing round it. */
#include "sim/navigator/trip.h"

bool tg_leader_appoint(throng_sim *sim, uint32_t slot) {
    const tg_dossier *dossier = tg_sim_dossier(sim, slot);
    tg_nearest *leaders = &sim->navigator.troops[dossier->group].leaders;
    tg_pilot *pilot = tg_navigator_pilot(sim, slot);
    if (!pilot || !TG_PUSH(leaders->spots, ((tg_spot){dossier->last, dossier->id, slot}))) {
        return false;
    }
    pilot->leads = true;
    leaders->arranged = false;
    return true;
}

void tg_leader_resign(throng_sim *sim, uint32_t slot) {
    const tg_dossier *dossier = tg_sim_dossier(sim, slot);
    tg_nearest *leaders = &sim->navigator.troops[dossier->group].leaders;
    tg_spot *spot = leaders->spots.items;
    while (spot->slot != slot) {
        spot++;
    }
    *spot = leaders->spots.items[--leaders->spots.count];
    leaders->arranged = false;
    dossier->pilot->leads = false;
    dossier->pilot->trail_count = 0;
}

void tg_leader_moved(throng_sim *sim, uint32_t slot) {
    const tg_dossier *dossier = tg_sim_dossier(sim, slot);
    const tg_kind_words *kind = &tg_sim_breed(sim, dossier->group)->words;
    const tg_fixed spacing = 2 * TG_ONE + 2 * kind->radius + kind->wall_margin / 2;
    tg_pilot *pilot = dossier->pilot;
    sim->navigator.troops[dossier->group].leaders.arranged = false;
    if (!pilot->trail_count || tg_distance(pilot->trail[0], dossier->last) >= spacing) {
        memmove(pilot->trail + 1, pilot->trail, (TG_TRAIL - 1) * sizeof *pilot->trail);
        pilot->trail[0] = dossier->last;
        pilot->trail_count += pilot->trail_count < TG_TRAIL;
    }
}

tg_fixed tg_flock_radius(const throng_sim *sim, const tg_trip *trip) {
    const tg_kind_words *kind = &trip->breed->words;
    const int64_t flock = sim->roster.present_in[trip->dossier->group] / trip->group->leaders;
    int64_t across = 1;
    while (across * across * (sim->dims == 3 ? across : 1) < flock) {
        across++;
    }
    const int64_t radius = across * (5 * (int64_t)kind->radius + kind->margin) / 3;
    const tg_fixed most = 256 * TG_ONE;
    return (tg_fixed)(radius < most ? radius : most);
}

typedef struct wanted {
    const throng_sim *sim;
    int32_t goal;
} wanted;

static bool leads_there(const tg_spot *spot, const void *context) {
    const wanted *want = context;
    return tg_sim_dossier(want->sim, spot->slot)->pilot->goal == want->goal;
}

static const tg_spot *nearest_leader(throng_sim *sim, const tg_trip *trip) {
    tg_nearest *leaders = &sim->navigator.troops[trip->dossier->group].leaders;
    for (size_t i = 0; i < leaders->spots.count && !leaders->arranged; i++) {
        leaders->spots.items[i].at = tg_sim_dossier(sim, leaders->spots.items[i].slot)->last;
    }
    const wanted want = {sim, trip->waiting.request.goal};
    return tg_nearest_find(leaders, sim->dims, trip->from, leads_there, &want);
}

static bool follow(throng_sim *sim, tg_trip *trip, const tg_spot *leader, bool *served) {
    const tg_pilot *pilot = tg_sim_dossier(sim, leader->slot)->pilot;
    const int32_t tenths = sim->roster.present_in[trip->dossier->group] > 10000 ? 20 : 5;
    /* Their ids spread their next requests over the ticks. */
    const int32_t renew =
        tg_tick_after(sim, trip, 0, tenths / 2, tenths) +
        (int32_t)(trip->dossier->id % (uint32_t)(1 + sim->params.tick_rate * tenths / 20));
    int32_t remaining = pilot->remaining;
    tg_point at = leader->at;
    for (uint32_t crumb = 0; !tg_trip_is_clear(sim, trip, at); crumb++) {
        if (crumb == pilot->trail_count) {
            trip->renew = tg_min(trip->renew, renew + sim->params.tick_rate);
            return true;
        }
        remaining = tg_min(remaining + tg_distance(at, pilot->trail[crumb]), MOST_REMAINING);
        at = pilot->trail[crumb];
        sim->navigator.credit -= 8;
    }
    *served = true;
    if (tg_same_point(at, leader->at)) {
        trip->quarry = (int32_t)leader->slot;
        trip->renew = renew;
        return tg_serve(sim, trip, MODE_FOLLOW, NULL,
                        (remaining & ~FLOCK_RADIUS_MASK) |
                            tg_min(tg_flock_radius(sim, trip) >> TG_FIXED_BITS, FLOCK_RADIUS_MASK),
                        trip->ends[0]);
    }
    trip->quarry = -1;
    trip->renew =
        tg_min(renew, tg_tick_after(sim, trip, tg_distance(trip->from, at) / 2, 0, tenths));
    return tg_serve(sim, trip, MODE_VIA, NULL, remaining, at);
}

/* The furthest of the waypoints round the leg nearest to it that it can walk to; -1 for none. */
static int32_t waypoint_to_join(throng_sim *sim, const tg_trip *trip, const tg_way *way) {
    const tg_quad *waypoints = sim->pool.quads.items + way->at;
    int32_t nearest = 0;
    for (int32_t i = 1; i < (int32_t)way->quads; i++) {
        if (tg_distance_squared(trip->from, tg_point_of(waypoints[i])) <
            tg_distance_squared(trip->from, tg_point_of(waypoints[nearest]))) {
            nearest = i;
        }
    }
    sim->navigator.credit -= way->quads / 8 + 8;
    for (int32_t i = tg_min(nearest + 2, (int32_t)way->quads - 1); i >= tg_max(nearest - 1, 0);
         i--) {
        if (!(waypoints[i].w & WAYPOINT_BROKEN) &&
            tg_atlas_is_straight(trip->map, trip->from, tg_point_of(waypoints[i]))) {
            return i;
        }
    }
    return -1;
}

static bool lags(const throng_sim *sim, const tg_trip *trip, const tg_spot *leader, tg_point next) {
    return tg_distance(trip->from, leader->at) > 2 * tg_flock_radius(sim, trip) &&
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

static bool walk_with(throng_sim *sim, tg_trip *trip, const tg_spot *leader, bool *served) {
    tg_way *way = tg_sim_dossier(sim, leader->slot)->way;
    if (tg_atlas_is_straight(trip->map, trip->from, trip->ends[0])) {
        *served = !lags(sim, trip, leader, trip->ends[0]);
        return !*served || tg_serve(sim, trip, MODE_DIRECT, NULL, 0, trip->ends[0]);
    }
    if (!way || !leads_to_goal(trip, way)) {
        return true;
    }
    if (way->field) {
        *served = tg_fields_distance(sim, way, trip->from) >= 0;
        return !*served || tg_serve(sim, trip, MODE_FIELD, way, 0, trip->ends[0]);
    }
    const int32_t cursor = waypoint_to_join(sim, trip, way);
    *served = cursor >= 0 &&
              !lags(sim, trip, leader, tg_point_of(sim->pool.quads.items[way->at + cursor]));
    return !*served || tg_serve_route(sim, trip, way, cursor);
}

/* Only a goal that is the same place for all of them lets them share a way. */
static bool keep_up(throng_sim *sim, tg_trip *trip, const tg_spot *leader, bool *served) {
    const bool walks = trip->map && !(trip->breed->words.flags & KIND_FLIES);
    const int32_t type = trip->goal.type;
    const bool shares = walks && (type == GOAL_POINT || type == GOAL_ZONES || type == GOAL_GROUP);
    if (shares && !walk_with(sim, trip, leader, served)) {
        return false;
    }
    return *served || follow(sim, trip, leader, served);
}

bool tg_follow_or_lead(throng_sim *sim, tg_trip *trip, bool *served) {
    const tg_request *request = &trip->waiting.request;
    const tg_troop *troop = &sim->navigator.troops[trip->dossier->group];
    tg_dossier *dossier = trip->dossier;
    const bool leads = dossier->pilot && dossier->pilot->leads;
    if (trip->goal.type == GOAL_ORDERED_POINT || trip->goal.type == GOAL_ORDERED_NPC) {
        if (leads) {
            tg_leader_resign(sim, request->slot);
        }
        return true;
    }
    if (!leads && troop->landed_goal == request->goal &&
        tg_trip_is_clear(sim, trip, trip->ends[0])) {
        return true;
    }
    if (!leads && troop->leaders.spots.count >= trip->group->leaders) {
        const tg_spot *leader = nearest_leader(sim, trip);
        return !leader || keep_up(sim, trip, leader, served);
    }
    if (!leads) {
        if (!tg_is_quarry(sim, request->slot, request->id)) {
            return true;
        }
        if (!tg_leader_appoint(sim, request->slot) ||
            tg_outbox_reserve(&sim->outbox, 1, NULL) != THRONG_OK ||
            tg_navigator_note_position(sim, request->slot, trip->from, NULL) != THRONG_OK) {
            return false;
        }
        tg_outbox_add(&sim->outbox, request->slot, COMMAND_TRACK);
    }
    tg_pilot *pilot = tg_navigator_pilot(sim, request->slot);
    if (pilot) {
        pilot->goal = request->goal;
        pilot->remaining = tg_distance(trip->from, trip->ends[0]);
    }
    return pilot != NULL;
}
