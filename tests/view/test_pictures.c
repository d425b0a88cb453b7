/* What `throng view` draws, with no window. */
#include "support/test.h"

#include <stdio.h>

#include "base/memory.h"
#include "support/photo.h"
#include "support/scenes.h"
#include "support/shell.h"
#include "support/summary.h"

#define VIEW "throng view --headless --size 400x200 "
#define ON_CPU "--backend cpu "
#define WALKING "walk.yaml --set 'groups.red.goal=[35,10]' "
#define LOBBING ON_CPU "duel.yaml --keys h --set 'kinds.gun.weapon={speed: 2, cooldown: 60}' "

static const double CELL_PIXELS = 9.7;

static blot look(const char *arguments, hue wanted) {
    shell_ok(VIEW "--png look.png %s", arguments);
    return png_find("look.png", wanted);
}

TEST(both_back_ends_look_alike) {
    const blot gl = look("melee.yaml --keys h --ticks 80 --fps 1 --backend gl", HUE_BLUE);
    const blot cpu = look("melee.yaml --keys h --ticks 80 --fps 1 --backend cpu", HUE_BLUE);
    assert_true(gl.count > 100);
    assert_close(gl.count, cpu.count, gl.count / 10.0);
    assert_close(gl.x, cpu.x, 2);
    assert_close(gl.y, cpu.y, 2);
}

TEST(shots_fly_and_wrecks_fade) {
    const char *backends[] = {"gl", "cpu"};
    for (size_t i = 0; i < 2; i++) {
        char arguments[128];
        (void)snprintf(arguments, sizeof arguments, "duel.yaml --keys h --ticks 11 --backend %s",
                       backends[i]);
        const blot shot = look(arguments, HUE_YELLOW);
        assert_true(png_find("look.png", HUE_BLUE).count > 50);
        assert_true(shot.count > 0);
        assert_in_range(shot.x, 200 - 9.3 * CELL_PIXELS, 200 - 4 * CELL_PIXELS);
    }
    assert_int_equal(look("duel.yaml --keys h --ticks 40 --fps 1 " ON_CPU, HUE_BLUE).count, 0);
}

TEST(motion_is_smooth_between_ticks) {
    shell_ok(VIEW WALKING "--keys h --set tick_rate=2 --fps 8 --frames 16 --record smooth");
    double before = png_find("smooth/000008.png", HUE_RED).x;
    for (int frame = 9; frame <= 16; frame++) {
        char path[64];
        (void)snprintf(path, sizeof path, "smooth/%06d.png", frame);
        const double x = png_find(path, HUE_RED).x;
        assert_close(x - before, 10 * CELL_PIXELS / 8, 1.5);
        before = x;
    }
}

TEST(a_crowd_of_specks_keeps_its_colours) {
    const blot red = look("melee.yaml --keys h --paused --set 'world.size=[1600,800]' "
                          "--set 'groups.red.spawn=[100,100,200,200]' --set groups.red.count=20000 "
                          "--set groups.red.planner=field " ON_CPU,
                          HUE_RED);
    const double side = 200 * CELL_PIXELS / 40;
    assert_close(red.count, side * side, side * side / 4);
    assert_close(red.x, 6 + side, 2);
}

TEST(routes_fields_and_textures_are_shown) {
    const char *const keys[] = {"h", "hr", "hf", "hc", "ht", "htt", "httt", "htttt"};
    for (size_t i = 0; i < 8; i++) {
        shell_ok(VIEW "melee.yaml --ticks 10 --fps 1 --keys %s --png key%zu.png " ON_CPU, keys[i],
                 i);
    }
    assert_string_equal(shell_ok("cksum key[0-6].png | cut -d' ' -f1 | sort | uniq -d"), "");
    shell_ok("cmp key0.png key7.png");
    assert_true(png_find("key1.png", HUE_YELLOW).count > png_find("key0.png", HUE_YELLOW).count);
}

