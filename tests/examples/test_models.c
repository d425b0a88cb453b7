/* Small models in the behaviour language whose answers are known, each at two tick rates. */
#include "examples/play.h"

#include <math.h>
#include <stdio.h>

#include "support/summary.h"

/* The test's state is its tick rate, which is also its seed. */
static throng_sim *play(void **state, const char *yaml) {
    char rate[32];
    char seed[32];
    (void)snprintf(rate, sizeof rate, "tick_rate=%d", *(const int *)*state);
    (void)snprintf(seed, sizeof seed, "seed=%d", *(const int *)*state);
    return play_text(yaml, SET(rate, seed));
}

static double tick_of(const throng_sim *sim) {
    return 1.0 / throng_sim_get_def(sim)->tick_rate;
}

TEST(slow_rates_lose_nothing_and_a_state_replaces_them_by_name) {
    throng_sim *sim = play(
        cmocka_state, "world: {size: [8, 8]}\n"
                      "globals: {sum: 0}\n"
                      "kinds:\n"
                      "  k:\n"
                      "    health: 5\n"
                      "    vars: {slow: 0, rest: {start: 50, min: 0}, decay: 100, swapped: 0}\n"
                      "    rates: {var.slow: 0.0013, var.rest: -1, var.decay: -0.01 * var.decay,\n"
                      "            var.swapped: 9, health: -0.0007, global.sum: 0.0001}\n"
                      "    states: {s: {rates: {var.swapped: 2}}}\n"
                      "groups: {g: {kind: k, count: 3}}\n");
    play_to(sim, 100);
    assert_close(variable_of(sim, 1, "slow"), 0.13, 1e-6);
    assert_close(variable_of(sim, 1, "rest"), 0, 0);
    assert_close(variable_of(sim, 1, "decay"), 100 / exp(1), 0.03);
    assert_close(variable_of(sim, 1, "swapped"), 200, 1e-6);
    assert_close(npc_of(sim, 1).health, 4.93, 0.001);
    assert_close(global_of(sim, "sum"), 0.03, 1e-6);
    throng_sim_destroy(sim);
}

TEST(values_come_before_effects_and_time_in_a_state_runs_on) {
    throng_sim *sim = play(
        cmocka_state, "world: {size: [8, 8]}\n"
                      "globals: {n: 1}\n"
                      "kinds:\n"
                      "  k:\n"
                      "    vars: {a: 1, b: 2, seen: 0}\n"
                      "    states:\n"
                      "      s:\n"
                      "        transitions:\n"
                      "          - {when: time_in_state >= 2, to: t}\n"
                      "          - {when: [time >= 1, var.a == 1], add: {global.n: global.n},\n"
                      "             set: {var.a: var.b, var.b: var.a, var.seen: global.n}}\n"
                      "      t: {}\n"
                      "groups: {g: {kind: k, count: 4}}\n");
    assert_close(play_to_state(sim, 3, "t", 3), 2, tick_of(sim));
    assert_true(variable_of(sim, 3, "a") == 2 && variable_of(sim, 3, "b") == 1);
    assert_true(variable_of(sim, 3, "seen") == 1 && global_of(sim, "n") == 5);
    throng_sim_destroy(sim);
}

/* Kermack and McKendrick: where each case infects two, 79.7% fall ill. */
TEST(an_epidemic_has_its_final_size) {
    throng_sim *sim = play(
        cmocka_state,
        "world: {size: [200, 200]}\n"
        "globals: {ill: 40}\n"
        "kinds:\n"
        "  person: &person\n"
        "    speed: 0\n"
        "    states:\n"
        "      well: {transitions: [{when: chance 0.2 * global.ill / 4000, to: ill, add: "
        "{global.ill: 1}}]}\n"
        "      ill: {transitions: [{when: chance 0.0952, to: immune, add: {global.ill: -1}}]}\n"
        "      immune: {}\n"
        "  carrier: {<<: *person, initial: ill}\n"
        "groups: {town: {kind: person, count: 3960}, first: {kind: carrier, count: 40}}\n");
    while (global_of(sim, "ill") > 20 || seconds(sim) < 40) {
        play_to(sim, seconds(sim) + 5);
    }
    assert_close(summary_of(sim, "town").states[0] / 4000.0, 0.203, 0.04);
    throng_sim_destroy(sim);
}

