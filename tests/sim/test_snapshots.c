/* Saving, and going on. */
#include "sim/dice.h"

#include "sim/busy.h"
#include "sim/sim.h"
#include "sim/snapshot/parts.h"
#include "sim/snapshot/snapshot.h"
#include "support/folder.h"
#include "support/gl.h"
#include "support/scratch.h"
#include "support/seal.h"
#include "support/system.h"

enum {
    FORMAT_AT = 8,
    RULES_AT = 12
};

static const char *save(throng_sim *sim) {
    static const char *path;
    path = path ? path : scratch_path("saved.throng");
    OK(throng_sim_save(sim, path, &why));
    return path;
}

static void assert_plans_in_flight(const throng_sim *sim) {
    bool leads = false;
    for (uint32_t slot = 0; slot < sim->mirror.roster.used; slot++) {
        const tg_nav_state *nav_state = tg_info_of(&sim->mirror, slot)->nav_state;
        leads |= nav_state && nav_state->leads;
    }
    assert_true(leads);
    assert_true(sim->navigator.ways.routes.count > 0);
    assert_true(sim->navigator.queue.head < sim->navigator.queue.list.count);
    assert_true(sim->mirror.outbox.commands.count > 0);
    assert_true(sim->model.dims == 3 ||
                (sim->navigator.ways.fields.count && sim->navigator.private_searches));
}

static void check_resuming(const char *yaml, throng_options before, throng_options after) {
    throng_sim *whole = start_with(yaml, cpu_options(1));
    throng_sim *half = start_with(yaml, before);
    step(whole, 500);
    step(half, 500);
    give_every_command(whole);
    give_every_command(half);
    assert_plans_in_flight(half);
    throng_sim *rest = resume(save(half), after);
    throng_sim_destroy(half);
    for (int tick = 0; tick < 500; tick++) {
        assert_true(have_same_reports(whole, rest, THRONG_DELAYED));
        step(whole, 1);
        step(rest, 1);
    }
    assert_int_equal(throng_sim_tick(rest), 1000);
    assert_same(whole, rest);
    throng_sim_destroy(whole);
    throng_sim_destroy(rest);
}

TEST(five_hundred_ticks_twice_are_a_thousand_from_either_back_end_to_the_other) {
    check_resuming(BUSY_TOWN, cpu_options(1), test_gl_options());
    check_resuming(BUSY_TOWN, test_gl_options(), cpu_options(2));
    check_resuming(BUSY_SKY, cpu_options(1), test_gl_options());
    check_resuming(BUSY_SKY, test_gl_options(), cpu_options(2));
}

static void assert_same_bytes(tg_bytes first, tg_bytes second) {
    assert_true(first.size == second.size && !memcmp(first.data, second.data, first.size));
    free(first.data);
    free(second.data);
}

/* The copy is saved and loaded again and again, with only the features that a load gives it. */
static const char *resume_often(uint32_t seed, const char *yaml) {
    const throng_options options = cpu_options(1);
    throng_sim *whole = start_lean(yaml, options);
    throng_sim *copy = start_lean(yaml, options);
    tg_random random = {seed};
    const char *difference = NULL;
    for (int round = 0; round < 8 && !difference; round++) {
        const char *path = save(copy);
        throng_sim_destroy(copy);
        OK(throng_sim_load(path, &options, &copy, &why));
        difference = race(&random, whole, copy, 1 + below(&random, 16));
    }
    throng_sim_destroy(whole);
    throng_sim_destroy(copy);
    return difference;
}

TEST(random_scenarios_go_on_from_any_tick) {
    check_random_scenarios(18, resume_often);
}

/* A field over a large maze takes many ticks to build, and searches queue up meanwhile. */
TEST(work_that_outlasts_a_tick_goes_on) {
    const char *yaml = "tick_rate: 1000\n"
                       "world: {size: [120, 120], generate: maze}\n"
                       "kinds: {k: {speed: 100, states: {go: {do: goto}}}}\n"
                       "groups:\n"
                       "  flow: {kind: k, count: 0, goal: [118, 118], planner: field}\n"
                       "  seekers: {kind: k, count: 0, goal: random, planner: astar}\n"
                       "events: [{spawn: flow, count: 20}, {spawn: seekers, count: 60}]\n";
    throng_sim *whole = start_with(yaml, cpu_options(1));
    step(whole, 5);
    assert_false(tg_field_is_settled(whole->navigator.ways.fields.items[0]->field));
    assert_true(whole->navigator.queue.head < whole->navigator.queue.list.count);
    throng_sim *rest = resume(save(whole), cpu_options(1));
    step(whole, 120);
    step(rest, 120);
    assert_same(whole, rest);
    throng_sim_destroy(whole);
    throng_sim_destroy(rest);
}

