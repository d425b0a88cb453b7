/* Every transition is a lookup: in the fragment shader on OpenGL, and in the same table on the CPU.
 */
#include "sim/rig.h"

/* The battle tank's table. Each cell has a tank of its own, far from the others. */
TEST(all_twelve_cells_of_the_tank_table_hold) {
    static const char *const states[] = {"patrol", "attack", "dead"};
    static const char *const table[3][4] = {/* near and alive, near and at 0, far, far and at 0 */
                                            {"attack", "dead", "patrol", "dead"},
                                            {"attack", "dead", "patrol", "dead"},
                                            {"dead", "dead", "dead", "dead"}};
    text yaml = {0};
    add_text(&yaml, "world: {size: [100, 80]}\nkinds:\n  post: {speed: 0}\n");
    for (int row = 0; row < 3; row++) {
        add_text(&yaml,
                 "  %s:\n"
                 "    sight: 8\n"
                 "    initial: %s\n"
                 "    states:\n"
                 "      patrol: {do: patrol, transitions: [{when: health <= 0, to: dead},\n"
                 "                                   {when: enemy_distance < 5, to: attack}]}\n"
                 "      attack: {do: attack, transitions: [{when: health <= 0, to: dead},\n"
                 "                                   {when: enemy_distance >= 5, to: patrol}]}\n"
                 "      dead: {do: die}\n",
                 states[row], states[row]);
    }
    add_text(&yaml, "groups:\n");
    for (int i = 0; i < 24; i++) {
        const int cell = i % 12;
        const int gap = cell % 4 < 2 ? 3 : 7;
        add_text(&yaml, "  g%d: {kind: %s, team: t%d, spawn: [%d, %d]}\n", i,
                 i < 12 ? states[cell / 4] : "post", i / 12, 5 + 24 * (cell % 4) + i / 12 * gap,
                 10 + 24 * (cell / 4));
    }
    throng_sim *sim = start(yaml.items);
    for (uint32_t cell = 0; cell < 12; cell++) {
        assert_string_equal(state_of(sim, cell), states[cell / 4]);
        OK(throng_sim_damage(sim, cell, cell % 2, &why));
    }
    step(sim, 1);
    for (uint32_t cell = 0; cell < 12; cell++) {
        assert_string_equal(state_of(sim, cell), table[cell / 4][cell % 4]);
    }
    throng_sim_destroy(sim);
    free(yaml.items);
}

typedef struct verdict {
    const char *when;
    bool holds;
} verdict;

/* The subject has 2.5 health, and stands in the yard on a heat of 100. It has one enemy 2.5 away,
 * one further, one out of sight, three allies, and a bystander.
 * Only its own state machine changes between the verdicts. */
static const char SUBJECT[] =
    "tick_rate: 10\n"
    "world:\n"
    "  size: [40, 20]\n"
    "  zones: {yard: [10, 10, 2, 2], beside: [8, 10, 2, 2]}\n"
    "  layers: {cold: [[7]], heat: [[0, 0, 0, 0], [50, 100, 150, 200]]}\n"
    "kinds:\n"
    "  subject: {health: 2.5, sight: 6, states: {ask: {do: idle}}}\n"
    "  post: {speed: 0, radius: 0.5}\n"
    "groups:\n"
    "  subject: {kind: subject, team: red, spawn: [10, 10]}\n"
    "  foes: {kind: post, team: blue, spawn: [[13, 10], [10, 16.4], [10, 3.4]]}\n"
    "  friends: {kind: post, team: red, spawn: [[7, 10], [7, 12], [7, 8], [30, 10]]}\n"
    "  bystander: {kind: post, spawn: [10, 12]}\n"
    "events: [{signal: up}, {clear: down}]\n";

static void ask(throng_sim *sim, const char *when) {
    throng_transition_def transition = throng_default_transition();
    throng_state_def states[] = {throng_default_state(), throng_default_state()};
    throng_kind_def kind = throng_default_kind();
    transition.when = when;
    transition.to = states[1].name = "yes";
    states[0].name = "ask";
    states[0].transitions = &transition;
    states[0].transition_count = when != NULL;
    kind.name = "subject";
    kind.states = states;
    kind.state_count = when ? 2 : 1;
    OK(throng_sim_replace_states(sim, &kind, 1, &why));
}

static void check_verdict(throng_sim *sim, verdict expected) {
    ask(sim, expected.when);
    step(sim, 1);
    if ((strcmp(state_of(sim, 0), "yes") == 0) != expected.holds) {
        fail_msg("'%s' should %shold", expected.when, expected.holds ? "" : "not ");
    }
    ask(sim, NULL);
}

