/* The waypoints of routes: laying them, and marking those that a change concerns. */
#include "sim/navigator/navigator.h"

enum {
    /* A route that stops short is soon planned on, so only a change within so many cells of it is
     * worth a request. */
    CONCERN = 16
};

static int32_t capped(int64_t length) {
    const int32_t most = MOST_REMAINING;
    return (int32_t)(length < most ? length : most);
}

static tg_cells with_point(tg_cells cells, tg_point point) {
    const int32_t x = point.x >> TG_FIXED_BITS;
    const int32_t y = point.y >> TG_FIXED_BITS;
    return (tg_cells){tg_min(cells.x0, x), tg_min(cells.y0, y), tg_max(cells.x1, x + 1),
                      tg_max(cells.y1, y + 1)};
}

static tg_point point_of(const tg_navigator *nav, const tg_way *way, int32_t index) {
    return index < (int32_t)way->quads ? TG_POINT_OF(tg_waypoint(nav, way, index)) : way->target;
}

static int32_t leg_count(const tg_way *way) {
    return (int32_t)way->quads - way->stops_short;
}

void tg_ways_measure(const tg_navigator *nav, tg_way *way) {
    way->bounds = (tg_cells){INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t i = 0; i <= leg_count(way); i++) {
        way->bounds = with_point(way->bounds, point_of(nav, way, i));
    }
}

/* A route that stops short has one more, on its last leg. Whoever passes that asks again. */
static tg_point planned_point(const tg_route_plan *plan, size_t index) {
    if (!plan->left || index + 1 < plan->count) {
        return plan->points[index];
    }
    const tg_point last = plan->points[plan->count - 1];
    const tg_point before = plan->points[plan->count - 1 - (plan->count > 1)];
    const int64_t leg = tg_max(tg_distance(before, last), 1);
    const int64_t back = index == plan->count ? 0 : tg_min(plan->ask_ahead, (tg_fixed)(leg / 2));
    return (tg_point){last.x + (tg_fixed)((before.x - last.x) * back / leg),
                      last.y + (tg_fixed)((before.y - last.y) * back / leg), 0};
}

tg_way *tg_ways_add_route(tg_navigator *nav, const tg_way_key *key, const tg_route_plan *plan) {
    const size_t count = plan->count + (plan->left != 0);
    tg_way *way = tg_ways_add(nav, key, count, plan->shared);
    if (!way) {
        return NULL;
    }
    way->target = plan->target;
    way->stops_short = plan->left != 0;
    way->cost = capped(plan->cost >> TG_FIXED_BITS);
    tg_point next = plan->left ? planned_point(plan, count - 1) : plan->target;
    int64_t length = plan->left;
    int32_t flags = WAYPOINT_LAST | (plan->left ? WAYPOINT_BROKEN : 0);
    for (size_t i = count; i-- > 0; flags = 0) {
        const tg_point point = planned_point(plan, i);
        const bool tight = key->map.stamping && tg_maps_is_by_obstacle(nav, point, key->map.radius);
        length += tg_distance(point, next);
        nav->mirror->pool.quads.items[(size_t)way->at + i] = tg_quad_of(
            point, (capped(length) & WAYPOINT_LENGTH) | flags | (tight ? WAYPOINT_TIGHT : 0));
        next = point;
    }
    tg_ways_measure(nav, way);
    return way;
}

static void break_first(tg_navigator *nav, tg_way *way, int32_t count) {
    for (int32_t point = 0; point < count; point++) {
        Waypoint waypoint = tg_waypoint(nav, way, point);
        waypoint.onward |= WAYPOINT_BROKEN;
        nav->mirror->pool.quads.items[way->at + point] = waypoint_quad(waypoint);
    }
    if (count) {
        tg_pool_touch(&nav->mirror->pool, (size_t)way->at, (size_t)count);
        tg_ways_unshare(nav, way);
    }
}

