/* Ground that slows NPCs, and the routes that weigh it. */
#include "examples/play.h"

#include <stdio.h>

#include "support/shell.h"
#include "support/summary.h"

/* Straight on is 30 cells, 6 of them in mud. The dry way is about 41. */
static const char MOOR[] =
    "tick_rate: 20\n"
    "world: {size: [40, 30], zones: {mud: [17, 0, 6, 21]}, costs: {mud: 2}}\n"
    "kinds:\n"
    "  walker:\n"
    "    speed: 3\n"
    "    states: {go: {do: goto, transitions: [{when: arrived, to: there}]}, there: {}}\n"
    "groups:\n"
    "  walker: {kind: walker, spawn: [5.5, 8.5], goal: [35.5, 8.5]}\n";

typedef struct trip {
    double seconds, in_mud;
} trip;

static trip cross(const char *planner, const char *cost) {
    char choice[99];
    (void)snprintf(choice, sizeof choice, "groups.walker.planner=%s", planner);
    throng_sim *sim = play_text(MOOR, SET(choice, cost));
    trip taken = {0};
    while (!npc_of(sim, 0).arrived && seconds(sim) < 60) {
        step(sim);
        taken.in_mud += is_in_zone(sim, npc_of(sim, 0).position, "mud") ? 0.05 : 0;
    }
    taken.seconds = seconds(sim);
    throng_sim_destroy(sim);
    return taken;
}

static const char *const WEIGHERS[] = {"field", "auto", "astar", "dstar"};

TEST(mud_is_crossed_slowly_when_that_is_quicker) {
    for (size_t i = 0; i < sizeof WEIGHERS / sizeof *WEIGHERS; i++) {
        const trip taken = cross(WEIGHERS[i], "world.costs.mud=2");
        assert_close(taken.in_mud, 4, 0.2);
        assert_close(taken.seconds, 12, 0.4);
    }
}

/* It may graze the corners. Straight on would take 18 seconds, 10 of them in mud. */
static void assert_goes_round(const char *planner) {
    const trip taken = cross(planner, "world.costs.mud=5");
    assert_close(taken.in_mud, 0, 2);
    assert_close(taken.seconds, 14.5, 1.5);
}

TEST(mud_is_gone_round_when_that_is_quicker) {
    for (size_t i = 0; i < sizeof WEIGHERS / sizeof *WEIGHERS; i++) {
        assert_goes_round(WEIGHERS[i]);
    }
}

TEST(the_dearest_of_two_zones_counts) {
    const trip taken = cross("astar", "world={size: [40, 30], costs: {mud: 3, damp: 1.5},"
                                      " zones: {mud: [17, 0, 6, 30], damp: [17, 0, 6, 30]}}");
    assert_close(taken.in_mud, 6, 0.2);
}

TEST(a_planner_that_cannot_weigh_it_says_so) {
    static const char *const planners[] = {"theta", "lazy-theta", "jps", "dp"};
    write_text("moor.yaml", MOOR);
    for (size_t i = 0; i < sizeof planners / sizeof *planners; i++) {
        assert_fails(shell("throng run moor.yaml --set groups.walker.planner=%s", planners[i]), 2,
                     "costs");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mud_is_crossed_slowly_when_that_is_quicker),
        cmocka_unit_test(mud_is_gone_round_when_that_is_quicker),
        cmocka_unit_test(the_dearest_of_two_zones_counts),
        cmocka_unit_test(a_planner_that_cannot_weigh_it_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
