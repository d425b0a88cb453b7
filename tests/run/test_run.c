/* `throng run`, from the command line. */
#include "support/test.h"

#include "support/photo.h"
#include "support/scenes.h"
#include "support/shell.h"
#include "support/summary.h"

/* With this, EGL finds no driver. */
#define NO_GL "__EGL_VENDOR_LIBRARY_FILENAMES=none.json "

TEST(the_summary_counts_what_happened) {
    skip_if_without_gl();
    const char *json = shell_ok("throng run duel.yaml --json");
    assert_summary(json, "ticks", "60");
    assert_summary(json, "npcs", "2");
    assert_summary(json, "backend", "gl");
    assert_summary(json, "groups.red.dead", "0");
    assert_summary(json, "groups.red.mean_travel_s", "null");
    assert_summary(json, "groups.red.states.rest", "1");
    assert_summary(json, "groups.blue.dead", "1");
    assert_summary(json, "groups.blue.states.stand", "0");
    assert_summary(json, "groups.blue.states.wreck", "1");
    assert_true(summary_number(json, "ms_per_tick") > 0);
    assert_true(summary_number(json, "setup_ms") > 0);

    const char *text = shell_ok("throng run duel.yaml --backend cpu");
    assert_contains(text, "ticks     60 (6.00 s)");
    assert_contains(text, summary_text(json, "hash").text);
    assert_contains(text, "blue: 1 spawned, 1 dead, 0 left, 0 arrived\n  states: stand 0, wreck 1");
}

TEST(a_walk_has_its_time_and_distance) {
    const char *json =
        shell_ok("throng run walk.yaml --set 'groups.red.goal=[35,10]' --backend cpu --json");
    assert_summary(json, "groups.red.arrived", "1");
    assert_close(summary_number(json, "groups.red.mean_distance"), 30, 1.1);
    assert_close(summary_number(json, "groups.red.mean_travel_s"), 3, 0.6);
}

TEST(only_the_scenario_changes_the_hash) {
    const char *json = shell_ok("throng run melee.yaml --backend gl --json");
    assert_true(summary_number(json, "groups.red.dead") > 0);
    assert_same_hash(shell_ok("throng run melee.yaml --backend cpu --threads 1 --json"), json);
    assert_same_hash(shell_ok("throng run melee.yaml --backend cpu --threads 3 --json"), json);
    assert_same_hash(shell_ok("throng run melee.yaml --backend cpu --dump all.csv --png all.png "
                              "--trace 3 --json"),
                     json);
    const char *other = shell_ok("throng run melee.yaml --backend cpu --set seed=2 --json");
    assert_string_not_equal(summary_text(other, "hash").text, summary_text(json, "hash").text);
}

TEST(a_signal_ends_the_run) {
    const char *json = shell_ok("throng run duel.yaml --backend cpu --set until=won --json");
    assert_summary(json, "ended_by", "won");
    assert_in_range(summary_number(json, "ticks"), 21, 30);
}

TEST(the_dump_has_the_first_each_kth_and_the_last_tick) {
    shell_ok("throng run duel.yaml --ticks 35 --dump gl.csv --every 15");
    assert_string_equal(shell_ok("cut -d, -f1-4,11 gl.csv"),
                        "tick,id,group,state,health\n"
                        "0,0,red,watch,1\n0,1,blue,stand,3\n"
                        "15,0,red,fire,1\n15,1,blue,stand,1\n"
                        "30,0,red,rest,1\n30,1,blue,wreck,0\n"
                        "35,0,red,rest,1\n35,1,blue,wreck,0\n");
    assert_contains(read_text("gl.csv"), "x,y,z,vx,vy,vz,health,heading\n"
                                         "0,0,red,watch,10,10,0,0,0,0,1,");
    shell_ok("throng run duel.yaml --ticks 35 --dump cpu.csv --every 15 --backend cpu");
    assert_string_equal(read_text("cpu.csv"), read_text("gl.csv"));
}

TEST(a_snapshot_goes_on_as_the_whole_run_does) {
    const char *whole = shell_ok("throng run melee.yaml --backend cpu --json");
    shell_ok("throng run melee.yaml --ticks 50 --save half.snapshot");
    assert_same_hash(shell_ok("throng run --resume half.snapshot --backend cpu --json"), whole);
    assert_same_hash(shell_ok("throng run melee.yaml --resume half.snapshot --json"), whole);
    assert_fails(shell("throng run --resume half.snapshot --ticks 49 --backend cpu"), 2,
                 "is at tick 50");
    assert_fails(shell("throng run --resume half.snapshot --set seed=2"), 2, "--set");
    assert_fails(shell("head -c 200 half.snapshot >cut; throng run --resume cut --backend cpu"), 2,
                 "cut: ");
}

TEST(the_picture_shows_each_npc_in_its_place) {
    shell_ok("throng run walk.yaml --ticks 0 --backend cpu --png flat.png");
    const photo picture = photo_load("flat.png");
    const blot red = photo_find(picture, HUE_RED);
    const blot blue = photo_find(picture, HUE_BLUE);
    free(picture.rgb);
    assert_close(red.x / picture.width * 40, 5, 0.2);
    assert_close(red.y / picture.height * 20, 10, 0.2);
    assert_close(blue.x / picture.width * 40, 30, 0.2);
    assert_close(blue.y / picture.height * 20, 4, 0.2);
}

