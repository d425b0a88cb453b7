/* A planner's route between two nodes, leg by leg: from link to link, and for the hierarchy from
 * stretch to stretch. */
#include "path/field/descent.h"
#include "path/planner.h"
#include "path/stretch.h"

static bool follow_field(throng_planner *planner, const tg_query *query, tg_route *route) {
    tg_node_query snapped;
    tg_route_clear(route, tg_query_snap(planner->map, query, &snapped));
    if (route->status != THRONG_PATH_OK) {
        return true;
    }
    const bool fits = snapped.start == snapped.goal
                          ? tg_route_extend(route, tg_lattice_point(snapped.map, snapped.start))
                          : tg_descent_find(&planner->field, &snapped, route);
    route->length = tg_route_measure(route);
    return fits;
}

static bool search_on_foot(throng_planner *planner, const tg_query *query, tg_route *route) {
    return planner->type == THRONG_PLANNER_FIELD
               ? follow_field(planner, query, route)
               : tg_search_find(planner->search, planner->map, query, route);
}

static tg_point node_of_link(const tg_navmap *map, int32_t end) {
    tg_node nodes[2] = {0, 0};
    tg_lattice_link(map, &map->world->links.items[end / 2], nodes);
    return tg_lattice_point(map, nodes[end % 2]);
}

/* Plans the next leg, and adds what it cost to the whole route. */
static bool plan_leg(throng_planner *planner, tg_query query, tg_reach reach, tg_onward *onward) {
    const tg_far_query far = {planner->hierarchy, query.from, &query.to, 1};
    if (planner->type == THRONG_PLANNER_HIERARCHY) {
        return tg_find_stretch(planner->search, &far, reach, &planner->leg, onward);
    }
    if (!tg_follow_coarse_way(planner->search, &far, NULL, NULL, onward,
                              &planner->route.expanded)) {
        return false;
    }
    query.to = onward->link < 0 ? query.to : node_of_link(planner->map, onward->link);
    return search_on_foot(planner, &query, &planner->leg);
}

/* Adds the points that have been walked since the last link. */
static bool close_walk(throng_planner *planner) {
    tg_route *walk = &planner->walk;
    if (planner->type == THRONG_PLANNER_HIERARCHY) {
        tg_navmap_pull_taut(planner->map, walk);
        planner->route.cost += tg_navmap_weigh(planner->map, walk);
    }
    planner->route.length += tg_route_measure(walk);
    bool fits = true;
    for (size_t i = 0; fits && i < walk->points.count; i++) {
        fits = TG_PUSH(planner->route.points, walk->points.items[i]);
    }
    walk->points.count = 0;
    return fits;
}

static bool add_leg(throng_planner *planner) {
    const tg_route *leg = &planner->leg;
    planner->route.cost += planner->type == THRONG_PLANNER_HIERARCHY ? 0 : leg->cost;
    bool fits = true;
    for (size_t i = 0; fits && i < leg->points.count; i++) {
        fits = tg_route_extend(&planner->walk, leg->points.items[i]);
    }
    return fits;
}

static bool join_legs(throng_planner *planner, tg_query query) {
    tg_route *route = &planner->route;
    tg_route_clear(route, THRONG_PATH_OK);
    planner->walk.points.count = 0;
    tg_reach reach = TG_REACH_NEAR;
    for (int64_t before = INT64_MAX;;) {
        tg_onward onward;
        if (!plan_leg(planner, query, reach, &onward) || !add_leg(planner)) {
            return false;
        }
        route->expanded += planner->leg.expanded;
        if (planner->leg.status != THRONG_PATH_OK) {
            *route = (tg_route){.status = planner->leg.status,
                                .points = route->points,
                                .expanded = route->expanded};
            route->points.count = 0;
            return true;
        }
        if (onward.end >= 0) {
            return close_walk(planner);
        }
        /* So that it cannot go round in a circle. */
        reach = onward.whole < before ? reach : TG_REACH_PORTAL;
        before = onward.whole;
        query.from = planner->leg.points.items[planner->leg.points.count - 1];
        if (onward.link >= 0) {
            route->cost +=
                tg_link_cost(&planner->world->links.items[onward.link / 2], planner->speed);
            query.from = node_of_link(planner->map, onward.link ^ 1);
            if (!close_walk(planner)) {
                return false;
            }
        }
    }
}

bool tg_planner_join_nodes(throng_planner *planner, const tg_query *query) {
    if (!planner->hierarchy) {
        return search_on_foot(planner, query, &planner->route);
    }
    if (!tg_hierarchy_sync(planner->hierarchy, NULL)) {
        return false;
    }
    const tg_far_query far = {planner->hierarchy, query->from, &query->to, 1};
    tg_onward onward;
    return planner->stops_short
               ? tg_find_stretch(planner->search, &far, TG_REACH_NEAR, &planner->route, &onward)
               : join_legs(planner, *query);
}
