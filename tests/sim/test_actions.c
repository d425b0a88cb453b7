/* What each action does, and how weapons work. */
#include "sim/rig.h"

/* NPC 0 does the action at (10, 10), with a weapon and these keys of its group. NPC 1 is an enemy
 * with 3 health that stands still, and whose edge is 9.5 away. */
static throng_sim *start_doing(const char *action, const char *keys) {
    text yaml = {0};
    add_text(&yaml,
             "tick_rate: 20\n"
             "world: {size: [60, 40], walls: [[0, 20, 14, 1]], zones: {far: [2, 30, 4, 4],\n"
             "        hidden: [8, 22, 4, 4], open: [24, 2, 4, 4]}}\n"
             "kinds:\n"
             "  actor:\n"
             "    {speed: 4, sight: 12, weapon: {range: 4, cooldown: 0.5}, states: {on: {%s}}}\n"
             "  post: {speed: 0, radius: 0.5, health: 3}\n"
             "groups:\n"
             "  actor: {kind: actor, spawn: [10, 10], %s}\n"
             "  post: {kind: post, team: blue, spawn: [20, 10]}\n",
             action, keys);
    throng_sim *sim = start(yaml.items);
    free(yaml.items);
    return sim;
}

static double speed_of(throng_sim *sim, uint32_t id) {
    return distance_between(npc_of(sim, id).velocity, (throng_vec){0});
}

static void step_to_arrival(throng_sim *sim, uint32_t most) {
    while (!npc_of(sim, 0).arrived) {
        assert_true(throng_sim_tick(sim) < most);
        step(sim, 1);
    }
}

TEST(with_nothing_to_act_on_an_npc_stands) {
    static const char *const actions[] = {"do: idle", "do: goto", "do: chase", "do: flee",
                                          "do: attack"};
    for (size_t i = 0; i < TG_COUNT_OF(actions); i++) {
        throng_sim *sim = start_doing(actions[i], i ? "" : "team: red, goal: open");
        step(sim, 20);
        assert_close(distance_to(sim, 0, 10, 10), 0, 0);
        assert_close(npc_of(sim, 1).health, 3, 0);
        throng_sim_destroy(sim);
    }
}

TEST(goto_walks_at_its_speed_and_arrives) {
    throng_sim *sim = start_doing("do: goto", "goal: [10, 2]");
    step(sim, 20);
    assert_close(distance_to(sim, 0, 10, 6), 0, 0.25);
    assert_close(npc_of(sim, 0).velocity.y, -4, 0.05);
    assert_close(npc_of(sim, 0).heading, 270, 1);
    step_to_arrival(sim, 50);
    step(sim, 20);
    assert_close(distance_to(sim, 0, 10, 2), 0, 0.3);
    assert_int_equal(summary_of(sim, 0).arrived, 1);
    assert_close(summary_of(sim, 0).mean_travel_s, 2, 0.3);
    assert_close(summary_of(sim, 0).mean_distance, 8, 0.3);
    throng_sim_destroy(sim);
}

TEST(goto_finds_its_way_round_a_wall_with_every_planner) {
    static const char *const planners[] = {"auto", "astar", "theta", "lazy-theta",
                                           "jps",  "dstar", "dp",    "field"};
    for (size_t i = 0; i < TG_COUNT_OF(planners); i++) {
        char keys[64];
        (void)snprintf(keys, sizeof keys, "goal: [4, 30], planner: %s", planners[i]);
        throng_sim *sim = start_doing("do: goto", keys);
        step_to_arrival(sim, 170);
        assert_close(distance_to(sim, 0, 4, 30), 0, 0.5);
        /* By the wall's corners it is 25.2. */
        assert_close(summary_of(sim, 0).mean_distance, 26.7, 2);
        throng_sim_destroy(sim);
    }
}

TEST(of_several_zones_it_takes_the_nearest_on_foot) {
    throng_sim *sim = start_doing("do: goto", "goal: [far, hidden, open]");
    OK(throng_sim_set_blocked(sim, (throng_rect){.y = 20, .w = 30, .h = 1}, true, &why));
    step_to_arrival(sim, 120);
    assert_close(npc_of(sim, 0).position.x, 26, 2);
    assert_close(npc_of(sim, 0).position.y, 4, 2);
    throng_sim_destroy(sim);
}

