/* The behaviour language, compiled: the records of rules/schema/behaviour.h, and what is known of
 * them. */
#ifndef TG_FSM_PROGRAM_H
#define TG_FSM_PROGRAM_H

#include <string.h>

#include "base/fixed.h"
#include "rules/schema/behaviour.h"
#include "throng.h"

enum {
    TG_MAX_VARIABLES = 256, /* names, in all kinds together */
    TG_MAX_FILTERS = 31     /* senses with a `state` or a `when`, of which equal ones count once */
};

typedef struct tg_program {
    const Quad *code;
    int32_t size;
    int32_t features;
    /* As the passes are told them. */
    int32_t filters_at, layers_at;
    int32_t variable_stride, hit_stride, sense_count, quota_count, layer_count;
    int32_t plane_count, substeps; /* of the living layers */
    bool splashes, spawns;
    uint32_t variable_count;
    const char **variables;
    bool *variable_used, *global_used; /* by any value or effect */
} tg_program;

/* -1 for an unknown name. */
int32_t tg_program_find_variable(const tg_program *program, const char *name);

/* The plane of one of the world's layers among the living ones; -1 if it does not live. */
int32_t tg_living_plane(const throng_world_def *world, uint32_t layer);

/* A number with FRACTION_BITS after the point. */
typedef int64_t tg_wide;

#define TG_WIDE_ONE ((double)((tg_wide)1 << FRACTION_BITS))

static inline double tg_saturate(double number) {
    return tg_greater(-THRONG_MOST_VALUE, tg_lesser(number, THRONG_MOST_VALUE));
}

static inline tg_wide tg_to_wide(double number) {
    return tg_round(tg_saturate(number) * TG_WIDE_ONE);
}

static inline double tg_from_wide(tg_wide value) {
    return (double)value / TG_WIDE_ONE;
}

/* A quad holds two, each with its low word first. */
static inline tg_wide tg_wide_at(const Quad *quads, size_t index) {
    const Quad pair = quads[index / 2];
    const uint64_t high = (uint32_t)(index % 2 ? pair.w : pair.y);
    return (tg_wide)(high << 32 | (uint32_t)(index % 2 ? pair.z : pair.x));
}

static inline Quad tg_wide_pair(tg_wide first, tg_wide second) {
    return quad((int32_t)(uint32_t)(uint64_t)first, (int32_t)(first >> 32),
                (int32_t)(uint32_t)(uint64_t)second, (int32_t)(second >> 32));
}

/* `columns` is that of a Behaviour. -1 if its kind lacks the variable. */
static inline int32_t tg_program_column(const tg_program *program, int32_t columns,
                                        int32_t variable) {
    int32_t words[4];
    memcpy(words, &program->code[columns + variable / 4], sizeof words);
    return words[variable % 4];
}

#endif
