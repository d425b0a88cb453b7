/* The bin_fill pass, which works out the contact bodies of eight NPCs together. */
#ifndef TG_CPU_AVX2_FILLING_H
#define TG_CPU_AVX2_FILLING_H

#include "cpu/avx2/batch.h"
#include "cpu/prefetch.h"
#include "rules/space/bin_fill.h"

RULE void fill_socials(Env env, int slot) {
    const Self me = load_self(env, slot);
    fill_social_bodies(env, slot, social_place(me.npc, me.agent, me.kind),
                       social_traits(slot, me.npc, me.agent));
}

RULE void fill_batch(Env env, batch *work, int first, const int *bodies) {
    tg_lanes *lanes = &work->lanes;
    lane_words in_order;
    Quad places[LANES];
    Quad traits[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        work->slots[lane] = first + lane;
        in_order[lane] = lane;
    }
    load_batch(env, work);
    tg_lanes_show(env, lanes);
    spread(lanes->neighbours.place, places, places_of(in_order, 1));
    spread(lanes->neighbours.other, traits, places_of(in_order, 1));
    for (int lane = 0; lane < LANES; lane++) {
        if (bodies[lane] >= 0) {
            WRITE(places, bodies[lane], places[lane]);
            WRITE(traits, bodies[lane], traits[lane]);
            READ(places, bodies[lane]).z = first + lane;
        }
        if (HAS(FEATURE_SIGHT | FEATURE_FLOCK) && load_ticket(env, first + lane).second_bin >= 0) {
            fill_socials(env, first + lane);
        }
    }
}

enum {
    FILLED_TOGETHER = 4 * LANES /* whose bodies are found, and asked for, before any is written */
};

RULE void fill_in_batches(Env env, int first, int end) {
    batch work = EMPTY_BATCH;
    for (; first + FILLED_TOGETHER <= end; first += FILLED_TOGETHER) {
        int bodies[FILLED_TOGETHER];
        for (int i = 0; i < FILLED_TOGETHER; i++) {
            bodies[i] = body_in_slot(env, first + i);
            PREFETCH(READ(places, max(bodies[i], 0)));
            PREFETCH(READ(traits, max(bodies[i], 0)));
        }
        for (int i = 0; i < FILLED_TOGETHER; i += LANES) {
            fill_batch(env, &work, first + i, bodies + i);
        }
    }
    for (; first < end; first++) {
        bin_fill_pass(env, first);
    }
}

#endif
