/* One front for every planner that finds a route between two points of a flat world. */
#ifndef TG_PATH_SEARCH_H
#define TG_PATH_SEARCH_H

#include "path/navmap.h"
#include "path/route.h"

/* The working memory of one thread. It serves any planner and any map of one world, and takes
 * memory for a planner when that is first used. A route never depends on what it served before,
 * except that D* Lite repairs its last search of the same map: give each hunter its own. */
typedef struct tg_search tg_search;

typedef struct tg_query {
    throng_planner_type planner; /* A*, Theta*, Lazy Theta*, JPS, D* Lite or dp */
    throng_heuristic heuristic;
    tg_point from, to; /* every planner but dp moves them to the nearest nodes */
} tg_query;

/* NULL without memory. */
tg_search *tg_search_create(void);
void tg_search_destroy(tg_search *search);

/* The map must be in step with its world. False without memory. */
bool tg_search_find(tg_search *search, const tg_navmap *map, const tg_query *query,
                    tg_route *route);

#endif
