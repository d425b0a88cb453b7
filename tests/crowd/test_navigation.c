/* Planners, goals, leaders and obstacles, as a crowd uses them. */
#include "crowd/cast.h"

#include <math.h>
#include <stdlib.h>

/* Two walls make an S, of about 45 cells from the north-west to the south-east. */
#define BENDS                                                                                      \
    "world: {size: [24, 18], walls: [[7, 0, 1, 14], [15, 4, 1, 14]],\n"                            \
    "        zones: {far: [19, 13, 5, 5], near: [9, 14, 5, 4]}}\n"

TEST(every_planner_reaches_every_kind_of_place) {
    const struct {
        const char *goal;
        throng_vec near;
    } places[] = {{"[21, 15]", {21, 15, 0}},
                  {"far", {21, 15, 0}},
                  {"[far, near]", {11, 16, 0}},
                  {"post", {21, 15, 0}}};
    EACH(planner, PLANNERS) {
        EACH(place, places) {
            stage *s = stage_open(
                KINDS SETTLER IDLER BENDS
                "groups:\n"
                "  all: {kind: settler, count: 4, spawn: [1, 1, 5, 5], goal: %s, planner: %s}\n"
                "  post: {kind: idler, spawn: [21, 15]}\n",
                place->goal, *planner);
            stage_play_to_arrival(s, "all", 32);
            for (uint32_t id = 0; id < 4; id++) {
                expect_at_most(s, stage_distance(stage_position(s, id), place->near), 5);
            }
            stage_close(s);
        }
    }
}

TEST(the_nearest_zone_is_the_nearest_on_foot) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS SETTLER
            "world: {size: [20, 20], walls: [[10, 0, 1, 18]],\n"
            "        zones: {behind: [11, 0, 2, 3], open: [0, 9, 2, 2]}}\n"
            "groups: {one: {kind: settler, spawn: [9, 1], goal: [behind, open], planner: %s}}\n",
            *planner);
        stage_play_to_arrival(s, "one", 8);
        expect_at_most(s, stage_position(s, 0).x, 2);
        stage_close(s);
    }
}

/* The east of the world is walled off, so no goal may lie there. */
TEST(every_planner_reaches_random_goals_and_comes_home) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS "  rover:\n"
                  "    speed: 2\n"
                  "    states:\n"
                  "      out: {do: goto, goal: random, transitions: [{when: arrived, to: back}]}\n"
                  "      back: {do: goto, goal: home, transitions: [{when: arrived, to: rest}]}\n"
                  "      rest: {}\n"
                  "world: {size: [30, 16], walls: [[8, 0, 1, 12], [18, 0, 1, 16]]}\n"
                  "groups: {all: {kind: rover, spawn: [[2, 2], [5, 5], [2, 8], [12, 3], [15, 9]],\n"
                  "               planner: %s}}\n",
            *planner);
        throng_vec homes[5];
        for (uint32_t id = 0; id < 5; id++) {
            homes[id] = stage_position(s, id);
        }
        stage_play_to(s, 35);
        expect(s, stage_summary(s, "all").states[2] == 5);
        expect_at_least(s, stage_summary(s, "all").mean_distance, 6);
        for (uint32_t id = 0; id < 5; id++) {
            expect_at_most(s, stage_distance(stage_position(s, id), homes[id]), 1.5);
        }
        stage_close(s);
    }
}

TEST(every_planner_goes_to_where_an_enemy_was_last_seen) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS IDLER
            "  guard: {speed: 2, sight: 20, states: {go: {do: goto}}}\n"
            "world: {size: [24, 12], walls: [[20, 0, 1, 12]]}\n"
            "groups:\n"
            "  guard: {kind: guard, team: a, spawn: [2, 2], goal: last_seen, planner: %s}\n"
            "  thief: {kind: idler, team: b, spawn: [16, 2]}\n"
            "events: [{at: 1, move: thief, to: [22, 10]}, {at: 1, block: [9, 0, 1, 8]}]\n",
            *planner);
        s->grace_until = 2;
        stage_play_to_arrival(s, "guard", 14);
        expect_at_most(s, stage_distance(stage_position(s, 0), (throng_vec){16, 2, 0}), 1.5);
        stage_close(s);
    }
}

