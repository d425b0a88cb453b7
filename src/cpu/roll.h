/* A roll of the NPCs in some slots, with the bodies that are near each walker. */
#ifndef TG_CPU_ROLL_H
#define TG_CPU_ROLL_H

#include "cpu/passes.h"

enum {
    TG_ROLL_SLOTS = 256,
    TG_NEAR_ROOM = 6144
};

typedef struct tg_walker {
    int slot;
    int first, count; /* in `near` */
    int buried;
} tg_walker;

typedef struct tg_roll {
    int walker_count, other_count;

    /* By their count of neighbours, so that those who share a vector have as many to meet. */
    tg_walker walkers[TG_ROLL_SLOTS];
    int others[TG_ROLL_SLOTS]; /* the slots of those that leave, have inertia or are fragile */
    int near[TG_NEAR_ROOM];
} tg_roll;

/* Takes as many slots from `first` as it has room for, and gives the next. */
int tg_call_roll(const tg_env *shared, int first, int end, tg_roll *roll);

#endif
