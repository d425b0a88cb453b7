/* The inside of a throng_planner, for the program's pictures. */
#ifndef TG_PATH_PLANNER_H
#define TG_PATH_PLANNER_H

#include "path/field/field.h"
#include "path/flight/window.h"
#include "path/search.h"

enum {
    TG_MAX_CLEARANCE = 64,        /* cells */
    TG_MOST_PLANNER_SPEED = 10000 /* cells a second */
};

struct throng_planner {
    const throng_world *world;
    throng_planner_type type; /* never THRONG_PLANNER_AUTO */
    throng_heuristic heuristic;
    tg_fixed radius, speed;
    tg_navmap *map; /* this and `search` are NULL in a 3D world */
    tg_search *search;
    tg_hierarchy *hierarchy; /* for `hierarchy`, and to choose among links */
    bool stops_short;        /* `hierarchy` gives only the first stretch, as an NPC gets it */
    tg_field *field;         /* NULL until `field` first plans */
    tg_sky *sky;             /* this and `window` are NULL in a flat one */
    tg_window *window;
    tg_window_memory met;
    tg_route route;
    tg_route leg, walk; /* the last part of that, and all since the last link */
    TG_ARRAY(throng_vec) points;
    throng_path path;
};

/* legs.c: sets the route. The map must be in step. False without memory. */
bool tg_planner_join_nodes(throng_planner *planner, const tg_query *query);

#endif
