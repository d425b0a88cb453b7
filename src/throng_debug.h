/* What the program and the tests may see beyond throng.h. Not installed, and free to change. */
#ifndef THRONG_DEBUG_H
#define THRONG_DEBUG_H

#include "throng.h"

typedef struct tg_difference {
    bool found;
    uint32_t tick;
    uint32_t id;        /* the lowest that differs; UINT32_MAX for a difference outside the NPCs */
    const char *field;  /* such as "x" or "health" */
    uint32_t values[2]; /* as stored, in the first and the second simulation */
} tg_difference;

/* Reads two simulations of one definition back, and compares every field of every NPC. */
throng_status tg_debug_compare(throng_sim *first, throng_sim *second, tg_difference *difference,
                               throng_error *error);

/* Adds to one stored field of one NPC in the back end, to plant a difference. */
throng_status tg_debug_nudge(throng_sim *sim, uint32_t id, const char *field, int32_t amount,
                             throng_error *error);

#endif