TEST(detours_and_the_ages_of_walls_go_on) {
    const char *yaml =
        "tick_rate: 10\n"
        "world: {size: [60, 40]}\n"
        "kinds:\n"
        "  hut: {radius: 0.5, speed: 0}\n"
        "  idler: {}\n"
        "  wolf: {speed: 2, sight: 30, weapon: {range: 0.6, cooldown: 0.13},\n"
        "         states: {on: {do: attack}}}\n"
        "  deer: {speed: 1, sight: 9, health: 1000, states: {on: {do: flee}}}\n"
        "groups:\n"
        "  huts: {kind: hut, spawn: [[53, 33], [53, 34], [53, 35], [53, 36], [53, 37]]}\n"
        "  wolf: {kind: wolf, team: a, spawn: [51, 35.2]}\n"
        "  deer: {kind: deer, team: b, spawn: [59, 37]}\n"
        "  folk: {kind: idler, spawn: [[19.5, 19.5], [19.5, 35.5]]}\n"
        "events: [{at: 0.3, block: [20, 0, 1, 40]}, {at: 0.6, block: [5, 5, 15, 25]}]\n";
    throng_sim *sims[] = {start_with(yaml, test_gl_options()), start_with(yaml, cpu_options(1))};
    for (int tick = 0; tick < 120; tick++) {
        for (int i = 0; i < 2 && tick == 20; i++) {
            OK(throng_sim_set_blocked(sims[i], (throng_rect){.x = 17, .y = 31, .w = 3, .h = 9},
                                      true, &why));
        }
        const char *path = save(sims[1]);
        throng_sim_destroy(sims[1]);
        sims[1] = resume(path, cpu_options(1));
        step(sims[0], 1);
        step(sims[1], 1);
    }
    assert_same(sims[0], sims[1]);
    assert_true(npc_of(sims[1], 6).health < 1000);
    assert_true(npc_of(sims[1], 7).position.x < 20 && npc_of(sims[1], 8).position.x < 17);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
}

TEST(the_walls_of_a_sky_are_saved_as_they_stand) {
    const throng_rect slab = {10, 0, 0, 2, 9, 9};
    throng_sim *sim =
        start_with("world: {size: [20, 9, 9], walls: [[4, 0, 0, 1, 9, 9]]}", cpu_options(1));
    OK(throng_sim_set_blocked(sim, (throng_rect){0, 0, 0, 9, 9, 9}, false, &why));
    OK(throng_sim_set_blocked(sim, slab, true, &why));
    OK(throng_sim_set_blocked(sim, slab, true, &why));
    throng_sim *loaded = resume(save(sim), cpu_options(1));
    assert_int_equal(loaded->model.world->boxes.count, 1);
    assert_int_equal(loaded->model.world->boxes.items[0].low.x, 10 * TG_ONE);
    assert_same(sim, loaded);
    throng_sim_destroy(sim);
    throng_sim_destroy(loaded);
}

TEST(both_back_ends_write_the_same_file_and_a_loaded_one_writes_it_again) {
    throng_sim *cpu = start_with(BUSY_TOWN, cpu_options(1));
    throng_sim *gl = start_with(BUSY_TOWN, test_gl_options());
    step(cpu, 70);
    step(gl, 70);
    const tg_bytes from_cpu = file_content(save(cpu));
    assert_same_bytes(from_cpu, file_content(save(gl)));
    throng_sim *loaded = resume(save(gl), cpu_options(1));
    const tg_bytes from_loaded = file_content(save(loaded));
    assert_same_bytes(from_loaded, file_content(save(cpu)));
    throng_sim_destroy(cpu);
    throng_sim_destroy(gl);
    throng_sim_destroy(loaded);
}

