/* The steer pass, taking a flat world's NPCs in the order of their bodies. */
#ifndef TG_CPU_AVX2_STEERING_H
#define TG_CPU_AVX2_STEERING_H

#include "cpu/avx2/batch.h"
#include "cpu/avx2/order.h"
#include "rules/move/steer.h"

enum {
    MOST_DUE = 256
};

/* With no branch, since in this order it cannot be guessed whose turn it is. */
RULE int list_due(Env env, slot_order *order, int *due) {
    int count = 0;
    for (; order->body < order->body_end && count < MOST_DUE; order->body++) {
        due[count] = slot_of_body(env, order->body);
        count += is_due_to_steer(env, load_contact_traits(env, order->body).id);
    }
    while (has_slots_left(*order) && count < MOST_DUE) {
        const int slot = due[count] = next_slot(env, order);
        count += slot >= 0 && is_due_to_steer(env, read_agent(env, slot).id);
    }
    return count;
}

RULE void steer_in_lane(Env env, tg_lanes *lanes, int lane, int slot) {
    outlook_words outlook;
    UNROLLED
    for (int word = 0; word < OUTLOOK_WORDS; word++) {
        outlook.words[word] = lanes->outlooks[word][lane];
    }
    const Self me = load_self(env, slot);
    const bool wanted = steers(env, me.npc, me.kind, me.state);
    store_npc(env, slot, wanted ? steered(env, me.npc, me.kind, outlook.fields) : unsteered(me.npc),
              me.npc);
}

RULE void steer_batch(Env env, batch *work, const int *due, int count) {
    tg_lanes *lanes = &work->lanes;
    work->used = min(count, LANES);
    for (int lane = 0; lane < LANES; lane++) {
        work->slots[lane] = due[min(lane, count - 1)];
        prefetch_npc(env, due[min(lane + LANES, count - 1)]);
    }
    load_batch(env, work);
    tg_lanes_look_out(env, lanes);
    FOR_LANES(work->all, steer_in_lane)
}

RULE void steer_in_order(Env env, int first, int end) {
    batch work = EMPTY_BATCH;
    slot_order order =
        slots_in_order(env, first * STEER_RUNS, min(end * STEER_RUNS, PARAM(slot_count)));
    while (has_slots_left(order)) {
        int due[MOST_DUE];
        const int count = list_due(env, &order, due);
        for (int i = 0; i < count; i += LANES) {
            steer_batch(env, &work, due + i, count - i);
        }
    }
}

#endif
