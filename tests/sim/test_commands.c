/* What a host may do to a running simulation, and what it may not. */
#include "sim/rig.h"

enum {
    WALKERS,
    POSTS,
    GUARDS
};

/* NPCs 0 to 2 are walkers with no goal, 3 is a post, and 4 is a guard on its round. */
static const char YARD[] =
    "tick_rate: 20\n"
    "capacity: 12\n"
    "world:\n"
    "  size: [40, 20]\n"
    "  walls: [[20, 0, 2, 14]]\n"
    "  zones: {east: [34, 2, 4, 4], south: [2, 16, 4, 3]}\n"
    "  layers: {heat: [[0]]}\n"
    "kinds:\n"
    "  walker:\n"
    "    speed: 5\n"
    "    health: 3\n"
    "    states:\n"
    "      walk: {do: goto, transitions: [{when: layer.heat > 99, to: burnt},\n"
    "                                     {when: signal quit, to: gone}]}\n"
    "      burnt: {do: die}\n"
    "      gone: {do: leave}\n"
    "  post: {speed: 0}\n"
    "  guard: {speed: 2, states: {round: {do: patrol}}}\n"
    "groups:\n"
    "  walkers: {kind: walker, spawn: [[4.5, 4.5], [4.5, 7.5], [4.5, 10.5]]}\n"
    "  posts: {kind: post, spawn: [30, 10]}\n"
    "  guards: {kind: guard, spawn: [25, 17], route: [[38, 17], [25, 17]]}\n";

static const uint32_t ALL_WALKERS[] = {0, 1, 2};

TEST(spawned_npcs_get_new_ids_and_their_places) {
    throng_sim *sim = start(YARD);
    const throng_place rect = {THRONG_PLACE_RECT, .rect = {.x = 3, .y = 3, .w = 3, .h = 3}};
    const throng_place point = point_at(9.25, 1.5);
    uint32_t first = 0;
    OK(throng_sim_spawn(sim, WALKERS, 4, &rect, &first, &why));
    assert_int_equal(first, 5);
    for (uint32_t id = 5; id < 9; id++) {
        const throng_vec at = npc_of(sim, id).position;
        assert_close(at.x, 4.5, 1.201);
        assert_close(at.y, 4.5, 1.201);
        for (uint32_t other = 0; other < id; other++) {
            assert_true(distance_to(sim, other, at.x, at.y) > 0.599);
        }
    }
    OK(throng_sim_remove(sim, (uint32_t[]){8}, 1, &why));
    step(sim, 5);
    OK(throng_sim_spawn(sim, POSTS, 1, &point, &first, &why));
    OK(throng_sim_spawn(sim, GUARDS, 1, NULL, NULL, &why));
    OK(throng_sim_spawn(sim, GUARDS, 0, NULL, NULL, &why));
    assert_int_equal(first, 9);
    assert_int_equal(npc_of(sim, 9).group, POSTS);
    assert_close(distance_to(sim, 9, 9.25, 1.5), 0, 0);
    assert_close(distance_to(sim, 10, 25, 17), 0, 0);
    assert_int_equal(npc_count(sim), 10);
    assert_int_equal(summary_of(sim, WALKERS).count, 7);
    assert_int_equal(summary_of(sim, WALKERS).present, 6);
    throng_sim_destroy(sim);
}

TEST(those_that_stand_keep_all_their_state_when_the_buffers_grow) {
    const char *yaml = "world: {size: [200, 200]}\n"
                       "kinds: {k: {speed: 3, states: {go: {do: goto}}}, post: {speed: 0}}\n"
                       "groups: {few: {kind: k, count: 30, spawn: [1, 1, 9, 9], goal: [20, 20]},\n"
                       "         many: {kind: post, count: 0, spawn: [60, 60, 139, 139]}}\n";
    throng_sim *sims[] = {start(yaml), start(yaml)};
    for (int round = 0; round < 4; round++) {
        step(sims[0], 5);
        step(sims[1], 5);
        OK(throng_sim_spawn(sims[1], 1, 700, NULL, NULL, &why));
    }
    for (uint32_t id = 0; id < 30; id++) {
        const throng_vec at = npc_of(sims[0], id).position;
        assert_close(distance_to(sims[1], id, at.x, at.y), 0, 0);
    }
    assert_int_equal(npc_count(sims[1]), 2830);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
}

