/* The scenarios of examples/studies, and the script that reruns them. */
#include "support/test.h"

#include <string.h>

#include "support/shell.h"
#include "support/summary.h"

#define STUDIES TEST_SOURCE_DIR "/tools/studies --throng " SHELL_THRONG " "
#define RUN "throng run --backend cpu --threads 1 --json " TEST_SOURCE_DIR "/examples/studies/"

TEST(the_script_rewrites_every_table_and_picture_of_the_page) {
    skip_if_without_gl();
    shell_ok(STUDIES "--quick --out trial");
    /* Each table differs from that of the full runs but the hero's, which has no quick form. */
    shell_ok("for name in $(sed -n 's/<!-- table \\(.*\\) -->/\\1/p' trial/studies.md); do "
             "show=\"/table $name --/,/-- end --/p\"; sed -n \"$show\" trial/studies.md >new; "
             "sed -n \"$show\" " TEST_SOURCE_DIR "/docs/studies.md >old; grep -q '^|' new || exit; "
             "[ $name = hero ] || ! cmp new old || exit; done");
    shell_ok("cd trial && ls $(grep -oE 'studies/[a-z-]*[.](svg|png)' studies.md)");
    assert_null(strstr(read_text("trial/studies.md"), "| nan"));
    assert_fails(shell(STUDIES "--quick"), 2, "--quick needs --out");
    assert_fails(shell(STUDIES "6"), 2, "there is no study '6'");
}

TEST(thickets_shelter_the_deer) {
    const char *cover = shell_ok(RUN "predators.yaml");
    const char *bare = shell_ok(RUN "predators.yaml --set 'world.layers.thicket=[[0]]'");
    assert_true(summary_number(cover, "groups.deer.states.hide") > 100);
    assert_summary(bare, "groups.deer.states.hide", "0");
    assert_true(summary_number(cover, "groups.deer.dead") > 0);
}

TEST(both_planners_cross_the_maze_in_much_the_same_time) {
    const char *theta = shell_ok(RUN "maze.yaml");
    const char *astar = shell_ok(RUN "maze.yaml --set groups.runner.planner=astar");
    assert_summary(theta, "ended_by", "through");
    assert_summary(astar, "ended_by", "through");
    assert_close(summary_number(astar, "groups.runner.mean_travel_s") /
                     summary_number(theta, "groups.runner.mean_travel_s"),
                 1, 0.08);
}

TEST(every_soldier_is_timed_with_either_heuristic) {
    static const char *const heuristics[] = {"manhattan", "euclidean"};
    for (int i = 0; i < 2; i++) {
        const char *json =
            shell_ok(RUN "chase.yaml --set groups.soldiers.heuristic=%s", heuristics[i]);
        assert_summary(json, "groups.soldiers.arrived", "10");
        assert_summary(json, "groups.target.dead", "0");
    }
}

TEST(a_flock_crosses_each_sky_with_a_loss_of_at_most_one_percent) {
    static const char *const skies[] = {
        "--set groups.balloons.count=0 --set world.walls=null --set world.circles=null",
        "--set groups.balloons.count=0", ""};
    for (int i = 0; i < 3; i++) {
        const char *json = shell_ok(RUN "flight.yaml --set groups.flock.count=100 %s", skies[i]);
        assert_true(summary_number(json, "groups.flock.left") >= 99);
        assert_int_equal(summary_number(json, "groups.flock.expanded") > 0, i > 0);
    }
}

TEST(the_hero_walks_no_further_by_dp_than_by_astar) {
    const char *dp = shell_ok(RUN "hero.yaml");
    const char *astar = shell_ok(RUN "hero.yaml --set groups.hero.planner=astar");
    assert_summary(dp, "ended_by", "there");
    assert_true(summary_number(dp, "groups.hero.mean_distance") <=
                summary_number(astar, "groups.hero.mean_distance"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_script_rewrites_every_table_and_picture_of_the_page),
        cmocka_unit_test(thickets_shelter_the_deer),
        cmocka_unit_test(both_planners_cross_the_maze_in_much_the_same_time),
        cmocka_unit_test(every_soldier_is_timed_with_either_heuristic),
        cmocka_unit_test(a_flock_crosses_each_sky_with_a_loss_of_at_most_one_percent),
        cmocka_unit_test(the_hero_walks_no_further_by_dp_than_by_astar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