TEST(tills_serve_in_the_order_of_waiting) {
    throng_sim *sim =
        play(cmocka_state,
             "world: {size: [20, 20]}\n"
             "kinds:\n"
             "  customer:\n"
             "    vars: {came: 'random(0, 3)', served: 0}\n"
             "    states:\n"
             "      browsing: {transitions: [{when: time >= var.came, to: waiting, set: {var.came: "
             "time}}]}\n"
             "      waiting: {transitions: [{when: always, to: till, set: {var.served: time}}]}\n"
             "      till: {limit: 3, transitions: [{when: time_in_state >= 2, to: done}]}\n"
             "      done: {}\n"
             "groups: {all: {kind: customer, count: 30}}\n");
    while (summary_of(sim, "all").states[3] < 30 && seconds(sim) < 30) {
        step(sim);
        assert_in_range(summary_of(sim, "all").states[2], 0, 3);
    }
    assert_close(seconds(sim), 21, 1 + 10 * tick_of(sim));
    for (uint32_t i = 0; i < 30 * 30; i++) {
        assert_false(variable_of(sim, i / 30, "came") < variable_of(sim, i % 30, "came") &&
                     variable_of(sim, i / 30, "served") > variable_of(sim, i % 30, "served"));
    }
    throng_sim_destroy(sim);
}

TEST(starting_values_follow_their_distributions) {
    throng_sim *sim =
        play(cmocka_state,
             "world: {size: [200, 200]}\n"
             "kinds:\n"
             "  k:\n"
             "    vars: {n: 'normal(1.34, 0.26)', square: (var.n - 1.34) * (var.n - 1.34),\n"
             "           u: 'random(2, 6)', east: x}\n"
             "groups: {g: {kind: k, count: 10000}}\n");
    const throng_variable_summary *found = summary_of(sim, "g").variables;
    assert_close(found[0].mean, 1.34, 0.01);
    assert_close(sqrt(found[1].mean), 0.26, 0.01);
    assert_close(found[2].mean, 4, 0.05);
    assert_true(found[2].min >= 2 && found[2].min < 2.01 && found[2].max <= 6);
    assert_close(variable_of(sim, 77, "east"), npc_of(sim, 77).position.x, 1e-6);
    throng_sim_destroy(sim);
}

#define SIEGE(depth, z)                                                                            \
    "world: {size: [40, 20" depth "]}\n"                                                           \
    "kinds:\n"                                                                                     \
    "  catapult:\n"                                                                                \
    "    speed: 0\n"                                                                               \
    "    sight: 30\n"                                                                              \
    "    vars: {force: 10}\n"                                                                      \
    "    rates: {var.force: -3}\n"                                                                 \
    "    weapon: {damage: 'max(1, var.force - other.var.armour)', cooldown: 60, speed: 10,\n"      \
    "             splash: 2, push: 5}\n"                                                           \
    "    states: {fire: {do: attack}}\n"                                                           \
    "  knight: {health: 100, vars: {armour: 4}}\n"                                                 \
    "  peasant: {health: 100}\n"                                                                   \
    "groups:\n"                                                                                    \
    "  catapult: {kind: catapult, team: a, spawn: [5, 10" z "]}\n"                                 \
    "  knight: {kind: knight, team: b, spawn: [25, 10" z "]}\n"                                    \
    "  peasants: {kind: peasant, team: b, spawn: [[26.5, 10" z "], [25, 16" z "]]}\n"

TEST(a_stone_flies_splashes_and_throws_in_flat_and_deep_worlds) {
    const char *const worlds[] = {SIEGE("", ""), SIEGE(", 12", ", 6")};
    for (int i = 0; i < 2; i++) {
        throng_sim *sim = play(cmocka_state, worlds[i]);
        play_to(sim, 1.8);
        assert_close(npc_of(sim, 1).health, 100, 0);
        play_to(sim, 2.8);
        assert_close(npc_of(sim, 1).health, 94, 0);
        assert_close(npc_of(sim, 2).health, 90, 0);
        assert_close(npc_of(sim, 3).health, 100, 0);
        assert_close(npc_of(sim, 2).position.x, 26.5 + 5 / 4.0, 0.5);
        throng_sim_destroy(sim);
    }
}

