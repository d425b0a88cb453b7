/* Asking early for what a pass will need. Bins and bodies lie in no order that hardware foresees.
 */
#ifndef TG_CPU_PREFETCH_H
#define TG_CPU_PREFETCH_H

#include "rules/space/grid.h"

#if defined(__GNUC__)
#define PREFETCH(place) __builtin_prefetch(&(place))
/* GCC would drop the call, as one that does nothing. */
#define HINT RULE __attribute__((always_inline))
#else
#define PREFETCH(place) (void)&(place)
#define HINT RULE
#endif

enum {
    SLOTS_AHEAD = 12
};

RULE int slot_ahead(Env env, int slot, int leaps) {
    return min(slot + leaps * SLOTS_AHEAD, PARAM(slot_count) - 1);
}

/* The bin of its last tick, which is most often that of this one. */
RULE int last_bin(Env env, int slot) {
    return clamp(load_ticket(env, slot).bin, 0, PARAM(bin_count) - 1);
}

HINT void prefetch_for_count(Env env, int slot) {
    PREFETCH(READ(bins, last_bin(env, slot_ahead(env, slot, 1))));
}

HINT void prefetch_for_allot(Env env, int batch) {
    if (BINS_ARE_SPARSE) {
        const int slots = BINS_A_BATCH >> TICKET_BITS;
        for (int slot = batch * slots; slot < (batch + 1) * slots; slot++) {
            PREFETCH(READ(bins, last_bin(env, slot_ahead(env, slot, 2))));
        }
    }
}

HINT void prefetch_for_fill(Env env, int slot) {
    PREFETCH(READ(bins, last_bin(env, slot_ahead(env, slot, 2))));
    const int body = max(body_in_slot(env, slot_ahead(env, slot, 1)), 0);
    PREFETCH(READ(places, body));
    PREFETCH(READ(traits, body));
}

HINT void prefetch_for_pass(Env env, tg_pass pass, int index) {
    if (pass == TG_PASS_bin_count) {
        prefetch_for_count(env, index);
    } else if (pass == TG_PASS_bin_allot) {
        prefetch_for_allot(env, index);
    } else if (pass == TG_PASS_bin_fill) {
        prefetch_for_fill(env, index);
    }
}

/* The rows above and below are those of the first grid. */
HINT void prefetch_for_scan(Env env, int slot) {
    const int bin = last_bin(env, slot_ahead(env, slot, 2));
    const int row = load_contact_grid(env, 0).columns;
    PREFETCH(READ(bins, bin));
    PREFETCH(READ(bins, max(bin - row, 0)));
    PREFETCH(READ(bins, min(bin + row, PARAM(bin_count) - 1)));
    const int body = max(body_in_slot(env, slot_ahead(env, slot, 1)), 0);
    PREFETCH(READ(places, body));
    PREFETCH(READ(places, body + TG_SPARE_QUADS - 1));
    PREFETCH(READ(traits, body));
}

#define PREFETCH_STORE(store, QUADS, binding) PREFETCH(READ(store, store##_stride *slot));

HINT void prefetch_ground(Env env, Vec position) {
    const int row = min(position.y >> 16, PARAM(height) - 1);
    PREFETCH(env->planes[PLANE_CLEARANCE][row * PARAM(width) + (position.x >> 16)]);
}

HINT void prefetch_npc(Env env, int slot) {
    PREFETCH(READ(agent, slot));
    STORES(PREFETCH_STORE)
    if (HAS(FEATURE_SIGHT)) {
        PREFETCH(READ(sensed, slot));
    }
}

#endif