TEST(every_planner_patrols_a_route_round_walls) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS
            "  guard: {speed: 4, states: {round: {do: patrol}}}\n" BENDS
            "groups: {one: {kind: guard, spawn: [2, 2], route: [[21, 15], [2, 2]], planner: %s}}\n",
            *planner);
        const throng_vec ends[] = {{21, 15, 0}, {2, 2, 0}};
        int legs = 0;
        while (stage_time(s) < 40) {
            stage_step(s);
            legs += stage_distance(stage_position(s, 0), ends[legs % 2]) < 1.5;
        }
        expect_at_least(s, legs, 3);
        stage_close(s);
    }
}

/* It is put behind a wall, where its waypoint is hidden. */
TEST(an_npc_taken_off_its_route_recovers) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS SETTLER
            "world: {size: [24, 16], walls: [[0, 0, 20, 3], [0, 4, 8, 8], [9, 4, 11, 8]]}\n"
            "groups:\n"
            "  one: {kind: settler, spawn: [1.5, 3.5], goal: [22, 1], planner: %s}\n",
            *planner);
        stage_play_to(s, 2);
        expect_ok(s, throng_sim_place(s->sim, 0, (throng_vec){2, 14, 0}, NULL));
        s->grace_until = 2.5;
        stage_play_to_arrival(s, "one", 22);
        stage_close(s);
    }
}

TEST(an_npc_pushed_off_its_route_by_a_herd_recovers) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS SETTLER
            "  bull: {radius: 0.45, speed: 4, " LEAVES "}\n"
            "world: {size: [21, 30], walls: [[0, 0, 9, 12], [12, 0, 9, 12], [0, 13, 9, 17],\n"
            "        [12, 13, 9, 17]], zones: {pen: [9, 28, 3, 2]}}\n"
            "groups:\n"
            "  one: {kind: settler, spawn: [7.5, 12.5], goal: [19.5, 12.5], planner: %s}\n"
            "  herd: {kind: bull, count: 24, spawn: [9, 0, 3, 11], goal: pen}\n",
            *planner);
        stage_play_to_arrival(s, "one", 25);
        stage_close(s);
    }
}

TEST(followers_arrive_behind_their_leaders) {
    const int leaders[] = {1, 4};
    EACH(count, leaders) {
        stage *s =
            stage_open(KINDS WALKER BENDS
                       "groups: {all: {kind: walker, count: 50, spawn: [0, 0, 7, 9], goal: far,\n"
                       "               leaders: %d, planner: theta}}\n",
                       *count);
        stage_play_to_arrival(s, "all", 50);
        expect_at_most(s, stage_overlap(s), 1);
        expect_between(s, (double)stage_summary(s, "all").plans, 1, 25);
        stage_close(s);
    }
}

TEST(followers_turn_with_their_leader_to_a_new_goal) {
    stage *s = stage_open(
        KINDS
        "  courier:\n"
        "    speed: 2\n"
        "    states:\n"
        "      out: {do: goto, goal: [21, 15], transitions: [{when: signal recall, to: back}]}\n"
        "      back: {do: goto, goal: [3, 3]}\n" BENDS
        "groups: {all: {kind: courier, count: 12, spawn: [9, 8, 5, 5], leaders: 1}}\n"
        "events: [{at: 2, signal: recall}]\n");
    stage_play_to_arrival(s, "all", 22);
    for (size_t i = 0; i < s->count; i++) {
        expect_at_most(s, stage_distance(s->npcs[i].position, (throng_vec){3, 3, 0}), 4);
    }
    stage_close(s);
}

TEST(a_crowd_shares_its_searches) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(KINDS WALKER
                              "world: {size: [96, 64], walls: [[48, 0, 1, 56]]}\n"
                              "groups: {all: {kind: walker, count: 1200, spawn: [0, 0, 28, 28],\n"
                              "               goal: [90, 4], planner: %s}}\n",
                              *planner);
        stage_play_to(s, 1);
        expect_at_least(s, stage_summary(s, "all").mean_distance, 0.5);
        expect_at_most(s, (double)stage_summary(s, "all").plans, 300);
        stage_close(s);
    }
}

