/* The inside of the navigator: one request on its way to an answer. */
#ifndef TG_SIM_NAVIGATOR_TRIP_H
#define TG_SIM_NAVIGATOR_TRIP_H

#include "sim/navigator/navigator.h"

enum {
    TG_REQUEST_COST = 8, /* in nodes */
    TG_MOST_TASKS = 512, /* in a batch; mostly the credit ends it sooner */
    TG_TASK_PLACES = 4 * TG_MOST_TASKS
};

typedef struct tg_trip {
    tg_waiting waiting;
    tg_npc_info *info;
    const tg_archetype *archetype;
    const throng_group_def *group;
    tg_goal goal;
    uint32_t crowd;      /* how many may be bound for the same place */
    tg_point own_point;  /* of a GOAL_OWN_POINT */
    uint8_t order_count; /* of its NPC, when it began */
    tg_point from;
    tg_point start;       /* of its search: `from`, or where it steps out from among obstacles */
    const tg_navmap *map; /* NULL in a 3D world */

    /* Where it may go: the nearest first. There are none while its goal is cut off. */
    uint32_t end_count;
    tg_point ends[TG_MOST_ENDS];
    tg_point wanted;    /* the point that the one end stands for */
    int32_t bidding;    /* the bits of BID_OF_WAY that its answer has */
    int32_t quarry;     /* a slot, or -1; or quarry_for_link, if its end is that of a link */
    bool shares_widely; /* its route only bridges the wait for a field */
    int32_t renew;      /* the tick at which it is to ask again */
} tg_trip;

typedef struct tg_task {
    tg_trip trip;
    tg_errand errand;
    const tg_hierarchy *hierarchy; /* if it asks that */
    int64_t estimate;              /* of its nodes, which the credit has lent */
    tg_window_plan plan;
    throng_status status;
} tg_task;

/* An answer that a thread has worked out ahead of its turn. */
typedef struct tg_draft {
    int32_t cost; /* in nodes; 0 if it has none, and the request is answered as any other */
    int32_t random_draw;
    tg_point random_goal;
    ServeCommand command;
} tg_draft;

/* The searches of one batch, and the navigator's working memory. None of it outlasts a tick. */
typedef struct tg_batch {
    tg_navigator *nav;
    uint32_t count;
    TG_ARRAY(tg_task) tasks;         /* the first `count` are in use */
    uint16_t places[TG_TASK_PLACES]; /* by the hash of a key: the last task that had it */
    TG_ARRAY(tg_waiting) deferred;   /* to be answered again after it */
    const tg_errand *finished;       /* the long search of the request that is being answered */
    bool must_wait;                  /* that request could not begin one */
    TG_ARRAY(tg_draft) drafts;
    const tg_navmap *maps[TG_MAX_GROUPS]; /* of the groups that this round has answered */
    tg_route stretch;
    uint64_t field_budget;
    tg_search *searches[TG_MAX_WORKERS];
    tg_search *spare_searches[TG_LONG_SEARCHES];
    tg_window *windows[TG_MAX_WORKERS];
} tg_batch;

/* answer.c: answers a request, or adds it to the batch. */
throng_status tg_answer(tg_navigator *nav, const tg_waiting *waiting);

/* answer.c: all of a trip but its map and its ends. */
void tg_trip_begin(const tg_navigator *nav, const tg_waiting *waiting, tg_npc_info *info,
                   tg_trip *trip);

/* drafts.c: answers from the head of the queue, until that is empty or the batch has no room. */
throng_status tg_answer_queue(tg_navigator *nav, throng_error *error);

/* answer.c: `cursor` counts from the start of the pool. */
ServeCommand tg_command_to_serve(const tg_navigator *nav, const tg_trip *trip, int32_t mode,
                                 int32_t cursor, tg_point target);

/* answer.c: sends an answer. `cursor` counts from the way's start, if there is a way. */
throng_status tg_serve(tg_navigator *nav, const tg_trip *trip, int32_t mode, tg_way *way,
                       int32_t cursor, tg_point target);

/* answer.c: sends it along a route from this waypoint on, or straight to the end if that is past.
 */
throng_status tg_serve_route(tg_navigator *nav, const tg_trip *trip, tg_way *way, int32_t cursor);

