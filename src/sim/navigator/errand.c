#include "sim/navigator/errand.h"

enum {
    /* What a node comes to in the budget, where one of A*'s is 1. */
    DEAR_NODE = 3,
    /* On a larger map memory is out of the cache, and a jump mostly lands on a page that has never
     * been touched. */
    MOST_CACHED_CELLS = 512 * 512,
    COLD_NODE = 2,
    COLD_DEAR_NODE = 8,
    COLD_JUMP = 32
};

static uint64_t weight_of(const throng_world *world, throng_planner_type planner) {
    if (tg_world_index(world, 0, world->height) <= MOST_CACHED_CELLS) {
        return planner == THRONG_PLANNER_ASTAR ? 1 : DEAR_NODE;
    }
    if (planner == THRONG_PLANNER_JPS) {
        return COLD_JUMP;
    }
    return planner == THRONG_PLANNER_ASTAR ? COLD_NODE : COLD_DEAR_NODE;
}

static throng_planner_type planner_of(const tg_errand *errand, const tg_navmap *map, bool has_own) {
    const throng_world *world = tg_navmap_world(map);
    if (errand->key.planner == THRONG_PLANNER_AUTO) {
        return world->costs || world->one_way ? THRONG_PLANNER_ASTAR : THRONG_PLANNER_JPS;
    }
    return errand->key.planner == THRONG_PLANNER_DSTAR && !has_own
               ? THRONG_PLANNER_ASTAR
               : (throng_planner_type)errand->key.planner;
}

/* Takes the route to one end if it is the best, and passes over ends that cannot beat that. */
static void take_route(tg_errand *errand) {
    const bool had_one = errand->route.points.count > 0;
    if (errand->other.status == THRONG_PATH_OK &&
        (!had_one || errand->other.cost < errand->route.cost)) {
        const tg_route worse = errand->route;
        errand->route = errand->other;
        errand->other = worse;
        errand->best = errand->next;
    }
    errand->next++;
    if (!tg_errand_is_done(errand) && errand->route.points.count &&
        tg_distance(errand->start, errand->ends[errand->next]) >= errand->route.cost) {
        errand->next = errand->end_count;
    }
}

bool tg_errand_run(tg_errand *errand, const tg_navmap *map, tg_search *search, tg_search *own,
                   uint64_t budget) {
    tg_query query = {planner_of(errand, map, own != NULL),
                      (throng_heuristic)errand->key.heuristic,
                      errand->start,
                      {0}};
    const uint64_t weight = weight_of(tg_navmap_world(map), query.planner);
    const uint64_t nodes = budget / weight + 1;
    for (errand->expanded = 0; !tg_errand_is_done(errand) && errand->expanded < nodes;) {
        query.to = errand->ends[errand->next];
        if (!(errand->has_begun ? tg_search_resume : tg_search_begin)(
                own ? own : search, map, &query, nodes - errand->expanded, &errand->other)) {
            return false;
        }
        errand->expanded += errand->other.expanded;
        errand->has_begun = errand->other.is_unfinished;
        if (!errand->has_begun) {
            take_route(errand);
        }
    }
    errand->price = errand->expanded * weight;
    if (tg_errand_is_done(errand) && errand->route.points.count &&
        errand->key.planner == THRONG_PLANNER_AUTO) {
        tg_navmap_pull_taut(map, &errand->route);
    }
    return true;
}

bool tg_errand_run_coarsely(tg_errand *errand, const tg_hierarchy *hierarchy, tg_search *search) {
    const tg_far_query query = {hierarchy, errand->start, errand->ends, errand->end_count};
    tg_onward onward;
    if (!tg_find_stretch(search, &query, TG_REACH_NEAR, &errand->route, &onward)) {
        return false;
    }
    errand->next = errand->end_count;
    errand->best = (uint32_t)tg_max(onward.end, 0);
    errand->left = onward.end < 0 && onward.left >= 0 ? onward.left + 1 : 0;
    errand->route.cost = onward.whole;
    errand->expanded = errand->price = errand->route.expanded;
    return true;
}

void tg_errand_walk(tg_walk *walk, tg_errand *errand) {
    TG_WALK_ARRAY(walk, errand->route.points);
    TG_WALK_ARRAY(walk, errand->other.points);
}
