/* What a planner is asked, and what it gives back. */
#ifndef TG_PATH_COMMON_ROUTE_H
#define TG_PATH_COMMON_ROUTE_H

#include "base/fixed.h"
#include "base/memory.h"
#include "throng.h"

typedef struct tg_query {
    throng_planner_type planner; /* A*, Theta*, Lazy Theta*, JPS, D* Lite or dp */
    throng_heuristic heuristic;
    tg_point from, to; /* every planner but dp moves them to the nearest nodes */
} tg_query;

/* Zero is empty. Use one again and again, and release it with tg_free(route.points.items). */
typedef struct tg_route {
    throng_path_status status;
    TG_ARRAY(tg_point) points; /* both ends, and the turns between them */
    int64_t length;            /* 16.16 cells */
    int64_t cost;              /* the length, weighed by terrain where the planner does that */
    uint64_t expanded;         /* nodes */
    bool is_unfinished;        /* its search has paused, and so far found no way */
} tg_route;

/* Empties it, and keeps its memory. */
static inline void tg_route_clear(tg_route *route, throng_path_status status) {
    *route = (tg_route){.status = status, .points = route->points};
    route->points.count = 0;
}

/* Adds a point at the end, keeping only those where the route turns. False without memory. */
bool tg_route_extend(tg_route *route, tg_point point);
void tg_route_reverse(tg_route *route);

/* The length of the polyline. */
int64_t tg_route_measure(const tg_route *route);

#endif
