/* Some NPCs of a share of the move pass, with the bodies that are near each walker. */
#ifndef TG_CPU_AVX2_NEIGHBOUR_LIST_H
#define TG_CPU_AVX2_NEIGHBOUR_LIST_H

#include "cpu/avx2/order.h"

enum {
    TG_LIST_SLOTS = 256,
    TG_NEAR_ROOM = 6144
};

typedef struct tg_entrant {
    int slot;
    int body;  /* -1 if that is not known */
    int reach; /* to the edges of its neighbours; 0 if it meets none */
    int stood; /* in the last tick */
    Vec position;
} tg_entrant;

typedef struct tg_walker {
    int slot;
    int first, count; /* in `near` */
    int plight;       /* 0 or BURIED */
} tg_walker;

typedef struct tg_neighbour_list {
    int entrant_count, listed_count, walker_count, other_count;
    tg_entrant entrants[TG_LIST_SLOTS];
    int others[TG_LIST_SLOTS]; /* the slots of those that do not fit in a lane */

    /* By their count of neighbours, so that those who share a vector have as many to meet. */
    tg_walker walkers[TG_LIST_SLOTS];
    int near[TG_NEAR_ROOM];
} tg_neighbour_list;

/* Fills `entrants` and `others` with the next slots. */
void tg_list_entrants(const tg_env *env, slot_order *order, tg_neighbour_list *list);

/* Makes `walkers` of as many further entrants as there is room for, but for those whose move would
 * change nothing. */
void tg_list_neighbours(const tg_env *env, tg_neighbour_list *list);

#endif
