/* The turns of several NPCs side by side, word by word, so that one vector instruction does the
 * same for all. Include cpu/dialect.h first. */
#ifndef TG_CPU_LANES_H
#define TG_CPU_LANES_H

#include "rules/self.h"

enum {
    LANES = 8,
    SELF_WORDS = sizeof(Self) / sizeof(int)
};

typedef int lane_words[LANES];

typedef struct tg_lanes {
    _Alignas(sizeof(lane_words)) lane_words words[SELF_WORDS];
    lane_words plain;

    /* The neighbour that each is to meet, if it has one: its quads of `places` and `traits`. */
    lane_words meets, place[4], other[4];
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

/* Stages for all lanes at once. The first marks the lanes that are plain, and it and the last are
 * for those alone. */
typedef void tg_lanes_fn(const tg_env *env, tg_lanes *lanes);
tg_lanes_fn tg_lanes_set_out, tg_lanes_meet, tg_lanes_walk, tg_lanes_keep_motion,
    tg_lanes_take_stock;

/* Shorter walks: for when none is loose or buried; and all are plain and met nobody as well. */
tg_lanes_fn tg_lanes_walk_with_room, tg_lanes_walk_alone;

#endif
