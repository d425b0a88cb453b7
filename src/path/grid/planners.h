/* The grid planners. Each is given two different nodes of one region and an empty route, and
 * fills in its points, cost and nodes expanded. It leaves no points where there is no way, or where
 * it has paused. False without memory. */
#ifndef TG_PATH_GRID_PLANNERS_H
#define TG_PATH_GRID_PLANNERS_H

#include "path/common/route.h"
#include "path/grid/frontier.h"
#include "path/map/query.h"

bool tg_astar_find(tg_frontier *frontier, const tg_node_query *query, tg_route *route);
bool tg_jps_find(tg_frontier *frontier, const tg_node_query *query, tg_route *route);
bool tg_theta_find(tg_frontier *frontier, const tg_node_query *query, bool lazy, tg_route *route);

#endif
