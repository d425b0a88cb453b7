/* What one does that has no way to its goal: it waits, or goes as near as it can. */
#include "sim/navigator/trip.h"

static throng_status wait_here(tg_navigator *nav, const tg_trip *trip) {
    return tg_serve(nav, trip, MODE_WAIT, NULL, 0, trip->from);
}

/* The place that it wants, whether or not it fits there; false if there is none. */
static bool find_wish(const tg_navigator *nav, const tg_trip *trip, tg_point *wish) {
    *wish = trip->end_count ? trip->ends[0] : trip->wanted;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; trip->goal.type == GOAL_ZONES && i < trip->goal.count; i++) {
        const tg_point middle = tg_box_middle(tg_goal_zone(&nav->model->goals, trip->goal, i), 2);
        if (tg_distance_squared(trip->from, middle) < least) {
            least = tg_distance_squared(trip->from, middle);
            *wish = middle;
        }
    }
    return trip->quarry >= 0 || !tg_goal_has(trip->goal, GOAL_HUNTS);
}

/* A whole crowd asks the same, so the last answer of each tick is kept. */
static bool find_nearest(tg_navigator *nav, const tg_trip *trip, tg_point wish, tg_point *place) {
    tg_nearest_memo *memo = &nav->nearest_memo;
    tg_point node;
    if (!tg_navmap_enter(trip->map, trip->start, &node)) {
        return false;
    }
    if (memo->map != trip->map || !tg_same_point(memo->wish, wish) ||
        tg_navmap_region(trip->map, memo->place) != tg_navmap_region(trip->map, node)) {
        *memo = (tg_nearest_memo){trip->map, wish, node};
        tg_navmap_nearest(trip->map, wish, tg_model_bounds(nav->model),
                          tg_navmap_region(trip->map, node), &memo->place);
        const int64_t cells = tg_distance(wish, memo->place) >> TG_FIXED_BITS;
        nav->credit -= cells * cells / 4;
    }
    *place = memo->place;
    return true;
}

throng_status tg_serve_cut_off(tg_navigator *nav, const tg_trip *trip) {
    const bool approaches = trip->group->if_cut_off == THRONG_CUT_OFF_APPROACH && trip->map &&
                            !(trip->bidding & BID_CUT_OFF) && !tg_trip_is_detour(nav, trip);
    if (!approaches) {
        return wait_here(nav, trip);
    }
    tg_trip other = *trip;
    other.bidding |= BID_CUT_OFF;
    other.end_count = 0;
    other.map = tg_map_with(nav, trip->info->group, TG_STAMP_NONE);
    TG_TRY(tg_allocated(other.map));
    TG_TRY(tg_find_ends_on_map(nav, &other));
    if (other.map != trip->map && other.end_count &&
        tg_shares_region(other.map, other.start, other.ends[0])) {
        return tg_choose_way(nav, &other);
    }
    tg_point place;
    if (!find_wish(nav, &other, &place) || !find_nearest(nav, &other, place, &place)) {
        return wait_here(nav, trip);
    }
    /* The place follows a quarry, and so would need a new field each time. */
    const bool follows = tg_goal_has(other.goal, GOAL_HUNTS);
    tg_trip_redirect(&other, place);
    other.goal.type = follows ? GOAL_LAST_SEEN : other.goal.type;
    other.bidding |= BID_INTERIM;
    return tg_choose_way(nav, &other);
}