TEST(removing_makes_room_at_once) {
    throng_sim *sim = start(YARD);
    OK(throng_sim_spawn(sim, POSTS, 7, NULL, NULL, &why));
    REFUSED(throng_sim_spawn(sim, POSTS, 1, NULL, NULL, &why), THRONG_ERROR_FULL, "room for 0");
    OK(throng_sim_remove(sim, (uint32_t[]){1, 3, 1}, 3, &why));
    assert_int_equal(npc_count(sim), 10);
    OK(throng_sim_spawn(sim, POSTS, 2, NULL, NULL, &why));
    step(sim, 5);
    assert_int_equal(npc_count(sim), 12);
    assert_int_equal(summary_of(sim, WALKERS).left, 0);
    REFUSED(throng_sim_spawn(sim, POSTS, 1, NULL, NULL, &why), THRONG_ERROR_FULL, "room for 0");
    throng_sim_destroy(sim);
}

TEST(orders_send_any_set_to_a_point_a_zone_or_a_group) {
    throng_sim *sim = start(YARD);
    const throng_place goals[] = {point_at(30, 3), place_named("east"), place_named("posts")};
    for (uint32_t id = 0; id < 3; id++) {
        OK(throng_sim_order(sim, &id, 1, &goals[id], &why));
    }
    step(sim, 240);
    assert_close(distance_to(sim, 0, 30, 3), 0, 0.4);
    assert_close(distance_to(sim, 1, 36, 4), 0, 2.83);
    assert_close(distance_to(sim, 2, 30, 10), 0, 1.7);
    assert_int_equal(summary_of(sim, WALKERS).arrived, 3);

    const char *const names[] = {"south"};
    const throng_place zones = {THRONG_PLACE_NAMES, .count = 1, .names = names};
    OK(throng_sim_order(sim, ALL_WALKERS, 3, &zones, &why));
    assert_false(npc_of(sim, 0).arrived);
    step(sim, 260);
    for (uint32_t id = 0; id < 3; id++) {
        assert_true(npc_of(sim, id).arrived && distance_to(sim, id, 4, 17.5) < 2.5);
    }
    throng_sim_destroy(sim);
}

TEST(an_order_displaces_a_route_until_it_is_taken_back) {
    throng_sim *sim = start(YARD);
    const throng_place goal = point_at(25, 12);
    OK(throng_sim_order(sim, (uint32_t[]){4}, 1, &goal, &why));
    step(sim, 100);
    assert_close(distance_to(sim, 4, 25, 12), 0, 0.4);
    OK(throng_sim_order(sim, (uint32_t[]){4}, 1, NULL, &why));
    step(sim, 100);
    assert_true(distance_to(sim, 4, 38, 17) < 6);
    throng_sim_destroy(sim);
}

TEST(a_chase_follows_its_target_and_ends_when_that_goes) {
    throng_sim *sim = start(YARD);
    OK(throng_sim_order_chase(sim, ALL_WALKERS, 1, 4, &why));
    step(sim, 200);
    const throng_vec guard = npc_of(sim, 4).position;
    assert_true(distance_to(sim, 0, guard.x, guard.y) < 2.5);
    OK(throng_sim_remove(sim, (uint32_t[]){4}, 1, &why));
    step(sim, 10);
    const throng_vec rest = npc_of(sim, 0).position;
    const throng_place far = point_at(38, 1);
    OK(throng_sim_spawn(sim, GUARDS, 1, &far, NULL, &why)); /* into the slot of the old one */
    step(sim, 40);
    assert_close(distance_to(sim, 0, rest.x, rest.y), 0, 0.01);
    throng_sim_destroy(sim);
}

