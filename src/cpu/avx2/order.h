/* The order in which a flat world's NPCs are taken: that of their bodies, so that one finds in the
 * cache the neighbours of the last, however the crowd has mixed. Those with no body follow. */
#ifndef TG_CPU_AVX2_ORDER_H
#define TG_CPU_AVX2_ORDER_H

#include "cpu/prefetch.h"

/* What is left of one share of a pass: some contact bodies, and the slots of the same numbers. */
typedef struct slot_order {
    int body, body_end;
    int slot, slot_end;
    int body_count; /* in all shares */
} slot_order;

RULE slot_order slots_in_order(Env env, int first, int end) {
    int bodies = 0;
    if (DIMS == 2 && !HAS(FEATURE_UNORDERED) && first < end) {
        const Grid last = load_contact_grid(env, PARAM(contact_grids) - 1);
        bodies = load_bin(env, last.first_bin + last.bins).first;
    }
    return (slot_order){first, min(end, bodies), bodies == PARAM(slot_count) ? end : first, end,
                        bodies};
}

RULE bool has_slots_left(slot_order order) {
    return order.body < order.body_end || order.slot < order.slot_end;
}

#define slot_of_body(env, body) load_place(env, body).z

/* Gives -1 for one that its body has its turn by. */
RULE int next_slot(Env env, slot_order *order) {
    if (order->body < order->body_end) {
        return slot_of_body(env, order->body++);
    }
    const int slot = order->slot++;
    return order->body_count > 0 && load_ticket(env, slot).bin >= 0 ? -1 : slot;
}

/* One whose turn comes soon. */
RULE int slot_to_come(Env env, slot_order order) {
    return order.body < order.body_end
               ? slot_of_body(env, min(order.body + SLOTS_AHEAD, order.body_count - 1))
               : slot_ahead(env, order.slot, 1);
}

#endif
