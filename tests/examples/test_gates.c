/* Ground that is shut to some, and what those do who are cut off. */
#include "examples/army.h"

#include <math.h>

static const char GATE[] =
    "world:\n"
    "  size: [42, 40]\n"
    "  walls: [[20, 0, 2, 4], [20, 8, 2, 27]]\n"
    "  zones: {gate: [20, 4, 2, 4], yard: [38, 2, 4, 8], end: [20, 35, 2, 5]}\n"
    "kinds:\n"
    "  unit: {speed: 3, states: {walk: {do: goto, transitions: [{when: arrived, to: done}]}, done: "
    "{do: die}}}\n"
    "groups:\n"
    "  blue: {kind: unit, count: 30, spawn: [2, 2, 10, 10], goal: yard}\n"
    "  red: {kind: unit, count: 30, spawn: [2, 2, 10, 10], goal: yard, costs: {gate: never}}\n";

static const throng_rect GATE_CELLS = {.x = 20, .y = 4, .w = 2, .h = 4};

enum {
    BLUE,
    RED
};

static size_t count_in_gate(throng_sim *sim, uint32_t group) {
    size_t count;
    size_t found = 0;
    const throng_npc *npcs = all_npcs(sim, &count);
    for (size_t i = 0; i < count; i++) {
        found += npcs[i].group == group && fabs(npcs[i].position.x - 21) < 1.29 &&
                 npcs[i].position.y < 30;
    }
    return found;
}

static void go_round(throng_sim *sim) {
    for (; summary_of(sim, "red").arrived < 30; step(sim)) {
        assert_true(count_in_gate(sim, RED) == 0 && seconds(sim) < 45);
        assert_true(seconds(sim) < 22 || summary_of(sim, "blue").arrived == 30);
    }
    assert_true(seconds(sim) > 20);
}

TEST(only_those_whom_it_is_open_to_use_a_gate) {
    at_every_rate(GATE, NULL, go_round);
    at_every_rate(GATE, SET("groups.red.planner=astar"), go_round);
    at_every_rate(GATE,
                  SET("groups.red.planner=dstar", "groups.red.costs=null",
                      "kinds.unit.costs={gate: never}", "groups.blue.costs={gate: 1}"),
                  go_round);
    at_every_rate(GATE,
                  SET("groups.red.planner=field", "groups.red.costs=null",
                      "events=[{at: 1, costs: {gate: never}, for: red}]"),
                  go_round);
}

static void throw_at_the_gate(throng_sim *sim) {
    for (; seconds(sim) < 6; step(sim)) {
        assert_int_equal(throng_sim_blast(sim, (throng_circle){14, 6, 0, 7}, 0, 12, NULL),
                         THRONG_OK);
        assert_int_equal(count_in_gate(sim, RED), 0);
    }
    assert_true(box_of(sim, BLUE).x + box_of(sim, BLUE).w > 22);
}

TEST(nobody_is_shoved_or_thrown_through) {
    at_every_rate(GATE,
                  SET("groups.red.goal=null", "groups.red.spawn=[17, 4, 3, 4]",
                      "groups.red.count=8", "groups.blue.spawn=[14, 3, 4, 6]"),
                  throw_at_the_gate);
}

static size_t count_cut_off(throng_sim *sim) {
    size_t count;
    size_t found = 0;
    const throng_npc *npcs = all_npcs(sim, &count);
    for (size_t i = 0; i < count; i++) {
        found += npcs[i].cut_off;
    }
    return found;
}

