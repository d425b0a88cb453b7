/* The CPU's vector code, and its leaving out of those at rest, give the bits of the rules as they
 * are written. */
#include "sim/dice.h"

#include "sim/sim.h"

static throng_sim *start_by_the_rules(const char *yaml) {
    throng_sim *sim = start_lean(yaml, cpu_options(1));
    sim->mirror.backend->by_the_rules = true;
    return sim;
}

static const char *compare(uint32_t seed, const char *yaml) {
    throng_sim *sims[] = {start_by_the_rules(yaml), start_lean(yaml, cpu_options(2))};
    tg_random random = {seed};
    const char *difference = race(&random, sims[0], sims[1], 60);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
    return difference;
}

TEST(in_random_scenarios) {
    check_random_scenarios(15, compare);
    check_scenarios(6, random_open_scenario, compare);
}

static void assert_same_at_every_tick(const char *yaml, uint32_t ticks) {
    throng_sim *sims[] = {start_by_the_rules(yaml), start_lean(yaml, cpu_options(2))};
    step_alike(sims[0], sims[1], ticks);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
}

TEST(where_those_at_rest_are_disturbed) {
    assert_same_at_every_tick(
        "tick_rate: 10\n"
        "world: {size: [40, 40], zones: {yard: [10, 10, 20, 20]}}\n"
        "kinds:\n"
        "  idler: {radius: 0.3, speed: 2, states: {stand: {do: idle}}}\n"
        "  walker: {radius: 0.35, speed: 3, states: {walk: {do: goto}}}\n"
        "  cart: {radius: 1.2, speed: 2, obstacle: true, states: {roll: {do: goto}}}\n"
        "  post: {radius: 0.5, speed: 0, states: {stand: {do: idle}}}\n"
        "groups:\n"
        "  idlers: {kind: idler, count: 300, spawn: yard}\n"
        "  walkers: {kind: walker, count: 40, spawn: [0, 12, 6, 16], goal: [34, 20]}\n"
        "  cart: {kind: cart, spawn: [20, 3], goal: [20, 36]}\n"
        "  posts: {kind: post, count: 10, spawn: yard}\n"
        "  heap: {kind: idler, count: 0, spawn: [14, 26]}\n"
        "events:\n"
        "  - {at: 3, block: [24, 24, 3, 3]}\n"
        "  - {at: 5, spawn: heap, count: 80}\n",
        200);
}

TEST(where_they_rest_in_the_air) {
    assert_same_at_every_tick(
        "tick_rate: 10\n"
        "world: {size: [30, 16, 16]}\n"
        "kinds:\n"
        "  idler: {radius: 0.4, speed: 2, states: {hang: {do: idle}}}\n"
        "  drone: {radius: 0.4, speed: 3, states: {go: {do: goto}}}\n"
        "groups:\n"
        "  idlers: {kind: idler, count: 300, spawn: [10, 3, 3, 10, 10, 10]}\n"
        "  drones: {kind: drone, count: 20, spawn: [1, 5, 5, 5, 6, 6], goal: [27, 8, 8]}\n"
        "events: [{at: 3, block: [16, 4, 4, 2, 2, 2]}]\n",
        120);
}

/* They see so many that the budgets of sight count for some, and not for others. */
TEST(in_a_packed_fight_with_cones_and_counts) {
    assert_same_at_every_tick(
        "tick_rate: 15\n"
        "world: {size: [70, 40], walls: [[34, 8, 2, 24]], zones: {west: [0, 0, 3, 40]}}\n"
        "kinds:\n"
        "  spear:\n"
        "    {radius: 0.2, speed: 4, health: 2, sight: 16, weapon: {damage: 1, range: 1},\n"
        "     transitions: [{when: health <= 0, to: dead}],\n"
        "     states: {go: {do: goto, transitions: [{when: allies > 60, to: fight}]},\n"
        "              fight: {do: attack}, dead: {do: die}}}\n"
        "  bow:\n"
        "    {radius: 0.45, speed: 3, sight: 7, fov: 100, weapon: {damage: 1, range: 6},\n"
        "     states: {go: {do: goto, transitions: [{when: enemy_distance < 7, to: fight}]},\n"
        "              fight: {do: attack, transitions: [{when: enemies == 0, to: go}]}}}\n"
        "groups:\n"
        "  red: {kind: spear, team: red, count: 1100, spawn: [14, 8, 20, 24], goal: [60, 20]}\n"
        "  blue: {kind: bow, team: blue, count: 150, spawn: [37, 0, 16, 40], goal: west}\n",
        40);
}

#define FLOCKS(size, first_place, second_place, first_goal, second_goal)                           \
    "world: {size: " size "}\n"                                                                    \
    "kinds:\n"                                                                                     \
    "  bird: {radius: 0.3, speed: 10, min_speed: 3, acceleration: 20, fragile: true,\n"            \
    "         flock: {range: 4}, states: {fly: {do: goto}}}\n"                                     \
    "  balloon: {radius: 2, speed: 2, obstacle: true, states: {drift: {do: wander}}}\n"            \
    "groups:\n"                                                                                    \
    "  out: {kind: bird, count: 120, spawn: " first_place ", goal: " first_goal "}\n"              \
    "  back: {kind: bird, count: 120, spawn: " second_place ", goal: " second_goal "}\n"           \
    "  balloons: {kind: balloon, count: 4, spawn: anywhere}\n"

TEST(where_flocks_meet_head_on) {
    assert_same_at_every_tick(
        FLOCKS("[90, 60]", "[10, 10, 25, 40]", "[55, 10, 25, 40]", "[80, 30]", "[10, 30]"), 60);
    assert_same_at_every_tick(FLOCKS("[70, 40, 40]", "[12, 12, 12, 14, 16, 16]",
                                     "[44, 12, 12, 14, 16, 16]", "[60, 20, 20]", "[10, 20, 20]"),
                              60);
    /* In so large a world the bins are hashed. */
    assert_same_at_every_tick(FLOCKS("[900, 900, 400]", "[12, 12, 12, 14, 16, 16]",
                                     "[44, 12, 12, 14, 16, 16]", "[60, 20, 20]", "[10, 20, 20]"),
                              60);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_random_scenarios),
                                       cmocka_unit_test(where_those_at_rest_are_disturbed),
                                       cmocka_unit_test(where_they_rest_in_the_air),
                                       cmocka_unit_test(in_a_packed_fight_with_cones_and_counts),
                                       cmocka_unit_test(where_flocks_meet_head_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
