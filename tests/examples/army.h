/* What the tests of orders share. Any failure fails the test. */
#ifndef TEST_EXAMPLES_ARMY_H
#define TEST_EXAMPLES_ARMY_H

#include "examples/play.h"

/* Plays a scenario at several tick rates, each with a seed of its own. */
void at_every_rate(const char *yaml, const char *const *overrides, void check(throng_sim *sim));

throng_order_def order_to(double x, double y);

/* To the ids from `first` on. */
void give(throng_sim *sim, uint32_t first, uint32_t count, throng_order_def order);

/* Steps until none is `ordered`, which must be before `deadline`. Gives the time. */
double play_out_orders(throng_sim *sim, double deadline);

/* They last until the next step. */
const throng_npc *all_npcs(throng_sim *sim, size_t *count);

/* The least box round a group's NPCs. */
throng_rect box_of(throng_sim *sim, uint32_t group);
double speed_of(throng_npc npc);

#endif
