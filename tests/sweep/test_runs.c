/* What a sweep runs, and what it records. */
#include "sweep/sheet.h"

#include <math.h>

TEST(every_combination_is_what_run_gives) {
    const char *csv = "a/b/results.csv";
    const shell_result result = shell(SWEEP "--vary groups.red.count=2,4 --repeat 2 --set seed=7 "
                                            "--vary 'world.size=[20,10], [30, 12]' --out a/b");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "groups.red.count=4, world.size=[30, 12]");
    assert_column(csv, "groups.red.count", "2|2|2|2|4|4|4|4");
    assert_column(csv, "seed", "7|8|7|8|7|8|7|8");
    assert_column(csv, "npcs", "5|5|5|5|7|7|7|7");
    assert_string_equal(sheet_cell(csv, 2, "world.size").text, "[30, 12]");
    assert_int_equal(sheet_number(csv, 0, "groups.blue.states.walk"), 3);
    assert_string_equal(sheet_cell(csv, 0, "groups.red.mean_travel_s").text, "");
    assert_row_is_run(csv, 0, "ants.yaml --set seed=7 --set groups.red.count=2");
    assert_row_is_run(csv, 7,
                      "ants.yaml --set seed=8 --set groups.red.count=4 --set world.size=[30,12]");
}

/* The values of t are those of the published tables, for 2 and 11 degrees of freedom. */
TEST(the_summary_has_the_mean_and_its_interval) {
    const struct {
        size_t seeds;
        double t;
        const char *command;
    } cases[] = {{3, 4.3027, SWEEP "--repeat 3 --out mean"},
                 {12, 2.2010, SWEEP "--repeat 12 --out mean"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double n = (double)cases[i].seeds;
        double sum = 0;
        double squares = 0;
        shell_ok("%s", cases[i].command);
        for (size_t run = 0; run < cases[i].seeds; run++) {
            const double value = sheet_number("mean/results.csv", run, "groups.red.mean_distance");
            sum += value;
            squares += value * value;
        }
        const double error = sqrt((squares - sum * sum / n) / (n - 1) / n);
        const double mean = sheet_number("mean/summary.csv", 0, "groups.red.mean_distance.mean");
        const double low = sheet_number("mean/summary.csv", 0, "groups.red.mean_distance.ci_low");
        const double high = sheet_number("mean/summary.csv", 0, "groups.red.mean_distance.ci_high");
        assert_true(fabs(mean - sum / n) < 1e-9 && fabs(low + high - 2 * mean) < 1e-9);
        assert_true(fabs((high - mean) / error - cases[i].t) < 1e-4);
        assert_contains(read_text("mean/report.html"), " ± ");
    }
    shell_ok(SWEEP "--out mean");
    assert_column("mean/summary.csv", "groups.red.mean_distance.ci_low", "");
}

TEST(the_summary_has_the_median_and_the_spread) {
    const char *json = shell_ok(SWEEP "--repeat 3 --out median --json");
    assert_contains(json, "\"runs\": 3, \"failed\": 0, \"cases\": [{\"scenario\": \"ants.yaml\"");
    double t[3];
    for (size_t i = 0; i < 3; i++) {
        t[i] = sheet_number("median/results.csv", i, "ms_per_tick");
    }
    const double low = fmin(t[0], fmin(t[1], t[2]));
    const double high = fmax(t[0], fmax(t[1], t[2]));
    assert_true(low > 0);
    assert_true(sheet_number("median/summary.csv", 0, "ms_per_tick.min") == low);
    assert_true(sheet_number("median/summary.csv", 0, "ms_per_tick.max") == high);
    assert_true(fabs(sheet_number("median/summary.csv", 0, "ms_per_tick.median") -
                     (t[0] + t[1] + t[2] - low - high)) < 1e-9);
}

TEST(scenarios_with_other_groups_share_a_table) {
    shell_ok("sed s/blue/green/ ants.yaml >green.yaml; " SWEEP "green.yaml --out both");
    assert_column("both/results.csv", "scenario", "ants.yaml|green.yaml");
    assert_column("both/results.csv", "groups.blue.count", "3|");
    assert_column("both/results.csv", "groups.green.count", "|3");
}

TEST(a_result_that_differs_from_its_key_gets_a_column) {
    shell_ok(SWEEP "--vary groups.red.count=1,2 --set 'events=[{spawn: red, count: 5}]' --out w");
    assert_column("w/results.csv", "groups.red.count", "1|2");
    assert_column("w/results.csv", "result.groups.red.count", "6|7");
}

TEST(back_ends_and_warm_up_change_no_result) {
    skip_if_without_gl();
    shell_ok("throng sweep ants.yaml --vary backend=cpu,gl --warmup 1000 --ticks 12 --out ends");
    assert_column("ends/results.csv", "backend", "cpu|gl");
    assert_string_not_equal(sheet_cell("ends/results.csv", 0, "renderer").text,
                            sheet_cell("ends/results.csv", 1, "renderer").text);
    assert_row_is_run("ends/results.csv", 0, "ants.yaml --ticks 12");
    assert_row_is_run("ends/results.csv", 1, "ants.yaml --ticks 12");
}

TEST(drawing_adds_frame_rates) {
    const shell_result result =
        shell("throng sweep ants.yaml --vary backend=cpu,gl --render --ticks 6 --out drawn");
    if (strstr(result.err, "without the viewer")) {
        skip();
    }
    assert_int_equal(result.status, 0);
    for (size_t row = 0; row < 2; row++) {
        const double mean = sheet_number("drawn/results.csv", row, "fps_mean");
        const double lowest = sheet_number("drawn/results.csv", row, "fps_min");
        assert_true(lowest > 0 && lowest <= mean);
        assert_true(fabs(mean * sheet_number("drawn/results.csv", row, "ms_per_tick") - 1000) < 1);
        assert_row_is_run("drawn/results.csv", row, "ants.yaml --ticks 6");
    }
    assert_contains(read_text("drawn/report.html"), "Lowest FPS");
}

TEST(a_failed_run_does_not_stop_the_rest) {
    const shell_result result = shell(SWEEP "--vary kinds.ant.speed=2,-1,3 --out some");
    assert_fails(result, 0, "kinds.ant.speed=-1 failed: ");
    assert_column("some/results.csv", "kinds.ant.speed", "2|-1|3");
    assert_column("some/results.csv", "status", "ok|failed|ok");
    assert_contains(sheet_cell("some/results.csv", 1, "error").text, "speed");
    assert_column("some/summary.csv", "failed", "0|1|0");
    assert_contains(read_text("some/report.html"), "Failed runs");
}

TEST(a_run_that_hangs_or_dies_is_recorded) {
    shell_ok(SWEEP "--vary ticks=4000000000,5 --timeout 2 --out slow");
    assert_column("slow/results.csv", "error", "it ran past the --timeout of 2 s|");
    shell_ok("ulimit -c 0; ulimit -t 1; " SWEEP "--vary ticks=4000000000,5 --out killed");
    assert_column("killed/results.csv", "status", "failed|ok");
    assert_contains(sheet_cell("killed/results.csv", 0, "error").text, "ended on signal");
}

TEST(it_fails_when_every_run_does) {
    assert_fails(shell(SWEEP "--map-size 9x9x9 --out none"), 2, "this world is flat");
    assert_column("none/results.csv", "status", "failed");
}

TEST(mistakes_are_refused_before_any_work) {
    static const char *const MISTAKES[][2] = {
        {"--vary groups.red.cuont=1,2", "did you mean 'count'"},
        {"--vary seed", "KEY=A,B,C"},
        {"--vary seed=1,,2", "is empty"},
        {"--vary seed=1,", "is empty"},
        {"--vary seed=1,1", "twice"},
        {"--vary seed=1 --vary seed=2", "varied twice"},
        {"--vary seed=1,2 --repeat 2", "both set seed"},
        {"--vary 'world.size=[20,10'", "unmatched"},
        {"--npcs 10,000", "write 10000"},
        {"--npcs many", "whole numbers"},
        {"--map-size 0", "from 1 to 8192"},
        {"--npcs 1,2 --repeat 100000", "over 100000 runs"},
        {"--rank 2/2", "rank 2 of 2"},
        {"--rank 0/2 --restart", "each other's runs"},
        {"./ants.yaml", "the same scenario"},
    };
    for (size_t i = 0; i < sizeof MISTAKES / sizeof MISTAKES[0]; i++) {
        assert_fails(shell(SWEEP "%s --out never", MISTAKES[i][0]), 2, MISTAKES[i][1]);
    }
    shell_ok("test ! -e never");
    assert_fails(shell(SWEEP), 2, "--out DIR");
    assert_fails(shell(SWEEP "--out ants.yaml"), 2, "Not a directory");
}

TEST(a_terminal_shows_the_time_left) {
    assert_contains(shell_ok("script -qec '" SWEEP "--npcs 3,6 --out seen' /dev/null"),
                    " left: npcs=6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_is_what_run_gives),
        cmocka_unit_test(the_summary_has_the_mean_and_its_interval),
        cmocka_unit_test(the_summary_has_the_median_and_the_spread),
        cmocka_unit_test(scenarios_with_other_groups_share_a_table),
        cmocka_unit_test(a_result_that_differs_from_its_key_gets_a_column),
        cmocka_unit_test(back_ends_and_warm_up_change_no_result),
        cmocka_unit_test(drawing_adds_frame_rates),
        cmocka_unit_test(a_failed_run_does_not_stop_the_rest),
        cmocka_unit_test(a_run_that_hangs_or_dies_is_recorded),
        cmocka_unit_test(it_fails_when_every_run_does),
        cmocka_unit_test(mistakes_are_refused_before_any_work),
        cmocka_unit_test(a_terminal_shows_the_time_left),
    };
    return cmocka_run_group_tests(tests, write_ants, NULL);
}
