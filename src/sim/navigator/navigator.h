/* The CPU's half of navigation: it answers the NPCs' requests for a way, within a budget of nodes.
 * It sees only what the reports have told it, so its answers do not depend on the back end. */
#ifndef TG_SIM_NAVIGATOR_NAVIGATOR_H
#define TG_SIM_NAVIGATOR_NAVIGATOR_H

#include "path/flight/window.h"
#include "path/search.h"
#include "sim/mirror/mirror.h"
#include "sim/navigator/errand.h"
#include "sim/navigator/maps.h"
#include "sim/navigator/marches.h"
#include "sim/navigator/nearest.h"
#include "sim/navigator/orders.h"
#include "sim/navigator/ways.h"

enum {
    TG_TRAIL = 24,
    TG_LONG_SEARCHES = 8 /* that are under way at once. Each has memory the size of the map */
};

typedef struct tg_request {
    uint32_t id, slot;
    uint8_t what; /* REQUEST_ bits */
    uint8_t serial;
    uint16_t goal;
    tg_point position;
    union {
        struct {
            int32_t cursor; /* on its route, counted from that route's start; -1 for none */
            int32_t leg;
            int32_t draw; /* what its random goal is drawn for */
        };
        tg_point seen; /* for GOAL_LAST_SEEN */
    };
} tg_request;

/* What one NPC keeps between requests, if it leads or has a planner of its own. */
typedef struct tg_nav_state {
    tg_search *search; /* D* Lite */
    tg_window_memory memory;
    bool leads;
    int32_t goal, remaining; /* of a leader */
    uint32_t trail_count;
    tg_point trail[TG_TRAIL]; /* where it has been, the newest first */
} tg_nav_state;

typedef struct tg_group_tracker {
    tg_nearest members; /* for those that chase the group */
    tg_nearest leaders;
    uint32_t next_id;    /* members from this id on are not in `members` yet */
    bool moved;          /* since the fields that lead to it were told */
    int32_t landed_goal; /* that a leader has reached */
} tg_group_tracker;

typedef struct tg_waiting {
    tg_request request;
    uint32_t ticket;
    bool deferred;   /* it has waited once for a search like its own */
    bool is_lengthy; /* its search was too long for a batch */
    bool is_balked;  /* its search found no way */
} tg_waiting;

typedef struct tg_request_queue {
    TG_ARRAY(tg_waiting) list;
    size_t head;
} tg_request_queue;

typedef struct tg_long_search {
    tg_search *search; /* NULL while it is idle */
    tg_waiting waiting;
    tg_errand errand;
} tg_long_search;

/* The place in some region that is nearest to one that is wished for. It lasts for a tick. */
typedef struct tg_nearest_memo {
    const tg_navmap *map;
    tg_point wish, place;
} tg_nearest_memo;

struct tg_navigator {
    const tg_model *model;
    tg_mirror *mirror;
    tg_thread_pool *threads;

    tg_maps maps;
    tg_ways ways;
    tg_density density;                             /* of those who are held up */
    tg_point field_steps[1 << TG_FIELD_ANGLE_BITS]; /* a cell long, at each angle */
    tg_group_tracker *trackers;
    tg_marches marches;
    tg_nearest_memo nearest_memo;
    tg_request_queue queue;
    tg_request_queue backlog; /* of those that wait for a long search */
    tg_long_search long_searches[TG_LONG_SEARCHES];
    int64_t credit; /* nodes; a debt is paid off in later ticks */
    uint32_t private_searches;
    struct tg_batch *batch;
};

/* Destroy it on failure too. */
throng_status tg_navigator_create(tg_navigator *nav, tg_mirror *mirror, tg_thread_pool *threads,
                                  throng_error *error);
void tg_navigator_destroy(tg_navigator *nav);

/* All but `maps` and `batch`, which show in no result. Walk the mirror first, unless to free. */
void tg_navigator_walk(tg_walk *walk, tg_navigator *nav);
throng_status tg_navigator_follow_restore(tg_navigator *nav, bool walls_changed, bool costs_changed,
                                          throng_error *error);

/* The goal that a request is answered for. */
uint16_t tg_goal_of_request(const tg_navigator *nav, const tg_request *request);

/* Takes a request in, and queues it if it wants an answer. */
throng_status tg_navigator_accept(tg_navigator *nav, const tg_request *request,
                                  throng_error *error);

/* intake.c: the same for all those of a tick whose NPCs are still on the roster. */
throng_status tg_navigator_accept_all(tg_navigator *nav, const tg_request *requests, size_t count,
                                      throng_error *error);

/* Whether a change of its state or life matters only to those who chase its group. */
bool tg_navigator_is_loner(const tg_navigator *nav, uint32_t slot);
bool tg_is_quarry(const tg_navigator *nav, uint32_t slot, uint32_t id);

/* Spends one tick's budget, or the larger one of the set-up. */
throng_status tg_navigator_work(tg_navigator *nav, bool setting_up, throng_error *error);

/* These follow a change of an NPC's place, of its known state, life or standing, and of walls.
 */
throng_status tg_navigator_note_position(tg_navigator *nav, uint32_t slot, tg_point position,
                                         throng_error *error);
throng_status tg_navigator_note_change(tg_navigator *nav, uint32_t slot, bool arrived,
                                       throng_error *error);
throng_status tg_navigator_note_walls(tg_navigator *nav, tg_cells cells, bool blocked,
                                      throng_error *error);

/* Changes what the ground costs, and the ways that this concerns. */
throng_status tg_navigator_paint(tg_navigator *nav, tg_paint paint, throng_error *error);

/* Reads back where the members are of each group that a goal from this one on names, since they
 * have not been reporting that. */
throng_status tg_navigator_track_new_goals(tg_navigator *nav, size_t first, throng_error *error);

/* Moves a point to the nearest place where one of this group fits, if there is any. */
throng_status tg_navigator_find_room(tg_navigator *nav, uint32_t group, tg_point *point,
                                     throng_error *error);

/* It may be chased again. */
void tg_navigator_note_revival(tg_navigator *nav, uint32_t slot);

/* Moves one to another group and state, where it is now. It loses its way and its requests. */
throng_status tg_navigator_regroup(tg_navigator *nav, uint32_t slot, uint32_t group, uint32_t state,
                                   tg_point position, throng_error *error);

/* Frees what a slot holds. */
void tg_navigator_forget(tg_navigator *nav, uint32_t slot);

/* Whether a queued request still wants its answer. */
bool tg_navigator_is_awaited(const tg_navigator *nav, const tg_waiting *waiting);

/* Makes it if need be; NULL without memory. */
tg_nav_state *tg_nav_state_of(tg_navigator *nav, uint32_t slot);

#endif
