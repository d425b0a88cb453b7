/* Orders: given in every tick, queued, after a target, and with a point for each. */
#include "examples/army.h"

#include <math.h>

static const char FIELD[] = "world: {size: [100, 40], zones: {plaza: [60, 0, 30, 30]}}\n"
                            "kinds:\n"
                            "  unit: {speed: 3, states: {go: {do: goto}}}\n"
                            "groups:\n"
                            "  units: {kind: unit, spawn: [5, 5]}\n";

static double away(throng_sim *sim, uint32_t id, double x, double y) {
    return distance_between(npc_of(sim, id).position, (throng_vec){x, y, 0});
}

static void hold_the_button(throng_sim *sim) {
    while (seconds(sim) < 8) {
        give(sim, 0, 1, order_to(90, 4 + throng_sim_tick(sim) % 3));
        step(sim);
        assert_true(throng_sim_tick(sim) < 3 || speed_of(npc_of(sim, 0)) > 2.9);
    }
    assert_true(npc_of(sim, 0).position.x > 28);
}

TEST(an_order_in_every_tick_costs_no_speed) {
    at_every_rate(FIELD, NULL, hold_the_button);
    at_every_rate(FIELD, SET("world.walls=[[40, 0, 1, 9]]"), hold_the_button);
}

static void turn_from_own_goal(throng_sim *sim) {
    play_to(sim, 2);
    give(sim, 0, 1, order_to(11, 35));
    for (; seconds(sim) < 4; step(sim)) {
        assert_true(speed_of(npc_of(sim, 0)) > 2.9);
    }
    assert_true(npc_of(sim, 0).ordered && npc_of(sim, 0).position.y > 10);
    give(sim, 0, 1, throng_default_order());
    play_to(sim, 6);
    assert_true(!npc_of(sim, 0).ordered && npc_of(sim, 0).position.x > 16);
}

TEST(it_keeps_to_its_own_way_until_the_new_one_comes) {
    at_every_rate(FIELD, SET("groups.units.goal=[90, 5]"), turn_from_own_goal);
}

static void walk_three_sides(throng_sim *sim) {
    static const throng_vec corners[] = {{25, 5, 0}, {25, 25, 0}, {5, 25, 0}};
    double nearest[] = {INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < 3; i++) {
        throng_order_def order = order_to(corners[i].x, corners[i].y);
        order.queue = true;
        order.has_facing = true;
        order.facing = 270;
        give(sim, 0, 1, order);
    }
    throng_vec listed[2];
    size_t count;
    assert_int_equal(throng_sim_orders(sim, 0, listed, 2, &count, NULL), THRONG_OK);
    assert_true(count == 3 && listed[1].x == 25 && listed[1].y == 25);
    for (play_to(sim, 0.5); npc_of(sim, 0).ordered && seconds(sim) < 21; step(sim)) {
        assert_true(!npc_of(sim, 0).arrived && speed_of(npc_of(sim, 0)) > 2.9);
        for (int i = 0; i < 3; i++) {
            nearest[i] = fmin(nearest[i], away(sim, 0, corners[i].x, corners[i].y));
        }
    }
    assert_true(nearest[0] < 0.7 && nearest[1] < 0.7 && away(sim, 0, 5, 25) < 0.05);
    assert_true(npc_of(sim, 0).arrived && fabs(npc_of(sim, 0).heading - 270) < 1);
}

TEST(queued_orders_are_walked_with_no_halt) {
    at_every_rate(FIELD, NULL, walk_three_sides);
}

static void queue_late_and_replace(throng_sim *sim) {
    throng_order_def queued = order_to(8, 9);
    queued.queue = true;
    give(sim, 0, 1, order_to(8, 5));
    play_to(sim, 3);
    give(sim, 0, 1, queued);
    play_out_orders(sim, 6);
    assert_true(away(sim, 0, 8, 9) < 0.05);
    /* Its word that it is done with one order must not end the next. */
    give(sim, 0, 1, queued);
    step(sim);
    give(sim, 0, 1, order_to(20, 9));
    queued.goal.point.x = 14;
    give(sim, 0, 1, queued);
    double furthest = 0;
    for (; seconds(sim) < 14; step(sim)) {
        furthest = fmax(furthest, npc_of(sim, 0).position.x);
    }
    assert_true(furthest > 19 && away(sim, 0, 14, 9) < 0.05);
}

TEST(an_order_may_be_queued_at_any_time) {
    at_every_rate(FIELD, NULL, queue_late_and_replace);
}

