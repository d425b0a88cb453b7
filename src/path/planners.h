/* The grid planners behind tg_search_find. Each is given two different nodes of one region and an
 * empty route, and fills in its points, cost and nodes expanded. False without memory. */
#ifndef TG_PATH_PLANNERS_H
#define TG_PATH_PLANNERS_H

#include "path/frontier.h"
#include "path/search.h"

typedef struct tg_trip {
    const tg_navmap *map;
    throng_heuristic heuristic;
    tg_node start, goal;
} tg_trip;

bool tg_astar_find(tg_frontier *frontier, const tg_trip *trip, tg_route *route);
bool tg_jps_find(tg_frontier *frontier, const tg_trip *trip, tg_route *route);
bool tg_theta_find(tg_frontier *frontier, const tg_trip *trip, bool lazy, tg_route *route);

#endif
