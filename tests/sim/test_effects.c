/* What a host reads and writes of the behaviour language. */
#include "sim/rig.h"

#include "support/scratch.h"

/* NPC 0 is the tower, 1 to 3 stand in a row, and 4 is a rock. */
static const char YARD[] =
    "tick_rate: 20\n"
    "world: {size: [40, 20], walls: [[30, 0, 1, 20]], layers: {moss: {max: 9}, map: [[7]]}}\n"
    "globals: {orders: 0, hits: 0}\n"
    "kinds:\n"
    "  tower:\n"
    "    speed: 0\n"
    "    sight: 30\n"
    "    weapon: {damage: 2, cooldown: 60, speed: 10, splash: 1.5, add: {global.hits: 1}}\n"
    "    states:\n"
    "      wait: {transitions: [{when: global.orders > 0, to: fire}]}\n"
    "      fire: {do: attack}\n"
    "  man:\n"
    "    health: 10\n"
    "    senses: {near: {range: 1}}\n"
    "    vars: {mood: {start: 1, max: 5}}\n"
    "    states:\n"
    "      stand: {transitions: [{when: var.mood < 0, become: rocks}]}\n"
    "      sit: {limit: 0, rates: {layer.moss: 1}}\n"
    "  rock: {speed: 0, health: 10}\n"
    "groups:\n"
    "  tower: {kind: tower, team: a, spawn: [5, 10]}\n"
    "  men: {kind: man, team: b, spawn: [[25, 10], [26, 10], [29, 10]]}\n"
    "  rocks: {kind: rock, spawn: [25, 15]}\n";

TEST(variables_are_written_within_their_bounds_and_read_in_bulk) {
    throng_sim *sim = start(YARD);
    const uint32_t ids[] = {3, 0, 1};
    double values[5];
    OK(throng_sim_set_variable(sim, "mood", ids, 3, (double[]){99, 2, 0.25}, &why));
    REFUSED(throng_sim_set_variable(sim, "mod", ids, 1, values, &why), THRONG_ERROR_INPUT,
            "'mood'?");
    REFUSED(throng_sim_set_variable(sim, "mood", ids, 2, (double[]){3, NAN}, &why),
            THRONG_ERROR_INPUT, "not a number");
    OK(throng_frame_variable(frame_of(sim, THRONG_NOW), "mood", NULL, 5, values, &why));
    assert_true(isnan(values[0]) && values[1] == 0.25 && values[2] == 1 && values[3] == 5);
    assert_string_equal(throng_sim_variable_name(sim, 0), "mood");
    assert_null(throng_sim_variable_name(sim, throng_sim_variable_count(sim)));
    throng_sim_destroy(sim);
}