static void take_a_crowd_round(throng_sim *sim) {
    throng_order_def order = order_to(10, 30);
    order.queue = true;
    give(sim, 0, 120, order_to(50, 15));
    give(sim, 0, 120, order);
    play_to(sim, 14);
    assert_true(box_of(sim, 0).x > 30);
    play_out_orders(sim, 45);
    assert_true(box_of(sim, 0).x + box_of(sim, 0).w < 17);
}

TEST(a_crowd_passes_a_queued_point_as_a_body) {
    at_every_rate(FIELD, SET("groups.units.count=120", "groups.units.spawn=[1, 1, 12, 14]"),
                  take_a_crowd_round);
}

static const char RANGE[] =
    "world: {size: [60, 20]}\n"
    "kinds:\n"
    "  mark: {speed: 0, health: 4, states: {up: {transitions: [{when: health <= 0, to: down}]}, "
    "down: {do: die}}}\n"
    "  archer:\n"
    "    speed: 3\n"
    "    sight: 12\n"
    "    weapon: {range: 9, cooldown: 0.5}\n"
    "    states:\n"
    "      guard: {do: attack, transitions: [{when: [ordered, enemies == 0], to: march}]}\n"
    "      march: {do: goto, transitions: [{when: enemies > 0, to: guard}, {when: not ordered, to: "
    "guard}]}\n"
    "groups:\n"
    "  archer: {kind: archer, team: a, spawn: [5, 10]}\n"
    "  marks: {kind: mark, team: b, spawn: [[7, 10], [15, 12], [12, 4], [50, 10]]}\n"
    "  friend: {kind: mark, team: a, spawn: [5, 13]}\n";

static void go_after(throng_sim *sim, uint32_t target, bool queue) {
    throng_order_def order = throng_default_order();
    order.target = target;
    order.queue = queue;
    give(sim, 0, 1, order);
}

static void shoot_in_turn(throng_sim *sim) {
    go_after(sim, 2, false);
    go_after(sim, 3, true);
    go_after(sim, 4, true);
    while (npc_of(sim, 3).health > 0) {
        assert_true(npc_of(sim, 1).health >= 3 && seconds(sim) < 7);
        assert_true(npc_of(sim, 2).health == 0 || npc_of(sim, 3).health == 4);
        step(sim);
    }
    play_to(sim, 25);
    assert_true(npc_of(sim, 4).health == 0);
}

TEST(targets_are_shot_in_their_order_past_a_nearer_enemy) {
    at_every_rate(RANGE, NULL, shoot_in_turn);
}

static void shoot_from_range(throng_sim *sim) {
    go_after(sim, 4, false);
    throng_order_def home = order_to(5, 2);
    home.queue = true;
    give(sim, 0, 1, home);
    for (; npc_of(sim, 4).health > 0; step(sim)) {
        assert_true(seconds(sim) < 17 && npc_of(sim, 0).position.x < 42 &&
                    npc_of(sim, 1).health >= 3);
    }
    play_to(sim, 32);
    assert_true(away(sim, 0, 5, 2) < 0.05);
}

TEST(one_that_only_marches_while_ordered_stops_in_range_to_fire) {
    at_every_rate(RANGE,
                  SET("kinds.archer.states.guard.transitions.0.when=ordered",
                      "kinds.archer.states.march.transitions.0=null"),
                  shoot_from_range);
}

static void follow_a_friend(throng_sim *sim) {
    go_after(sim, 5, false);
    play_out_orders(sim, 15);
    assert_true(npc_of(sim, 5).health == 4 && npc_of(sim, 1).health == 0 &&
                away(sim, 0, 5, 13) < 2);
}

TEST(an_ally_is_followed_and_not_shot) {
    at_every_rate(RANGE, NULL, follow_a_friend);
}

static void pull_back(throng_sim *sim) {
    play_to(sim, 1.4);
    const double health = npc_of(sim, 1).health;
    assert_true(health < 100 && !npc_of(sim, 0).ordered);
    play_to_state(sim, 0, "march", 1.8);
    play_to_state(sim, 0, "guard", 14);
    assert_true(npc_of(sim, 1).health >= health - 1 && away(sim, 0, 35, 2) < 0.05);
}

TEST(an_order_pulls_one_out_of_a_fight) {
    at_every_rate(RANGE,
                  SET("kinds.mark.health=100",
                      "kinds.archer.states.guard.transitions.0.when=ordered",
                      "kinds.archer.states.march.transitions.0=null",
                      "events=[{at: 1.5, order: archer, to: [35, 2]}]"),
                  pull_back);
}