TEST(variables_layers_and_slow_shots_are_shown) {
    write_text(
        "moods.yaml",
        "world: {size: [40, 20], layers: {a: {}, b: {}, c: {}, d: {start: [[0], [0], [0], [0]]}}}\n"
        "kinds: {k: {radius: 1, vars: {mood: x}}}\n"
        "groups: {yellow: {kind: k, spawn: [[5, 3], [35, 3]]}}\n");
    assert_int_equal(look("moods.yaml --keys h --paused " ON_CPU, HUE_RED).count, 0);
    const char *backends[] = {"gl", "cpu"};
    for (size_t i = 0; i < 2; i++) {
        shell_ok(VIEW "moods.yaml --keys hv --paused --png look.png --backend %s", backends[i]);
        assert_close(png_find("look.png", HUE_RED).x, 200 + 15 * CELL_PIXELS, 3);
        assert_close(png_find("look.png", HUE_BLUE).x, 200 - 15 * CELL_PIXELS, 3);
    }
    assert_fails(shell(VIEW "moods.yaml --follow 1 --frames 2 --backend gl"), 0, "var.mood 35");
    const blot wet =
        look("moods.yaml --keys h --paused --set world.layers.d.start.3.0=9 " ON_CPU, HUE_BLUE);
    assert_close(wet.y, 100 + 7.5 * CELL_PIXELS, 5);
    const blot early = look(LOBBING "--ticks 8", HUE_YELLOW);
    const blot late = look(LOBBING "--ticks 22", HUE_YELLOW);
    assert_true(early.count > 0 && late.x > early.x + 2);
}

TEST(the_overlay_scales) {
    const blot normal = look("walk.yaml --paused " ON_CPU, HUE_YELLOW);
    const blot doubled = look("walk.yaml --paused --ui-scale 2 " ON_CPU, HUE_YELLOW);
    assert_close(doubled.x, 2 * normal.x, 0.3 * normal.x);
    assert_true(doubled.count > 2 * normal.count);
}

TEST(a_recording_never_replaces_another) {
    shell_ok(VIEW WALKING ON_CPU "--ticks 4 --fps 10 --record frames");
    assert_string_equal(shell_ok("ls frames"), "000001.png\n000002.png\n000003.png\n000004.png\n");
    assert_fails(shell(VIEW WALKING ON_CPU "--record frames"), 2, "holds a recording");
}

TEST(a_video_goes_through_ffmpeg_or_else_to_frames) {
    const char *record = "$(command -v throng) view --headless --size 400x200 walk.yaml " ON_CPU
                         "--frames 3 --record film.mp4";
    assert_fails(shell("env PATH=/nowhere %s", record), 0, "ffmpeg is not installed");
    assert_string_equal(shell_ok("ls film-frames | tail -n 1"), "000003.png\n");

    shell_ok("mkdir counting failing");
    write_text("counting/ffmpeg", "#!/bin/sh\nfor last; do :; done; wc -c >\"${last#file:}\"\n");
    write_text("failing/ffmpeg", "#!/bin/sh\nexit 1\n");
    shell_ok("chmod +x */ffmpeg; env PATH=\"counting:$PATH\" %s", record);
    assert_contains(read_text("film.mp4"), "720000");
    assert_fails(shell("env PATH=\"failing:$PATH\" %s", record), 3, "film.mp4: ffmpeg");
    assert_contains(read_text("film.mp4"), "720000");
}

TEST(a_target_that_no_count_holds_is_status_1) {
    const shell_result result = shell(VIEW "walk.yaml --stress --fps 100000 --json " ON_CPU);
    assert_fails(result, 1, "2 NPCs: ");
    assert_summary(result.out, "npcs", "0");
    assert_summary(result.out, "missed_npcs", "1");
    assert_summary(result.out, "finished", "true");
    assert_fails(shell(VIEW "walk.yaml --stress --frames 2 " ON_CPU), 1, "stopped early");
}

