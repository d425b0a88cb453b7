/* Rules over one NPC's neighbours, with a neighbour in each lane and a sum for each. */
#ifndef TG_CPU_AVX2_SUMS_H
#define TG_CPU_AVX2_SUMS_H

#include "cpu/avx2/transpose.h"
#include "rules/move/foresee.h"
#include "rules/move/mates.h"
#include "rules/move/neighbours.h"

#if DIMS == 3
#define tg_lanes_foresee tg_lanes_foresee_3d
#define tg_lanes_add_mates tg_lanes_add_mates_3d
#define tg_lanes_drop_far_and_slow tg_lanes_drop_far_and_slow_3d
#define tg_lanes_meet_mates tg_lanes_meet_mates_3d
#endif

typedef struct tg_lane_forecasts {
    tg_lane_bodies bodies;
    lane_words costs[VEERS], oncoming, traffic;
} tg_lane_forecasts;

void tg_lanes_foresee(const Outlook *outlook, tg_lane_forecasts *lanes);

enum {
    FLOCK_WORDS = sizeof(Flock) / sizeof(int)
};

typedef union flock_words {
    Flock fields;
    int words[FLOCK_WORDS];
} flock_words;

typedef struct tg_lane_flocks {
    tg_lane_bodies bodies;
    lane_words sums[FLOCK_WORDS];
} tg_lane_flocks;

void tg_lanes_add_mates(Vec position, int range, tg_lane_flocks *lanes);

/* Clears `meets` for those. */
void tg_lanes_drop_far_and_slow(const Flyer *flyer, tg_lane_bodies *lanes);

/* What meet_mate adds to. */
typedef struct Asked {
    Vec push, pressure;
    int strain, touching;
} Asked;

enum {
    ASKED_WORDS = sizeof(Asked) / sizeof(int)
};

typedef union asked_words {
    Asked fields;
    int words[ASKED_WORDS];
} asked_words;

typedef struct tg_lane_meetings {
    tg_lane_bodies bodies;
    lane_words sums[ASKED_WORDS], bounds[SECTORS], plights;
} tg_lane_meetings;

/* Clears `meets` for those that it has met. */
void tg_lanes_meet_mates(const Self *me, int margin, tg_lane_meetings *lanes);

#endif
