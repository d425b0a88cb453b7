#include "examples/army.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void at_every_rate(const char *yaml, const char *const *overrides, void check(throng_sim *sim)) {
    static const int rates[] = {10, 20, 60};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char rate[32];
        char seed[32];
        (void)snprintf(rate, sizeof rate, "tick_rate=%d", rates[i]);
        (void)snprintf(seed, sizeof seed, "seed=%d", rates[i] + 1);
        const char *all[16] = {rate, seed};
        for (size_t n = 0; overrides && overrides[n]; n++) {
            assert_in_range(n, 0, 12);
            all[2 + n] = overrides[n];
        }
        throng_sim *sim = play_text(yaml, all);
        check(sim);
        throng_sim_destroy(sim);
    }
}

throng_order_def order_to(double x, double y) {
    throng_order_def order = throng_default_order();
    order.goal = (throng_place){THRONG_PLACE_POINT, .point = {x, y, 0}};
    return order;
}

void give(throng_sim *sim, uint32_t first, uint32_t count, throng_order_def order) {
    uint32_t *ids = calloc(count, sizeof *ids);
    assert_non_null(ids);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = first + i;
    }
    throng_error error;
    const throng_status status = throng_sim_give_order(sim, ids, count, &order, &error);
    free(ids);
    if (status != THRONG_OK) {
        fail_msg("%s", error.message);
    }
}

const throng_npc *all_npcs(throng_sim *sim, size_t *count) {
    const throng_npc *npcs = NULL;
    assert_int_equal(throng_sim_read_npcs(sim, &npcs, count, NULL), THRONG_OK);
    return npcs;
}

double play_out_orders(throng_sim *sim, double deadline) {
    for (bool any = true; any;) {
        play_to(sim, seconds(sim) + 0.1);
        size_t count;
        const throng_npc *npcs = all_npcs(sim, &count);
        any = false;
        for (size_t i = 0; i < count; i++) {
            any |= npcs[i].ordered && npcs[i].health > 0;
        }
        if (any && seconds(sim) > deadline) {
            fail_msg("some are still under orders after %g s, at %u Hz", deadline,
                     throng_sim_get_def(sim)->tick_rate);
        }
    }
    return seconds(sim);
}

throng_rect box_of(throng_sim *sim, uint32_t group) {
    throng_vec low = {INFINITY, INFINITY, 0};
    throng_vec high = {0};
    size_t count;
    const throng_npc *npcs = all_npcs(sim, &count);
    for (size_t i = 0; i < count; i++) {
        const throng_vec at = npcs[i].position;
        if (npcs[i].group == group && npcs[i].health > 0) {
            low = (throng_vec){fmin(low.x, at.x), fmin(low.y, at.y), 0};
            high = (throng_vec){fmax(high.x, at.x), fmax(high.y, at.y), 0};
        }
    }
    return (throng_rect){.x = low.x, .y = low.y, .w = high.x - low.x, .h = high.y - low.y};
}

double speed_of(throng_npc npc) {
    return distance_between(npc.velocity, (throng_vec){0});
}