static tg_bytes small_snapshot(void) {
    throng_sim *sim =
        start_with("world: {size: [8, 6], walls: [[4, 0, 1, 4]]}\n"
                   "kinds: {k: {states: {go: {do: goto}}}}\n"
                   "groups: {g: {kind: k, count: 2, spawn: [0, 0, 3, 3], goal: [7, 1]}}\n",
                   cpu_options(1));
    step(sim, 3);
    const tg_bytes bytes = file_content(save(sim));
    throng_sim_destroy(sim);
    return bytes;
}

static void assert_refused(const uint8_t *bytes, size_t size, const char *words) {
    throng_sim *sim = NULL;
    REFUSED(tg_snapshot_parse(bytes, size, "a.throng", NULL, &sim, &why), THRONG_ERROR_INPUT,
            words);
    assert_null(sim);
}

TEST(a_file_that_is_cut_anywhere_or_has_any_bit_flipped_is_refused) {
    const tg_bytes file = small_snapshot();
    for (size_t size = 0; size < file.size; size++) {
        assert_refused(file.data, size,
                       size ? "a.throng: the snapshot is cut off" : "not a Throng");
    }
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(file.data, file.size, "a.throng: ");
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    free(file.data);
}

TEST(other_files_are_refused_by_name) {
    throng_sim *sim = NULL;
    const char *scenario = scratch_text("town.yaml", BUSY_TOWN);
    REFUSED(throng_sim_load(scenario, NULL, &sim, &why), THRONG_ERROR_INPUT,
            "town.yaml: this is not a");
    REFUSED(throng_sim_load(scratch_path("absent"), NULL, &sim, &why), THRONG_ERROR_INPUT,
            "absent");
    REFUSED(throng_sim_load(NULL, NULL, &sim, &why), THRONG_ERROR_INPUT, "NULL");
    const tg_bytes file = small_snapshot();
    file.data[FORMAT_AT] = TG_SNAPSHOT_FORMAT + 1;
    seal_snapshot(file.data, file.size);
    assert_refused(file.data, file.size, "use a later release");
    free(file.data);
}

/* Damage that the checksum does not show. Whatever loads must step on. */
TEST(a_wrong_word_under_a_right_checksum_does_no_harm) {
    static const uint8_t words[][4] = {{0}, {255, 255, 255, 255}, {255, 255, 255, 127}, {2}};
    const tg_bytes file = small_snapshot();
    const throng_options options = cpu_options(1);
    for (size_t i = 0; i < (file.size / 4 - 1) * TG_COUNT_OF(words); i++) {
        uint8_t *at = file.data + i / TG_COUNT_OF(words) * 4;
        uint8_t kept[4];
        memcpy(kept, at, 4);
        memcpy(at, words[i % TG_COUNT_OF(words)], 4);
        seal_snapshot(file.data, file.size);
        throng_sim *sim = NULL;
        const throng_status status =
            tg_snapshot_parse(file.data, file.size, "a.throng", &options, &sim, &why);
        if (status == THRONG_OK) {
            step(sim, 4);
            assert_true(npc_count(sim) <= 2);
        } else {
            REFUSED(status, THRONG_ERROR_INPUT, "a.throng: ");
        }
        throng_sim_destroy(sim);
        memcpy(at, kept, 4);
    }
    free(file.data);
}

TEST(a_save_that_fails_harms_neither_the_file_nor_the_simulation) {
    throng_sim *sim = start_with(BUSY_TOWN, cpu_options(1));
    const char *folder = scratch_path("folder");
    assert_true(system_make_folder(folder));
    const tg_bytes before = file_content(save(sim));
    REFUSED(throng_sim_save(sim, folder, &why), THRONG_ERROR_SYSTEM, "folder");
    REFUSED(throng_sim_save(sim, scratch_path("absent/a"), &why), THRONG_ERROR_SYSTEM, "absent");
    REFUSED(throng_sim_save(sim, NULL, &why), THRONG_ERROR_INPUT, "NULL");
    assert_same_bytes(before, file_content(save(sim)));
    throng_sim_destroy(sim);
}

static void assert_same_npcs(throng_sim *first, throng_sim *second) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    OK(throng_sim_read_npcs(first, &npcs, &count, &why));
    assert_int_equal(npc_count(second), count);
    for (size_t i = 0; i < count; i++) {
        assert_true(are_alike(npcs[i], npc_of(second, npcs[i].id)));
    }
}

