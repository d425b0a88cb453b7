/* A query with its ends on the lattice, and what can be said of it with no search. */
#ifndef TG_PATH_MAP_QUERY_H
#define TG_PATH_MAP_QUERY_H

#include "path/common/route.h"
#include "path/map/lattice.h"

typedef struct tg_node_query {
    const tg_navmap *map;
    throng_heuristic heuristic;
    tg_node start, goal;
    uint64_t budget; /* of nodes, after which a search pauses */
    bool resumes;    /* one that has paused. The map may have changed since */
    tg_cells within; /* JPS keeps to these nodes, and so does A* unless the ground is all alike */
} tg_node_query;

/* Puts the ends on nodes. Unless that gives THRONG_PATH_OK, there is nothing to search for. */
throng_path_status tg_query_snap(const tg_navmap *map, const tg_query *query,
                                 tg_node_query *snapped);

#endif