static void shut_and_open(throng_sim *sim) {
    while (count_in_gate(sim, BLUE) < 3) {
        step(sim);
    }
    assert_int_equal(throng_sim_set_cost(sim, GATE_CELLS, THRONG_NEVER, NULL, 0, NULL), THRONG_OK);
    assert_true(throng_sim_cost(sim, BLUE, 20, 4) == THRONG_NEVER &&
                throng_sim_cost(sim, BLUE, 19, 4) == 1);
    play_to(sim, seconds(sim) + 1.5);
    assert_int_equal(count_in_gate(sim, BLUE), 0);
    play_to(sim, 25);
    assert_int_equal(count_cut_off(sim), 60 - summary_of(sim, "blue").arrived);
    assert_in_range(summary_of(sim, "blue").arrived, 0, 10);
    assert_int_equal(throng_sim_set_cost(sim, GATE_CELLS, 0, NULL, 0, NULL), THRONG_OK);
    assert_true(throng_sim_cost(sim, BLUE, 20, 4) == 1 &&
                throng_sim_cost(sim, RED, 20, 4) == THRONG_NEVER);
    play_to(sim, 26);
    assert_int_equal(count_cut_off(sim), 30);
    play_to(sim, 50);
    assert_int_equal(summary_of(sim, "blue").arrived, 30);
}

TEST(a_host_shuts_a_gate_and_opens_it) {
    at_every_rate(GATE, SET("world.costs={end: never}"), shut_and_open);
    at_every_rate(
        GATE,
        SET("world.costs={end: never}", "groups.blue.goal=[39, 6]", "groups.blue.planner=astar"),
        shut_and_open);
}

TEST(a_cost_is_refused_where_it_cannot_count) {
    throng_sim *sim = play_text(GATE, SET("groups.blue.planner=jps"));
    const uint32_t groups[] = {RED, 9};
    throng_error error;
    assert_int_equal(throng_sim_set_cost(sim, GATE_CELLS, 2, NULL, 0, &error), THRONG_ERROR_INPUT);
    assert_non_null(strstr(error.message, "group 'blue' has the planner 'jps'"));
    assert_int_equal(throng_sim_set_cost(sim, GATE_CELLS, 0.5, groups, 1, &error),
                     THRONG_ERROR_INPUT);
    assert_non_null(strstr(error.message, "1 to 15, or never"));
    assert_int_equal(throng_sim_set_cost(sim, GATE_CELLS, 2, groups, 2, &error),
                     THRONG_ERROR_INPUT);
    assert_true(throng_sim_cost(sim, RED, 20, 4) == THRONG_NEVER);
    assert_int_equal(throng_sim_set_cost(sim, GATE_CELLS, 2, groups, 1, &error), THRONG_OK);
    assert_true(throng_sim_cost(sim, RED, 20, 4) == 2 &&
                throng_sim_cost(sim, THRONG_NOBODY, 20, 4) == 1);
    throng_sim_destroy(sim);
}

static const char MOAT[] =
    "world: {size: [40, 20], zones: {moat: [18, 0, 4, 20], bank: [0, 0, 40, 20], far: [34, 8, 4, "
    "4]}, costs: {moat: never}}\n"
    "kinds:\n"
    "  foot: {speed: 3, states: {walk: {do: goto}}}\n"
    "  archer: {sight: 12, weapon: {range: 12}, states: {fight: {do: attack}}}\n"
    "  mark: {health: 1000}\n"
    "groups:\n"
    "  foot: {kind: foot, count: 20, spawn: [1, 1, 6, 8], goal: [35, 10], costs: {bank: 1.25}}\n"
    "  boat: {kind: foot, spawn: [5, 12], goal: [35, 12], costs: {moat: 1}}\n"
    "  archer: {kind: archer, team: a, spawn: [15, 18]}\n"
    "  mark: {kind: mark, team: b, spawn: [25, 18]}\n";

static void wait_at_home(throng_sim *sim) {
    play_to(sim, 12);
    assert_true(box_of(sim, 0).x + box_of(sim, 0).w < 7 && count_cut_off(sim) == 20);
    assert_true(npc_of(sim, 20).arrived && npc_of(sim, 22).health <= 988);
}

TEST(water_stops_feet_but_not_boats_sight_or_arrows) {
    at_every_rate(MOAT, NULL, wait_at_home);
}

static void sit_until_a_ford_opens(throng_sim *sim) {
    play_to(sim, 3);
    assert_string_equal(state_of(sim, 0), "sit");
    assert_int_equal(
        throng_sim_set_cost(sim, (throng_rect){.x = 18, .w = 4, .h = 9}, 1, NULL, 0, NULL),
        THRONG_OK);
    play_to_state(sim, 0, "walk", 4);
}

