/* Which NPC is in which slot, and what the CPU knows of each. No result depends on slots. */
#ifndef TG_SIM_MIRROR_ROSTER_H
#define TG_SIM_MIRROR_ROSTER_H

#include "base/sort.h"
#include "state/backend.h"

typedef struct tg_mirror tg_mirror;

typedef enum tg_standing {
    TG_VACANT,
    TG_PRESENT,
    TG_REMOVED /* by the host; the slot is held until the reports say so too */
} tg_standing;

/* As of the last reports that were taken in. */
typedef struct tg_npc_info {
    uint32_t id, spawn_tick;
    uint8_t group, state;
    uint8_t latest_group; /* as of the last reports that were fetched */
    uint8_t standing;
    bool dead : 1;
    bool stamped : 1;      /* planners see it at `last` */
    uint8_t order_count;   /* it wraps round */
    uint16_t ordered_goal; /* of its present order, as it was given; 0 for none */
    uint32_t ticket;       /* of its latest request; earlier ones are void */
    tg_point home;
    tg_point last;  /* kept up only while it is tracked */
    tg_point order; /* the point that it was ordered to; or in x, the id to chase */
    uint32_t order_size;
    tg_point random_goal;
    int32_t random_draw; /* what that was drawn for */
    uint32_t ordinal;    /* how many joined its group before it */
    struct tg_way *way;
    struct tg_nav_state *nav_state;
    struct tg_agenda *agenda;
} tg_npc_info;

enum {
    TG_NOT_DRAWN = -2
};

typedef struct tg_totals {
    uint32_t count, dead, left, arrived;
    uint64_t travel_ticks;
    uint64_t gone_distance; /* in 256ths of a cell, of those no longer present */
    uint64_t plans, expanded, slips;
    uint32_t longest_travel; /* in ticks */
} tg_totals;

/* Zero is empty. */
typedef struct tg_roster {
    tg_npc_info *infos;
    uint32_t capacity;
    uint32_t used;     /* slots past these have never been taken */
    tg_keyed_list ids; /* slots, by id. Those of the gone are TG_NO_SLOT until the list is packed */
    size_t gone;
    TG_ARRAY(uint32_t) vacant;
    uint32_t next_id, present;
    uint32_t *present_in; /* each group */
    tg_totals *totals;
} tg_roster;

#define TG_NO_SLOT UINT32_MAX

void tg_roster_walk(tg_walk *walk, tg_roster *roster, uint32_t groups);

/* How many more NPCs may be spawned. */
uint32_t tg_roster_room(const tg_mirror *mirror);

/* Makes room for this many more calls of tg_roster_enlist, here and in the back end. */
throng_status tg_roster_reserve(tg_mirror *mirror, uint32_t count, throng_error *error);

/* Grows the back end's working buffers, after a change of the features. */
throng_status tg_roster_fit_buffers(tg_mirror *mirror, throng_error *error);

/* The most that so many slots can report in a tick, but for the hits of the strike pass. */
size_t tg_report_quads(const tg_mirror *mirror, size_t slots);

/* Gives a slot to an id above all that have one. */
uint32_t tg_roster_enlist(tg_roster *roster, uint32_t id, uint32_t group);

void tg_roster_regroup(tg_roster *roster, uint32_t slot, uint32_t group);

/* The two steps of leaving: it no longer counts as present, and its slot is free. */
void tg_roster_withdraw(tg_roster *roster, uint32_t slot);
void tg_roster_vacate(tg_roster *roster, uint32_t slot);

/* TG_NO_SLOT for an id that has none. */
uint32_t tg_roster_find(const tg_roster *roster, uint32_t id);

/* For each slot that is taken, how many others have a lower id. For tg_free(); NULL without memory.
 */
uint32_t *tg_roster_ranks(const tg_roster *roster);

/* As tg_roster_find for a command, which wants one that is present. */
throng_status tg_roster_find_present(const tg_roster *roster, uint32_t id, uint32_t *slot,
                                     throng_error *error);

#endif
