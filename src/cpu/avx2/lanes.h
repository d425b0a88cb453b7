/* The moves of several NPCs side by side, word by word, so that one vector instruction does the
 * same for all. Include cpu/dialect.h first. */
#ifndef TG_CPU_AVX2_LANES_H
#define TG_CPU_AVX2_LANES_H

#include "cpu/avx2/transpose.h"
#include "rules/move/foresee.h"
#include "rules/move/move.h"

enum {
    SELF_WORDS = sizeof(Self) / sizeof(int),
    OUTLOOK_WORDS = sizeof(Outlook) / sizeof(int)
};

_Static_assert(SELF_WORDS <= 256, "UNROLLED must unroll the loops over a Self whole");

typedef struct tg_lanes {
    _Alignas(sizeof(lane_words)) lane_words words[SELF_WORDS];
    lane_words fast; /* whether each is on the fast path */
    tg_lane_bodies neighbours;
    lane_words outlooks[OUTLOOK_WORDS];
} tg_lanes;

/* The words of a field of Self. */
#define FIELD(lanes, field) ((lanes)->words + offsetof(Self, field) / sizeof(int))

typedef union self_words {
    Self fields;
    int words[SELF_WORDS];
} self_words;

typedef union outlook_words {
    Outlook fields;
    int words[OUTLOOK_WORDS];
} outlook_words;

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

/* Sets `fast`, and `wall` as for one that is near none. */
tg_lanes_fn tg_lanes_classify;

/* Sets `neighbours` to their own contact bodies, but for the slots. */
tg_lanes_fn tg_lanes_show;

/* Sets `outlooks`. */
tg_lanes_fn tg_lanes_look_out;

/* A lane runs every branch, so the fast path is built three times: for straight lines over open
 * ground, with FAST_WAY_FEATURES, and with FAST_FIGHT_FEATURES as well. */
typedef enum tg_fast_level {
    TG_FAST_STRAIGHT,
    TG_FAST_WAYS,
    TG_FAST_FIGHTS,
    TG_FAST_LEVELS
} tg_fast_level;

/* tg_lanes_STAGE for each stage that asks for vectors. */
#define DECLARE_ONE_BY_ONE(name)
#define DECLARE_BY_HAND(name)
#define DECLARE_VECTORS(name) tg_lanes_fn tg_lanes_##name;
#define DECLARE_VECTORS_IF_FAST(name) extern tg_lanes_fn *const tg_lanes_##name[TG_FAST_LEVELS];
#define DECLARE_STAGE(name, how, wanted, call) DECLARE_##how(name)
MOVE_STAGES(DECLARE_STAGE)

/* For the stages that are BY_HAND. The shorter walks are for when none is loose or buried; and when
 * none met a body or is near a wall either. */
tg_lanes_fn tg_lanes_meet, tg_lanes_walk, tg_lanes_walk_with_room, tg_lanes_walk_alone;

#endif