static tg_box box_of(tg_cells cells) {
    return (tg_box){{cells.x0 * TG_ONE, cells.y0 * TG_ONE, 0},
                    {cells.x1 * TG_ONE, cells.y1 * TG_ONE, 0}};
}

static bool is_near(const tg_way *way, tg_cells cells, int32_t margin) {
    return tg_cells_overlap(way->bounds, (tg_cells){cells.x0 - margin, cells.y0 - margin,
                                                    cells.x1 + margin, cells.y1 + margin});
}

static int64_t distance_to(tg_box box, tg_point point) {
    return tg_distance(point, (tg_point){tg_clamp(point.x, box.low.x, box.high.x),
                                         tg_clamp(point.y, box.low.y, box.high.y), point.z});
}

/* Breaks it as far as the end of the last leg in the box that is cut on some map. */
static throng_status break_cut(tg_navigator *nav, tg_way *way, tg_box box, tg_map_key on) {
    const tg_fixed reach = way->key.map.radius;
    for (int32_t i = leg_count(way); i > 0; i--) {
        const tg_point from = point_of(nav, way, i - 1);
        const tg_point to = point_of(nav, way, i);
        if (tg_max(from.x, to.x) + reach >= box.low.x &&
            tg_min(from.x, to.x) - reach <= box.high.x &&
            tg_max(from.y, to.y) + reach >= box.low.y &&
            tg_min(from.y, to.y) - reach <= box.high.y) {
            const tg_navmap *map = tg_map_of(nav, on);
            TG_TRY(tg_allocated(map));
            if (!tg_navmap_line_is_clear(map, from, to)) {
                break_first(nav, way, tg_min(i + 1, (int32_t)way->quads));
                break;
            }
        }
    }
    return THRONG_OK;
}

/* Breaks it as far as the last point from which a way through the box could be much shorter. */
static void break_outdone(tg_navigator *nav, tg_way *way, tg_box box) {
    const int64_t onward = distance_to(box, way->target);
    for (int32_t i = leg_count(way); i > 0; i--) {
        const int64_t least = onward + distance_to(box, point_of(nav, way, i - 1));
        if (least + least / 8 + TG_ONE < (tg_waypoint(nav, way, i - 1).onward & WAYPOINT_LENGTH)) {
            break_first(nav, way, tg_min(i + 1, (int32_t)way->quads));
            return;
        }
    }
}

throng_status tg_ways_break(tg_navigator *nav, tg_cells cells, bool blocked) {
    const tg_way_list *routes = &nav->ways.routes;
    for (size_t i = 0; i < routes->count; i++) {
        tg_way *way = routes->items[i];
        if (blocked && is_near(way, cells, (way->key.map.radius >> TG_FIXED_BITS) + 2)) {
            TG_TRY(break_cut(nav, way, box_of(cells), way->key.map));
        } else if (!blocked && (!way->stops_short || is_near(way, cells, CONCERN))) {
            break_outdone(nav, way, box_of(cells));
        }
    }
    return THRONG_OK;
}

throng_status tg_ways_check(tg_navigator *nav, tg_way *way) {
    tg_map_key walls = way->key.map;
    walls.stamping = TG_STAMP_NONE;
    return break_cut(nav, way, tg_model_bounds(nav->model), walls);
}

void tg_ways_reprice(tg_navigator *nav, tg_cells cells, const tg_group_set *walkers) {
    const tg_way_list *routes = &nav->ways.routes;
    const tg_box box = box_of(cells);
    for (size_t i = 0; i < routes->count; i++) {
        tg_way *way = routes->items[i];
        const int64_t least =
            distance_to(box, point_of(nav, way, 0)) + distance_to(box, way->target);
        if (tg_set_has(walkers, way->key.map.terrain) && least >> TG_FIXED_BITS <= way->cost + 1 &&
            (!way->stops_short || is_near(way, cells, CONCERN))) {
            break_first(nav, way, (int32_t)way->quads);
        }
    }
}
