/* The inside of the navigator: one request on its way to an answer. Functions that give a bool give
 * false without memory, unless their name asks a question. */
#ifndef TG_SIM_NAVIGATOR_TRIP_H
#define TG_SIM_NAVIGATOR_TRIP_H

#include "sim/sim.h"

enum {
    TG_MOST_ENDS = 8
};

typedef struct tg_trip {
    tg_waiting waiting;
    tg_dossier *dossier;
    const tg_breed *breed;
    const throng_group_def *group;
    tg_goal goal;
    tg_point from;
    const tg_navmap *map; /* NULL in a 3D world */

    /* Where it may go: the nearest first. There are none while its goal is cut off. */
    uint32_t end_count;
    tg_point ends[TG_MOST_ENDS];
    int32_t quarry; /* a slot, or -1 */
    int32_t renew;  /* the tick at which it is to ask again */
} tg_trip;

typedef struct tg_task {
    tg_trip trip;
    tg_way_key key;
    int64_t estimate; /* of its nodes, which the credit has lent */
    tg_route route, other;
    tg_point target;
    tg_window_plan plan;
    bool failed;
} tg_task;

/* The searches of one batch, and those who wait to share their routes. */
typedef struct tg_batch {
    throng_sim *sim;
    uint32_t count;
    tg_task tasks[TG_BATCH];
    uint32_t deferred_count;
    tg_waiting deferred[16 * TG_BATCH];
    uint64_t field_budget;
    tg_search *searches[TG_MAX_WORKERS];
    tg_window *windows[TG_MAX_WORKERS];
} tg_batch;

/* answer.c: answers a request, or adds it to the batch. */
bool tg_answer(throng_sim *sim, const tg_waiting *waiting);

/* answer.c: sends an answer. `cursor` counts from the way's start, if there is a way. */
bool tg_serve(throng_sim *sim, const tg_trip *trip, int32_t mode, tg_way *way, int32_t cursor,
              tg_point target);

/* answer.c: sends it along a route from this waypoint on, or straight to the end if that is past.
 */
bool tg_serve_route(throng_sim *sim, const tg_trip *trip, tg_way *way, int32_t cursor);

/* ends.c: fills in the trip's ends, quarry and renewal. */
bool tg_find_ends(throng_sim *sim, tg_trip *trip);

/* tasks.c */
bool tg_add_task(throng_sim *sim, const tg_trip *trip, const tg_way_key *key);
bool tg_run_batch(throng_sim *sim);
void tg_batch_free(tg_batch *batch);
void tg_batch_drop_windows(tg_batch *batch);

/* troops.c: a group's members where they were last heard of; NULL without memory. */
tg_nearest *tg_troop_members(throng_sim *sim, uint32_t group);
bool tg_is_quarry(const throng_sim *sim, uint32_t slot, uint32_t id);

/* leaders.c: sets `served` if it has sent the NPC after a leader. If not, it is to plan. */
bool tg_follow_or_lead(throng_sim *sim, tg_trip *trip, bool *served);
/* leaders.c: of a ball that holds one leader's followers, a headway apart. */
tg_fixed tg_flock_radius(const throng_sim *sim, const tg_trip *trip);
bool tg_leader_appoint(throng_sim *sim, uint32_t slot);
void tg_leader_resign(throng_sim *sim, uint32_t slot);
void tg_leader_moved(throng_sim *sim, uint32_t slot);

static inline bool tg_trip_is_clear(const throng_sim *sim, const tg_trip *trip, tg_point to) {
    return trip->map ? tg_navmap_line_is_clear(trip->map, trip->from, to)
                     : tg_sky_is_clear(sim->navigator.atlas.sky, trip->from, to,
                                       trip->breed->words.radius);
}

/* The tick after the time that it takes to go so far, kept within these tenths of a second. */
static inline int32_t tg_tick_after(const throng_sim *sim, const tg_trip *trip, tg_fixed distance,
                                    int32_t least_tenths, int32_t most_tenths) {
    const int32_t rate = sim->params.tick_rate;
    return sim->params.tick + tg_clamp(distance / tg_max(trip->breed->words.step, 1),
                                       rate * least_tenths / 10, rate * most_tenths / 10);
}

#endif