TEST(placing_puts_it_there_or_as_near_as_it_fits) {
    throng_sim *sim = start(YARD);
    OK(throng_sim_place(sim, 0, (throng_vec){33.25, 8.5, 99}, &why));
    OK(throng_sim_place(sim, 1, (throng_vec){20.2, 5.5, 0}, &why));
    assert_close(distance_to(sim, 0, 33.25, 8.5), 0, 0);
    assert_close(distance_to(sim, 1, 19.5, 5.5), 0, 0.21);
    step(sim, 10);
    assert_close(distance_to(sim, 0, 33.25, 8.5), 0, 0);
    assert_close(summary_of(sim, WALKERS).mean_distance, 0, 0.01);
    throng_sim_destroy(sim);
}

TEST(a_driven_body_keeps_its_velocity_up_to_its_speed_and_the_walls) {
    throng_sim *sim = start(YARD);
    OK(throng_sim_drive(sim, 0, &(throng_vec){2, 0, 0}, &why));
    OK(throng_sim_drive(sim, 1, &(throng_vec){1e300, 0, 0}, &why));
    OK(throng_sim_drive(sim, 4, &(throng_vec){0, 0, 0}, &why));
    step(sim, 40);
    assert_close(distance_to(sim, 0, 8.5, 4.5), 0, 0.2);
    assert_close(distance_to(sim, 1, 14.5, 7.5), 0, 0.4);
    assert_close(distance_to(sim, 4, 25, 17), 0, 0);
    OK(throng_sim_drive(sim, 0, NULL, &why));
    OK(throng_sim_drive(sim, 4, NULL, &why));
    step(sim, 40);
    assert_close(distance_to(sim, 0, 8.5, 4.5), 0, 0.4);
    assert_close(npc_of(sim, 1).position.x, 19.65, 0.06);
    assert_close(distance_to(sim, 4, 29, 17), 0, 0.6);
    throng_sim_destroy(sim);
}

TEST(damage_hurts_and_heals_the_living_in_the_order_given) {
    static const double amounts[][2] = {{1.25, 1.75},   {-0.5, 2.25},  {-INFINITY, 3},
                                        {0.001, 2.999}, {INFINITY, 0}, {-1, 0}};
    throng_sim *sim = start(YARD);
    for (size_t i = 0; i < TG_COUNT_OF(amounts); i++) {
        OK(throng_sim_damage(sim, 0, amounts[i][0], &why));
        assert_close(npc_of(sim, 0).health, amounts[i][1], 1e-9);
    }
    for (int i = 0; i < 2500; i++) {
        OK(throng_sim_damage(sim, 1, 2, &why));
        OK(throng_sim_damage(sim, 1, -1.999, &why));
        OK(throng_sim_damage(sim, 2, 0.001, &why));
    }
    step(sim, 1);
    assert_close(npc_of(sim, 1).health, 0, 0);
    assert_close(npc_of(sim, 2).health, 0.5, 1e-9);
    assert_int_equal(summary_of(sim, WALKERS).dead, 2);
    throng_sim_destroy(sim);
}

TEST(damage_kills_where_no_kind_has_a_weapon) {
    throng_sim *sim = start_lean(YARD, cpu_options(1));
    OK(throng_sim_damage(sim, 3, 1, &why));
    step(sim, 1);
    assert_int_equal(summary_of(sim, POSTS).dead, 1);
    throng_sim_destroy(sim);
}

TEST(cells_are_blocked_and_opened_under_way) {
    throng_sim *sim = start(YARD);
    const throng_place goal = point_at(30, 4.5);
    OK(throng_sim_order(sim, ALL_WALKERS, 1, &goal, &why));
    step(sim, 20);
    OK(throng_sim_set_blocked(sim, (throng_rect){.x = 20, .y = 14, .w = 2, .h = 6}, true, &why));
    assert_true(throng_world_is_blocked(throng_sim_world(sim), 21, 19));
    step(sim, 150);
    assert_true(npc_of(sim, 0).position.x < 20);
    OK(throng_sim_set_blocked(sim, (throng_rect){.x = 20, .y = 2, .w = 2, .h = 2}, false, &why));
    assert_false(throng_world_is_blocked(throng_sim_world(sim), 21, 3));
    step(sim, 150);
    assert_true(npc_of(sim, 0).arrived);
    throng_sim_destroy(sim);
}

