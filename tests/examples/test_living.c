/* The stories of the examples of the behaviour language. */
#include "examples/play.h"

#include "support/shell.h"
#include "support/summary.h"

TEST(none_gets_a_warning) {
    const char *const names[] = {"horde", "town", "ants", "wolves"};
    for (int i = 0; i < 4; i++) {
        const shell_result checked = shell("throng check '" EXAMPLES "%s.yaml'", names[i]);
        assert_int_equal(checked.status, 0);
        assert_string_equal(checked.err, "");
    }
}

TEST(the_bell_draws_the_horde_and_the_bitten_join_it) {
    throng_sim *sim =
        play_file(EXAMPLES "horde.yaml",
                  SET("groups.west.count=600", "groups.east.count=600", "groups.citizens.count=200",
                      "groups.guards.count=4", "tick_rate=6"));
    play_to(sim, 2);
    assert_true(summary_of(sim, "west").states[0] > 500);
    play_to(sim, 60);
    assert_true(summary_of(sim, "west").states[0] < 10 && summary_of(sim, "west").dead > 10);
    assert_true(global_of(sim, "bitten") > 50);
    assert_close(global_of(sim, "bitten"), summary_of(sim, "turned").present, 0);
    throng_sim_destroy(sim);
}

TEST(the_town_works_eats_and_sleeps) {
    throng_sim *sim = play_file(EXAMPLES "town.yaml", SET("tick_rate=10"));
    play_to(sim, 50);
    assert_int_equal(summary_of(sim, "farmers").states[0], 0);
    play_to(sim, 220);
    assert_true(global_of(sim, "day") == 2 && global_of(sim, "loaves_sold") > 150);
    assert_true(summary_of(sim, "farmers").states[0] > 115);
    throng_sim_destroy(sim);
}

static double crumbs_stored(const char *override) {
    throng_sim *sim = play_file(EXAMPLES "ants.yaml", SET("tick_rate=10", override));
    play_to(sim, 120);
    const double stored = global_of(sim, "stored");
    throng_sim_destroy(sim);
    return stored;
}

TEST(trails_bring_in_more_food) {
    assert_true(crumbs_stored("seed=1") > 1.5 * crumbs_stored("world.layers.trail.max=0"));
}

TEST(wolves_and_sheep_rise_and_fall_in_turn) {
    throng_sim *sim = play_file(EXAMPLES "wolves.yaml", NULL);
    uint32_t quarter = 0;
    for (int time = 5; time <= 400; time += 5) {
        play_to(sim, time);
        const uint32_t sheep = summary_of(sim, "sheep").present;
        const uint32_t wolves = summary_of(sim, "wolves").present;
        const bool turns[] = {sheep > 650, wolves > 220, sheep < 350, wolves < 130};
        quarter += turns[quarter % 4];
    }
    assert_in_range(quarter, 4 * 3, 4 * 6);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_gets_a_warning),
        cmocka_unit_test(the_bell_draws_the_horde_and_the_bitten_join_it),
        cmocka_unit_test(the_town_works_eats_and_sleeps),
        cmocka_unit_test(trails_bring_in_more_food),
        cmocka_unit_test(wolves_and_sheep_rise_and_fall_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
