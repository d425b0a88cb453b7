/* The steer pass, taking a flat world's NPCs in the order of their bodies. */
#ifndef TG_CPU_AVX2_STEERING_H
#define TG_CPU_AVX2_STEERING_H

#include "cpu/avx2/batch.h"
#include "cpu/avx2/order.h"
#include "cpu/avx2/rows.h"
#include "cpu/avx2/searches.h"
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

/* Each step is taken for a whole batch before the next, so that the processor works on one NPC
 * while it waits for the numbers or the memory of another. */
typedef struct steering {
    Outlook outlooks[LANES];
    Forecast forecasts[LANES];
    int *ends[LANES]; /* NULL for one whose list was not made */
    int near[LANES][STEER_WORK + 2 * BODIES_A_TEST];
} steering;

LANES_WHERE(lanes_that_steer, steers(env, self.npc, self.kind, self.state))

RULE void list_all_ahead(Env env, uint lanes, steering *all) {
    for (int index = 0; index < PARAM(contact_grids); index++) {
        const Grid grid = load_contact_grid(env, index);
        int ranges[LANES];
        FOR_BITS(lanes) {
            ranges[lane] = range_ahead(env, all->outlooks[lane], index, grid);
        }
        FOR_BITS(lanes) {
            int *end = all->ends[lane];
            int work = STEER_WORK - (int)(end - all->near[lane]);
            all->ends[lane] = list_rows(env, index, centre_ahead(all->outlooks[lane], ranges[lane]),
                                        ranges[lane] + grid.radius, -1, &work, end);
            lanes &= ~(UINT(all->ends[lane] == NULL) << lane);
        }
    }
}

RULE void foresee_for_batch(Env env, const tg_lanes *lanes, uint wanted, steering *all) {
    FOR_BITS(wanted) {
        outlook_words outlook;
        UNROLLED
        for (int word = 0; word < OUTLOOK_WORDS; word++) {
            outlook.words[word] = lanes->outlooks[word][lane];
        }
        all->outlooks[lane] = outlook.fields;
        prefetch_ground(env, outlook.fields.position);
        all->ends[lane] = HAS(FEATURE_UNORDERED) ? NULL : all->near[lane];
    }
    list_all_ahead(env, HAS(FEATURE_UNORDERED) ? 0 : wanted, all);
    FOR_BITS(wanted) {
        if (all->ends[lane]) {
            tg_lane_forecasts sums;
            clear_forecasts(&sums);
            foresee_listed(env, &all->outlooks[lane], all->near[lane], all->ends[lane], &sums);
            all->forecasts[lane] = forecast_of(&sums);
        } else {
            all->forecasts[lane] = foresee_all_in_lanes(env, all->outlooks[lane]);
        }
    }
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
    const uint wanted = lanes_that_steer(env, work);
    steering all;
    foresee_for_batch(env, lanes, wanted, &all);
    FOR_BITS(work->all) {
        const Self me = load_self(env, work->slots[lane]);
        const Npc npc = wanted >> lane & 1
                            ? steered(env, me.npc, me.kind, all.outlooks[lane], all.forecasts[lane])
                            : unsteered(me.npc);
        store_npc(env, work->slots[lane], npc, me.npc);
    }
}

RULE void steer_in_order(Env env, int first, int end) {
    batch work = EMPTY_BATCH;
    slot_order order =
        slots_in_order(env, first * STEER_SLOTS, min(end * STEER_SLOTS, PARAM(slot_count)));
    while (has_slots_left(order)) {
        int due[MOST_DUE];
        const int count = list_due(env, &order, due);
        for (int i = 0; i < count; i += LANES) {
            steer_batch(env, &work, due + i, count - i);
        }
    }
}

#endif
