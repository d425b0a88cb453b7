/* Bodies among bodies: doors, streams, heaps, and coming to rest. */
#include "crowd/cast.h"

#include <math.h>

static stage *hall_with_door(int width, int count, const char *planner) {
    return stage_open(KINDS WALKER
                      "world: {size: [26, 20], walls: [[16, 0, 1, 9], [16, %d, 1, 20]],\n"
                      "        zones: {exit: [24, 0, 2, 20]}}\n"
                      "groups:\n"
                      "  crowd: {kind: walker, count: %d, spawn: [1, 1, 13, 18], goal: exit,\n"
                      "          planner: %s}\n",
                      9 + width, count, planner);
}

TEST(a_door_does_not_jam) {
    const char *const planners[] = {"auto", "theta"};
    EACH(planner, planners) {
        stage *s = hall_with_door(2, 120, *planner);
        stage_play_to_arrival(s, "crowd", 50);
        expect_at_most(s, stage_overlap(s), 1);
        stage_close(s);
    }
}

TEST(a_door_one_body_wide_does_not_jam) {
    const char *const planners[] = {"auto", "astar"};
    EACH(planner, planners) {
        stage *s = hall_with_door(1, 60, *planner);
        stage_play_to_arrival(s, "crowd", 55);
        expect_at_most(s, stage_overlap(s), 1);
        stage_close(s);
    }
}

TEST(two_crowds_share_a_door_from_both_sides) {
    stage *s = stage_open(KINDS WALKER
                          "world: {size: [31, 14], walls: [[15, 0, 1, 6], [15, 8, 1, 6]],\n"
                          "        zones: {west: [0, 0, 1, 14], east: [30, 0, 1, 14]}}\n"
                          "groups:\n"
                          "  a: {kind: walker, count: 30, spawn: [3, 1, 9, 12], goal: east}\n"
                          "  b: {kind: walker, count: 30, spawn: [19, 1, 9, 12], goal: west}\n");
    stage_play_to_arrival(s, "a", 60);
    stage_play_to_arrival(s, "b", 60);
    expect_at_most(s, stage_overlap(s), 1);
    stage_close(s);
}

/* Exactly in line, so that no side is the nearer: in the open, slantwise, and along a wall. */
TEST(a_head_on_pair_passes) {
    const char *const ends[][2] = {
        {"[2, 6]", "[14, 6]"}, {"[3, 2]", "[11, 10]"}, {"[2, 0.5]", "[14, 0.5]"}};
    EACH(pair, ends) {
        stage *s = stage_open(KINDS SETTLER "world: {size: [16, 12]}\n"
                                            "groups:\n"
                                            "  a: {kind: settler, spawn: %s, goal: %s}\n"
                                            "  b: {kind: settler, spawn: %s, goal: %s}\n",
                              (*pair)[0], (*pair)[1], (*pair)[1], (*pair)[0]);
        while (stage_time(s) < 7.5) {
            stage_step(s);
            expect_at_least(s, stage_tightest(s), 0.9);
        }
        expect(s, stage_summary(s, "a").arrived && stage_summary(s, "b").arrived);
        stage_close(s);
    }
}

TEST(two_streams_pass_in_a_corridor) {
    stage *s = stage_open(
        KINDS WALKER "world: {size: [40, 5], zones: {west: [0, 0, 1, 5], east: [39, 0, 1, 5]}}\n"
                     "groups:\n"
                     "  a: {kind: walker, count: 40, spawn: [2, 0, 14, 5], goal: east}\n"
                     "  b: {kind: walker, count: 40, spawn: [24, 0, 14, 5], goal: west}\n");
    stage_play_to_arrival(s, "a", 40);
    stage_play_to_arrival(s, "b", 40);
    expect_at_most(s, stage_overlap(s), 1);
    stage_close(s);
}

