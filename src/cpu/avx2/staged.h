/* The move pass, a stage at a time for eight walkers, as MOVE_STAGES asks. */
#ifndef TG_CPU_AVX2_STAGED_H
#define TG_CPU_AVX2_STAGED_H

#include "cpu/avx2/neighbour_list.h"
#include "cpu/avx2/transpose.h"
#include "rules/move/move.h"

/* The last walker also fills any lanes that are left over. */
typedef struct batch {
    tg_lanes lanes;
    int used;
    uint all,
        slow; /* a bit for each lane in use, and for each of those that is off the fast path */
    const int *near;
    lane_words slots, firsts, counts, buried;
} batch;

#define DEFINE_IN_LANE(name, how, wanted, call)                                                    \
    IN_LANE(                                                                                       \
        name##_in_lane, if (wanted) { call; })
MOVE_STAGES(DEFINE_IN_LANE)
IN_LANE(look_up_in_lane, look_up(env, REF(self)))
IN_LANE(send_reports_in_lane, send_reports(env, REF(self), slot))

/* Runs one of those for the lanes whose bits are set. */
#define FOR_LANES(bits, in_lane)                                                                   \
    for (uint left = (bits); left != 0; left &= left - 1) {                                        \
        const int lane = __builtin_ctz(left);                                                      \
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
    int part;
    STORES(GATHER_STORE)
    gather(FIELD(lanes, agent), &READ(agent, 0), places_of(work->slots, 1));
    lane_words rows;
    for (int lane = 0; lane < LANES; lane++) {
        rows[lane] = max(row_in((*FIELD(lanes, agent.state))[lane]), 0);
    }
    gather_table(FIELD(lanes, kind), &READ(tables, 0), *FIELD(lanes, agent.group), Kind_quads);
    gather_table(FIELD(lanes, state), &READ(tables, PARAM(states_at)), rows, State_quads);
}

/* In each round every lane meets its next neighbour. */
RULE void meet_by_hand(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    int rounds = 0;
    for (int lane = 0; lane < LANES; lane++) {
        rounds = max(rounds, work->counts[lane]);
    }
    memcpy(FIELD(lanes, buried), work->buried, sizeof work->buried);
    for (int number = 0; number < rounds; number++) {
        lane_words bodies;
        for (int lane = 0; lane < LANES; lane++) {
            const int meets = lanes->neighbours.meets[lane] = number < work->counts[lane];
            bodies[lane] = meets ? work->near[work->firsts[lane] + number] : 0;
        }
        gather_bodies(env, &lanes->neighbours, bodies);
        tg_lanes_meet(env, lanes);
    }
}

RULE void choose_velocity_by_hand(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    int in_heap = 0;
    int met = 0;
    for (int lane = 0; lane < LANES; lane++) {
        in_heap |= (*FIELD(lanes, npc.flags))[lane] & NPC_LOOSE;
        in_heap |= (*FIELD(lanes, buried))[lane];
        met |= work->counts[lane];
        met |= (*FIELD(lanes, wall.size))[lane] <
               (*FIELD(lanes, kind.radius))[lane] + (*FIELD(lanes, kind.wall_margin))[lane];
    }
    if (in_heap) {
        tg_lanes_walk(env, lanes);
    } else {
        (met ? tg_lanes_walk_with_room : tg_lanes_walk_alone)(env, lanes);
    }
}

#define RUN_ONE_BY_ONE(name) FOR_LANES(work->all, name##_in_lane)
#define RUN_SLOW_ONLY(name) FOR_LANES(work->slow, name##_in_lane)
#define RUN_BY_HAND(name) name##_by_hand(env, work);
#define RUN_VECTORS(name) tg_lanes_##name(env, lanes);
#define RUN_VECTORS_IF_FAST(name)                                                                  \
    if (work->slow != work->all) {                                                                 \
        RUN_VECTORS(name)                                                                          \
    }                                                                                              \
    RUN_SLOW_ONLY(name)
#define RUN_IN_LANES(name, how, wanted, call) RUN_##how(name)

RULE void move_batch(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    work->all = _bzhi_u32(~0U, UINT(work->used));
    load_batch(env, work);
    FOR_LANES(work->all, look_up_in_lane)
    tg_lanes_classify(env, lanes);
    work->slow = zero_lanes(work, lanes->fast);
    MOVE_STAGES(RUN_IN_LANES)
    int part;
    STORES(SCATTER_STORE)
    const uint silent =
        zero_lanes(work, *FIELD(lanes, events)) & zero_lanes(work, *FIELD(lanes, requests));
    FOR_LANES(work->all & ~silent, send_reports_in_lane)
}

RULE void move_walkers(Env env, batch *work, const tg_neighbour_list *list) {
    work->near = list->near;
    for (int first = 0; first < list->walker_count; first += LANES) {
        work->used = min(list->walker_count - first, LANES);
        for (int lane = 0; lane < LANES; lane++) {
            const tg_walker *walker = &list->walkers[first + min(lane, work->used - 1)];
            work->slots[lane] = walker->slot;
            work->firsts[lane] = walker->first;
            work->counts[lane] = walker->count;
            work->buried[lane] = walker->buried;
        }
        move_batch(env, work);
    }
}

RULE void move_in_stages(Env shared, int first, int end, tg_pass_fn *move_alone) {
    const tg_env env = *shared;
    batch work = {0};
    tg_neighbour_list list;
    while (first < end) {
        first = tg_list_neighbours(shared, first, end, &list);
        move_walkers(&env, &work, &list);
        for (int i = 0; i < list.other_count; i++) {
            move_alone(shared, list.others[i], list.others[i] + 1);
        }
    }
}

#endif