TEST(bad_usage_is_refused_before_a_window_opens) {
    assert_fails(shell("throng view --size 800"), 2, "1920x1080");
    assert_fails(shell("throng view --size 9x9"), 2, "--size");
    assert_fails(shell("throng view --keys z"), 2, "--keys");
    assert_fails(shell("throng view --stress --paused"), 2, "--stress");
    assert_fails(shell("throng view none.yaml"), 2, "none.yaml");
    assert_fails(shell("throng view walk.yaml --png walk.yaml"), 2, "already uses");
    assert_fails(shell(VIEW "walk.yaml --follow 2 " ON_CPU), 2, "--follow 2");
}

TEST(the_ground_is_shown_as_it_is_to_the_selected_group) {
    write_text("gate.yaml", "tick_rate: 10\n"
                            "world: {size: [40, 20], zones: {gate: [24, 0, 4, 20]}}\n"
                            "kinds: {k: {states: {go: {do: goto}}}}\n"
                            "groups:\n"
                            "  white: {kind: k, spawn: [20, 10]}\n"
                            "  pink: {kind: k, spawn: [20, 12], goal: [35, 10]}\n"
                            "events: [{at: 0.2, costs: {gate: never}, for: pink}]\n");
    assert_close(look("gate.yaml --keys h --ticks 5 --fps 2 " ON_CPU, HUE_YELLOW).x,
                 200 + 6 * CELL_PIXELS, 2);
    assert_int_equal(
        look("gate.yaml --keys h --ticks 5 --fps 2 --follow 0 " ON_CPU, HUE_BLUE).count, 0);
    assert_true(look("gate.yaml --keys h --ticks 5 --fps 2 --follow 1 " ON_CPU, HUE_BLUE).count >
                5000);
    shell_ok("throng run gate.yaml --ticks 8 --save shut.snap --set 'events.0.at=0' " ON_CPU);
    assert_fails(shell(VIEW "--resume shut.snap --follow 1 --frames 1 " ON_CPU), 0,
                 "cut off from its goal");
}

TEST(links_and_one_way_zones_are_shown) {
    const char *const ways[] = {"world.links=[]", "world.one_way={west: 0}",
                                "world.one_way={west: 90}",
                                "world.links=[{from: [5, 2], to: [30, 2]}]",
                                "world.links=[{from: [5, 2], to: [30, 2], one_way: true}]"};
    for (size_t i = 0; i < TG_COUNT_OF(ways); i++) {
        const char *scene = "walk.yaml --set 'world.zones={west: [0, 0, 9, 9]}' " ON_CPU;
        if (i % 2 == 0) { /* The viewer is slower to start, and draws the same lines. */
            shell_ok(VIEW "%s --set '%s' --keys h --paused --png way%zu.png", scene, ways[i], i);
        }
        shell_ok("throng run %s --set '%s' --ticks 0 --png way%zu-run.png", scene, ways[i], i);
    }
    assert_string_equal(shell_ok("cksum way*.png | cut -d' ' -f1 | sort | uniq -d"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_layers_and_slow_shots_are_shown),

        cmocka_unit_test(both_back_ends_look_alike),
        cmocka_unit_test(shots_fly_and_wrecks_fade),
        cmocka_unit_test(motion_is_smooth_between_ticks),
        cmocka_unit_test(a_crowd_of_specks_keeps_its_colours),
        cmocka_unit_test(routes_fields_and_textures_are_shown),
        cmocka_unit_test(the_overlay_scales),
        cmocka_unit_test(a_recording_never_replaces_another),
        cmocka_unit_test(a_video_goes_through_ffmpeg_or_else_to_frames),
        cmocka_unit_test(a_target_that_no_count_holds_is_status_1),
        cmocka_unit_test(bad_usage_is_refused_before_a_window_opens),
        cmocka_unit_test(the_ground_is_shown_as_it_is_to_the_selected_group),
        cmocka_unit_test(links_and_one_way_zones_are_shown),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