TEST(every_quantity_compares_in_six_ways) {
    static const struct {
        const char *name;
        double value, least_change;
    } quantities[] = {{"health", 2.5, 0.001}, {"enemy_distance", 2.5, 0.001},
                      {"enemies", 2, 1},      {"allies", 3, 1},
                      {"layer.heat", 100, 1}, {"layer.cold", 7, 0.5}};
    /* Whether each holds of a number that is lower, the same and higher. */
    static const struct {
        const char *sign, *holds;
    } signs[] = {{"<", "nny"},  {"<=", "nyy"}, {">", "ynn"},
                 {">=", "yyn"}, {"==", "nyn"}, {"!=", "yny"}};
    throng_sim *sim = start(SUBJECT);
    for (size_t q = 0; q < TG_COUNT_OF(quantities); q++) {
        for (size_t s = 0; s < TG_COUNT_OF(signs); s++) {
            for (int i = 0; i < 6; i++) {
                text when = {0};
                add_text(&when, "%s%s %s %g", i < 3 ? "" : "not ", quantities[q].name,
                         signs[s].sign,
                         quantities[q].value + (i % 3 - 1) * quantities[q].least_change);
                check_verdict(sim,
                              (verdict){when.items, (signs[s].holds[i % 3] == 'y') == (i < 3)});
                free(when.items);
            }
        }
    }
    throng_sim_destroy(sim);
}

TEST(zones_signals_and_lists_hold_as_they_say) {
    static const verdict verdicts[] = {{"in_zone yard", true},
                                       {"in_zone beside", false},
                                       {"not in_zone beside", true},
                                       {"signal up", true},
                                       {"signal down", false},
                                       {"not signal up", false},
                                       {"arrived", false},
                                       {"not arrived", true},
                                       {"always", true},
                                       {"chance 1", true},
                                       {"chance 0", false},
                                       {"signal up, in_zone yard, health > 2", true},
                                       {"signal up, in_zone yard, health > 3", false},
                                       {"signal down, in_zone yard, health > 2", false}};
    throng_sim *sim = start(SUBJECT);
    for (size_t i = 0; i < TG_COUNT_OF(verdicts); i++) {
        check_verdict(sim, verdicts[i]);
    }
    OK(throng_sim_remove(sim, (uint32_t[]){1, 2}, 2, &why));
    check_verdict(sim, (verdict){"enemy_distance > 30000", true});
    check_verdict(sim, (verdict){"enemy_distance <= 256", false});
    check_verdict(sim, (verdict){"enemies == 0", true});
    throng_sim_destroy(sim);
}

TEST(time_in_state_counts_from_each_entry) {
    throng_sim *sim = start("tick_rate: 20\n"
                            "world: {size: [9, 9]}\n"
                            "kinds:\n"
                            "  lamp:\n"
                            "    states:\n"
                            "      red: {transitions: [{when: time_in_state >= 1, to: amber}]}\n"
                            "      amber: {transitions: [{when: time_in_state > 0.5, to: green}]}\n"
                            "      green: {transitions: [{when: time_in_state == 2, to: red}]}\n"
                            "groups: {lamps: {kind: lamp}}\n");
    assert_int_equal(step_until(sim, 0, "amber", 99), 20);
    assert_int_equal(step_until(sim, 0, "green", 99), 31);
    assert_int_equal(step_until(sim, 0, "red", 99), 71);
    assert_int_equal(step_until(sim, 0, "amber", 99), 91);
    throng_sim_destroy(sim);
}

TEST(the_first_transition_that_holds_wins_and_only_one_a_tick) {
    throng_sim *sim =
        start("world: {size: [9, 9]}\n"
              "kinds:\n"
              "  k:\n"
              "    transitions: [{when: signal halt, to: halted}]\n"
              "    states:\n"
              "      a: {transitions: [{when: health < 1, to: c}, {when: always, to: b},\n"
              "                        {when: health > 0, to: c}]}\n"
              "      b: {transitions: [{when: always, to: c}]}\n"
              "      c: {transitions: [{when: always, to: a}]}\n"
              "      halted: {transitions: [{when: always, to: a}]}\n"
              "groups: {g: {kind: k}}\n");
    static const char *const expected[] = {"b", "c", "a", "b", "halted", "halted", "a"};
    for (size_t i = 0; i < TG_COUNT_OF(expected); i++) {
        OK(throng_sim_set_signal(sim, "halt", i == 4 || i == 5, &why));
        step(sim, 1);
        assert_string_equal(state_of(sim, 0), expected[i]);
    }
    throng_sim_destroy(sim);
}

TEST(a_chance_is_that_of_one_second_at_any_tick_rate) {
    static const uint32_t rates[] = {1, 7, 60};
    for (size_t i = 0; i < TG_COUNT_OF(rates); i++) {
        text yaml = {0};
        add_text(&yaml,
                 "tick_rate: %u\n"
                 "world: {size: [80, 80]}\n"
                 "kinds:\n"
                 "  atom: {speed: 0, states: {gone: {}, whole: {transitions: [\n"
                 "    {when: chance 0.3, to: gone}]}}, initial: whole}\n"
                 "groups: {atoms: {kind: atom, count: 3000}}\n",
                 rates[i]);
        throng_sim *sim = start(yaml.items);
        /* Four standard deviations. */
        step(sim, rates[i]);
        assert_close(summary_of(sim, 0).states[0], 900, 100);
        step(sim, rates[i]);
        assert_close(summary_of(sim, 0).states[0], 1530, 110);
        throng_sim_destroy(sim);
        free(yaml.items);
    }
}

