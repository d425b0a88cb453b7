/* What would make a driver stall: compiling, queries, transfers, and clearing by bytes. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr */
#define _GNU_SOURCE
#include "sim/dice.h"

#include <dlfcn.h>

#include "sim/driver.h"
#include "sim/sim.h"
#include "support/scratch.h"

/* llvmpipe makes machine code when a shader is used, and again for each new shape of its textures.
 * It calls this for each such variant, even one that it has cached. */
static _Atomic uint32_t variants;

void *LLVMModuleCreateWithNameInContext(const char *name, void *context);
void *LLVMModuleCreateWithNameInContext(const char *name, void *context) {
    Dl_info caller;
    void *(*create)(const char *, void *);
    assert_true(dladdr(__builtin_return_address(0), &caller));
    void *library = dlopen(caller.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    void *found = dlsym(library, __func__);
    (void)dlclose(library);
    memcpy((void *)&create, (void *)&found, sizeof create);
    variants++;
    return create(name, context);
}

static void start_counting(throng_sim *sim) {
    assert_true(driver.compilations > 0);
    assert_true(variants > 0 || !strstr(throng_sim_renderer(sim), "llvmpipe"));
    variants = driver.compilations = 0;
}

#define BARE(size, more)                                                                           \
    "tick_rate: 10\n"                                                                              \
    "world: {size: " size "}\n"                                                                    \
    "kinds: {k: {radius: 0.2, speed: 4, health: 2, states: {go: {do: goto}}}}\n"                   \
    "groups: {g: {kind: k, count: 20, spawn: [[5, 5" more "], [5, 7" more "]], goal: [40, 6" more  \
    "]}}\n"

static const char *const BARE_WORLDS[] = {BARE("[380, 380]", ""), BARE("[56, 32, 32]", ", 5")};

/* Gives the features that it came to use. */
static int32_t meddle(throng_sim *sim) {
    const throng_rect wall = {.x = 9, .y = 3, .w = 1, .h = 6, .d = 7};
    const throng_place anywhere = place_named("anywhere");
    const throng_place point = {THRONG_PLACE_POINT, .point = {50, 3, 5}};
    uint32_t ids[20];
    int32_t used = sim->mirror.params.features;
    for (uint32_t i = 0; i < TG_COUNT_OF(ids); i++) {
        ids[i] = i;
    }
    OK(throng_sim_damage(sim, 0, 5, &why));
    OK(throng_sim_push(sim, ids + 4, 1, &(throng_vec){1, 0, 0}, &why));
    step(sim, 2);
    OK(throng_sim_set_blocked(sim, wall, true, &why));
    OK(throng_sim_order(sim, ids, 20, &point, &why));
    OK(throng_sim_order_chase(sim, ids + 1, 1, 2, &why));
    OK(throng_sim_order(sim, ids + 3, 1, &(throng_place){THRONG_PLACE_POINT, .point = {40, 9, 5}},
                        &why));
    if (sim->model.dims == 2) {
        OK(throng_sim_set_cost(sim, (throng_rect){.x = 20, .w = 2, .h = 4}, THRONG_NEVER, NULL, 0,
                               &why));
    }
    step(sim, 5);
    used |= sim->mirror.params.features;
    throng_kind_def kind = throng_sim_get_def(sim)->kinds[0];
    throng_state_def states[4];
    for (size_t i = 0; i < TG_COUNT_OF(states); i++) {
        states[i] = throng_default_state();
        states[i].name = &"abcd"[i];
        states[i].action = THRONG_DO_WANDER;
    }
    kind.states = states;
    kind.state_count = TG_COUNT_OF(states);
    kind.initial = NULL;
    OK(throng_sim_replace_states(sim, &kind, 1, &why));
    OK(throng_sim_set_blocked(sim, wall, false, &why));
    for (uint32_t count = 128; count <= 4096; count *= 2) {
        OK(throng_sim_spawn(sim, 0, count - sim->mirror.roster.used, &anywhere, NULL, &why));
        step(sim, 1);
    }
    return used | sim->mirror.params.features;
}

static void lend(throng_sim *sim) {
    uint32_t buffer;
    size_t count;
    OK(throng_sim_gl_instances(sim, &buffer, &count, &why));
}

TEST(nothing_is_compiled_after_creation_or_loading) {
    const char *path = scratch_path("bare.throng");
    for (int i = 0; i < 4; i++) {
        const bool flat = i % 2 == 0;
        const throng_options options = watched_driver();
        throng_sim *cpu = start_lean(BARE_WORLDS[i % 2], cpu_options(1));
        throng_sim *sim = NULL;
        OK(throng_sim_save(cpu, path, &why));
        OK(i < 2 ? throng_sim_create(throng_sim_get_def(cpu), &options, &sim, &why)
                 : throng_sim_load(path, &options, &sim, &why));
        assert_int_equal(sim->mirror.params.features, TABLE_FEATURES);
        start_counting(sim);
        assert_int_equal(meddle(sim),
                         ALL_FEATURES & ~SETTLED_FEATURES &
                             ~(flat ? FEATURE_SHAPES : FEATURE_FIELDS | FEATURE_COSTS));
        assert_false(sim->mirror.params.features & FEATURE_HASHED);
        lend(sim);
        (void)meddle(cpu);
        assert_same(sim, cpu);
        assert_int_equal(driver.compilations, 0);
        assert_int_equal(variants, 0);
        assert_int_equal(driver.narrow_clears, 0);
        throng_sim_destroy(sim);
        throng_sim_destroy(cpu);
    }
}

TEST(with_commands_waived_shaders_are_narrow_and_the_first_command_widens_them) {
    throng_sim *sim = start_lean(BARE_WORLDS[0], waiving(watched_driver(), THRONG_WAIVE_COMMANDS));
    throng_sim *cpu = start_lean(BARE_WORLDS[0], cpu_options(1));
    const tg_feature_range *range = &sim->mirror.backend->features;
    assert_true(range->certain == TABLE_FEATURES && range->possible == TABLE_FEATURES);
    start_counting(sim);
    (void)meddle(sim);
    (void)meddle(cpu);
    assert_same(sim, cpu);
    assert_in_range(driver.compilations, 1, TG_PASS_COUNT + 1);
    throng_sim_destroy(sim);
    throng_sim_destroy(cpu);
}

/* What shaders would be compiled for is the same on the CPU, which is far quicker to ask. */
static const char *run_uncommanded(uint32_t seed, const char *yaml) {
    (void)seed;
    throng_sim *sim = start_lean(yaml, waiving(cpu_options(1), THRONG_WAIVE_COMMANDS));
    step(sim, 60);
    const bool widened = sim->mirror.expects_commands;
    throng_sim_destroy(sim);
    return widened ? "it needed a feature that was not foreseen" : NULL;
}

TEST(narrow_shaders_cover_all_that_a_scenario_does_by_itself) {
    static const char *const scenarios[] = {
        BARE("[64, 64]", "") "events: [{at: 1, block: [20, 0, 2, 30]}]",
        BARE("[64, 64, 32]", ", 5") "events: [{at: 1, block: [20, 0, 0, 2, 30, 32]}, {at: 3, open: "
                                    "[20, 0, 0, 2, 30, 32]}]",
        BARE("[380, 380]", "") "events: [{at: 1, spawn: g, count: 4000}]",
        "tick_rate: 10\nworld: {size: [64, 64]}\nkinds: {k: {states: {go: {do: goto}}}}\n"
        "groups: {g: {kind: k, count: 0, spawn: [0.1, 30], goal: [9, 9]}}\nevents: [{at: 1, spawn: "
        "g}]",
        BARE("[64, 64]", "") "events: [{at: 1, move: g, to: [0.1, 30]}]",
        "tick_rate: 10\nworld: {size: [64, 64], zones: {camp: [50, 50, 5, 5]}}\n"
        "kinds: {k: {states: {go: {do: goto}}}}\n"
        "groups: {g: {kind: k, count: 0, goal: camp}}\nevents: [{at: 1, spawn: g, count: 9}]",
        "tick_rate: 10\nworld: {size: [64, 64]}\n"
        "kinds: {k: {states: {go: {do: goto}}}, tower: {radius: 4, speed: 0}}\n"
        "groups: {g: {kind: k, count: 0, spawn: [5, 30], goal: [60, 30]},\n"
        "         t: {kind: tower, spawn: [30, 30]}}\nevents: [{at: 1, spawn: g}]"};
    for (size_t i = 0; i < TG_COUNT_OF(scenarios); i++) {
        if (run_uncommanded(0, scenarios[i])) {
            fail_msg("a feature was not foreseen in\n%s", scenarios[i]);
        }
    }
    check_random_scenarios(12, run_uncommanded);
    check_scenarios(12, random_open_scenario, run_uncommanded);
}

TEST(with_its_state_waived_a_step_asks_nothing_and_makes_one_transfer) {
    throng_options options = waiving(watched_driver(), THRONG_WAIVE_GL_STATE);
    options.delayed_reads = true;
    throng_sim *sim = start_lean(BARE_WORLDS[0], options);
    step(sim, 3);
    lend(sim);
    assert_true(driver.queries > 0);
    driver.queries = driver.transfers = 0;
    for (int tick = 0; tick < 20; tick++) {
        const throng_report *reports;
        size_t count;
        step(sim, 1);
        OK(throng_sim_reports(sim, THRONG_DELAYED, &reports, &count, &why));
        lend(sim);
    }
    assert_int_equal(driver.queries, 0);
    assert_int_equal(driver.transfers, 20);
    throng_sim_destroy(sim);
}

#define TRANSFERS(call) (driver.transfers = 0, (void)(call), driver.transfers)

/* A step of so many is slow in software, and a read needs none. */
TEST(a_million_are_read_in_a_few_transfers) {
    static const char yaml[] =
        "world: {size: [256, 256]}\nkinds: {k: {radius: 0.3}}\n"
        "groups: {g: {kind: k, count: 1000000, spawn: [[5, 5], [9, 9], [7, 3]]}}\n";
    throng_options options = watched_driver();
    options.delayed_reads = true;
    throng_sim *sim = start_lean(yaml, cpu_options(1));
    const uint64_t hash = hash_of(sim);
    throng_sim_destroy(sim);
    sim = start_lean(yaml, options);
    throng_frame *late = NULL;
    OK(throng_sim_frame(sim, THRONG_DELAYED, &late, &why));
    assert_int_equal(TRANSFERS(assert_int_equal(hash_of(sim), hash)), 1);
    assert_int_equal(TRANSFERS(assert_int_equal(throng_frame_hash(late), hash)), 8);
    assert_int_equal(TRANSFERS(assert_int_equal(npc_count(sim), 1000000)), 8);
    assert_int_equal(TRANSFERS(assert_int_equal(summary_of(sim, 0).present, 1000000)), 8);
    assert_int_equal(TRANSFERS(assert_true(npc_of(sim, 999998).position.x == 7)), 1);
    assert_int_equal(TRANSFERS(OK(throng_frame_count(late, &(size_t){0}, &why))), 1);
    const throng_place rect = {THRONG_PLACE_RECT, .rect = {.x = 99, .y = 99, .w = 9, .h = 9}};
    assert_int_equal(TRANSFERS(OK(throng_sim_scatter(sim, 0, 1, &rect, NULL, &why))), 0);
    throng_sim_destroy(sim);
}

TEST(options_of_the_first_release_waive_nothing) {
    throng_options options = waiving(cpu_options(1), UINT32_MAX);
    options.size = offsetof(throng_options, waivers);
    throng_sim *sim = start_lean(BARE_WORLDS[0], options);
    throng_sim *other = NULL;
    assert_true(sim->mirror.expects_commands);
    options.size = sizeof options;
    REFUSED(throng_sim_create(sim->model.def, &options, &other, &why), THRONG_ERROR_INPUT,
            "waivers");
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_compiled_after_creation_or_loading),
        cmocka_unit_test(with_commands_waived_shaders_are_narrow_and_the_first_command_widens_them),
        cmocka_unit_test(narrow_shaders_cover_all_that_a_scenario_does_by_itself),
        cmocka_unit_test(with_its_state_waived_a_step_asks_nothing_and_makes_one_transfer),
        cmocka_unit_test(a_million_are_read_in_a_few_transfers),
        cmocka_unit_test(options_of_the_first_release_waive_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