TEST(the_picture_of_a_sky_shows_height) {
    shell_ok("throng run sky.yaml --ticks 0 --backend cpu --png low.png");
    shell_ok("throng run sky.yaml --ticks 0 --backend cpu --png high.png "
             "--set 'groups.red.spawn=[10,25,35]'");
    const blot low = png_find("low.png", HUE_RED);
    const blot high = png_find("high.png", HUE_RED);
    assert_true(low.count > 100);
    assert_close(high.x, low.x, 1);
    assert_true(high.y < low.y - 100);
}

TEST(without_opengl_it_uses_the_cpu_and_says_so) {
    const shell_result result = shell(NO_GL "throng run duel.yaml --json");
    assert_fails(result, 0, "using the cpu back end");
    assert_summary(result.out, "backend", "cpu");
    assert_fails(shell(NO_GL "throng run duel.yaml --backend gl"), 3, "OpenGL");
    assert_fails(shell(NO_GL "throng verify duel.yaml"), 3, "OpenGL");
}

TEST(bad_usage_has_its_cause_and_status_2) {
    assert_fails(shell("throng run"), 2, "give a scenario");
    assert_fails(shell("throng rnu duel.yaml"), 2, "'run'");
    assert_fails(shell("throng run none.yaml"), 2, "none.yaml");
    assert_fails(shell("throng run duel.yaml --tick 3"), 2, "--ticks");
    assert_fails(shell("throng run duel.yaml --ticks -1"), 2, "--ticks");
    assert_fails(shell("throng run duel.yaml --ticks"), 2, "--ticks");
    assert_fails(shell("throng run duel.yaml --backend metal"), 2, "metal");
    assert_fails(shell("throng run duel.yaml --every 2"), 2, "needs --dump");
    assert_fails(shell("sed s/sight/sihgt/ duel.yaml >typo.yaml; throng run typo.yaml"), 2,
                 "typo.yaml:8:5: ");
}

TEST(an_output_never_costs_a_file) {
    const char *scenario = read_text("duel.yaml");
    assert_fails(shell("throng run duel.yaml --dump ./duel.yaml"), 2, "already uses");
    assert_fails(shell("throng run duel.yaml --png same --save same"), 2, "already uses");
    assert_fails(shell("throng run duel.yaml --png no/folder.png"), 3, "no/folder.png");
    assert_string_equal(read_text("duel.yaml"), scenario);

    shell_ok("mkdir out; printf kept >out/kept.csv");
    assert_fails(shell("ulimit -f 8; throng run melee.yaml --backend cpu --dump out/kept.csv"), 3,
                 "kept.csv");
    const shell_result stopped = shell(
        "throng run duel.yaml --backend cpu --ticks 5000000 --dump out/kept.csv --every 99 &"
        "for try in $(seq 600); do find out -size +2 | grep -q tmp && break; sleep 0.05; done;"
        "kill $!; wait $!");
    assert_int_equal(stopped.status, 128 + 15);
    assert_string_equal(shell_ok("ls -A out; cat out/kept.csv"), "kept.csv\nkept");
}

TEST(pictures_show_shut_ground_and_gates) {
    write_text("moat.yaml", "world:\n"
                            "  size: [32, 16]\n"
                            "  zones: {moat: [8, 0, 2, 16], gate: [20, 4, 2, 4]}\n"
                            "  costs: {moat: never}\n"
                            "kinds: {k: {}}\n"
                            "groups: {white: {kind: k, spawn: [1, 1], costs: {gate: never}}}\n");
    const int cell = 32; /* pixels */
    shell_ok("throng run moat.yaml --ticks 0 --backend cpu --png moat.png");
    assert_close(png_find("moat.png", HUE_BLUE).x, 9 * cell, 1);
    assert_int_equal(png_find("moat.png", HUE_YELLOW).count, 2 * 4 * cell * cell);
    shell_ok("throng path moat.yaml --from 1,1 --to 1,2 --png route.png");
    assert_close(png_find("route.png", HUE_BLUE).x, 9 * cell, cell / 2.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_counts_what_happened),
        cmocka_unit_test(a_walk_has_its_time_and_distance),
        cmocka_unit_test(only_the_scenario_changes_the_hash),
        cmocka_unit_test(a_signal_ends_the_run),
        cmocka_unit_test(the_dump_has_the_first_each_kth_and_the_last_tick),
        cmocka_unit_test(a_snapshot_goes_on_as_the_whole_run_does),
        cmocka_unit_test(the_picture_shows_each_npc_in_its_place),
        cmocka_unit_test(the_picture_of_a_sky_shows_height),
        cmocka_unit_test(without_opengl_it_uses_the_cpu_and_says_so),
        cmocka_unit_test(bad_usage_has_its_cause_and_status_2),
        cmocka_unit_test(an_output_never_costs_a_file),
        cmocka_unit_test(pictures_show_shut_ground_and_gates),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
