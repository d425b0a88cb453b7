/* Whatever runs a scenario, and however it is stored, the bits are the same. */
#include "sim/dice.h"

#include "sim/sim.h"
#include "support/gl.h"

static const char *race_to_the_end(uint32_t seed, throng_sim *first, throng_sim *second) {
    tg_random random = {seed};
    const char *difference = race(&random, first, second, 60);
    throng_sim_destroy(first);
    throng_sim_destroy(second);
    return difference;
}

static const char *compare_with_lean_cpu(uint32_t seed, const char *yaml) {
    return race_to_the_end(seed, start_with(yaml, test_gl_options()),
                           start_lean(yaml, cpu_options(1)));
}

TEST(gl_and_cpu_agree_where_the_cpu_takes_short_cuts) {
    check_scenarios(10, random_open_scenario, compare_with_lean_cpu);
}

static void assert_stay_the_same(throng_sim *gl, throng_sim *cpu, uint32_t ticks) {
    step(gl, ticks);
    step(cpu, ticks);
    assert_same(gl, cpu);
    throng_sim_destroy(gl);
    throng_sim_destroy(cpu);
}

/* Both groups walk straight: one toward a wall that comes later, and one into a zone. */
TEST(they_agree_where_a_plain_walk_ends) {
    static const char yaml[] =
        "tick_rate: 10\n"
        "world: {size: [100, 100], walls: [[0, 0, 1, 1]], zones: {camp: [20, 70, 10, 10]}}\n"
        "kinds: {walker: {speed: 4, states: {walk: {do: goto}}}}\n"
        "groups:\n"
        "  east: {kind: walker, count: 20, spawn: [25, 25, 5, 10], goal: [80, 30]}\n"
        "  home: {kind: walker, count: 20, spawn: [40, 70, 5, 10], goal: camp, planner: astar}\n"
        "events: [{at: 0.5, block: [50, 20, 1, 20]}]\n";
    assert_stay_the_same(start_with(yaml, test_gl_options()), start_lean(yaml, cpu_options(1)), 80);
}

/* Work is shared out only where there is enough of it. */
static const char *compare_threads(uint32_t seed, const char *yaml) {
    throng_sim *sims[] = {start_with(yaml, cpu_options(1)), start_with(yaml, cpu_options(2))};
    const throng_place anywhere = place_named("anywhere");
    for (int i = 0; i < 2 && seed % 8 == 0; i++) {
        (void)throng_sim_spawn(sims[i], 0, 600, &anywhere, NULL, NULL);
    }
    return race_to_the_end(seed, sims[0], sims[1]);
}

TEST(one_thread_and_two_agree) {
    check_random_scenarios(15, compare_threads);
}

static const char *compare_features(uint32_t seed, const char *yaml) {
    return race_to_the_end(seed, start_lean(yaml, cpu_options(1)),
                           start_with(yaml, cpu_options(1)));
}

TEST(features_that_go_unused_change_nothing) {
    check_random_scenarios(12, compare_features);
}

/* Those spawned next get slots that are far apart and in no order. */
static void scatter_slots(throng_sim *sim, uint32_t seed) {
    enum {
        HOLES = 1100
    };
    tg_random random = {seed};
    tg_roster *roster = &sim->mirror.roster;
    OK(tg_roster_reserve(&sim->mirror, HOLES, &why));
    for (uint32_t i = 0; i < HOLES; i++) {
        uint32_t *other = &roster->vacant.items[below(&random, i + 1)];
        roster->infos[roster->used] = (tg_npc_info){0};
        roster->vacant.items[roster->vacant.count++] =
            other == &roster->vacant.items[i] ? 0 : *other;
        *other = roster->used++;
    }
}

static const char *compare_slots(uint32_t seed, const char *yaml) {
    throng_sim *sims[] = {start_with(yaml, cpu_options(1)), start_with(yaml, cpu_options(1))};
    scatter_slots(sims[1], seed);
    for (uint32_t i = 0; i < 8; i++) {
        (void)throng_sim_spawn(sims[i % 2], i / 2, 30, NULL, NULL, NULL);
    }
    return race_to_the_end(seed, sims[0], sims[1]);
}

TEST(slots_change_nothing) {
    check_random_scenarios(12, compare_slots);
}

