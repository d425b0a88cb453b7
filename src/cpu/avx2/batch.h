/* Eight NPCs, read into lanes. */
#ifndef TG_CPU_AVX2_BATCH_H
#define TG_CPU_AVX2_BATCH_H

#include "cpu/avx2/lanes.h"

/* The last NPC also fills any lanes that are left over. */
typedef struct batch {
    tg_lanes lanes;
    int used;
    uint all;  /* a bit for each lane in use */
    int group; /* whose Kind is in every lane, or -1 */
    lane_words slots;

    /* For the move pass. */
    uint slow; /* a bit for each that is off the fast path */
    tg_fast_level level;
    const int *near;
    lane_words firsts, counts, plights;
} batch;

/* Defines `name`, which gives a bit for each lane in use of which something is true. */
#define LANES_WHERE(name, condition)                                                               \
    RULE uint name(Env env, const batch *work) {                                                   \
        uint bits = 0;                                                                             \
        (void)env;                                                                                 \
        for (int lane = 0; lane < LANES; lane++) {                                                 \
            self_words me;                                                                         \
            Self *self_pointer = &me.fields;                                                       \
            (void)self_pointer;                                                                    \
            load_lane(&work->lanes, lane, &me);                                                    \
            bits |= UINT(condition) << lane;                                                       \
        }                                                                                          \
        return bits & work->all;                                                                   \
    }

/* The fields that a flat world lacks are never loaded, and must be 0. */
#define EMPTY_BATCH                                                                                \
    { .used = LANES, .group = -1 }

/* Each `lane` whose bit is set. */
#define FOR_BITS(bits)                                                                             \
    for (int left = INT(bits), lane; lane = INT(_tzcnt_u32(UINT(left))), left != 0;                \
         left &= left - 1)

/* Runs an IN_LANE for those. */
#define FOR_LANES(bits, in_lane)                                                                   \
    FOR_BITS(bits) {                                                                               \
        in_lane(env, lanes, lane, work->slots[lane]);                                              \
    }

/* For a stage that does no harm in the lanes that are left over. */
#define FOR_ALL_LANES(in_lane)                                                                     \
    UNROLLED for (int lane = 0; lane < LANES; lane++) {                                            \
        in_lane(env, lanes, lane, work->slots[lane]);                                              \
    }

/* A bit for each lane in use whose word is 0. */
RULE uint zero_lanes(const batch *work, const int *words) {
    const __m256i zeros =
        _mm256_cmpeq_epi32(_mm256_loadu_si256((const __m256i *)words), _mm256_setzero_si256());
    return _bzhi_u32(UINT(_mm256_movemask_ps(_mm256_castsi256_ps(zeros))), UINT(work->used));
}

/* clang-format off */
#define GATHER_NPC_QUAD(store, a, b, c, d)                                                         \
    gather(FIELD(lanes, npc.a), &READ(store, part++), places_of(work->slots, store##_stride));
#define GATHER_STORE(store, QUADS, binding) part = 0; QUADS(GATHER_NPC_QUAD)
#define SCATTER_NPC_QUAD(store, a, b, c, d)                                                        \
    spread(FIELD(lanes, npc.a), &READ(store, part++), places_of(work->slots, store##_stride));
#define SCATTER_STORE(store, QUADS, binding) part = 0; QUADS(SCATTER_NPC_QUAD)
/* clang-format on */

RULE void gather_table(lane_words *words, const Quad *table, const int *rows, int size) {
    const lane_places from = places_of(rows, size);
    for (int part = 0; part < size; part++) {
        gather(words + 4 * (ptrdiff_t)part, table + part, from);
    }
}

/* As load_self does. */
RULE void load_batch(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    work->all = _bzhi_u32(~0U, UINT(work->used));
    int part;
    STORES(GATHER_STORE)
    gather(FIELD(lanes, agent), &READ(agent, 0), places_of(work->slots, 1));
    lane_words rows;
    for (int lane = 0; lane < LANES; lane++) {
        rows[lane] = max(row_in((*FIELD(lanes, agent.state))[lane]), 0);
    }
    const int *groups = *FIELD(lanes, agent.group);
    int others = 0;
    for (int lane = 0; lane < LANES; lane++) {
        others |= groups[lane] ^ groups[0];
    }
    if (others != 0 || groups[0] != work->group) {
        gather_table(FIELD(lanes, kind), &READ(tables, 0), groups, Kind_quads);
    }
    work->group = others != 0 ? -1 : groups[0];
    gather_table(FIELD(lanes, state), &READ(tables, PARAM(states_at)), rows, State_quads);
}

#endif