/* choose.c: answers a trip that has ends, or starts a search for it. */
throng_status tg_choose_way(tg_navigator *nav, const tg_trip *trip);

/* cut_off.c: answers one that has no way. It may choose another, to go as near as it can. */
throng_status tg_serve_cut_off(tg_navigator *nav, const tg_trip *trip);

/* marching.c: answers one that can see its place in a march, and sets `served`. For any other in a
 * formation it only sets the point that it is to find a way to. */
throng_status tg_keep_in_march(tg_navigator *nav, tg_trip *trip, bool *served);

/* stretch.c: the next stretch of a way, at once, and paid for from the credit. It starts at `from`,
 * and ends at `to`, at the end of a link, or well on toward those. It is empty if there is no way.
 */
throng_status tg_plan_stretch(tg_navigator *nav, const tg_navmap *map, tg_fixed speed,
                              tg_point from, tg_point to, tg_stretch *stretch);

/* stretch.c: sends a trip to the first link of its way, if that has one. */
throng_status tg_choose_link(tg_navigator *nav, tg_trip *trip, bool *has_way);

/* stretch.c: has a field cover the way of a trip that it does not lead yet. */
throng_status tg_widen_field(tg_navigator *nav, const tg_trip *trip, tg_way *way);

/* congestion.c */
void tg_congestion_init(tg_navigator *nav);
/* congestion.c: a group's tg_way_key.congestion. */
int32_t tg_congestion_weight(const throng_group_def *group);
/* congestion.c: takes in a request that has REQUEST_SLOWED. */
throng_status tg_congestion_note(tg_navigator *nav, const tg_request *request);
/* congestion.c: once in a tick. */
void tg_congestion_advance(tg_navigator *nav);

/* draws.c: the point of a goal that is GOAL_DRAWN, which is drawn when it is first wanted. */
tg_point tg_random_goal(const tg_navigator *nav, const tg_trip *trip);

/* ends.c: the point that a trip's goal is; false for zones and quarry. */
bool tg_find_point(const tg_navigator *nav, const tg_trip *trip, tg_point *point);

/* ends.c: fills in the trip's ends, quarry and renewal. It may change the trip's map. */
throng_status tg_find_ends(tg_navigator *nav, tg_trip *trip);

/* ends.c: the same on the trip's own map, whatever obstacles that leaves in the way. */
throng_status tg_find_ends_on_map(tg_navigator *nav, tg_trip *trip);

/* obstacles.c: whether a body of this radius would overlap one. */
throng_status tg_touches_obstacle(tg_navigator *nav, tg_point point, tg_fixed radius,
                                  bool *touches);

/* obstacles.c: a point on stamped cells joins the lattice at the nearest node. Where an obstacle
 * stands between the two, this moves it to the nearest node with none between. */
throng_status tg_step_out(tg_navigator *nav, const tg_trip *trip, tg_point *point);

/* long_searches.c: serves a trip from the search that has just ended, or else begins one. */
throng_status tg_search_at_length(tg_navigator *nav, const tg_trip *trip, const tg_way_key *key);
throng_status tg_long_searches_advance(tg_navigator *nav, int64_t budget);
bool tg_long_searches_have_work(const tg_navigator *nav);
void tg_long_searches_walk(tg_walk *walk, tg_navigator *nav);

/* tasks.c: has a route sought for a trip: in this batch, by another's search, or at length. */
throng_status tg_seek_route(tg_navigator *nav, const tg_trip *trip, const tg_way_key *key);

/* tasks.c */
void tg_errand_set(tg_errand *errand, const tg_trip *trip, const tg_way_key *key);
void tg_pay_for_errand(tg_navigator *nav, const tg_npc_info *info, const tg_errand *errand);
throng_status tg_serve_errand(tg_navigator *nav, const tg_trip *trip, const tg_errand *errand);
tg_search *tg_private_search(const tg_npc_info *info, const tg_way_key *key);
bool tg_batch_has_room(const tg_navigator *nav);
throng_status tg_run_batch(tg_navigator *nav);
void tg_batch_free(tg_batch *batch);
void tg_batch_drop_windows(tg_batch *batch);

/* trackers.c: a group's members where they were last heard of; NULL without memory. */
tg_nearest *tg_tracked_members(tg_navigator *nav, uint32_t group);