/* This lasts until the tables are next sent. */
static void hash_the_bins(throng_sim *sim, uint32_t doublings) {
    OK(tg_mirror_flush(&sim->mirror, &why));
    tg_params *params = &sim->mirror.params;
    params->features |= TABLE_FEATURES;
    for (params->bin_count = BINS_A_BATCH;
         params->bin_count <= 2 * (int32_t)sim->mirror.roster.capacity;) {
        params->bin_count *= 2;
    }
    params->bin_count *= 1 << doublings;
    OK(tg_sim_leave(sim, sim->mirror.backend->calls->reserve(sim->mirror.backend, TG_BUFFER_bins,
                                                             (size_t)params->bin_count + 1, &why)));
}

static uint32_t dense_rounds;

static const char *compare_tables(uint32_t seed, const char *yaml) {
    throng_sim *sims[] = {start_with(yaml, cpu_options(1)), start_with(yaml, cpu_options(1))};
    tg_random random = {seed};
    const char *difference = NULL;
    for (uint32_t round = 0; round < 12 && !difference; round++) {
        hash_the_bins(sims[1], round % 4);
        dense_rounds += sims[0]->mirror.params.features & FEATURE_HASHED ? 0U : 1U;
        difference = race(&random, sims[0], sims[1], 5);
    }
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
    return difference;
}

TEST(dense_and_hashed_bins_of_any_size_agree) {
    check_random_scenarios(12, compare_tables);
    assert_true(dense_rounds > 0 || getenv("THRONG_SEEDS"));
}

static const char WALKERS[] = "world: {size: [30, 30]}\n"
                              "kinds: {walker: {states: {walk: {do: goto}}}}\n"
                              "groups: {crowd: {kind: walker, count: 50, goal: [15, 15]}}\n";

TEST(the_leanest_shaders_agree_too) {
    assert_stay_the_same(start_lean(WALKERS, test_gl_options()),
                         start_lean(WALKERS, cpu_options(1)), 200);
}

TEST(a_difference_planted_in_any_field_is_named) {
    throng_sim *gl = start_with(WALKERS, test_gl_options());
    throng_sim *cpu = start_with(WALKERS, cpu_options(1));
    uint32_t named = 0;
    for (uint32_t field = 0; field < TG_ROW_FIELDS; field++) {
        const char *name = tg_row_field_names[field];
        const int32_t amount = strcmp(name, "flags") ? 1 : NPC_TRACKED;
        tg_difference found;
        step(gl, 1);
        step(cpu, 1);
        OK(tg_debug_nudge(gl, 17, name, amount, &why));
        OK(tg_debug_compare(gl, cpu, &found, &why));
        /* A flat world stores no depth, and a cursor counts only on a way. */
        if (field < offsetof(tg_row, z) / sizeof(int) && strcmp(name, "cursor") != 0) {
            assert_true(found.found);
            assert_int_equal(found.tick, field + 1);
            assert_int_equal(found.id, 17);
            assert_string_equal(found.field, name);
            assert_int_equal(found.values[0] - found.values[1], amount);
            assert_int_not_equal(hash_of(gl), hash_of(cpu));
            named++;
        }
        OK(tg_debug_nudge(gl, 17, name, -amount, &why));
        assert_same(gl, cpu);
    }
    assert_true(named > 20);
    throng_sim_destroy(gl);
    throng_sim_destroy(cpu);
}

TEST(a_difference_in_the_world_is_named_and_changes_the_hash) {
    throng_sim *sims[] = {start_with(WALKERS, cpu_options(1)), start_with(WALKERS, cpu_options(1))};
    const throng_rect cell = {.x = 3, .y = 4, .w = 1, .h = 1};
    tg_difference found;
    OK(throng_sim_set_blocked(sims[0], cell, true, &why));
    OK(tg_debug_compare(sims[0], sims[1], &found, &why));
    assert_true(found.found);
    assert_string_equal(found.field, "world");
    assert_int_not_equal(hash_of(sims[0]), hash_of(sims[1]));
    OK(throng_sim_set_blocked(sims[0], cell, false, &why));
    assert_same(sims[0], sims[1]);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gl_and_cpu_agree_where_the_cpu_takes_short_cuts),
        cmocka_unit_test(they_agree_where_a_plain_walk_ends),
        cmocka_unit_test(one_thread_and_two_agree),
        cmocka_unit_test(features_that_go_unused_change_nothing),
        cmocka_unit_test(slots_change_nothing),
        cmocka_unit_test(dense_and_hashed_bins_of_any_size_agree),
        cmocka_unit_test(the_leanest_shaders_agree_too),
        cmocka_unit_test(a_difference_planted_in_any_field_is_named),
        cmocka_unit_test(a_difference_in_the_world_is_named_and_changes_the_hash)};
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