TEST(one_that_is_walled_in_comes_out) {
    throng_sim *sim = start(YARD);
    OK(throng_sim_set_blocked(sim, (throng_rect){.w = 14, .h = 16}, true, &why));
    step(sim, 40);
    for (uint32_t id = 0; id < 3; id++) {
        const throng_vec at = npc_of(sim, id).position;
        assert_true(at.x > 14.29 || at.y > 16.29);
    }
    throng_sim_destroy(sim);
}

TEST(a_layer_is_rewritten_by_rows) {
    static const uint8_t values[] = {0,        100, 0,   /**/ 255, 255, 255,
                                     /**/ 255, 255, 255, /**/ 255, 99,  255};
    throng_sim *sim = start(YARD);
    OK(throng_sim_set_layer(sim, "heat", (throng_rect){.x = 3, .y = 4, .w = 3, .h = 4}, values,
                            &why));
    step(sim, 1);
    assert_string_equal(state_of(sim, 0), "burnt");
    assert_string_equal(state_of(sim, 1), "walk");
    assert_string_equal(state_of(sim, 2), "walk");
    throng_sim_destroy(sim);
}

TEST(an_id_goes_stale_when_its_leaving_is_reported) {
    throng_sim *sim = start(YARD);
    assert_false(throng_sim_signal(sim, "quit") || throng_sim_signal(sim, "unknown"));
    OK(throng_sim_set_signal(sim, "quit", true, &why));
    assert_true(throng_sim_signal(sim, "quit"));
    for (int tick = 0; tick < 2; tick++) {
        step(sim, 1);
        assert_int_equal(npc_count(sim), 2);
        OK(throng_sim_damage(sim, 0, 1, &why));
        OK(throng_sim_remove(sim, (uint32_t[]){(uint32_t)tick + 1}, 1, &why));
    }
    step(sim, 1);
    REFUSED(throng_sim_damage(sim, 0, 1, &why), THRONG_ERROR_STALE, "NPC 0 has left");
    assert_int_equal(summary_of(sim, WALKERS).left, 3);
    OK(throng_sim_spawn(sim, POSTS, 10, NULL, NULL, &why));
    REFUSED(throng_sim_spawn(sim, POSTS, 1, NULL, NULL, &why), THRONG_ERROR_FULL, "room for 0");
    throng_sim_destroy(sim);
}

static void refuse_stale_ids(throng_sim *sim, uint32_t id, const char *words) {
    const uint32_t ids[] = {0, id};
    const throng_place goal = point_at(9, 9);
    const throng_status stale = THRONG_ERROR_STALE;
    REFUSED(throng_sim_remove(sim, ids, 2, &why), stale, words);
    REFUSED(throng_sim_order(sim, ids, 2, &goal, &why), stale, words);
    REFUSED(throng_sim_order_chase(sim, ids, 2, 4, &why), stale, words);
    REFUSED(throng_sim_order_chase(sim, ids, 1, id, &why), stale, words);
    REFUSED(throng_sim_place(sim, id, goal.point, &why), stale, words);
    REFUSED(throng_sim_drive(sim, id, &goal.point, &why), stale, words);
    REFUSED(throng_sim_damage(sim, id, 1, &why), stale, words);
}

