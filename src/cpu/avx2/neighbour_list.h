/* The NPCs in some slots, with the bodies that are near each walker. */
#ifndef TG_CPU_AVX2_NEIGHBOUR_LIST_H
#define TG_CPU_AVX2_NEIGHBOUR_LIST_H

#include "cpu/rules.h"

enum {
    TG_LIST_SLOTS = 256,
    TG_NEAR_ROOM = 6144
};

typedef struct tg_walker {
    int slot;
    int first, count; /* in `near` */
    int buried;
} tg_walker;

typedef struct tg_neighbour_list {
    int walker_count, other_count;

    /* By their count of neighbours, so that those who share a vector have as many to meet. */
    tg_walker walkers[TG_LIST_SLOTS];
    int others[TG_LIST_SLOTS]; /* the slots of those that do not fit in a lane */
    int near[TG_NEAR_ROOM];
} tg_neighbour_list;

/* Takes as many slots from `first` as it has room for, and gives the next. */
int tg_list_neighbours(const tg_env *env, int first, int end, tg_neighbour_list *list);

#endif