/* A row of them leaves one gap. They are never moved, and never entered. */
TEST(planners_go_round_standing_obstacles) {
    EACH(planner, PLANNERS) {
        stage *s = stage_open(
            KINDS WALKER
            "  rock: {radius: 1.5, speed: 0, obstacle: true}\n"
            "world: {size: [24, 18], zones: {exit: [22, 0, 2, 4]}}\n"
            "groups:\n"
            "  rocks: {kind: rock, spawn: [[12, 1.5], [12, 4.5], [12, 7.5], [12, 10.5]]}\n"
            "  all: {kind: walker, count: 12, spawn: [1, 1, 5, 6], goal: exit, planner: %s}\n",
            *planner);
        stage_play_to_arrival(s, "all", 24);
        expect_at_most(s, stage_overlap(s), 0);
        expect_at_most(s, stage_summary(s, "rocks").mean_distance, 0);
        stage_close(s);
    }
}

TEST(a_moving_obstacle_gets_through_a_crowd) {
    stage *s = stage_open(KINDS IDLER "  cart: {radius: 1, speed: 1.5, obstacle: true, " STAYS "}\n"
                                      "world: {size: [24, 12]}\n"
                                      "groups:\n"
                                      "  cart: {kind: cart, spawn: [2, 6], goal: [22, 6]}\n"
                                      "  crowd: {kind: idler, count: 50, spawn: [8, 2, 8, 8]}\n");
    while (stage_time(s) < 25) {
        stage_step(s);
        for (size_t i = 1; i < s->count; i++) {
            expect_at_least(s, stage_spacing(s, s->npcs, &s->npcs[i]), 0.9);
        }
    }
    expect(s, stage_summary(s, "cart").arrived == 1);
    stage_close(s);
}

TEST(a_parked_obstacle_is_never_pushed) {
    stage *s = stage_open(KINDS WALKER
                          "  cart: {radius: 0.8, speed: 2, obstacle: true}\n"
                          "world: {size: [24, 5], zones: {exit: [22, 0, 2, 5]}}\n"
                          "groups:\n"
                          "  cart: {kind: cart, spawn: [13, 2.5]}\n"
                          "  all: {kind: walker, count: 40, spawn: [0, 0, 10, 5], goal: exit}\n");
    stage_play_to_arrival(s, "all", 30);
    expect_at_most(s, stage_summary(s, "cart").mean_distance, 0);
    stage_close(s);
}

TEST(an_obstacle_stops_rather_than_crush) {
    stage *s =
        stage_open(KINDS IDLER "  cart: {radius: 0.45, speed: 2, obstacle: true, " STAYS "}\n"
                               "world: {size: [10, 1]}\n"
                               "groups:\n"
                               "  cart: {kind: cart, spawn: [1, 0.5], goal: [9.4, 0.5]}\n"
                               "  one: {kind: idler, spawn: [6, 0.5]}\n");
    while (stage_time(s) < 10) {
        stage_step(s);
        expect_at_least(s, stage_tightest(s), 0.9);
    }
    expect_at_least(s, stage_position(s, 0).x, 5);
    stage_close(s);
}

TEST(a_crowd_crosses_a_field_of_rolling_obstacles) {
    stage *s = stage_open(
        KINDS WALKER
        "  boulder: {radius: 1, speed: 1, obstacle: true, states: {roll: {do: wander}}}\n"
        "world: {size: [36, 16], zones: {exit: [34, 0, 2, 16]}}\n"
        "groups:\n"
        "  boulders: {kind: boulder, count: 10, spawn: [10, 0, 20, 16]}\n"
        "  all: {kind: walker, count: 40, spawn: [1, 1, 6, 14], goal: exit}\n");
    stage_play_to_arrival(s, "all", 40);
    expect_at_most(s, stage_overlap(s), 0.2);
    expect_at_least(s, stage_summary(s, "boulders").mean_distance, 5);
    stage_close(s);
}