static void refuse_bad_places(throng_sim *sim) {
    const char *const names[] = {"east", NULL};
    const struct {
        throng_place place;
        const char *words;
    } cases[] = {{point_at(40, 3), "outside the world"},
                 {point_at(NAN, 3), "outside the world"},
                 {place_named("nowhere"), "nowhere"},
                 {place_named(NULL), "lacks"},
                 {{THRONG_PLACE_POINTS, .count = 2}, "lacks"},
                 {{THRONG_PLACE_NAMES, .count = 2, .names = names}, "lacks"},
                 {{THRONG_PLACE_RECT, .rect = {.x = 38, .w = 5, .h = 5}}, "rect"},
                 {{(throng_place_type)77, .count = 0}, "point"}};
    for (size_t i = 0; i < TG_COUNT_OF(cases); i++) {
        const throng_place *place = &cases[i].place;
        REFUSED(throng_sim_spawn(sim, WALKERS, 1, place, NULL, &why), THRONG_ERROR_INPUT,
                cases[i].words);
        REFUSED(throng_sim_order(sim, ALL_WALKERS, 3, place, &why), THRONG_ERROR_INPUT,
                cases[i].words);
    }
}

static void refuse_bad_input(throng_sim *sim) {
    const throng_status input = THRONG_ERROR_INPUT;
    const throng_place in_wall = {THRONG_PLACE_RECT, .rect = {.x = 20, .w = 2, .h = 9}};
    const throng_rect cell = {.w = 1, .h = 1};
    const uint8_t values[4] = {200};
    uint32_t first = 77;
    REFUSED(throng_sim_spawn(sim, 3, 1, NULL, &first, &why), input, "no group 3");
    REFUSED(throng_sim_spawn(sim, WALKERS, 1, &in_wall, &first, &why), input, "fits nowhere");
    REFUSED(throng_sim_spawn(sim, WALKERS, 9, NULL, &first, &why), THRONG_ERROR_FULL, "room for 8");
    REFUSED(throng_sim_spawn(sim, WALKERS, UINT32_MAX, NULL, &first, &why), THRONG_ERROR_FULL,
            "room");
    assert_int_equal(first, 77);
    REFUSED(throng_sim_remove(sim, NULL, 1, &why), input, "NULL");
    REFUSED(throng_sim_place(sim, 0, (throng_vec){-1, 3, 0}, &why), input, "outside the world");
    REFUSED(throng_sim_drive(sim, 0, &(throng_vec){1, NAN, 0}, &why), input, "not a number");
    REFUSED(throng_sim_damage(sim, 0, NAN, &why), input, "not a number");
    REFUSED(throng_sim_set_blocked(sim, (throng_rect){.x = 0.5, .w = 1, .h = 1}, true, &why), input,
            "whole");
    REFUSED(throng_sim_set_blocked(sim, (throng_rect){.x = NAN, .w = 1, .h = 1}, true, &why), input,
            "");
    REFUSED(throng_sim_set_layer(sim, "cold", cell, values, &why), input, "no layer 'cold'");
    REFUSED(throng_sim_set_layer(sim, NULL, cell, values, &why), input, "no layer");
    REFUSED(throng_sim_set_layer(sim, "heat", cell, NULL, &why), input, "NULL");
    REFUSED(throng_sim_set_layer(sim, "heat", (throng_rect){.x = 39, .w = 2, .h = 2}, values, &why),
            input, "outside");
    REFUSED(throng_sim_set_signal(sim, "qiut", true, &why), input, "'qiut'");
    REFUSED(throng_sim_set_signal(sim, NULL, true, &why), input, "signal");
    assert_int_equal(throng_sim_damage(sim, 0, NAN, NULL), input);
}

TEST(a_refused_command_changes_nothing) {
    throng_sim *sims[] = {start(YARD), start(YARD)};
    const throng_place east = place_named("east");
    const throng_place anywhere = place_named("anywhere");
    for (int i = 0; i < 2; i++) {
        OK(throng_sim_order(sims[i], ALL_WALKERS, 3, &east, &why));
        OK(throng_sim_remove(sims[i], (uint32_t[]){3}, 1, &why));
    }
    for (int tick = 0; tick < 5; tick++) {
        refuse_stale_ids(sims[0], 3, "NPC 3 has left or been removed");
        refuse_stale_ids(sims[0], 5, "NPC 5 has not been spawned");
        refuse_stale_ids(sims[0], UINT32_MAX, "has not been spawned");
        refuse_bad_places(sims[0]);
        refuse_bad_input(sims[0]);
        assert_same(sims[0], sims[1]);
        step(sims[0], 1);
        step(sims[1], 1);
    }
    for (int i = 0; i < 2; i++) {
        OK(throng_sim_spawn(sims[i], GUARDS, 5, &anywhere, NULL, &why));
        step(sims[i], 40);
    }
    assert_same(sims[0], sims[1]);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
}