TEST(a_state_that_does_not_travel_hears_that_a_way_has_opened) {
    at_every_rate(MOAT,
                  SET("kinds.foot.states={walk: {do: goto, transitions: [{when: cut_off, to: "
                      "sit}]}, sit: {transitions: [{when: not cut_off, to: walk}]}}"),
                  sit_until_a_ford_opens);
}

static void come_to_the_bank(throng_sim *sim) {
    play_to(sim, 20);
    const throng_rect box = box_of(sim, 0);
    assert_true(box.x > 12 && box.x + box.w > 17 && box.x + box.w < 17.71);
    assert_true(count_cut_off(sim) == 20 && summary_of(sim, "foot").arrived == 0);
    for (uint32_t id = 0; id < 20; id++) {
        assert_true(speed_of(npc_of(sim, id)) < 0.3);
    }
    assert_int_equal(
        throng_sim_set_cost(sim, (throng_rect){.x = 18, .y = 2, .w = 4, .h = 3}, 1, NULL, 0, NULL),
        THRONG_OK);
    play_to(sim, 45);
    assert_true(count_cut_off(sim) == 0 && box_of(sim, 0).x > 22);
}

TEST(those_who_approach_go_as_near_as_they_can) {
    at_every_rate(MOAT, SET("groups.foot.if_cut_off=approach"), come_to_the_bank);
    at_every_rate(
        MOAT,
        SET("groups.foot.if_cut_off=approach", "groups.foot.goal=far", "groups.foot.planner=astar"),
        come_to_the_bank);
    at_every_rate(MOAT,
                  SET("groups.foot.if_cut_off=approach", "groups.foot.goal=mark",
                      "groups.mark.spawn=[29, 12]"),
                  come_to_the_bank);
}

static const char BARRICADE[] =
    "world: {size: [60, 30], walls: [[40, 0, 1, 13], [40, 16, 1, 14]]}\n"
    "kinds:\n"
    "  hero: {health: 100000}\n"
    "  plank: {radius: 0.5, speed: 0, health: 10, states: {up: {transitions: [{when: health <= 0, "
    "to: down}]}, down: {do: leave}}}\n"
    "  zombie:\n"
    "    speed: 3\n"
    "    sight: 2\n"
    "    weapon: {range: 0.6}\n"
    "    states:\n"
    "      hunt: {do: goto, transitions: [{when: [cut_off, enemy_distance < 2], to: bite}]}\n"
    "      bite: {do: attack, transitions: [{when: enemy_distance >= 2, to: hunt}]}\n"
    "groups:\n"
    "  hero: {kind: hero, team: living, spawn: [50, 15]}\n"
    "  planks: {kind: plank, team: living, spawn: [[40.5, 13.5], [40.5, 14.5], [40.5, 15.5]]}\n"
    "  horde: {kind: zombie, team: dead, count: 30, spawn: [2, 2, 14, 8], goal: hero, if_cut_off: "
    "approach}\n";

static void break_in(throng_sim *sim) {
    play_to(sim, 2);
    assert_int_equal(count_cut_off(sim), 30);
    play_to(sim, 50);
    assert_true(summary_of(sim, "planks").dead > 0 && summary_of(sim, "horde").arrived > 3);
    assert_int_equal(count_cut_off(sim), 0);
}

TEST(a_horde_comes_to_a_barricade_and_breaks_it) {
    at_every_rate(BARRICADE, NULL, break_in);
    at_every_rate(BARRICADE, SET("groups.horde.goal=[55, 15]"), break_in);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_that_does_not_travel_hears_that_a_way_has_opened),

        cmocka_unit_test(only_those_whom_it_is_open_to_use_a_gate),
        cmocka_unit_test(nobody_is_shoved_or_thrown_through),
        cmocka_unit_test(a_host_shuts_a_gate_and_opens_it),
        cmocka_unit_test(a_cost_is_refused_where_it_cannot_count),
        cmocka_unit_test(water_stops_feet_but_not_boats_sight_or_arrows),
        cmocka_unit_test(those_who_approach_go_as_near_as_they_can),
        cmocka_unit_test(a_horde_comes_to_a_barricade_and_breaks_it),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