TEST(a_change_of_group_is_reported_with_its_place) {
    throng_sim *sim = start(YARD);
    const throng_report *reports = NULL;
    size_t count = 0;
    OK(throng_sim_set_variable(sim, "mood", &(uint32_t){2}, 1, &(double){-1}, &why));
    step(sim, 1);
    OK(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
    assert_int_equal(count, 1);
    assert_true(reports->type == THRONG_REPORT_BECAME && reports->id == 2);
    assert_true(reports->group == 1 && reports->other == 2 && npc_of(sim, 2).group == 2);
    assert_close(throng_sim_report_positions(sim)->x, 26, 0.01);
    throng_sim_destroy(sim);
}

TEST(a_state_is_set_whatever_its_limit_and_layers_are_written_and_read) {
    throng_sim *sim = start(YARD);
    const throng_rect cells = {.x = 25, .y = 10, .w = 2, .h = 1};
    double values[2];
    REFUSED(throng_sim_set_state(sim, (uint32_t[]){1, 4}, 2, "sit", &why), THRONG_ERROR_INPUT,
            "rock");
    assert_string_equal(state_of(sim, 1), "stand");
    OK(throng_sim_set_state(sim, &(uint32_t){1}, 1, "sit", &why));
    OK(throng_sim_write_layer(sim, "moss", cells, (double[]){0.125, 50}, &why));
    step(sim, 20);
    OK(throng_sim_read_layer(sim, "moss", cells, values, &why));
    assert_close(values[0], 1.125, 1e-6);
    assert_close(values[1], 9, 0);
    OK(throng_sim_read_layer(sim, "map", cells, values, &why));
    assert_close(values[1], 7, 0);
    throng_sim_destroy(sim);
}

TEST(a_blast_hurts_and_throws_but_not_through_walls_or_obstacles) {
    throng_sim *sim = start(YARD);
    OK(throng_sim_blast(sim, (throng_circle){.x = 27, .y = 10, .radius = 1.75}, 3, 8, &why));
    OK(throng_sim_push(sim, (uint32_t[]){1, 4}, 2, (throng_vec[]){{0, -40, 0}, {9, 0, 0}}, &why));
    step(sim, 6);
    assert_true(npc_of(sim, 1).health == 7 && npc_of(sim, 3).health == 7);
    assert_close(npc_of(sim, 4).health, 10, 0);
    assert_true(npc_of(sim, 1).position.y < 4 && npc_of(sim, 2).position.x < 25);
    assert_close(npc_of(sim, 3).position.x, 29.7, 0.05);
    assert_close(npc_of(sim, 4).position.x, 25, 0);
    throng_sim_destroy(sim);
}

static void assert_stone_lands(throng_sim *sim) {
    const throng_report *reports = NULL;
    size_t count = 0;
    double hits = 0;
    step(sim, 19);
    OK(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
    step(sim, 1);
    OK(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
    assert_int_equal(count, 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(reports[i].type == THRONG_REPORT_HIT && reports[i].other == 1 + i);
        assert_close(throng_sim_report_positions(sim)[i].x, 25 + i, 0.01);
    }
    OK(throng_frame_global(frame_of(sim, THRONG_NOW), "hits", &hits, &why));
    assert_true(hits == 2 && npc_of(sim, 2).health == 8);
}

TEST(a_shot_in_flight_outlasts_its_tower_a_save_and_a_rollback) {
    throng_sim *sim = start(YARD);
    const throng_shot *shots = NULL;
    throng_checkpoint *checkpoint = NULL;
    size_t count = 0;
    OK(throng_sim_set_global(sim, "orders", 1, &why));
    step(sim, 21);
    OK(throng_sim_remove(sim, &(uint32_t){0}, 1, &why));
    OK(throng_sim_shots(sim, THRONG_NOW, &shots, &count, &why));
    assert_int_equal(count, 1);
    assert_close(shots->position.x, 15, 0.01);
    OK(throng_sim_save(sim, scratch_path("yard.throng"), &why));
    OK(throng_sim_checkpoint(sim, &checkpoint, &why));
    throng_sim *loaded = resume(scratch_path("yard.throng"), cpu_options(1));
    assert_stone_lands(sim);
    assert_stone_lands(loaded);
    OK(throng_sim_restore(sim, checkpoint, &why));
    assert_stone_lands(sim);
    assert_same(sim, loaded);
    throng_checkpoint_destroy(checkpoint);
    throng_sim_destroy(loaded);
    throng_sim_destroy(sim);
}

/* On the CPU alone, since llvmpipe takes long over it. */
TEST(hits_past_the_room_for_reports_still_land) {
    throng_sim *sim = start_lean(
        "world: {size: [400, 400]}\n"
        "globals: {hits: 0}\n"
        "kinds:\n"
        "  k:\n"
        "    speed: 0\n"
        "    sight: 4\n"
        "    weapon: {damage: 0, splash: 22, add: {global.hits: 0.5}}\n"
        "    states: {s: {do: attack}}\n"
        "groups: {a: {kind: k, team: a, count: 9000}, b: {kind: k, team: b, count: 9000}}\n",
        cpu_options(2));
    const throng_report *reports = NULL;
    size_t count = 0;
    size_t overflows = 0;
    double halves = 0;
    step(sim, 1);
    OK(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
    for (size_t i = 0; i < count; i++) {
        overflows += reports[i].type == THRONG_REPORT_OVERFLOW;
    }
    OK(throng_frame_global(frame_of(sim, THRONG_NOW), "hits", &halves, &why));
    assert_int_equal(overflows, 1);
    assert_true(2 * halves > (1 << 20) + 5 * 18000);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_are_written_within_their_bounds_and_read_in_bulk),
        cmocka_unit_test(a_change_of_group_is_reported_with_its_place),
        cmocka_unit_test(a_state_is_set_whatever_its_limit_and_layers_are_written_and_read),
        cmocka_unit_test(a_blast_hurts_and_throws_but_not_through_walls_or_obstacles),
        cmocka_unit_test(a_shot_in_flight_outlasts_its_tower_a_save_and_a_rollback),
    };
    const struct CMUnitTest large[] = {cmocka_unit_test(hits_past_the_room_for_reports_still_land)};
    return run_on_both_back_ends(tests) + cmocka_run_group_tests(large, NULL, NULL);
}