/* leaders.c: sets `served` if it has sent the NPC after a leader. If not, it is to plan. */
throng_status tg_follow_or_lead(tg_navigator *nav, tg_trip *trip, bool *served);
/* leaders.c: of a ball that holds one leader's followers, a headway apart. */
tg_fixed tg_flock_radius(const tg_navigator *nav, const tg_trip *trip);
throng_status tg_leader_appoint(tg_navigator *nav, uint32_t slot);
void tg_leader_resign(tg_navigator *nav, uint32_t slot);
void tg_leader_moved(tg_navigator *nav, uint32_t slot);

/* Sends a command that is no answer. */
static inline throng_status tg_send(tg_navigator *nav, uint32_t slot, int32_t type,
                                    tg_point vector) {
    TG_TRY(tg_outbox_reserve(&nav->mirror->outbox, 1, NULL));
    tg_outbox_add(&nav->mirror->outbox, slot, type, vector);
    return THRONG_OK;
}

/* Describes the failure of a call inside the navigator. */
static inline throng_status tg_explain(throng_status status, throng_error *error,
                                       const char *what) {
    TG_ASSERT(status == THRONG_OK || status == THRONG_ERROR_MEMORY);
    return status == THRONG_OK ? THRONG_OK : TG_FAIL_MEMORY(error, what);
}

/* The cell that holds a point, or is nearest to one on the world's far edge. */
static inline tg_node tg_cell_of(const tg_navigator *nav, tg_point point) {
    return tg_node_at(tg_min(point.x >> TG_FIXED_BITS, nav->model->world->width - 1),
                      tg_min(point.y >> TG_FIXED_BITS, nav->model->world->height - 1));
}

/* 0 where it cannot even reach the lattice. */
static inline uint32_t tg_region_entered(const tg_navmap *map, tg_point point) {
    tg_point node;
    return tg_navmap_enter(map, point, &node) ? tg_navmap_region(map, node) : 0;
}

static inline bool tg_shares_region(const tg_navmap *map, tg_point from, tg_point to) {
    const uint32_t region = tg_region_entered(map, from);
    return region && region == tg_region_entered(map, to);
}

static inline bool tg_trip_is_detour(const tg_navigator *nav, const tg_trip *trip) {
    return any_of(tg_state_of(nav->model, trip->info->group, trip->info->state)->does,
                  ACTION_CHASES) &&
           trip->goal.type == GOAL_LAST_SEEN;
}

/* Whether a flow field that meets a crowd may come before a straight line. */
static inline bool tg_trip_weighs_crowds(const tg_navigator *nav, const tg_trip *trip) {
    return nav->density.used_count && !tg_goal_has(trip->goal, GOAL_HUNTS | GOAL_PERSONAL);
}

/* Of trying a straight line, in nodes. */
static inline int32_t tg_cost_of_line(const tg_navigator *nav, tg_point from, tg_point to) {
    return tg_distance(from, to) >> (TG_FIXED_BITS + (nav->model->world->costs ? 2 : 7));
}

/* Sends a trip to a point short of its goal, as one of the same crowd. */
static inline void tg_trip_redirect(tg_trip *trip, tg_point point) {
    trip->goal = (tg_goal){.type = trip->crowd && !tg_goal_has(trip->goal, GOAL_ORDERED)
                                       ? GOAL_POINT
                                       : (trip->crowd ? GOAL_ORDERED_POINT : GOAL_OWN_POINT)};
    trip->ends[0] = point;
    trip->end_count = 1;
    trip->quarry = -1;
}

static inline bool tg_trip_is_clear(const tg_navigator *nav, const tg_trip *trip, tg_point to) {
    return trip->map
               ? tg_navmap_line_is_clear(trip->map, trip->from, to)
               : tg_sky_is_clear(nav->maps.sky, trip->from, to, trip->archetype->words.radius);
}

/* The tick after the time that it takes to go so far, kept within these tenths of a second. */
static inline int32_t tg_tick_after(const tg_navigator *nav, const tg_trip *trip, tg_fixed distance,
                                    int32_t least_tenths, int32_t most_tenths) {
    const int32_t rate = nav->mirror->params.tick_rate;
    return nav->mirror->params.tick + tg_clamp(distance / tg_max(trip->archetype->words.step, 1),
                                               rate * least_tenths / 10, rate * most_tenths / 10);
}

#endif