TEST(two_streams_sort_themselves_out_in_an_alley_one_body_wide) {
    const int counts[] = {1, 4, 12};
    EACH(count, counts) {
        stage *s = stage_open(KINDS WALKER
                              "world: {size: [30, 11], walls: [[10, 0, 10, 5], [10, 6, 10, 5]],\n"
                              "        zones: {west: [0, 0, 1, 11], east: [29, 0, 1, 11]}}\n"
                              "groups:\n"
                              "  a: {kind: walker, count: %d, spawn: [3, 2, 6, 7], goal: east}\n"
                              "  b: {kind: walker, count: %d, spawn: [21, 2, 6, 7], goal: west}\n",
                              *count, *count);
        stage_play_to_arrival(s, "a", 35 + 4 * *count);
        stage_play_to_arrival(s, "b", 35 + 4 * *count);
        expect_at_most(s, stage_overlap(s), 1);
        stage_close(s);
    }
}

TEST(standing_npcs_make_way) {
    stage *s = stage_open(KINDS WALKER IDLER
                          "world: {size: [30, 4], zones: {exit: [29, 0, 1, 4]}}\n"
                          "groups:\n"
                          "  walkers: {kind: walker, count: 5, spawn: [1, 0, 5, 4], goal: exit}\n"
                          "  idlers: {kind: idler, count: 24, spawn: [12, 0, 4, 4]}\n");
    stage_play_to_arrival(s, "walkers", 30);
    expect_at_most(s, stage_overlap(s), 1);
    expect_at_most(s, stage_summary(s, "idlers").mean_distance, 5);
    stage_close(s);
}

TEST(one_who_stands_in_a_door_makes_way) {
    stage *s = stage_open(KINDS WALKER IDLER
                          "world: {size: [16, 9], walls: [[7, 0, 2, 4], [7, 5, 2, 4]]}\n"
                          "groups:\n"
                          "  walker: {kind: walker, spawn: [2.5, 4.5], goal: [14.5, 4.5]}\n"
                          "  idler: {kind: idler, spawn: [7.5, 4.5]}\n");
    stage_play_to_arrival(s, "walker", 14);
    expect_at_most(s, stage_overlap(s), 0);
    stage_close(s);
}

/* In the open, against a thin wall, and in a corner. */
TEST(npcs_on_one_point_separate_and_rest) {
    const struct {
        int count;
        const char *point;
    } heaps[] = {{2, "[8, 10]"}, {100, "[8, 10]"}, {100, "[15.5, 10]"}, {60, "[0.5, 0.5]"}};
    EACH(heap, heaps) {
        stage *s = stage_open(KINDS IDLER "world: {size: [20, 20], walls: [[16, 0, 1, 20]]}\n"
                                          "groups: {heap: {kind: idler, count: %d, spawn: %s}}\n",
                              heap->count, heap->point);
        stage_play_to(s, 20);
        expect_at_least(s, stage_tightest(s), 0.8);
        expect_at_most(s, stage_motion(s, 2), 0.1);
        for (size_t i = 0; i < s->count; i++) {
            expect_at_most(s, s->npcs[i].position.x, 16);
        }
        stage_close(s);
    }
}

TEST(one_npc_stops_on_its_goal) {
    stage *s = stage_open(KINDS SEEKER
                          "world: {size: [12, 12]}\n"
                          "groups: {one: {kind: seeker, spawn: [1.2, 1.7], goal: [9.13, 7.77]}}\n");
    stage_play_to(s, 6);
    expect_at_most(s, stage_distance(stage_position(s, 0), (throng_vec){9.13, 7.77, 0}), 0.3);
    expect_at_most(s, stage_motion(s, 2), 0);
    stage_close(s);
}

TEST(a_crowd_does_not_shake_at_its_goal) {
    const char *const kinds[] = {"settler", "seeker"};
    const throng_vec goals[] = {{12, 12, 0}, {23, 23, 0}};
    EACH(kind, kinds) {
        EACH(goal, goals) {
            stage *s = stage_open(KINDS SETTLER SEEKER
                                  "world: {size: [24, 24]}\n"
                                  "groups: {crowd: {kind: %s, count: 100, goal: [%g, %g]}}\n",
                                  *kind, goal->x, goal->y);
            stage_play_to(s, stage_play_to_arrival(s, "crowd", 25) + 6);
            expect_at_most(s, stage_motion(s, 3), 0.1);
            expect_at_least(s, stage_tightest(s), 0.8);
            for (size_t i = 0; i < s->count; i++) {
                expect_at_most(s, stage_distance(s->npcs[i].position, *goal),
                               goal->x > 12 ? 11 : 7);
            }
            stage_close(s);
        }
    }
}

