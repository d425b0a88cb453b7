/* Routes from the hierarchy, a stretch at a time. It says which way to go, and a short search finds
 * the steps. One who asks again at the end of each stretch comes to the goal. */
#ifndef TG_PATH_STRETCH_H
#define TG_PATH_STRETCH_H

#include "path/hierarchy/hierarchy.h"
#include "path/search.h"

/* From a place to the nearest of some others. The hierarchy must be in step. */
typedef struct tg_far_query {
    const tg_hierarchy *hierarchy;
    tg_point from;
    const tg_point *ends;
    uint32_t end_count; /* at most TG_MOST_AIMS */
} tg_far_query;

/* What comes after a stretch. With neither a link nor an end, it stops short. */
typedef struct tg_onward {
    int64_t whole; /* roughly what the way costs from its start, in cells of 16.16; -1 for none */
    int64_t left;  /* and from the end of the stretch */
    int32_t link;  /* the end of a link that it steps on there, or -1 */
    int32_t end;   /* which of the ends it has come to, or -1 */
} tg_onward;

/* How far a stretch goes, unless its way ends sooner. */
typedef enum tg_reach {
    TG_REACH_NEAR,   /* some 30 cells or more, for one who walks */
    TG_REACH_FAR,    /* twice that, for those who look ahead */
    TG_REACH_PORTAL, /* as the first, but right up to a portal, where the way is surely shorter */
} tg_reach;

/* Fills in a route that is pulled taut. Its cost is rough, and its count of nodes includes the
 * hierarchy's price. All these are false without memory. */
bool tg_find_stretch(tg_search *search, const tg_far_query *query, tg_reach reach, tg_route *route,
                     tg_onward *onward);

/* Gets each place of a coarse way after its start. Yields whether to go on. */
typedef bool tg_stage_fn(void *context, const tg_stage *stage);

/* Follows the coarse way alone, to its first link or its end, and adds its price to `nodes`.
 * `on_stage` may be NULL. */
bool tg_follow_coarse_way(tg_search *search, const tg_far_query *query, tg_stage_fn *on_stage,
                          void *context, tg_onward *onward, uint64_t *nodes);

#endif