TEST(it_waits_while_its_goal_is_cut_off) {
    const throng_rect gap = {.x = 14, .y = 20, .w = 46, .h = 1};
    throng_sim *sim = start_doing("do: goto", "goal: far");
    OK(throng_sim_set_blocked(sim, gap, true, &why));
    step(sim, 100);
    assert_true(npc_of(sim, 0).position.y < 20 && speed_of(sim, 0) == 0);
    OK(throng_sim_set_blocked(sim, gap, false, &why));
    step_to_arrival(sim, 300);
    throng_sim_destroy(sim);
}

TEST(a_state_has_its_own_goal_and_speed) {
    throng_sim *sim = start_doing("do: goto, goal: post, speed: 0.5", "goal: far");
    step(sim, 20);
    assert_close(npc_of(sim, 0).velocity.x, 2, 0.05);
    step_to_arrival(sim, 120);
    assert_true(distance_to(sim, 0, 20, 10) < 2);
    throng_sim_destroy(sim);
}

TEST(patrol_passes_its_points_in_a_loop) {
    static const double points[][2] = {{4, 4}, {14, 4}, {14, 14}};
    throng_sim *sim = start_doing("do: patrol", "route: [[4, 4], [14, 4], [14, 14]]");
    for (int leg = 0; leg < 7; leg++) {
        for (int i = 0; distance_to(sim, 0, points[leg % 3][0], points[leg % 3][1]) > 1.5; i++) {
            assert_true(i < 90);
            step(sim, 1);
        }
    }
    throng_sim_destroy(sim);
}

TEST(those_that_roam_keep_moving_and_out_of_walls) {
    static const char *const actions[] = {"do: wander", "do: patrol", "do: flock"};
    for (size_t i = 0; i < TG_COUNT_OF(actions); i++) {
        throng_sim *sim = start_doing(actions[i], "");
        uint32_t quarters = 0;
        for (int tick = 0; tick < 100; tick++) {
            step(sim, 4);
            const throng_npc npc = npc_of(sim, 0);
            quarters |= 1U << (int)(npc.heading / 90);
            assert_true(speed_of(sim, 0) < 4.05);
            assert_false(throng_world_is_blocked(throng_sim_world(sim), (int32_t)npc.position.x,
                                                 (int32_t)npc.position.y));
        }
        assert_true(quarters & (quarters - 1));
        assert_true(summary_of(sim, 0).mean_distance > (i == 2 ? 70 : 30));
        throng_sim_destroy(sim);
    }
}

TEST(chase_closes_in_and_flee_gets_out_of_sight) {
    throng_sim *sim = start_doing("do: chase", "team: red");
    step(sim, 80);
    assert_close(distance_to(sim, 0, 20, 10), 1, 0.3);
    assert_close(npc_of(sim, 1).health, 3, 0);
    throng_sim_destroy(sim);
    sim = start_doing("do: flee", "team: red");
    step(sim, 80);
    assert_close(distance_to(sim, 0, 20, 10), 13, 0.5);
    assert_close(speed_of(sim, 0), 0, 0);
    throng_sim_destroy(sim);
}

TEST(attack_closes_in_to_its_range_and_fires_at_its_rate) {
    throng_sim *sim = start_doing("do: attack", "team: red");
    while (npc_of(sim, 1).health == 3) {
        assert_true(throng_sim_tick(sim) < 40);
        step(sim, 1);
    }
    assert_close(distance_to(sim, 0, 20, 10), 4.25, 0.251);
    for (int health = 2; health > 0; health--) {
        step(sim, 9);
        assert_close(npc_of(sim, 1).health, health, 0);
        step(sim, 1);
        assert_close(npc_of(sim, 1).health, health - 1, 0);
    }
    assert_int_equal(summary_of(sim, 1).dead, 1);
    assert_close(distance_to(sim, 0, 20, 10), 4.25, 0.251);
    throng_sim_destroy(sim);
}

TEST(a_wreck_stays_and_nothing_collides_with_it) {
    throng_sim *sim = start_doing("do: die", "goal: open");
    const throng_place below = point_at(10, 10.1);
    OK(throng_sim_spawn(sim, 1, 1, &below, NULL, &why));
    step(sim, 20);
    assert_close(distance_to(sim, 0, 10, 10), 0, 0);
    throng_sim_destroy(sim);

    sim = start("world: {size: [20, 9]}\n"
                "kinds: {walker: {speed: 6, states: {walk: {do: goto}}},\n"
                "        wreck: {radius: 2, states: {lie: {do: die}}}}\n"
                "groups: {walker: {kind: walker, spawn: [2, 4], goal: [18, 4]},\n"
                "         wreck: {kind: wreck, spawn: [8, 4]}}\n");
    step(sim, 60);
    assert_close(distance_to(sim, 0, 8, 4), 0, 0.3);
    assert_close(distance_to(sim, 1, 8, 4), 0, 0);
    throng_sim_destroy(sim);
}