static throng_sim *resume_under_other_rules(throng_sim *sim) {
    const tg_bytes file = file_content(save(sim));
    file.data[RULES_AT] ^= 0x80;
    seal_snapshot(file.data, file.size);
    throng_sim *later = resume(scratch_write("old.throng", file.data, file.size), cpu_options(1));
    free(file.data);
    return later;
}

TEST(other_rules_keep_the_world_and_every_npc_and_plan_again) {
    const char *const scenarios[] = {BUSY_TOWN, BUSY_SKY};
    for (size_t i = 0; i < TG_COUNT_OF(scenarios); i++) {
        throng_sim *sim = start_with(scenarios[i], cpu_options(1));
        step(sim, 100);
        give_every_command(sim);
        throng_sim *later = resume_under_other_rules(sim);
        assert_same_npcs(sim, later);
        assert_int_equal(later->mirror.ground.hash, sim->mirror.ground.hash);
        assert_true(throng_sim_signal(later, "out"));
        assert_int_equal(later->navigator.ways.routes.count + later->navigator.ways.fields.count,
                         0);
        assert_true(have_same_reports(sim, later, THRONG_NOW));
        step(sim, 900);
        step(later, 900);
        for (uint32_t group = 0; group < 2; group++) {
            const throng_group_summary expected = summary_of(sim, group);
            assert_true(expected.left > 5);
            assert_int_equal(summary_of(later, group).count, expected.count);
            assert_close(summary_of(later, group).left, expected.left, 2 + expected.left / 3.0);
        }
        throng_sim_destroy(sim);
        throng_sim_destroy(later);
    }
}

static const char *resume_with_other_rules(uint32_t seed, const char *yaml) {
    throng_sim *sims[] = {start_with(yaml, cpu_options(1)), start_with(yaml, cpu_options(1))};
    tg_random random = {seed};
    const char *difference = race(&random, sims[0], sims[1], 20);
    for (int i = 0; i < 2; i++) {
        throng_sim *later = resume_under_other_rules(sims[i]);
        assert_same_npcs(sims[i], later);
        throng_sim_destroy(sims[i]);
        sims[i] = later;
    }
    difference = difference ? difference : race(&random, sims[0], sims[1], 20);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
    return difference;
}

TEST(random_scenarios_go_on_under_other_rules) {
    check_random_scenarios(6, resume_with_other_rules);
}

TEST(delayed_frames_start_again_from_the_snapshot) {
    throng_options options = cpu_options(1);
    options.delayed_reads = true;
    throng_sim *sim = start_with(BUSY_TOWN, options);
    step(sim, 7);
    throng_sim *rest = resume(save(sim), options);
    for (uint32_t tick = 7; tick < 12; tick++) {
        throng_frame *frame = NULL;
        OK(throng_sim_frame(rest, THRONG_DELAYED, &frame, &why));
        step(sim, tick > 9);
        assert_int_equal(throng_frame_tick(frame), throng_sim_tick(sim));
        assert_int_equal(throng_frame_hash(frame), hash_of(sim));
        step(rest, 1);
    }
    throng_sim_destroy(sim);
    throng_sim_destroy(rest);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hundred_ticks_twice_are_a_thousand_from_either_back_end_to_the_other),
        cmocka_unit_test(random_scenarios_go_on_from_any_tick),
        cmocka_unit_test(work_that_outlasts_a_tick_goes_on),
        cmocka_unit_test(detours_and_the_ages_of_walls_go_on),
        cmocka_unit_test(the_walls_of_a_sky_are_saved_as_they_stand),
        cmocka_unit_test(both_back_ends_write_the_same_file_and_a_loaded_one_writes_it_again),
        cmocka_unit_test(a_file_that_is_cut_anywhere_or_has_any_bit_flipped_is_refused),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_wrong_word_under_a_right_checksum_does_no_harm),
        cmocka_unit_test(a_save_that_fails_harms_neither_the_file_nor_the_simulation),
        cmocka_unit_test(other_rules_keep_the_world_and_every_npc_and_plan_again),
        cmocka_unit_test(random_scenarios_go_on_under_other_rules),
        cmocka_unit_test(delayed_frames_start_again_from_the_snapshot)};
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