TEST(mixed_radii_and_speeds_cross_through_a_gate) {
    stage *s = stage_open(
        KINDS WALKER "  mouse: {radius: 0.12, speed: 5, " LEAVES "}\n"
                     "  ox: {radius: 1, speed: 1.2, " LEAVES "}\n"
                     "world: {size: [40, 16], walls: [[20, 0, 1, 5], [20, 11, 1, 5]],\n"
                     "        zones: {west: [0, 0, 3, 16], east: [37, 0, 3, 16]}}\n"
                     "groups:\n"
                     "  oxen: {kind: ox, count: 5, spawn: [8, 1, 9, 14], goal: east}\n"
                     "  mice: {kind: mouse, count: 40, spawn: [1, 1, 6, 14], goal: east}\n"
                     "  people: {kind: walker, count: 40, spawn: [26, 1, 10, 14], goal: west}\n");
    stage_play_to_arrival(s, "mice", 30);
    stage_play_to_arrival(s, "people", 40);
    stage_play_to_arrival(s, "oxen", 50);
    expect_at_most(s, stage_overlap(s), 1);
    stage_close(s);
}

TEST(the_fast_overtake_the_slow) {
    stage *s = stage_open(KINDS WALKER "  snail: {radius: 0.6, speed: 0.4, " LEAVES "}\n"
                                       "world: {size: [24, 6]}\n"
                                       "groups:\n"
                                       "  slow: {kind: snail, spawn: [5, 3], goal: [22, 3]}\n"
                                       "  fast: {kind: walker, spawn: [2, 3], goal: [22, 3]}\n");
    stage_play_to_arrival(s, "fast", 13);
    expect_at_most(s, stage_overlap(s), 0);
    expect_at_most(s, stage_position(s, 0).x, 12);
    stage_close(s);
}

/* 1 less the mean cosine between the velocities of neighbours. */
static double disorder_of(const stage *s, double range) {
    double sum = 0;
    double pairs = 0;
    for (size_t i = 0; i < s->count; i++) {
        const throng_npc *a = &s->npcs[i];
        for (const throng_npc *b = s->npcs; b < a; b++) {
            if (stage_distance(a->position, b->position) < range) {
                sum +=
                    cos(atan2(a->velocity.y, a->velocity.x) - atan2(b->velocity.y, b->velocity.x));
                pairs++;
            }
        }
    }
    return 1 - sum / pairs;
}

TEST(flocks_that_meet_fall_into_line) {
    stage *s = stage_open(
        "tick_rate: 30\n"
        "world: {size: [110, 110]}\n"
        "kinds: {bird: {radius: 0.15, speed: 4, flock: {range: 3}, states: {fly: {do: flock}}}}\n"
        "groups: {birds: {kind: bird, count: 1001}}\n");
    double mean = 0;
    for (int time = 21; time <= 40; time++) {
        stage_play_to(s, time);
        mean += disorder_of(s, 3) / 20;
    }
    expect_at_most(s, mean, 0.05);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flocks_that_meet_fall_into_line),

        cmocka_unit_test(a_door_does_not_jam),
        cmocka_unit_test(a_door_one_body_wide_does_not_jam),
        cmocka_unit_test(two_crowds_share_a_door_from_both_sides),
        cmocka_unit_test(a_head_on_pair_passes),
        cmocka_unit_test(two_streams_pass_in_a_corridor),
        cmocka_unit_test(two_streams_sort_themselves_out_in_an_alley_one_body_wide),
        cmocka_unit_test(standing_npcs_make_way),
        cmocka_unit_test(one_who_stands_in_a_door_makes_way),
        cmocka_unit_test(npcs_on_one_point_separate_and_rest),
        cmocka_unit_test(one_npc_stops_on_its_goal),
        cmocka_unit_test(a_crowd_does_not_shake_at_its_goal),
        cmocka_unit_test(mixed_radii_and_speeds_cross_through_a_gate),
        cmocka_unit_test(the_fast_overtake_the_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
