/* --npcs and --map-size, against scenarios that are scaled by hand. */
#include "sweep/sheet.h"

#include "base/memory.h"

TEST(the_total_is_shared_in_proportion) {
    shell_ok(SWEEP "--npcs 0,1,2,10,1e2 --ticks 3 --out shared");
    assert_column("shared/results.csv", "groups.red.count", "0|1|1|7|67");
    assert_column("shared/results.csv", "groups.blue.count", "0|0|1|3|33");
    assert_row_is_run("shared/results.csv", 3, "ants.yaml --ticks 3 --set groups.red.count=7");
}

TEST(a_lone_npc_stays_and_waves_grow) {
    shell_ok(SWEEP "--set groups.red.count=99 --set groups.blue.count=1 --npcs 10,200 --ticks 3 "
                   "--set 'events=[{spawn: blue, count: 10}]' --out waves");
    assert_column("waves/results.csv", "groups.red.count", "9|198");
    assert_column("waves/results.csv", "groups.blue.count", "2|22");
}

#define KINDS(lair)                                                                                \
    "ticks: 60\n"                                                                                  \
    "kinds: {ant: {speed: 9, sight: 3, states: {\n"                                                \
    "  out: {do: patrol, transitions: [{when: time_in_state > 0.5, to: back}]},\n"                 \
    "  back: {do: goto, goal: " lair "}}}}\n"

TEST(places_scale_and_bodies_do_not) {
    write_text("small.yaml",
               KINDS("[2, 9]") "world: {size: [20, 10], walls: [[10, 0, 1, 6]], circles: [[6, 5, "
                               "1]], zones: {nest: [1, 1, 3, 3]}}\n"
                               "groups: {a: {kind: ant, count: 5, spawn: nest, route: [[18, 2], "
                               "[3, 8]]}, b: {kind: ant, spawn: [[15.5, 5], [16, 7]]}}\n"
                               "events: [{at: 0.1, block: [4, 7, 2, 1]}, {at: 0.2, move: b, to: "
                               "[12, 1, 4, 4]}]\n");
    write_text("large.yaml",
               KINDS("[4, 18]") "world: {size: [40, 20], walls: [[20, 0, 2, 12]], circles: [[12, "
                                "10, 2]], zones: {nest: [2, 2, 6, 6]}}\n"
                                "groups: {a: {kind: ant, count: 5, spawn: nest, route: [[36, 4], "
                                "[6, 16]]}, b: {kind: ant, spawn: [[31, 10], [32, 14]]}}\n"
                                "events: [{at: 0.1, block: [8, 14, 4, 2]}, {at: 0.2, move: b, to: "
                                "[24, 2, 8, 8]}]\n");
    shell_ok("throng sweep small.yaml --backend cpu --map-size 20,40,40x20,13x77 --out places");
    assert_column("places/results.csv", "map_height", "10|20|20|77");
    assert_row_is_run("places/results.csv", 0, "small.yaml");
    assert_row_is_run("places/results.csv", 1, "large.yaml");
    assert_row_is_run("places/results.csv", 2, "large.yaml");
}

TEST(a_map_is_stretched_whether_a_file_or_rows) {
    write_text("m.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    write_text("m.yaml", "ticks: 20\nworld: {map: m.map}\nkinds: {ant: {states: {a: {do: "
                         "wander}}}}\ngroups: {a: {kind: ant, count: 4}}\n");
    const char *doubled = "m.yaml --set \"world.cells=['..##..', '..##..', '......', '......']\"";
    shell_ok("throng sweep m.yaml --backend cpu --map-size 6 --out file");
    assert_row_is_run("file/results.csv", 0, doubled);
    shell_ok("throng sweep m.yaml --backend cpu --map-size 6 --out rows "
             "--set \"world.cells=['.#.', '...']\"");
    assert_row_is_run("rows/results.csv", 0, doubled);
}

TEST(a_sky_scales_in_depth_too) {
    write_text("sky.yaml", "ticks: 20\nworld: {size: [20, 20, 10]}\n"
                           "kinds: {jet: {speed: 5, states: {fly: {do: goto}}}}\n"
                           "groups: {a: {kind: jet, spawn: [2, 2, 2], goal: [18, 18, 8]}}\n");
    shell_ok("throng sweep sky.yaml --backend cpu --map-size 40 --out sky");
    assert_row_is_run("sky/results.csv", 0,
                      "sky.yaml --set world.size=[40,40,20] --set groups.a.spawn=[4,4,4] "
                      "--set groups.a.goal=[36,36,16]");
}

#define WALKERS "ticks: 90\nkinds: {ant: {speed: 9, states: {go: {do: goto}}}}\n"

TEST(links_orders_and_lists_of_goals_scale_with_the_map) {
    write_text("ways.yaml",
               WALKERS "world: {cells: ['....', '....'], zones: {lane: [1, 0, 1, 2]},\n"
                       "  one_way: {lane: 0}, links: [{from: [0.5, 0.5], to: [3.5, 0.5]}]}\n"
                       "groups: {a: {kind: ant, spawn: [[0.5, 1.5]], goal: [[2.5, 1.5]]}}\n"
                       "events: [{at: 0.5, order: a, to: [3.5, 1]}]\n");
    shell_ok("throng sweep ways.yaml --backend cpu --map-size 8 --out ways");
    assert_row_is_run("ways/results.csv", 0,
                      "ways.yaml --set world.size=[8,4] --set world.zones.lane=[2,0,2,4] "
                      "--set world.links.0.from=[1,1] --set world.links.0.to=[7,1] "
                      "--set groups.a.spawn=[[1,3]] --set groups.a.goal=[[5,3]] "
                      "--set events.0.to=[7,2]");
}

TEST(a_formation_keeps_its_shape_and_a_list_of_goals_cannot_grow) {
    write_text("ranks.yaml",
               WALKERS "world: {size: [30, 20]}\n"
                       "groups: {a: {kind: ant, count: 2, spawn: [0, 0, 8, 20]}}\n"
                       "events: [{order: a, to: [15, 10], formation: {columns: 2}}]\n");
    shell_ok("throng sweep ranks.yaml --backend cpu --npcs 18 --out ranks");
    assert_row_is_run("ranks/results.csv", 0,
                      "ranks.yaml --set groups.a.count=18 --set events.0.formation.columns=6");
    const char *const lists[] = {"groups.a.goal=[[9,1],[9,5]]",
                                 "events.0={order: a, to: [[9,1],[9,5]]}"};
    for (size_t i = 0; i < TG_COUNT_OF(lists); i++) {
        assert_contains(shell("throng sweep ranks.yaml --backend cpu --npcs 1,3 --set '%s' "
                              "--out list%zu",
                              lists[i], i)
                            .err,
                        "a point for each of 2 NPCs, so they cannot be scaled to 3");
    }
    assert_column("list0/results.csv", "status", "ok|failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_total_is_shared_in_proportion),
        cmocka_unit_test(a_lone_npc_stays_and_waves_grow),
        cmocka_unit_test(places_scale_and_bodies_do_not),
        cmocka_unit_test(a_map_is_stretched_whether_a_file_or_rows),
        cmocka_unit_test(a_sky_scales_in_depth_too),
        cmocka_unit_test(links_orders_and_lists_of_goals_scale_with_the_map),
        cmocka_unit_test(a_formation_keeps_its_shape_and_a_list_of_goals_cannot_grow),
    };
    return cmocka_run_group_tests(tests, write_ants, NULL);
}
