/* The moves of several NPCs side by side, word by word, so that one vector instruction does the
 * same for all. Include cpu/dialect.h first. */
#ifndef TG_CPU_AVX2_LANES_H
#define TG_CPU_AVX2_LANES_H

#include "rules/move/foresee.h"
#include "rules/move/move.h"

enum {
    LANES = 8,
    SELF_WORDS = sizeof(Self) / sizeof(int)
};

_Static_assert(SELF_WORDS <= 256, "UNROLLED must unroll the loops over a Self whole");

typedef int lane_words[LANES];

/* A body for each lane that `meets` one: its quads of `places` and `traits`. */
typedef struct tg_lane_bodies {
    _Alignas(sizeof(lane_words)) lane_words meets;
    lane_words place[4], other[4];
} tg_lane_bodies;

typedef struct tg_lanes {
    _Alignas(sizeof(lane_words)) lane_words words[SELF_WORDS];
    lane_words fast; /* whether each is on the fast path */
    tg_lane_bodies neighbours;
} tg_lanes;

/* The words of a field of Self. */
#define FIELD(lanes, field) ((lanes)->words + offsetof(Self, field) / sizeof(int))

typedef union self_words {
    Self fields;
    int words[SELF_WORDS];
} self_words;

RULE void load_lane(const tg_lanes *lanes, int lane, self_words *me) {
    UNROLLED
    for (int word = 0; word < SELF_WORDS; word++) {
        me->words[word] = lanes->words[word][lane];
    }
}

RULE void save_lane(tg_lanes *lanes, int lane, const self_words *me) {
    UNROLLED
    for (int word = 0; word < SELF_WORDS; word++) {
        lanes->words[word][lane] = me->words[word];
    }
}

/* Defines `name`, which runs a stage on one lane. The compiler drops the loads of what the stage
 * does not use, and the stores of what it does not change. */
#define IN_LANE(name, stage)                                                                       \
    RULE void name(Env env, tg_lanes *lanes, int lane, int slot) {                                 \
        self_words me;                                                                             \
        Self *self_pointer = &me.fields;                                                           \
        (void)env;                                                                                 \
        (void)slot;                                                                                \
        load_lane(lanes, lane, &me);                                                               \
        stage;                                                                                     \
        save_lane(lanes, lane, &me);                                                               \
    }

/* Code for all lanes at once. */
typedef void tg_lanes_fn(const tg_env *env, tg_lanes *lanes);

/* Sets `fast`. */
tg_lanes_fn tg_lanes_classify;

/* tg_lanes_STAGE for each stage that asks for vectors. */
#define DECLARE_ONE_BY_ONE(name)
#define DECLARE_SLOW_ONLY(name)
#define DECLARE_BY_HAND(name)
#define DECLARE_VECTORS(name) tg_lanes_fn tg_lanes_##name;
#define DECLARE_VECTORS_IF_FAST DECLARE_VECTORS
#define DECLARE_STAGE(name, how, wanted, call) DECLARE_##how(name)
MOVE_STAGES(DECLARE_STAGE)

/* For the stages that are BY_HAND. The shorter walks are for when none is loose or buried; and when
 * none met a body or is near a wall either. */
tg_lanes_fn tg_lanes_meet, tg_lanes_walk, tg_lanes_walk_with_room, tg_lanes_walk_alone;

/* In steering the lanes are the bodies ahead of one walker, and each adds to a Forecast of its own.
 */
typedef struct tg_lane_forecasts {
    tg_lane_bodies bodies;
    lane_words costs[VEERS], oncoming, traffic;
} tg_lane_forecasts;

void tg_lanes_foresee(const Outlook *outlook, tg_lane_forecasts *lanes);

#endif