TEST(a_slow_shot_misses_one_who_walks_on) {
    throng_sim *sim =
        play(cmocka_state,
             "world: {size: [40, 40]}\n"
             "kinds:\n"
             "  bow: {speed: 0, sight: 60, weapon: {speed: 10}, states: {s: {do: attack}}}\n"
             "  hare: {health: 99, speed: 3, states: {s: {do: goto}}}\n"
             "groups:\n"
             "  bow: {kind: bow, team: a, spawn: [5, 20]}\n"
             "  hare: {kind: hare, team: b, spawn: [25, 5], goal: [25, 35]}\n");
    play_to(sim, 11);
    assert_close(npc_of(sim, 1).health, 99, 0);
    play_to(sim, 20);
    assert_close(npc_of(sim, 1).health, 99 - 7.5, 1);
    throng_sim_destroy(sim);
}

TEST(a_healer_passes_the_healthy_by) {
    throng_sim *sim = play(
        cmocka_state,
        "world: {size: [30, 10]}\n"
        "kinds:\n"
        "  soldier: {health: 10}\n"
        "  casualty:\n"
        "    health: 10\n"
        "    states: {new: {transitions: [{when: always, to: lying, set: {health: 2}}]}, lying: }\n"
        "  healer:\n"
        "    speed: 3\n"
        "    vars: {left: 0}\n"
        "    senses: {hurt: {who: allies, state: lying, when: health < 10, range: 30}}\n"
        "    transitions: [{when: count.hurt != var.left, set: {var.left: count.hurt}}]\n"
        "    states: {tend: {do: attack, target: hurt, weapon: {damage: -3, range: 1}}}\n"
        "groups:\n"
        "  healer: {kind: healer, team: a, spawn: [5, 5]}\n"
        "  well: {kind: soldier, team: a, spawn: [8, 7]}\n"
        "  hurt: {kind: casualty, team: a, spawn: [25, 5]}\n"
        "  foe: {kind: casualty, team: b, spawn: [5, 8]}\n");
    play_to(sim, 5);
    assert_true(npc_of(sim, 2).health == 2 && variable_of(sim, 0, "left") == 1);
    play_to(sim, 12);
    assert_true(npc_of(sim, 2).health == 10 && variable_of(sim, 0, "left") == 0);
    assert_close(npc_of(sim, 3).health, 2, 0);
    throng_sim_destroy(sim);
}

TEST(the_bitten_turn_and_keep_their_ids_and_variables) {
    throng_sim *sim = play(
        cmocka_state,
        "world: {size: [12, 12]}\n"
        "kinds:\n"
        "  person:\n"
        "    vars: {bites: 0, age: 33}\n"
        "    transitions: [{when: var.bites >= 3, become: zombies}]\n"
        "  zombie:\n"
        "    speed: 2\n"
        "    health: 7\n"
        "    sight: 20\n"
        "    vars: {rot: 5, age: 0}\n"
        "    weapon: {damage: 0, range: 0.6, cooldown: 0.5, add: {var.bites: 1}}\n"
        "    states: {hunt: {do: attack}}\n"
        "groups: {people: {kind: person, team: a, count: 30}, zombies: {kind: zombie, team: b}}\n");
    play_to(sim, 40);
    assert_int_equal(summary_of(sim, "zombies").present, 31);
    assert_true(npc_of(sim, 9).group == 1 && npc_of(sim, 9).health == 7);
    assert_true(variable_of(sim, 9, "age") == 33 && variable_of(sim, 9, "rot") == 5);
    assert_true(isnan(variable_of(sim, 9, "bites")));
    throng_sim_destroy(sim);
}

TEST(cells_double_until_the_dish_is_full) {
    throng_sim *sim = play(cmocka_state, "capacity: 100\n"
                                         "world: {size: [20, 20], walls: [[11, 0, 1, 20]]}\n"
                                         "kinds: {cell: {states: {s: {transitions: [{when: "
                                         "time_in_state >= 2, to: s, spawn: g}]}}}}\n"
                                         "groups: {g: {kind: cell, spawn: [10.5, 10]}}\n");
    play_to(sim, 11.9);
    assert_int_equal(summary_of(sim, "g").present, 32);
    play_to(sim, 20);
    assert_int_equal(summary_of(sim, "g").present, 100);
    for (uint32_t id = 0; id < 100; id++) {
        assert_true(npc_of(sim, id).position.x < 11);
    }
    throng_sim_destroy(sim);
}

