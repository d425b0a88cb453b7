/* The move pass, a stage at a time for eight walkers. Arithmetic runs for all at once. What reads
 * the map or needs a feature runs for one after another, and only for those that are not plain. */
#ifndef TG_CPU_STAGED_H
#define TG_CPU_STAGED_H

#include "cpu/roll.h"
#include "cpu/transpose.h"
#include "rules/move.h"

/* The last walker also fills any lanes that are left over. */
typedef struct batch {
    tg_lanes lanes;
    int used;
    lane_words slots, firsts, counts, buried;
} batch;

IN_LANE(look_up_in_lane, look_up(env, REF(self)))
IN_LANE(set_out_in_lane, set_out(env, REF(self), slot))
IN_LANE(survey_walls_in_lane, survey_walls(env, REF(self)))
IN_LANE(advance_in_lane, advance(env, REF(self)))
IN_LANE(take_stock_in_lane, take_stock(env, REF(self)))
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

#define GATHER_NPC_QUAD(store, stride, part, a, b, c, d)                                           \
    gather(FIELD(lanes, npc.a), &READ(store, part), places_of(work->slots, stride));
#define SPREAD_NPC_QUAD(store, stride, part, a, b, c, d)                                           \
    spread(FIELD(lanes, npc.a), &READ(store, part), places_of(work->slots, stride));

RULE void gather_table(lane_words *words, const Quad *table, const int *rows, int size) {
    const lane_places from = places_of(rows, size);
    for (int part = 0; part < size; part++) {
        gather(words + 4 * (ptrdiff_t)part, table + part, from);
    }
}

/* As load_self does. */
RULE void load_batch(Env env, batch *work) {
    tg_lanes *lanes = &work->lanes;
    NPC_QUADS(GATHER_NPC_QUAD)
    gather(FIELD(lanes, agent), &READ(agent, 0), places_of(work->slots, 1));
    lane_words rows;
    for (int lane = 0; lane < LANES; lane++) {
        rows[lane] = row_of(quad((*FIELD(lanes, agent.x))[lane], 0, 0, 0));
    }
    gather_table(FIELD(lanes, kind), &READ(tables, 0), *FIELD(lanes, agent.w), KIND_SIZE);
    gather_table(FIELD(lanes, state), &READ(tables, PARAM(states_at)), rows, STATE_SIZE);
}

/* In each round every lane meets its next neighbour. */
RULE void meet_in_rounds(Env env, batch *work, const int *near) {
    tg_lanes *lanes = &work->lanes;
    int rounds = 0;
    for (int lane = 0; lane < LANES; lane++) {
        rounds = max(rounds, work->counts[lane]);
    }
    memcpy(FIELD(lanes, buried), work->buried, sizeof work->buried);
    for (int number = 0; number < rounds; number++) {
        lane_words bodies;
        for (int lane = 0; lane < LANES; lane++) {
            lanes->meets[lane] = number < work->counts[lane];
            bodies[lane] = lanes->meets[lane] ? near[work->firsts[lane] + number] : 0;
        }
        gather(lanes->place, &READ(places, 0), places_of(bodies, 1));
        gather(lanes->other, &READ(traits, 0), places_of(bodies, 1));
        tg_lanes_meet(env, lanes);
    }
}

RULE tg_lanes_fn *choose_walk(const batch *work, bool any_not_plain) {
    int in_heap = 0;
    int met = 0;
    for (int lane = 0; lane < LANES; lane++) {
        in_heap |= (*FIELD(&work->lanes, npc.flags))[lane] & NPC_LOOSE;
        in_heap |= (*FIELD(&work->lanes, buried))[lane];
        met |= work->counts[lane];
    }
    if (in_heap) {
        return tg_lanes_walk;
    }
    return met || any_not_plain ? tg_lanes_walk_with_room : tg_lanes_walk_alone;
}

RULE void move_batch(Env env, batch *work, const int *near) {
    tg_lanes *lanes = &work->lanes;
    const uint all = _bzhi_u32(~0U, UINT(work->used));
    load_batch(env, work);
    FOR_LANES(all, look_up_in_lane)
    tg_lanes_set_out(env, lanes);
    const uint others = zero_lanes(work, lanes->plain);
    FOR_LANES(others, set_out_in_lane)
    meet_in_rounds(env, work, near);
    FOR_LANES(others, survey_walls_in_lane)
    choose_walk(work, others != 0)(env, lanes);
    FOR_LANES(others, advance_in_lane)
    tg_lanes_keep_motion(env, lanes);
    if (others != all) {
        tg_lanes_take_stock(env, lanes);
    }
    FOR_LANES(others, take_stock_in_lane)
    NPC_QUADS(SPREAD_NPC_QUAD)
    const uint silent =
        zero_lanes(work, *FIELD(lanes, events)) & zero_lanes(work, *FIELD(lanes, requests));
    FOR_LANES(all & ~silent, send_reports_in_lane)
}

RULE void move_walkers(Env env, batch *work, const tg_roll *roll) {
    for (int first = 0; first < roll->walker_count; first += LANES) {
        work->used = min(roll->walker_count - first, LANES);
        for (int lane = 0; lane < LANES; lane++) {
            const tg_walker *walker = &roll->walkers[first + min(lane, work->used - 1)];
            work->slots[lane] = walker->slot;
            work->firsts[lane] = walker->first;
            work->counts[lane] = walker->count;
            work->buried[lane] = walker->buried;
        }
        move_batch(env, work, roll->near);
    }
}

RULE void move_in_stages(Env shared, int first, int end, tg_pass_fn *move_alone) {
    const tg_env env = *shared;
    batch work = {0};
    tg_roll roll;
    while (first < end) {
        first = tg_call_roll(shared, first, end, &roll);
        move_walkers(&env, &work, &roll);
        for (int i = 0; i < roll.other_count; i++) {
            move_alone(shared, roll.others[i], roll.others[i] + 1);
        }
    }
}

#endif
