/* Formations. Each has an anchor, which moves along a way to its goal with the slots round it. The
 * rules know nothing of that: a member asks for its way twice a second, which tells where it is,
 * and is sent to where its slot will be, at the pace that gets it there in time. */
#ifndef TG_SIM_NAVIGATOR_MARCHES_H
#define TG_SIM_NAVIGATOR_MARCHES_H

#include "sim/mirror/roster.h"
#include "sim/navigator/maps.h"
#include "sim/navigator/slots.h"

enum {
    TG_QUIET_PERIODS = 5 /* a member that has not asked for so long is busy with something else */
};

typedef struct tg_stretch {
    TG_ARRAY(tg_point) points;
    int32_t link; /* the end of a link that it leads to, or -1 */
} tg_stretch;

/* Snapshots hold these numbers. */
typedef enum tg_march_phase {
    TG_MARCH_VACANT,
    TG_MARCH_MUSTERING, /* none has asked for its way yet */
    TG_MARCH_MOVING,
    TG_MARCH_SETTLING, /* the anchor is there, and slots may still be swapped */
    TG_MARCH_HALTED,
    TG_MARCH_PHASES
} tg_march_phase;

typedef struct tg_marcher {
    uint32_t id;
    int32_t heard;   /* the tick in which it last asked; 0 if it has not */
    int32_t arrived; /* likewise */
    bool located;    /* `at` is known, or guessed */
    bool placed;     /* it has a slot */
    tg_point at;     /* from the anchor, as it then was */
    tg_point offset; /* of its slot, on the march */
    tg_point slot;   /* at the goal */
    tg_fixed lag;
} tg_marcher;

typedef struct tg_march {
    tg_march_phase phase;
    int32_t group;          /* whose goal it is; -1 for that of an order */
    tg_formation formation; /* a spacing of 0 is yet to be chosen */
    bool has_facing;
    bool stranded; /* it settles since it has no way, and musters again when the world changes */
    bool reshapes; /* its members have changed since it was laid out */
    tg_point anchor;
    tg_fixed step;       /* of the anchor, in each tick */
    tg_fixed radius;     /* that holds the slots */
    int32_t review_tick; /* when it next looks at its members */
    int32_t reviews;
    int32_t idle_reviews; /* while it settles: since `least_lag` last fell */
    tg_fixed least_lag;
    tg_stretch way;               /* from the anchor on */
    TG_ARRAY(tg_marcher) members; /* by id */
} tg_march;

/* Zero is empty. */
typedef TG_ARRAY(tg_march) tg_marches;

void tg_marches_walk(tg_walk *walk, tg_marches *marches);

/* Frees what one holds, so that its place may be taken again. */
void tg_march_vacate(tg_march *march);

/* What a march is made from. `ids` ascend, and their NPCs are present. */
typedef struct tg_march_def {
    const throng_formation_def *formation;
    const throng_place *goal;
    const double *facing; /* may be NULL */
    const uint32_t *ids;
    size_t count;
    bool queued;
} tg_march_def;

/* Gives 1 + its index, which the members' orders must then name. */
throng_status tg_marches_add(tg_navigator *nav, const tg_march_def *def, uint32_t *march);

/* The slots that it would have. It needs a facing. */
throng_status tg_marches_preview(tg_navigator *nav, const tg_march_def *def, tg_point *slots);

/* One that is bound for a slot has asked for its way. If that is its group's goal, it joins. */
throng_status tg_marches_hear(tg_navigator *nav, uint32_t slot, tg_point position);

/* The same for a member. One who has no slot yet gets one at the next advance. */
void tg_march_hear(const tg_navigator *nav, tg_march *march, tg_marcher *member, tg_point position);

/* Follows a change of an NPC's state, life or standing. */
void tg_marches_note_change(tg_navigator *nav, uint32_t slot, bool arrived);

/* Once in a tick, before requests are answered. */
throng_status tg_marches_advance(tg_navigator *nav);

/* The one that an NPC is in now; NULL for none. */
tg_march *tg_march_of(const tg_navigator *nav, const tg_npc_info *info);

/* NULL if it is none of its members. */
tg_marcher *tg_marcher_of(const tg_march *march, uint32_t id);

/* In sixteenths. The map may be NULL. */
static inline int32_t tg_cost_under(const tg_navmap *map, tg_point at) {
    const throng_world *world = map ? tg_navmap_world(map) : NULL;
    const int32_t x = at.x >> TG_FIXED_BITS;
    const int32_t y = at.y >> TG_FIXED_BITS;
    return world && world->costs && tg_world_contains(world, x, y)
               ? world->costs[tg_world_index(world, x, y)]
               : TG_COST_ONE;
}

/* The ticks between two requests of a member, and between two reviews. */
int32_t tg_march_period(const tg_navigator *nav);

/* The point so far along the anchor's way, or else its end, with `far` cut down to match. */
tg_point tg_march_ahead(const tg_march *march, tg_fixed *far);

/* ranks.c: lays out the slots for the members that it has, and gives them out. */
throng_status tg_ranks_form(tg_navigator *nav, tg_march *march);

/* ranks.c: gives the same slots out again, if that is much shorter. */
throng_status tg_ranks_dress(tg_navigator *nav, tg_march *march);

/* ranks.c: the map of its widest member; NULL in a 3D world. */
throng_status tg_ranks_map(tg_navigator *nav, const tg_march *march, const tg_navmap **map);

/* ranks.c: the slots for its members, in no order. It chooses the spacing, and frees the centre. */
throng_status tg_ranks_lay_out(tg_navigator *nav, tg_march *march, tg_point *offsets,
                               tg_point *slots);

#endif
