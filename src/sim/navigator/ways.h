/* Routes and flow fields: in the pool, and shared by the NPCs that follow them. */
#ifndef TG_SIM_NAVIGATOR_WAYS_H
#define TG_SIM_NAVIGATOR_WAYS_H

#include "def/costs.h"
#include "path/field/field.h"
#include "sim/navigator/maps.h"
#include "state/backend.h"

enum {
    TG_MOST_FIELDS = 256
};

/* Requests with equal keys can share a way. It is compared as bytes. */
typedef struct tg_way_key {
    tg_map_key map;
    int32_t planner, heuristic;
    int32_t congestion; /* how much a field weighs crowds: see tg_field_weigh_crowds */
    int32_t block;      /* of cells, in which a route starts */
    int32_t goal;       /* if that is zones or, for a field, a group */
    tg_point point;     /* if not */
} tg_way_key;

typedef struct tg_way {
    tg_way_key key;
    uint32_t users;
    int32_t at; /* in the pool */
    uint32_t quads;
    uint32_t index; /* among the routes, or the fields */
    bool shared;    /* its key finds it */
    struct tg_way *next;
    tg_point target; /* that a route's last waypoint leads on to */
    int32_t cost;    /* of a route, in whole cells */
    tg_cells bounds; /* the cells of a route's waypoints, and of its target unless it stops short */
    bool stops_short; /* its last waypoint is broken, and has no leg to the target */
    tg_field *field;
    TG_ARRAY(int32_t) pages; /* where those of a field are in the pool */
    uint32_t group;          /* that a field's work is counted for */
    uint32_t used_tick;      /* when a field last had users */
} tg_way;

typedef TG_ARRAY(tg_way *) tg_way_list;

/* Zero is empty. */
typedef struct tg_ways {
    tg_way_list routes;
    tg_way_list fields; /* the oldest first */
    tg_way **buckets;
    size_t bucket_count;
} tg_ways;

void tg_ways_walk(tg_walk *walk, tg_ways *ways);
uint64_t tg_way_key_hash(const tg_way_key *key);
tg_way *tg_ways_find(const tg_ways *ways, const tg_way_key *key);

/* A way with room in the pool, and no users yet; NULL without memory. A shared one takes the place
 * of any with its key. */
tg_way *tg_ways_add(tg_navigator *nav, const tg_way_key *key, size_t quads, bool shared);
void tg_ways_remove(tg_navigator *nav, tg_way *way);

void tg_ways_unshare(tg_navigator *nav, tg_way *way);

/* Has an NPC follow a way, or none. A route goes when its last user does. */
void tg_ways_assign(tg_navigator *nav, tg_way **held, tg_way *way);

/* Counted from the start of a route. */
Waypoint tg_waypoint(const tg_navigator *nav, const tg_way *way, int32_t index);

typedef struct tg_route_plan {
    const tg_point *points;
    size_t count;
    tg_point target;
    int64_t cost;       /* of the whole way, in cells of 16.16 */
    int64_t left;       /* of that, beyond the last point if it stops short; else 0 */
    tg_fixed ask_ahead; /* how far before that point its users ask again */
    bool shared;
} tg_route_plan;

/* routes.c: the same as tg_ways_add, filled with waypoints. */
tg_way *tg_ways_add_route(tg_navigator *nav, const tg_way_key *key, const tg_route_plan *plan);

/* Sets a route's bounds. */
void tg_ways_measure(const tg_navigator *nav, tg_way *way);

/* Marks a route wherever walls cut it. */
throng_status tg_ways_check(tg_navigator *nav, tg_way *way);

/* Marks the routes on some terrains that a change of cost in these cells may concern. */
void tg_ways_reprice(tg_navigator *nav, tg_cells cells, const tg_group_set *walkers);

/* Marks the routes that a change of these cells cuts, or may shorten. */
throng_status tg_ways_break(tg_navigator *nav, tg_cells cells, bool blocked);

static inline bool tg_way_is_field(const tg_way_key *key) {
    return key->planner == THRONG_PLANNER_FIELD;
}

/* fields.c */
bool tg_fields_have_room(const tg_navigator *nav, bool insisted, bool whole);
bool tg_fields_may_grow(const tg_navigator *nav);

/* Starts a field, over the whole map or none of it, and spends `budget` on it. NULL without memory.
 */
tg_way *tg_fields_add(tg_navigator *nav, const tg_way_key *key, uint32_t group, bool whole,
                      uint64_t budget);

/* Takes a loaded field, which it owns even on failure. */
tg_way *tg_fields_adopt(tg_navigator *nav, const tg_way_key *key, tg_field *field);

/* Builds and repairs them all, and drops those that are long unused. Those that only have crowds to
 * weigh share the second budget. */
throng_status tg_fields_advance(tg_navigator *nav, uint64_t budget, uint64_t crowd_budget);

/* That of the node nearest a point. */
uint32_t tg_fields_word(const tg_navigator *nav, const tg_way *way, tg_point at);

/* In cells of 16.16; -1 where it leads nowhere yet. */
int32_t tg_fields_distance(const tg_navigator *nav, const tg_way *way, tg_point from);

/* Whether crowds add a cell or more to the cost of its way from there. */
bool tg_fields_meet_crowd(const tg_navigator *nav, const tg_way *way, tg_point from);

#endif