/* The diffusion equation leaves 250 / (16 pi) of a puff at its source after 4 s, and decay half. */
TEST(a_puff_spreads_and_halves) {
    throng_sim *sim = play(
        cmocka_state,
        "world:\n"
        "  size: [41, 41]\n"
        "  layers: {scent: {spread: 1, half_life: 4}, moss: {rate: 2, half_life: 0.5}}\n"
        "kinds:\n"
        "  nose: &nose\n"
        "    vars: {smell: 0}\n"
        "    states:\n"
        "      wait: {transitions: [{when: time >= 4, to: done, set: {var.smell: layer.scent}}]}\n"
        "      puff: {transitions: [{when: always, to: wait, add: {layer.scent: 250}}]}\n"
        "      done: {}\n"
        "  source: {<<: *nose, initial: puff}\n"
        "groups: {a: {kind: source, spawn: [20.5, 20.5]}, b: {kind: nose, spawn: [24.5, 20.5]}}\n");
    play_to(sim, 8);
    assert_close(variable_of(sim, 0, "smell"), 2.55, 0.2);
    assert_close(variable_of(sim, 1, "smell"), 0.91, 0.06);
    assert_close(layer_total(sim, "scent"), 250 / 4.0, 0.01);
    assert_close(layer_total(sim, "moss") / (41 * 41), 1 / log(2), 0.001);
    throng_sim_destroy(sim);
}

TEST(noise_goes_round_a_wall_and_draws_or_drives_those_who_hear_it) {
    throng_sim *sim =
        play(cmocka_state, "world:\n"
                           "  size: [32, 20]\n"
                           "  walls: [[15, 0, 2, 14]]\n"
                           "  layers: {noise: {spread: 5, half_life: 20}}\n"
                           "kinds:\n"
                           "  siren: {speed: 0, rates: {layer.noise: 200}}\n"
                           "  moth: {speed: 2, states: {s: {do: climb, layer: noise}}}\n"
                           "  deer: {speed: 2, states: {s: {do: descend, layer: noise}}}\n"
                           "groups:\n"
                           "  siren: {kind: siren, spawn: [25, 5]}\n"
                           "  deer: {kind: deer, spawn: [20, 16]}\n"
                           "  moths: {kind: moth, count: 10, spawn: [2, 2, 10, 8]}\n");
    play_to(sim, 40);
    assert_true(npc_of(sim, 1).position.x < 4);
    for (uint32_t id = 2; id < 12; id++) {
        assert_true(distance_between(npc_of(sim, id).position, (throng_vec){25, 5, 0}) < 3);
    }
    throng_sim_destroy(sim);
}

static int tick_rate;

static int give_rate(void **state) {
    *state = &tick_rate;
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_rates_lose_nothing_and_a_state_replaces_them_by_name),
        cmocka_unit_test(values_come_before_effects_and_time_in_a_state_runs_on),
        cmocka_unit_test(an_epidemic_has_its_final_size),
        cmocka_unit_test(tills_serve_in_the_order_of_waiting),
        cmocka_unit_test(starting_values_follow_their_distributions),
        cmocka_unit_test(a_stone_flies_splashes_and_throws_in_flat_and_deep_worlds),
        cmocka_unit_test(a_slow_shot_misses_one_who_walks_on),
        cmocka_unit_test(a_healer_passes_the_healthy_by),
        cmocka_unit_test(the_bitten_turn_and_keep_their_ids_and_variables),
        cmocka_unit_test(cells_double_until_the_dish_is_full),
        cmocka_unit_test(a_puff_spreads_and_halves),
        cmocka_unit_test(noise_goes_round_a_wall_and_draws_or_drives_those_who_hear_it),
    };
    static const int rates[] = {7, 30};
    int failed = 0;
    for (int i = 0; i < 2; i++) {
        tick_rate = rates[i];
        print_message("at %d ticks a second\n", tick_rate);
        failed += cmocka_run_group_tests(tests, give_rate, NULL);
    }
    return failed;
}