static void cross_over(throng_sim *sim) {
    play_to(sim, 8);
    assert_true(away(sim, 0, 20, 9) < 0.16 && away(sim, 1, 20, 5) < 0.16 &&
                away(sim, 2, 20.7, 5) < 0.16);
    const throng_vec points[] = {{6, 6, 0}, {6, 6, 0}, {9, 1, 0}};
    throng_order_def order = throng_default_order();
    order.goal = (throng_place){THRONG_PLACE_POINTS, 3, .points = points};
    give(sim, 0, 3, order);
    play_out_orders(sim, 20);
    assert_true(away(sim, 0, 6, 6) < 1.3 && away(sim, 1, 6, 6) < 1.3 && away(sim, 2, 9, 1) < 0.16);
}

TEST(each_goes_to_its_own_point_of_a_list) {
    at_every_rate(FIELD,
                  SET("groups.units.spawn=[[5, 5], [5, 7], [5, 9]]",
                      "groups.units.goal=[[20, 9], [20, 5], [20.7, 5]]"),
                  cross_over);
}

static void spread_out(throng_sim *sim) {
    play_to(sim, 40);
    const throng_rect box = box_of(sim, 0);
    assert_true(box.x >= 60 && box.x + box.w <= 90 && box.y + box.h <= 30 && box.w > 26 &&
                box.h > 26);
    assert_int_equal(summary_of(sim, "units").arrived, 100);
}

TEST(a_random_goal_may_keep_to_a_zone) {
    at_every_rate(FIELD,
                  SET("groups.units.count=100", "groups.units.spawn=[1, 1, 12, 30]",
                      "groups.units.goal={random: plaza}", "world.walls=[[70, 10, 8, 8]]"),
                  spread_out);
}

static void assert_refused(throng_sim *sim, const throng_order_def *order, throng_status status,
                           const char *words) {
    const uint32_t ids[] = {0, 1};
    uint64_t hashes[2];
    throng_error error;
    assert_int_equal(throng_sim_hash(sim, &hashes[0], NULL), THRONG_OK);
    assert_int_equal(throng_sim_give_order(sim, ids, 2, order, &error), status);
    if (!strstr(error.message, words)) {
        fail_msg("'%s' lacks '%s'", error.message, words);
    }
    assert_int_equal(throng_sim_hash(sim, &hashes[1], NULL), THRONG_OK);
    assert_true(hashes[0] == hashes[1]);
}

TEST(a_bad_order_names_its_fault_and_changes_nothing) {
    throng_sim *sim = play_text(FIELD, SET("groups.units.count=2"));
    throng_formation_def formation = throng_default_formation();
    throng_order_def order = order_to(9, 9);
    order.target = 1;
    assert_refused(sim, &order, THRONG_ERROR_INPUT, "both a goal and a target");
    order.goal.type = THRONG_PLACE_NONE;
    order.target = 7;
    assert_refused(sim, &order, THRONG_ERROR_STALE, "7");
    order.target = THRONG_NOBODY;
    order.queue = true;
    assert_refused(sim, &order, THRONG_ERROR_INPUT, "needs a goal or a target");
    order.goal = (throng_place){THRONG_PLACE_POINTS, 1, .points = &(throng_vec){1, 1, 0}};
    assert_refused(sim, &order, THRONG_ERROR_INPUT, "1 points for 2 NPCs");
    order.goal = (throng_place){THRONG_PLACE_NAME, .name = "units"};
    order.formation = &formation;
    assert_refused(sim, &order, THRONG_ERROR_INPUT, "a formation needs a point or one zone");
    formation.spacing = NAN;
    assert_refused(sim, &order, THRONG_ERROR_INPUT, "spacing is");
    formation.size = 0;
    assert_refused(sim, &order, THRONG_ERROR_INPUT, "throng_default_formation");
    order = order_to(9, 9);
    order.queue = true;
    for (int i = 0; i < 256; i++) {
        give(sim, 1, 1, order);
    }
    assert_refused(sim, &order, THRONG_ERROR_FULL, "NPC 1 has 255 orders waiting");
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_only_marches_while_ordered_stops_in_range_to_fire),

        cmocka_unit_test(an_order_in_every_tick_costs_no_speed),
        cmocka_unit_test(it_keeps_to_its_own_way_until_the_new_one_comes),
        cmocka_unit_test(queued_orders_are_walked_with_no_halt),
        cmocka_unit_test(an_order_may_be_queued_at_any_time),
        cmocka_unit_test(a_crowd_passes_a_queued_point_as_a_body),
        cmocka_unit_test(targets_are_shot_in_their_order_past_a_nearer_enemy),
        cmocka_unit_test(an_ally_is_followed_and_not_shot),
        cmocka_unit_test(an_order_pulls_one_out_of_a_fight),
        cmocka_unit_test(each_goes_to_its_own_point_of_a_list),
        cmocka_unit_test(a_random_goal_may_keep_to_a_zone),
        cmocka_unit_test(a_bad_order_names_its_fault_and_changes_nothing),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
