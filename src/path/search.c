#include "path/search.h"

#include "def/planners.h"
#include "path/grid/dstar.h"

struct tg_search {
    tg_frontier *frontier;
    tg_dstar dstar;
    tg_dp *dp;
    tg_guide *guide;
    throng_planner_type searched; /* by the last query; AUTO if that needed no search */
    bool is_paused;               /* on the frontier, between these nodes */
    tg_node start, goal;
};

tg_search *tg_search_create(void) {
    return tg_allocate(1, sizeof(tg_search));
}

void tg_search_walk(tg_walk *walk, tg_search **owner) {
    if (!TG_WALK_OPEN(walk, *owner, 1)) {
        return;
    }
    tg_search *search = *owner;
    TG_ASSERT(walk->job == TG_WALK_FREE || (!search->guide && !search->dp));
    if (TG_WALK_OPEN(walk, search->frontier, 1)) {
        tg_frontier_walk(walk, search->frontier);
        tg_walk_close(walk, search->frontier);
    }
    tg_dstar_walk(walk, &search->dstar);
    tg_walk_close(walk, search);
}

void tg_search_destroy(tg_search *search) {
    if (search) {
        tg_guide_destroy(search->guide);
        tg_dp_destroy(search->dp);
        tg_search_walk(TG_FREEING, &search);
    }
}

tg_guide *tg_search_guide(tg_search *search) {
    search->guide = search->guide ? search->guide : tg_guide_create();
    return search->guide;
}

static bool has_frontier(tg_search *search) {
    search->frontier = search->frontier ? search->frontier : tg_allocate(1, sizeof(tg_frontier));
    return search->frontier != NULL;
}

static bool plan(tg_search *search, throng_planner_type planner, const tg_node_query *snapped,
                 tg_route *route) {
    search->searched = THRONG_PLANNER_AUTO;
    if (snapped->start == snapped->goal) {
        return tg_route_extend(route, tg_lattice_point(snapped->map, snapped->start));
    }
    search->searched = planner == THRONG_PLANNER_AUTO ? THRONG_PLANNER_ASTAR : planner;
    if (planner == THRONG_PLANNER_DSTAR) {
        return tg_dstar_find(&search->dstar, snapped, route);
    }
    if (!has_frontier(search)) {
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

bool tg_search_nodes(tg_search *search, throng_planner_type planner, const tg_node_query *query,
                     tg_route *route) {
    tg_route_clear(route, THRONG_PATH_UNREACHABLE);
    search->is_paused = false;
    if (!plan(search, planner, query, route)) {
        search->searched = THRONG_PLANNER_AUTO;
        return false;
    }
    search->is_paused = route->is_unfinished && planner != THRONG_PLANNER_DSTAR;
    search->start = query->start;
    search->goal = query->goal;
    route->status = route->points.count ? THRONG_PATH_OK : THRONG_PATH_UNREACHABLE;
    route->cost = route->points.count ? route->cost : 0;
    route->length = tg_route_measure(route);
    TG_ASSERT(route->cost >= 0);
    TG_ASSERT(
        !route->points.count ||
        !tg_distance_squared(route->points.items[0], tg_lattice_point(query->map, query->start)));
    return true;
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

bool tg_search_begin(tg_search *search, const tg_navmap *map, const tg_query *query,
                     uint64_t budget, tg_route *route) {
    tg_node_query snapped;
    search->searched = THRONG_PLANNER_AUTO;
    search->is_paused = false;
    if (query->planner == THRONG_PLANNER_DP) {
        route->is_unfinished = false;
        return find_by_dp(search, map, query, route);
    }
    tg_route_clear(route, tg_query_snap(map, query, &snapped));
    snapped.budget = budget;
    return route->status != THRONG_PATH_OK ||
           tg_search_nodes(search, query->planner, &snapped, route);
}

bool tg_search_find(tg_search *search, const tg_navmap *map, const tg_query *query,
                    tg_route *route) {
    return tg_search_begin(search, map, query, UINT64_MAX, route);
}

bool tg_search_resume(tg_search *search, const tg_navmap *map, const tg_query *query,
                      uint64_t budget, tg_route *route) {
    if (!search->is_paused) {
        return tg_search_begin(search, map, query, budget, route);
    }
    const tg_node_query paused = {
        map, query->heuristic, search->start, search->goal, budget, true, tg_world_all(map->world)};
    return tg_search_nodes(search, search->searched, &paused, route);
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
           tg_node_is_within(frontier->nodes, node) &&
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

bool tg_search_save_paused(const tg_search *search, tg_words *words) {
    const uint32_t header[] = {search->searched, search->start, search->goal};
    return TG_PUSH(*words, search->is_paused) &&
           (!search->is_paused ||
            (tg_words_append(words, header, TG_COUNT_OF(header)) &&
             tg_frontier_save(search->frontier, search->searched != THRONG_PLANNER_ASTAR, words)));
}

static tg_node read_node(const throng_world *world, tg_word_reader *reader) {
    const tg_node node = tg_words_read(reader);
    reader->bad |= !tg_world_contains(world, tg_node_x(node), tg_node_y(node));
    return node;
}

bool tg_search_load_paused(tg_search *search, const throng_world *world, tg_word_reader *reader) {
    search->is_paused = tg_words_read_up_to(reader, 1);
    if (!search->is_paused) {
        return true;
    }
    search->searched = (throng_planner_type)tg_words_read_up_to(reader, THRONG_PLANNER_JPS);
    search->start = read_node(world, reader);
    search->goal = read_node(world, reader);
    return has_frontier(search) &&
           tg_frontier_load(search->frontier, world,
                            tg_planner_has(search->searched, TG_JOINS_CORNERS), reader);
}