TEST(a_state_raises_its_signal_two_ticks_later) {
    throng_sim *sim = start(
        "until: alarm\n"
        "world: {size: [9, 9]}\n"
        "kinds:\n"
        "  guard: {states: {calm: {transitions: [{when: always, to: shout}]},\n"
        "                   shout: {signal: alarm}}}\n"
        "  sleeper: {states: {asleep: {transitions: [{when: signal alarm, to: up}]}, up: {}}}\n"
        "groups: {guard: {kind: guard}, sleeper: {kind: sleeper}}\n");
    assert_int_equal(step_until(sim, 0, "shout", 9), 1);
    step(sim, 1);
    assert_false(throng_sim_signal(sim, "alarm") || throng_sim_ended(sim));
    assert_int_equal(step_until(sim, 1, "up", 9), 3);
    assert_true(throng_sim_signal(sim, "alarm") && throng_sim_ended(sim));
    throng_sim_destroy(sim);
}

enum {
    KINDS = 32,
    STATES = 64,
    CONDITIONS = 8,
    NPCS = 8 * KINDS
};

/* Rule r of a state wants signal r raised and the next one not. */
static uint32_t destination(uint32_t kind, uint32_t state, uint32_t rule) {
    return (state * (2 * kind + 1) + rule * 9 + kind + 1) % STATES;
}

static uint32_t signal_of(uint32_t kind, uint32_t state, uint32_t rule) {
    return (kind * 5 + state + rule % CONDITIONS * 3) % 100;
}

static char *write_large_machines(void) {
    text yaml = {0};
    add_text(&yaml, "world: {size: [64, 64]}\nkinds:\n");
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        add_text(&yaml, "  k%u:\n    speed: 0\n    states:\n", kind);
        for (uint32_t state = 0; state < STATES; state++) {
            add_text(&yaml, "      s%u: {transitions: [", state);
            for (uint32_t rule = 0; rule < CONDITIONS; rule++) {
                add_text(&yaml, "{when: [signal n%u, not signal n%u], to: s%u},",
                         signal_of(kind, state, rule), signal_of(kind, state, rule + 1),
                         destination(kind, state, rule));
            }
            add_text(&yaml, "]}\n");
        }
    }
    add_text(&yaml, "groups:\n");
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        add_text(&yaml, "  g%u: {kind: k%u, count: 0}\n", kind, kind);
    }
    return yaml.items;
}

static uint32_t next_state(uint32_t kind, uint32_t state, const bool *raised) {
    for (uint32_t rule = 0; rule < CONDITIONS; rule++) {
        if (raised[signal_of(kind, state, rule)] && !raised[signal_of(kind, state, rule + 1)]) {
            return destination(kind, state, rule);
        }
    }
    return state;
}

TEST(there_is_room_for_32_kinds_of_64_states_with_8_conditions) {
    char *yaml = write_large_machines();
    throng_sim *sim = start(yaml);
    tg_random random = {1};
    uint32_t states[NPCS] = {0};
    uint64_t visited[KINDS] = {0};
    for (uint32_t tick = 0; tick < 500; tick++) {
        if (tick < NPCS) {
            OK(throng_sim_spawn(sim, tick % KINDS, 1, NULL, NULL, &why));
        }
        bool raised[100];
        for (uint32_t i = 0; i < 100; i++) {
            char name[8];
            (void)snprintf(name, sizeof name, "n%u", i);
            raised[i] = tg_random_below(&random, 4) == 0;
            OK(throng_sim_set_signal(sim, name, raised[i], &why));
        }
        step(sim, 1);
        const throng_npc *npcs;
        size_t count = 0;
        OK(throng_sim_read_npcs(sim, &npcs, &count, &why));
        for (uint32_t id = 0; id < count && id < NPCS; id++) {
            visited[id % KINDS] |= (uint64_t)1 << states[id];
            states[id] = next_state(id % KINDS, states[id], raised);
            assert_int_equal(npcs[id].state, states[id]);
        }
    }
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        assert_int_equal(visited[kind], UINT64_MAX);
    }
    throng_sim_destroy(sim);
    free(yaml);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_twelve_cells_of_the_tank_table_hold),
        cmocka_unit_test(every_quantity_compares_in_six_ways),
        cmocka_unit_test(zones_signals_and_lists_hold_as_they_say),
        cmocka_unit_test(time_in_state_counts_from_each_entry),
        cmocka_unit_test(the_first_transition_that_holds_wins_and_only_one_a_tick),
        cmocka_unit_test(a_chance_is_that_of_one_second_at_any_tick_rate),
        cmocka_unit_test(a_state_raises_its_signal_two_ticks_later),
        cmocka_unit_test(there_is_room_for_32_kinds_of_64_states_with_8_conditions)};
    return run_on_both_back_ends(tests);
}
