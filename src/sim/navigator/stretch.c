/* A way for something that is no NPC, and so cannot wait for its answer. */
#include "sim/navigator/trip.h"

throng_status tg_plan_stretch(tg_navigator *nav, const tg_navmap *map, tg_point from, tg_point to,
                              tg_stretch *stretch) {
    stretch->points.count = 0;
    stretch->link = -1;
    if (tg_maps_is_straight(map, from, to)) {
        return tg_allocated(TG_PUSH(stretch->points, from) && TG_PUSH(stretch->points, to));
    }
    tg_search **search = &nav->batch->searches[0];
    *search = *search ? *search : tg_search_create();
    tg_route route = {0};
    const tg_query query = {THRONG_PLANNER_ASTAR, THRONG_HEURISTIC_OCTILE, from, to};
    bool fine = *search && tg_search_find(*search, map, &query, &route);
    nav->credit -= (int64_t)route.expanded;
    const size_t count = route.points.count;
    fine = fine && (!count || TG_PUSH(stretch->points, from));
    for (size_t i = 0; fine && i < count; i++) {
        const tg_point last = stretch->points.items[stretch->points.count - 1];
        if (!tg_maps_is_straight(map, last, i + 1 < count ? route.points.items[i + 1] : to)) {
            fine = TG_PUSH(stretch->points, route.points.items[i]);
        }
    }
    free(route.points.items);
    return tg_allocated(fine && (!count || TG_PUSH(stretch->points, to)));
}