TEST(leave_removes_it) {
    throng_sim *sim = start_doing("do: leave", "");
    assert_int_equal(npc_count(sim), 2);
    step(sim, 1);
    const throng_group_summary summary = summary_of(sim, 0);
    assert_int_equal(npc_count(sim), 1);
    assert_true(summary.count == 1 && summary.left == 1 && !summary.present && !summary.dead);
    throng_sim_destroy(sim);
}

TEST(an_idle_npc_makes_way_and_an_obstacle_does_not) {
    throng_sim *sim = start("world: {size: [20, 9]}\n"
                            "kinds: {idler: {radius: 0.5}, rock: {radius: 0.5, obstacle: true}}\n"
                            "groups: {idler: {kind: idler, spawn: [8.3, 4]},\n"
                            "         rock: {kind: rock, spawn: [8, 4]}}\n");
    step(sim, 120);
    assert_true(distance_to(sim, 0, 8, 4) > 0.95);
    assert_close(distance_to(sim, 1, 8, 4), 0, 0);
    throng_sim_destroy(sim);
}

static const char DUEL[] =
    "world: {size: [40, 20]}\n"
    "kinds:\n"
    "  gun: {speed: 0, sight: 6, weapon: {}, states: {fire: {do: attack}}}\n"
    "  bomb: {speed: 0, sight: 6, weapon: {damage: 2000000, self_damage: 1},\n"
    "         states: {fire: {do: attack}}}\n"
    "  fort: {speed: 0, health: 2000000}\n"
    "groups:\n"
    "  red: {kind: gun, team: red, spawn: [4, 10]}\n"
    "  blue: {kind: gun, team: blue, spawn: [8, 10]}\n"
    "  fort: {kind: fort, team: blue, spawn: [30, 10]}\n"
    "  bombs: {kind: bomb, team: red, count: 0, spawn: [28, 8, 4, 4]}\n";

TEST(the_hits_of_a_tick_are_simultaneous) {
    throng_sim *sim = start(DUEL);
    step(sim, 1);
    assert_true(npc_of(sim, 0).health == 0 && npc_of(sim, 1).health == 0);
    throng_sim_destroy(sim);
}

TEST(one_with_no_health_neither_fires_nor_is_seen) {
    throng_sim *sim = start(DUEL);
    const throng_report *reports;
    size_t count = 0;
    OK(throng_sim_damage(sim, 1, 1, &why));
    step(sim, 1);
    OK(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
    assert_true(count == 1 && reports[0].type == THRONG_REPORT_DIED && reports[0].id == 1);
    assert_close(npc_of(sim, 0).health, 1, 0);
    throng_sim_destroy(sim);
}

TEST(damage_past_32_bits_still_kills_and_a_shot_can_cost_its_maker) {
    throng_sim *sim = start(DUEL);
    OK(throng_sim_spawn(sim, 3, 5, NULL, NULL, &why));
    step(sim, 1);
    assert_close(npc_of(sim, 2).health, 0, 0);
    assert_int_equal(summary_of(sim, 3).dead, 5);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_nothing_to_act_on_an_npc_stands),
        cmocka_unit_test(goto_walks_at_its_speed_and_arrives),
        cmocka_unit_test(goto_finds_its_way_round_a_wall_with_every_planner),
        cmocka_unit_test(of_several_zones_it_takes_the_nearest_on_foot),
        cmocka_unit_test(it_waits_while_its_goal_is_cut_off),
        cmocka_unit_test(a_state_has_its_own_goal_and_speed),
        cmocka_unit_test(patrol_passes_its_points_in_a_loop),
        cmocka_unit_test(those_that_roam_keep_moving_and_out_of_walls),
        cmocka_unit_test(chase_closes_in_and_flee_gets_out_of_sight),
        cmocka_unit_test(attack_closes_in_to_its_range_and_fires_at_its_rate),
        cmocka_unit_test(a_wreck_stays_and_nothing_collides_with_it),
        cmocka_unit_test(leave_removes_it),
        cmocka_unit_test(an_idle_npc_makes_way_and_an_obstacle_does_not),
        cmocka_unit_test(the_hits_of_a_tick_are_simultaneous),
        cmocka_unit_test(one_with_no_health_neither_fires_nor_is_seen),
        cmocka_unit_test(damage_past_32_bits_still_kills_and_a_shot_can_cost_its_maker)};
    return run_on_both_back_ends(tests);
}
