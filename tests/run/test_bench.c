/* `throng bench` and tools/bench. No test here judges a time. */
#include "support/test.h"

#include <string.h>

#include "support/scenes.h"
#include "support/shell.h"
#include "support/summary.h"

#define BENCH TEST_SOURCE_DIR "/tools/bench --throng " SHELL_THRONG " "
#define SMALL "--npcs 100 --ticks 10 --repeat 2 --backend cpu --no-detour "

TEST(it_times_the_ticks_of_an_ordinary_run) {
    const char *json = shell_ok("throng bench melee.yaml --backend cpu --passes --json");
    assert_same_hash(json, shell_ok("throng run melee.yaml --backend cpu --json"));
    assert_summary(json, "npcs", "40");
    assert_summary(json, "timed_ticks", "118");
    assert_true(summary_number(json, "median_ms") <= summary_number(json, "p99_ms"));
    assert_true(summary_number(json, "p99_ms") <= summary_number(json, "longest_ms"));
    assert_true(summary_number(json, "passes_ms.move") > 0);
    assert_summary(shell_ok("throng bench walk.yaml --backend cpu --ticks 1 --json"), "ms_per_tick",
                   "null");
}

TEST(rollbacks_are_timed_and_leave_the_run_as_it_was) {
    const char *json = shell_ok("throng bench melee.yaml --backend cpu --rollback --json");
    assert_same_hash(json, shell_ok("throng run melee.yaml --backend cpu --json"));
    assert_true(summary_number(json, "rollback_ms") > 0);
}

TEST(calls_are_timed_and_muted_reports_leave_the_run_as_it_was) {
    const char *json =
        shell_ok("throng bench melee.yaml --backend cpu --calls --mute-reports --json");
    assert_same_hash(json, shell_ok("throng run melee.yaml --backend cpu --json"));
    assert_true(summary_number(json, "calls_ms.save") > 0);
    assert_true(summary_number(json, "serial_p99_ms") <= summary_number(json, "longest_ms"));
}

TEST(the_script_gives_the_targets_of_real_games) {
    const char *text = shell_ok(BENCH SMALL "mixed rest-million calls volley all-ask");
    assert_contains(text, "Tick of a mixed crowd, 100 NPCs");
    assert_contains(text, "Tick with all at rest, 1,000 NPCs");
    assert_contains(text, "The hash, over a tick, 100 NPCs");
    assert_contains(text, "99th percentile, volley, muted");
    assert_contains(text, "99th percentile, all-ask");
}

TEST(the_first_two_ticks_are_not_timed_and_a_late_feature_costs_none) {
    const char *json = shell_ok("throng bench walk.yaml --verify --json");
    assert_summary(json, "identical", "true");
    assert_summary(json, "timed_ticks", "58");
    /* The first wall brings in the rules that follow routes. */
    json = shell_ok("throng bench walk.yaml --backend gl --json "
                    "--set 'groups.red.goal=[35, 10]' "
                    "--set 'events=[{at: 1, block: [25, 5, 1, 10]}]'");
    assert_true(summary_number(json, "timed_ticks") == 58);
}

TEST(the_built_in_scenes_load_and_mistakes_are_named) {
    shell_ok(
        "for s in open-field million war city flight; do throng check builtin:$s || exit; done");
    assert_fails(shell("throng bench builtin:town"), 2, "the built-in scenarios are");
    assert_fails(shell("throng bench walk.yaml --verify --backend cpu"), 2, "--verify compares");
}

TEST(the_script_gives_the_targets_of_the_parts_asked_for) {
    write_text("peer", "echo '{\"npcs\": '$1', \"ms_per_tick\": 1e9, \"mean_distance\": 7.25}'\n");
    const char *text =
        shell_ok(BENCH SMALL "field million point --peer 'sh peer' --peer-name Slow");
    assert_contains(text, "Rate against Slow");
    assert_contains(text, "7.25");
    assert_contains(text, "Peak memory, 1,000 NPCs");
    assert_contains(text, "all starting on one point");
    assert_contains(text, "the same hash");
    assert_null(strstr(text, "16 times the area"));
    assert_fails(shell(BENCH SMALL "field --peer echo"), 1, "a line of JSON");
    assert_fails(shell(BENCH "town"), 2, "there is no part 'town'");
}

TEST(the_script_measures_the_hierarchy_and_the_longest_tick) {
    write_text("hall.map", "type octile\nheight 3\nwidth 5\nmap\n.....\n..@..\n..@..\n");
    write_text("hall.map.scen", "version 1\n0\thall.map\t5\t3\t0\t2\t4\t2\t6.83\n");
    const char *text = shell_ok(BENCH SMALL "--repeat 1 --no-passes waypoint --map hall.map");
    assert_contains(text, "First waypoint against jps");
    assert_contains(text, "at most 10%  | yes");
    assert_contains(shell_ok(BENCH SMALL "--repeat 1 --no-passes far-goal"),
                    "Longest tick, far-goal, toggled");
}

TEST(the_script_compares_with_another_program) {
    assert_contains(shell_ok(BENCH SMALL "field --against " SHELL_THRONG), "| equal");
    write_text("slow", "#!/bin/sh\necho '{\"npcs\": 100, \"ms_per_tick\": 1e9, "
                       "\"mean_distance\": 1, \"hash\": \"0\"}'\n");
    const char *text = shell_ok("chmod +x slow && " BENCH SMALL "field --against slow");
    assert_contains(text, "| 1,000,000,000.00 | 0.000 | 0.000 to 0.000 | DIFFER");
    assert_fails(shell(BENCH SMALL "field --against no-such-thing"), 1, "nor a commit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_times_the_ticks_of_an_ordinary_run),
        cmocka_unit_test(rollbacks_are_timed_and_leave_the_run_as_it_was),
        cmocka_unit_test(calls_are_timed_and_muted_reports_leave_the_run_as_it_was),
        cmocka_unit_test(the_script_gives_the_targets_of_real_games),
        cmocka_unit_test(the_first_two_ticks_are_not_timed_and_a_late_feature_costs_none),
        cmocka_unit_test(the_built_in_scenes_load_and_mistakes_are_named),
        cmocka_unit_test(the_script_gives_the_targets_of_the_parts_asked_for),
        cmocka_unit_test(the_script_measures_the_hierarchy_and_the_longest_tick),
        cmocka_unit_test(the_script_compares_with_another_program),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