/* Nine are shut in one room and two in another; five are free, and still on their way. */
TEST(the_summary_counts_the_stuck_and_says_where) {
    stage *s =
        stage_open(KINDS WALKER IDLER
                   "world: {size: [120, 30], walls: [[0, 8, 8, 1], [8, 0, 1, 9], [0, 21, 8, 1], "
                   "[8, 21, 1, 9]],\n"
                   "        zones: {exit: [118, 0, 2, 30]}}\n"
                   "groups:\n"
                   "  all:\n"
                   "    kind: walker\n"
                   "    goal: exit\n"
                   "    spawn: [[2, 2], [4, 2], [2, 23], [4, 23], [6, 23], [2, 25], [4, 25], [6, "
                   "25], [2, 27],\n"
                   "            [4, 27], [6, 27], [2, 11], [2, 13], [2, 15], [2, 17], [2, 19]]\n"
                   "  idlers: {kind: idler, count: 3, spawn: [20, 0, 5, 5]}\n");
    stage_play_to(s, 4 * s->haste);
    expect(s, stage_summary(s, "all").stuck == 0);
    stage_play_to(s, 10 * s->haste);
    const throng_group_summary summary = stage_summary(s, "all");
    expect_between(s, summary.stuck, 11, 11);
    expect_at_most(s, stage_distance(summary.stuck_at, (throng_vec){4, 25, 0}), 4);
    expect(s, stage_summary(s, "idlers").stuck == 0);
    expect_ok(s, throng_sim_set_blocked(s->sim, (throng_rect){8, 21, 0, 1, 9, 0}, false, NULL));
    stage_play_to(s, stage_time(s) + 3 + s->haste);
    expect_between(s, stage_summary(s, "all").stuck, 2, 2);
    stage_close(s);
}

TEST(an_order_to_a_large_crowd_spreads_over_ticks) {
    stage *s =
        stage_open(KINDS SEEKER "world: {size: [160, 160], generate: rooms}\n"
                                "groups: {all: {kind: seeker, count: 2000, planner: astar}}\n");
    stage_play_to(s, 0.2);
    uint32_t *ids = malloc(s->count * sizeof *ids);
    assert_non_null(ids);
    for (size_t i = 0; i < s->count; i++) {
        ids[i] = s->npcs[i].id;
    }
    const throng_place goal = {.type = THRONG_PLACE_NAME, .name = "random"};
    expect_ok(s, throng_sim_order(s->sim, ids, s->count, &goal, NULL));
    free(ids);
    uint64_t total = 0;
    uint64_t busiest = 0;
    while (stage_time(s) < 4 * s->haste) {
        stage_step(s);
        const uint64_t spent = stage_summary(s, "all").expanded - total;
        busiest = spent > busiest ? spent : busiest;
        total += spent;
    }
    expect_between(s, (double)busiest, 1, (double)total / 4);
    size_t moving = 0;
    for (size_t i = 0; i < s->count; i++) {
        moving += s->npcs[i].arrived || hypot(s->npcs[i].velocity.x, s->npcs[i].velocity.y) > 0;
    }
    expect_at_least(s, (double)moving, 1980);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_planner_reaches_every_kind_of_place),
        cmocka_unit_test(the_nearest_zone_is_the_nearest_on_foot),
        cmocka_unit_test(every_planner_reaches_random_goals_and_comes_home),
        cmocka_unit_test(every_planner_goes_to_where_an_enemy_was_last_seen),
        cmocka_unit_test(every_planner_patrols_a_route_round_walls),
        cmocka_unit_test(an_npc_taken_off_its_route_recovers),
        cmocka_unit_test(an_npc_pushed_off_its_route_by_a_herd_recovers),
        cmocka_unit_test(followers_arrive_behind_their_leaders),
        cmocka_unit_test(followers_turn_with_their_leader_to_a_new_goal),
        cmocka_unit_test(a_crowd_shares_its_searches),
        cmocka_unit_test(planners_go_round_standing_obstacles),
        cmocka_unit_test(a_moving_obstacle_gets_through_a_crowd),
        cmocka_unit_test(a_parked_obstacle_is_never_pushed),
        cmocka_unit_test(an_obstacle_stops_rather_than_crush),
        cmocka_unit_test(a_crowd_crosses_a_field_of_rolling_obstacles),
        cmocka_unit_test(the_summary_counts_the_stuck_and_says_where),
        cmocka_unit_test(an_order_to_a_large_crowd_spreads_over_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
