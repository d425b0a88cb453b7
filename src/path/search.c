#include "path/search.h"

#include "def/planners.h"
#include "path/grid/dstar.h"

struct tg_search {
    tg_frontier *frontier;
    tg_dstar dstar;
    tg_dp *dp;
    throng_planner_type searched; /* by the last query; AUTO if that needed no search */
};

tg_search *tg_search_create(void) {
    return tg_allocate(1, sizeof(tg_search));
}

void tg_search_walk(tg_walk *walk, tg_search **owner) {
    if (TG_WALK_OPEN(walk, *owner, 1)) {
        TG_ASSERT(walk->job == TG_WALK_FREE || (!(*owner)->frontier && !(*owner)->dp));
        tg_dstar_walk(walk, &(*owner)->dstar);
        tg_walk_close(walk, *owner);
    }
}

void tg_search_destroy(tg_search *search) {
    if (!search) {
        return;
    }
    if (search->frontier) {
        tg_frontier_free(search->frontier);
    }
    free(search->frontier);
    tg_dp_destroy(search->dp);
    tg_search_walk(TG_FREEING, &search);
}

static bool plan(tg_search *search, throng_planner_type planner, const tg_node_query *snapped,
                 tg_route *route) {
    if (snapped->start == snapped->goal) {
        return tg_route_extend(route, tg_lattice_point(snapped->map, snapped->start));
    }
    search->searched = planner == THRONG_PLANNER_AUTO ? THRONG_PLANNER_ASTAR : planner;
    if (planner == THRONG_PLANNER_DSTAR) {
        return tg_dstar_find(&search->dstar, snapped, route);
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
        return tg_theta_find(search->frontier, snapped, planner == THRONG_PLANNER_LAZY_THETA,
                             route);
    case THRONG_PLANNER_JPS:
        return tg_jps_find(search->frontier, snapped, route);
    default:
        return tg_astar_find(search->frontier, snapped, route);
    }
}

static bool find_by_dp(tg_search *search, const tg_navmap *map, const tg_query *query,
                       tg_route *route) {
    search->dp = search->dp ? search->dp : tg_dp_create();
    if (!search->dp ||
        !tg_dp_find(search->dp, map->world, map->radius, query->from, query->to, route)) {
        return false;
    }
    search->searched = THRONG_PLANNER_DP;
    return true;
}

bool tg_search_find(tg_search *search, const tg_navmap *map, const tg_query *query,
                    tg_route *route) {
    tg_node_query snapped;
    search->searched = THRONG_PLANNER_AUTO;
    if (query->planner == THRONG_PLANNER_DP) {
        return find_by_dp(search, map, query, route);
    }
    route->status = tg_query_snap(map, query, &snapped);
    route->length = route->cost = 0;
    route->expanded = 0;
    route->points.count = 0;
    if (route->status != THRONG_PATH_OK) {
        return true;
    }
    if (!plan(search, query->planner, &snapped, route)) {
        search->searched = THRONG_PLANNER_AUTO;
        return false;
    }
    TG_ASSERT(route->points.count > 0 && route->cost >= 0);
    TG_ASSERT(!tg_distance_squared(route->points.items[0], tg_lattice_point(map, snapped.start)));
    TG_ASSERT(!tg_distance_squared(route->points.items[route->points.count - 1],
                                   tg_lattice_point(map, snapped.goal)));
    route->length = tg_route_measure(route);
    return true;
}

size_t tg_search_memory(const tg_search *search) {
    return sizeof *search + tg_dstar_memory(&search->dstar) +
           (search->frontier ? tg_frontier_memory(search->frontier) : 0);
}

static bool was_expanded(const tg_search *search, tg_node node) {
    const tg_frontier *frontier = search->frontier;
    if (search->searched == THRONG_PLANNER_DSTAR) {
        return tg_dstar_g(&search->dstar, node) != TG_DSTAR_FAR;
    }
    return search->searched != THRONG_PLANNER_AUTO &&
           !tg_planner_has(search->searched, TG_KEEPS_ENDS) &&
           tg_mark_is_expanded(frontier, frontier->marks[tg_frontier_index(frontier, node)]);
}

void tg_search_mark_expanded(const tg_search *search, const tg_navmap *map, uint8_t *nodes) {
    for (int32_t y = 0; y < map->world->height; y++) {
        for (int32_t x = 0; x < map->world->width; x++) {
            nodes[tg_world_index(map->world, x, y)] |= was_expanded(search, tg_node_at(x, y));
        }
    }
}

const tg_dp *tg_search_dp(const tg_search *search) {
    return search->searched == THRONG_PLANNER_DP ? search->dp : NULL;
}

bool tg_search_save(const tg_search *search, tg_words *words) {
    return tg_dstar_save(&search->dstar, words);
}

throng_status tg_search_load(tg_search *search, const throng_world *world, const uint32_t *words,
                             size_t count, throng_error *error) {
    search->searched = THRONG_PLANNER_AUTO;
    return tg_dstar_load(&search->dstar, world, words, count, error);
}
