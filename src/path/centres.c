#include "path/centres.h"

#include "def/planners.h"
#include "path/map/lattice.h"

static bool is_centre(tg_point point) {
    return point.x % TG_ONE == TG_HALF && point.y % TG_ONE == TG_HALF;
}

static tg_point centre_of(const tg_navmap *map, tg_point point) {
    const tg_point centre = {(point.x & -TG_ONE) + TG_HALF, (point.y & -TG_ONE) + TG_HALF, 0};
    return tg_navmap_region(map, centre) || tg_navmap_line_is_clear(map, centre, centre) ? centre
                                                                                         : point;
}

tg_query tg_centres_of(const tg_navmap *map, tg_query query) {
    query.from = centre_of(map, query.from);
    query.to = centre_of(map, query.to);
    return query;
}

static tg_point corner_toward(const tg_navmap *map, tg_point end, tg_point other) {
    tg_point best = end;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < 4 && is_centre(end); i++) {
        const tg_point corner = {end.x - TG_HALF + i % 2 * TG_ONE, end.y - TG_HALF + i / 2 * TG_ONE,
                                 0};
        const int64_t distance = tg_distance_squared(corner, other);
        if (distance < least && tg_navmap_region(map, corner) &&
            tg_navmap_line_is_clear(map, end, corner)) {
            best = corner;
            least = distance;
        }
    }
    return best;
}

tg_query tg_centres_on_lattice(const tg_navmap *map, tg_query centred) {
    tg_query query = centred;
    if (map->origin != TG_HALF) {
        query.from = corner_toward(map, centred.from, centred.to);
        query.to = corner_toward(map, centred.to, centred.from);
    }
    return query;
}

/* `may_skip` lets the route leave out its last node. */
static bool reach(const tg_navmap *map, tg_point end, bool may_skip, tg_route *route) {
    const throng_world *world = map->world;
    TG_ASSERT(route->points.count > 0);
    const tg_point *last = &route->points.items[route->points.count - 1];
    if (!is_centre(end) || !tg_distance_squared(*last, end) ||
        !tg_navmap_line_is_clear(map, *last, end)) {
        return true;
    }
    const int64_t before = tg_route_measure(route);
    if (may_skip && route->points.count > 1 && tg_navmap_line_is_clear(map, last[-1], end)) {
        route->points.count--;
    }
    if (!tg_route_extend(route, end)) {
        return false;
    }
    const int64_t added = tg_route_measure(route) - before;
    route->length += added;
    const size_t cell = tg_world_index(world, end.x / TG_ONE, end.y / TG_ONE);
    const int64_t ground = world->costs ? world->costs[cell] : TG_COST_ONE;
    route->cost += added * ground / TG_COST_ONE;
    return true;
}

bool tg_centres_reach(const tg_navmap *map, const tg_query *centred, tg_route *route) {
    if (route->status != THRONG_PATH_OK || (!map->radius && !map->near_circles)) {
        return true;
    }
    const bool may_skip =
        tg_planner_has(centred->planner, TG_JOINS_CORNERS) || route->points.count == 1;
    tg_route_reverse(route);
    const bool fits = reach(map, centred->from, may_skip, route);
    tg_route_reverse(route);
    return fits && reach(map, centred->to, may_skip, route);
}
