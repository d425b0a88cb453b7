/* The move pass, a stage at a time for eight walkers, as MOVE_STAGES asks. */
#ifndef TG_CPU_AVX2_STAGED_H
#define TG_CPU_AVX2_STAGED_H

#include "cpu/avx2/batch.h"
#include "cpu/avx2/neighbour_list.h"
#include "rules/move/fast_path.h"

#define DEFINE_IN_LANE(name, how, wanted, call)                                                    \
    LANES_WHERE(lanes_to_##name, wanted)                                                           \
    IN_LANE(name##_in_lane, call)
MOVE_STAGES(DEFINE_IN_LANE)
LANES_WHERE(lanes_on_ways, is_among(mode_of(self.npc.flags), MODES_IN_POOL))
LANES_WHERE(lanes_near_walls, self.room < wall_reach(REF(self)))
IN_LANE(look_up_in_lane, look_up(env, REF(self)))
IN_LANE(fetch_cost_in_lane, self.fetched.cost = cost_at(env, self.kind, position_of(self.npc)))
IN_LANE(fetch_way_in_lane, fetch_way(env, REF(self)))
IN_LANE(fetch_enemy_in_lane, fetch_enemy(env, REF(self), slot))
IN_LANE(find_wall_in_lane, find_wall(env, REF(self), position_of(self.npc)))

/* Not by IN_LANE, which would save every word again after a stage that writes to a buffer. */
RULE void send_reports_in_lane(Env env, const tg_lanes *lanes, int lane, int slot) {
    self_words me;
    load_lane(lanes, lane, &me);
    send_reports(env, &me.fields, slot);
}

/* Finds who is on the fast path, and reads what they will need. */
RULE void fetch_for_batch(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    const uint on_ways = HAS(FEATURE_ROUTES | FEATURE_FIELDS) ? lanes_on_ways(env, work) : 0;
    work->level =
        on_ways != 0 || HAS(FEATURE_ZONES | FEATURE_COSTS) ? TG_FAST_WAYS : TG_FAST_STRAIGHT;
    FOR_ALL_LANES(look_up_in_lane)
    FOR_LANES(on_ways, fetch_way_in_lane)
    FOR_LANES(HAS(FEATURE_COSTS) ? work->all : 0, fetch_cost_in_lane)
    if (HAS(FEATURE_SIGHT)) {
        work->level = TG_FAST_FIGHTS;
        FOR_ALL_LANES(fetch_enemy_in_lane)
    }
    tg_lanes_classify(env, lanes);
    work->slow = zero_lanes(work, lanes->fast);
    FOR_LANES(lanes_near_walls(env, work) & ~work->slow, find_wall_in_lane)
    /* Off the fast path, one may change its copy of its Kind. */
    work->group = work->slow != 0 ? -1 : work->group;
}

/* In each round every lane meets its next neighbour. */
RULE void meet_by_hand(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    int rounds = 0;
    for (int lane = 0; lane < LANES; lane++) {
        rounds = max(rounds, work->counts[lane]);
    }
    memcpy(FIELD(lanes, plight), work->plights, sizeof work->plights);
    const __m256i firsts = _mm256_loadu_si256((const __m256i *)work->firsts);
    const __m256i counts = _mm256_loadu_si256((const __m256i *)work->counts);
    for (int number = 0; number < rounds; number++) {
        const __m256i meets = _mm256_cmpgt_epi32(counts, _mm256_set1_epi32(number));
        lane_words bodies;
        _mm256_storeu_si256((__m256i *)bodies,
                            _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), work->near + number,
                                                        firsts, meets, sizeof(int)));
        _mm256_store_si256((__m256i *)lanes->neighbours.meets, meets);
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
        in_heap |= (*FIELD(lanes, plight))[lane] & BURIED;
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

#define RUN_ONE_BY_ONE(name) FOR_LANES(lanes_to_##name(env, work), name##_in_lane)
#define RUN_BY_HAND(name) name##_by_hand(env, work);
#define RUN_VECTORS(name) tg_lanes_##name(env, lanes);
#define RUN_VECTORS_IF_FAST(name)                                                                  \
    if (work->slow != work->all) {                                                                 \
        tg_lanes_##name[work->level](env, lanes);                                                  \
    }                                                                                              \
    FOR_LANES(work->slow &lanes_to_##name(env, work), name##_in_lane)
#define RUN_IN_LANES(name, how, wanted, call) RUN_##how(name)

RULE void move_batch(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    load_batch(env, work);
    fetch_for_batch(env, work);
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
            work->plights[lane] = walker->plight;
        }
        move_batch(env, work);
    }
}

RULE void move_in_stages(Env shared, int first, int end, tg_pass_fn *move_alone) {
    const tg_env env = *shared;
    batch work = EMPTY_BATCH;
    for (int lane = 0; lane < LANES; lane++) {
        (*FIELD(&work.lanes, fetched.cost))[lane] = COST_ONE;
    }
    tg_neighbour_list list;
    for (slot_order order = slots_in_order(&env, first, end); has_slots_left(order);) {
        tg_list_entrants(shared, &order, &list);
        while (list.listed_count < list.entrant_count) {
            tg_list_neighbours(shared, &list);
            move_walkers(&env, &work, &list);
        }
        for (int i = 0; i < list.other_count; i++) {
            move_alone(shared, list.others[i], list.others[i] + 1);
        }
    }
}

#endif
