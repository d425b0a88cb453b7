/* The answer to one who is in a formation. */
#include "sim/navigator/trip.h"

enum {
    FAR_SPACINGS = 6 /* behind its place, past which one who cannot see that follows on */
};

static bool can_walk(const tg_navigator *nav, const tg_trip *trip, tg_point from, tg_point to) {
    if (!trip->map) {
        return tg_sky_is_clear(nav->maps.sky, from, to, trip->archetype->words.radius);
    }
    return tg_is_in_world(nav->mirror, to) &&
           (nav->model->world->one_way ? tg_navmap_is_straight(trip->map, from, to)
                                       : tg_navmap_line_is_clear(trip->map, from, to));
}

/* Their ids spread their requests over the ticks. */
static int32_t next_request(const tg_navigator *nav, const tg_trip *trip) {
    const int32_t period = tg_march_period(nav);
    const int32_t least = nav->mirror->params.tick + period / 2;
    return least + (int32_t)((trip->info->id + (uint32_t)period - (uint32_t)(least % period)) %
                             (uint32_t)period);
}

/* The direction in which the anchor is going, a cell long; zero if it is not. */
static tg_point course_of(const tg_march *march) {
    tg_fixed far = TG_ONE;
    return tg_point_sub(tg_march_ahead(march, &far), march->anchor);
}

static tg_fixed along(tg_point offset, tg_point course) {
    return (tg_fixed)(((int64_t)offset.x * course.x + (int64_t)offset.y * course.y) / TG_ONE);
}

/* One who is ahead of its slot holds nobody up. Its request is TG_DELAY ticks old. */
static tg_fixed lag_behind(const tg_march *march, tg_point at, tg_point offset) {
    const tg_point course = course_of(march);
    const tg_point gap = tg_point_sub(offset, at);
    const int64_t ahead = along(gap, course);
    const int64_t aside = tg_distance_squared(gap, (tg_point){0}) - ahead * ahead;
    const int64_t behind = tg_max((tg_fixed)ahead - TG_DELAY * march->step, 0);
    return (tg_fixed)tg_sqrt((uint64_t)((aside > 0 ? aside : 0) + behind * behind));
}

static throng_status serve_in_step(tg_navigator *nav, tg_trip *trip, tg_point place,
                                   int32_t ticks) {
    const int64_t step = tg_max((tg_fixed)((int64_t)trip->archetype->words.step * TG_COST_ONE /
                                           tg_cost_under(trip->map, trip->from)),
                                1);
    const int64_t pace =
        (int64_t)tg_distance(trip->from, place) * (MARCH_PACE_MASK + 1) / (ticks * step);
    return tg_serve(nav, trip, MODE_VIA, NULL,
                    pace > MARCH_PACE_MASK ? 0 : tg_max((int32_t)pace, 1), place);
}

/* Those who have fallen behind go as a crowd. That gives them a field, which uses all the width of
 * a gap where their own routes would meet at its corners. */
static void follow_on(const tg_navigator *nav, tg_trip *trip, const tg_march *march) {
    trip->renew += (TG_QUIET_PERIODS - 2) * tg_march_period(nav);
    trip->goal.type = GOAL_ORDERED_POINT;
    trip->crowd = (uint32_t)march->members.count;
    trip->own_point = march->formation.centre;
}

/* Only on its last leg does one brake that needs to. */
static throng_status go_to_slot(tg_navigator *nav, tg_trip *trip, tg_point slot, int32_t ticks) {
    return trip->archetype->words.acceleration ? tg_serve(nav, trip, MODE_DIRECT, NULL, 0, slot)
                                               : serve_in_step(nav, trip, slot, ticks);
}

/* With its slot out of reach, it files along the anchor's way, and is allowed to trail. */
static throng_status march_on(tg_navigator *nav, tg_trip *trip, const tg_march *march,
                              tg_marcher *member, bool *served) {
    const int32_t horizon = 2 * tg_march_period(nav);
    tg_fixed lead = tg_min(march->step, MOST_REMAINING / horizon) * horizon;
    const tg_point anchor = tg_march_ahead(march, &lead);
    const tg_point place = tg_point_add(anchor, member->offset);
    member->lag = lag_behind(march, member->at, member->offset);
    *served = can_walk(nav, trip, trip->from, place);
    const int32_t ticks = (march->step ? lead / march->step : horizon) + TG_DELAY;
    if (*served && tg_same_point(anchor, march->formation.centre)) {
        return go_to_slot(nav, trip, place, ticks);
    }
    /* One who is nearer to the goal than to the march does not turn back for it. */
    if (tg_distance(trip->from, member->slot) < tg_distance(trip->from, place) &&
        (!*served || can_walk(nav, trip, trip->from, member->slot))) {
        member->lag = 0;
        *served = false;
        return THRONG_OK;
    }
    if (*served) {
        return serve_in_step(nav, trip, place, ticks);
    }
    trip->own_point = place;
    if (!can_walk(nav, trip, anchor, place)) {
        tg_fixed far =
            tg_min(lead + tg_max(along(member->offset, course_of(march)), 0), MOST_REMAINING);
        trip->own_point = tg_march_ahead(march, &far);
        member->lag = tg_max(lag_behind(march, member->at, (tg_point){0}) - march->radius -
                                 2 * march->formation.spacing,
                             0);
    }
    const tg_point gap = tg_point_sub(trip->own_point, trip->from);
    if (along(gap, course_of(march)) > FAR_SPACINGS * march->formation.spacing &&
        !can_walk(nav, trip, trip->from, trip->own_point)) {
        follow_on(nav, trip, march);
    }
    return THRONG_OK;
}

/* A ring faces outward, unless it is told otherwise. */
static throng_status halt(tg_navigator *nav, const tg_trip *trip, const tg_march *march) {
    const tg_formation *formation = &march->formation;
    const bool outward = formation->shape == THRONG_SHAPE_RING && !march->has_facing;
    const int32_t facing = tg_facing_bits(
        nav, outward ? tg_point_sub(trip->own_point, formation->centre) : formation->facing);
    return tg_orders_amend(nav, trip->waiting.request.slot,
                           (AmendCommand){.cleared = BID_FACING, .raised = facing, .quarry = -1});
}

throng_status tg_keep_in_march(tg_navigator *nav, tg_trip *trip, bool *served) {
    const tg_march *march = tg_march_of(nav, trip->info);
    tg_marcher *member = tg_marcher_of(march, trip->info->id);
    if (!member || !member->placed) {
        const bool waits = member || !trip->info->ordered_goal;
        trip->own_point = waits ? trip->from : trip->own_point;
        trip->bidding = waits ? BID_INTERIM : 0;
        trip->renew = waits ? nav->mirror->params.tick : NEVER;
        return THRONG_OK;
    }
    trip->own_point = member->slot;
    const bool sees_slot =
        march->phase > TG_MARCH_MOVING && can_walk(nav, trip, trip->from, member->slot);
    const bool is_far = !sees_slot && tg_distance(trip->from, march->anchor) >
                                          march->radius + FAR_SPACINGS * march->formation.spacing;
    if (march->phase == TG_MARCH_HALTED && !is_far) {
        return halt(nav, trip, march);
    }
    trip->bidding = BID_INTERIM;
    trip->renew = next_request(nav, trip);
    if (march->phase == TG_MARCH_MOVING) {
        return march_on(nav, trip, march, member, served);
    }
    member->lag = tg_distance(trip->from, member->slot);
    if (is_far) {
        follow_on(nav, trip, march);
    }
    *served = sees_slot;
    return *served ? go_to_slot(nav, trip, member->slot, TG_DELAY + 1) : THRONG_OK;
}