TEST(bad_options_are_refused) {
    throng_scenario *scenario = NULL;
    throng_sim *sim = NULL;
    OK(throng_scenario_parse(YARD, strlen(YARD), "yard.yaml", NULL, 0, &scenario, &why));
    const throng_sim_def *def = throng_scenario_def(scenario);
    throng_options options = {0};
    REFUSED(throng_sim_create(def, &options, &sim, &why), THRONG_ERROR_INPUT,
            "throng_default_options");
    options = throng_default_options();
    options.backend = (throng_backend)2;
    REFUSED(throng_sim_create(def, &options, &sim, &why), THRONG_ERROR_INPUT, "back end");
    options.backend = THRONG_BACKEND_GL;
    REFUSED(throng_sim_create(def, &options, &sim, &why), THRONG_ERROR_INPUT, "gl_loader");
    REFUSED(throng_sim_create(NULL, NULL, &sim, &why), THRONG_ERROR_INPUT, "");
    assert_null(sim);
    throng_scenario_destroy(scenario);
}

TEST(a_wave_with_no_room_comes_when_there_is_some) {
    throng_sim *sim = start("tick_rate: 10\n"
                            "capacity: 5\n"
                            "world: {size: [20, 20]}\n"
                            "kinds: {k: {}}\n"
                            "groups: {g: {kind: k, count: 0}}\n"
                            "events: [{at: 1, spawn: g, count: 3, every: 1, times: 3}]\n");
    step(sim, 10);
    assert_int_equal(npc_count(sim), 0);
    step(sim, 1);
    assert_int_equal(npc_count(sim), 3);
    step(sim, 40);
    assert_int_equal(npc_count(sim), 5);
    OK(throng_sim_remove(sim, (uint32_t[]){0, 1, 2, 3, 4}, 5, &why));
    step(sim, 40);
    assert_int_equal(npc_count(sim), 4);
    throng_sim_destroy(sim);
}

TEST(a_simulation_may_be_empty) {
    throng_sim *sim = start("world: {size: [1, 1]}\n");
    step(sim, 4);
    OK(throng_sim_wait(sim, &why));
    assert_int_equal(npc_count(sim), 0);
    assert_int_equal(throng_sim_tick(sim), 4);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spawned_npcs_get_new_ids_and_their_places),
        cmocka_unit_test(those_that_stand_keep_all_their_state_when_the_buffers_grow),
        cmocka_unit_test(removing_makes_room_at_once),
        cmocka_unit_test(orders_send_any_set_to_a_point_a_zone_or_a_group),
        cmocka_unit_test(an_order_displaces_a_route_until_it_is_taken_back),
        cmocka_unit_test(a_chase_follows_its_target_and_ends_when_that_goes),
        cmocka_unit_test(placing_puts_it_there_or_as_near_as_it_fits),
        cmocka_unit_test(a_driven_body_keeps_its_velocity_up_to_its_speed_and_the_walls),
        cmocka_unit_test(damage_hurts_and_heals_the_living_in_the_order_given),
        cmocka_unit_test(damage_kills_where_no_kind_has_a_weapon),
        cmocka_unit_test(cells_are_blocked_and_opened_under_way),
        cmocka_unit_test(one_that_is_walled_in_comes_out),
        cmocka_unit_test(a_layer_is_rewritten_by_rows),
        cmocka_unit_test(an_id_goes_stale_when_its_leaving_is_reported),
        cmocka_unit_test(a_refused_command_changes_nothing),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_wave_with_no_room_comes_when_there_is_some),
        cmocka_unit_test(a_simulation_may_be_empty)};
    return run_on_both_back_ends(tests);
}
