/* A large crowd's shaders are compiled for its own tables, and leave out those at rest. */
#include "sim/dice.h"

#include "sim/driver.h"
#include "sim/sim.h"

static bool is_tailored(const throng_sim *sim) {
    return sim->mirror.backend->features.tailored;
}

#define WALKERS(count, more)                                                                       \
    "world: {size: [300, 300]}\nkinds: {k: {states: {go: {do: goto}}}}\n"                          \
    "groups: {g: {kind: k, count: " count ", goal: random}}\n" more

TEST(it_takes_a_large_crowd_now_or_to_come) {
    static const struct {
        const char *yaml;
        bool tailored;
    } cases[] = {{WALKERS("8191", ""), false},
                 {WALKERS("8192", ""), true},
                 {WALKERS("1", "capacity: 8192"), true},
                 {WALKERS("1", "events: [{spawn: g, count: 1000, every: 1, times: 8}]"), false},
                 {WALKERS("1", "events: [{spawn: g, count: 1000, every: 1, times: 9}]"), true},
                 {WALKERS("1", "events: [{spawn: g, every: 1}]"), false},
                 {WALKERS("1", "events: [{spawn: g, every: 1}]\nticks: 1000000"), true},
                 {WALKERS("1", "events: [{spawn: g, count: 9000}]\ncapacity: 50"), false}};
    for (size_t i = 0; i < TG_COUNT_OF(cases); i++) {
        throng_sim *sim = start_lean(cases[i].yaml, cpu_options(1));
        assert_int_equal(is_tailored(sim), cases[i].tailored);
        throng_sim_destroy(sim);
    }
}

/* What shaders would be compiled for is the same on the CPU, which is far quicker to ask. */
static const char *keep_knowledge(uint32_t seed, const char *yaml) {
    const char *fault = NULL;
    for (int waives = 0; waives < 2 && !fault; waives++) {
        throng_sim *sim =
            start_tailored(yaml, waiving(cpu_options(1), waives ? THRONG_WAIVE_COMMANDS : 0));
        const tg_known known = sim->mirror.backend->features.known;
        tg_random random = {seed};
        for (int tick = 0; tick < 40; tick++) {
            if (!waives) {
                (void)give_random_command(&random, &sim, 1);
            }
            step(sim, 1);
        }
        if (memcmp(&known, &sim->mirror.backend->features.known, sizeof known) != 0) {
            fault =
                waives ? "it would be compiled again" : "a command would have it compiled again";
        }
        throng_sim_destroy(sim);
    }
    return fault;
}

TEST(what_is_known_at_the_start_stays_so) {
    check_random_scenarios(12, keep_knowledge);
    check_scenarios(6, random_open_scenario, keep_knowledge);
}

/* Each compiles shaders of its own. Those of odd seeds hold all that is known, and the rest only
 * what no command can change. */
static const char *compare(uint32_t seed, const char *yaml) {
    const bool waives = seed % 2;
    throng_sim *gl =
        start_tailored(yaml, waiving(watched_driver(), waives ? THRONG_WAIVE_COMMANDS : 0));
    throng_sim *cpu = start_lean(yaml, cpu_options(1));
    tg_random random = {seed};
    const char *difference = NULL;
    if (waives) {
        step_alike(gl, cpu, 60);
    } else {
        difference = race(&random, gl, cpu, 60);
    }
    throng_sim_destroy(gl);
    throng_sim_destroy(cpu);
    return difference;
}

TEST(the_bits_are_those_of_the_cpu) {
    check_random_scenarios(2, compare);
}

/* Its bins are in order, and more than one group of invocations allots them. */
static const char CAMP[] =
    "tick_rate: 10\n"
    "world: {size: [190, 170], zones: {yard: [0, 110, 190, 40]}}\n"
    "kinds:\n"
    "  idler: {radius: 0.3, speed: 2, states: {stand: {do: idle, transitions: "
    "[{when: time_in_state > 5, to: go}]}, go: {do: goto}}}\n"
    "  walker: {radius: 0.3, speed: 3, states: {walk: {do: goto}}}\n"
    "groups:\n"
    "  idlers: {kind: idler, count: 4000, spawn: yard, goal: random}\n"
    "  walkers: {kind: walker, count: 100, spawn: [20, 120, 60, 20], goal: [180, 130]}\n"
    "  heap: {kind: idler, count: 0, spawn: [140, 126]}\n"
    "events: [{at: 2, block: [24, 124, 3, 3]}, {at: 3, spawn: heap, count: 80}]\n";

TEST(only_the_awake_are_moved_while_most_are_at_rest) {
    throng_sim *gl = start_tailored(CAMP, waiving(watched_driver(), THRONG_WAIVE_COMMANDS));
    throng_sim *cpu = start_lean(CAMP, cpu_options(1));
    cpu->mirror.backend->by_the_rules = true;
    assert_true(gl->mirror.params.bin_count > BINS_IN_ORDER);
    assert_false(gl->mirror.params.features & FEATURE_UNORDERED);
    driver.compilations = 0;
    step_alike(gl, cpu, 60);
    const uint32_t listed = driver.listed_dispatches;
    assert_in_range(listed, 35, 55);
    step_alike(gl, cpu, 12);
    assert_int_equal(driver.listed_dispatches, listed);
    assert_int_equal(driver.compilations, 0);
    throng_sim_destroy(gl);
    throng_sim_destroy(cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_a_large_crowd_now_or_to_come),
        cmocka_unit_test(what_is_known_at_the_start_stays_so),
        cmocka_unit_test(the_bits_are_those_of_the_cpu),
        cmocka_unit_test(only_the_awake_are_moved_while_most_are_at_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
