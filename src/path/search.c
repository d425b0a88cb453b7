#include "path/search.h"

#include "path/planners.h"

struct tg_search {
    tg_frontier *frontier;
};

enum {
    HAIR = TG_ONE / 16 /* how far inside a circle an end may be */
};

tg_search *tg_search_create(void) {
    return tg_allocate(1, sizeof(tg_search));
}

void tg_search_destroy(tg_search *search) {
    if (!search) {
        return;
    }
    if (search->frontier) {
        tg_frontier_free(search->frontier);
    }
    free(search->frontier);
    free(search);
}

static bool is_on_map(const throng_world *world, tg_point point) {
    return tg_world_contains(world, point.x >> TG_FIXED_BITS, point.y >> TG_FIXED_BITS);
}

/* An end that is in no obstacle, but too near one for the body, moves out if that is not far. */
static bool place_end(const tg_navmap *map, tg_point end, tg_node *node) {
    tg_point place = {end.x, end.y, 0};
    if (!tg_navmap_region(map, end)) {
        const tg_point from = place;
        if (throng_world_is_blocked(map->world, end.x >> TG_FIXED_BITS, end.y >> TG_FIXED_BITS) ||
            tg_sight_in_circle(&map->obstacles, end, HAIR) || !tg_navmap_enter(map, end, &place) ||
            tg_distance(from, place) / 3 > map->radius / 2 + TG_ONE) {
            return false;
        }
    }
    *node = tg_node_at(tg_lattice_line(map, place.x), tg_lattice_line(map, place.y));
    return true;
}

/* Answers all that can be answered with no search. */
static throng_path_status make_trip(const tg_navmap *map, const tg_query *query, tg_trip *trip) {
    *trip = (tg_trip){.map = map, .heuristic = query->heuristic};
    if (!is_on_map(map->world, query->from) || !is_on_map(map->world, query->to)) {
        return THRONG_PATH_OFF_MAP;
    }
    if (!place_end(map, query->from, &trip->start) || !place_end(map, query->to, &trip->goal)) {
        return THRONG_PATH_BLOCKED;
    }
    return tg_navmap_region(map, tg_lattice_point(map, trip->start)) ==
                   tg_navmap_region(map, tg_lattice_point(map, trip->goal))
               ? THRONG_PATH_OK
               : THRONG_PATH_UNREACHABLE;
}

static bool plan(tg_search *search, throng_planner_type planner, const tg_trip *trip,
                 tg_route *route) {
    if (trip->start == trip->goal) {
        return tg_route_extend(route, tg_lattice_point(trip->map, trip->start));
    }
    if (!search->frontier) {
        search->frontier = tg_allocate(1, sizeof(tg_frontier));
    }
    if (!search->frontier) {
        return false;
    }
    switch (planner) {
    case THRONG_PLANNER_THETA:
    case THRONG_PLANNER_LAZY_THETA:
        return tg_theta_find(search->frontier, trip, planner == THRONG_PLANNER_LAZY_THETA, route);
    case THRONG_PLANNER_JPS:
        return tg_jps_find(search->frontier, trip, route);
    default:
        return tg_astar_find(search->frontier, trip, route);
    }
}

bool tg_search_find(tg_search *search, const tg_navmap *map, const tg_query *query,
                    tg_route *route) {
    tg_trip trip;
    route->status = make_trip(map, query, &trip);
    route->length = route->cost = 0;
    route->expanded = 0;
    route->points.count = 0;
    if (route->status != THRONG_PATH_OK) {
        return true;
    }
    if (!plan(search, query->planner, &trip, route)) {
        return false;
    }
    route->length = tg_route_measure(route);
    return true;
}
