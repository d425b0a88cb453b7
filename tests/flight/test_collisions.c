/* What destroys a fragile aircraft, and what must not. */
#include "flight/fleet.h"

/* A dart can neither slow down nor turn in time. Its speed is given twice. */
#define DART                                                                                       \
    "  dart: {radius: 0.5, speed: %g, min_speed: %g, acceleration: 0.02, fragile: true,\n"         \
    "         transitions: [{when: health <= 0, to: wreck}], states: {fly: {}, wreck: {do: "       \
    "die}}}\n"

/* Gives how many die when one dart flies east along y = z = 200, from 37 cells short of the middle.
 */
static uint32_t joust(double speed, const char *other_start, int other_facing) {
    stage *s = stage_open(KINDS DART "world: {size: [400, 400, 400]}\n"
                                     "groups:\n"
                                     "  a: {kind: dart, spawn: [163, 200, 200], facing: 0}\n"
                                     "  b: {kind: dart, spawn: %s, facing: %d}\n",
                          speed, speed, other_start, other_facing);
    stage_play_to(s, 80 / speed);
    const uint32_t dead = stage_summary(s, "a").dead + stage_summary(s, "b").dead;
    stage_close(s);
    return dead;
}

TEST(a_forced_collision_destroys_both) {
    assert_int_equal(joust(12, "[237, 200, 200]", 180), 2);
}

/* At up to 10 cells a tick, they are apart at the end of every step. */
TEST(fast_ones_cannot_pass_through_each_other) {
    const double speeds[] = {70, 160, 300};
    EACH(speed, speeds) {
        assert_int_equal(joust(*speed, "[237, 200, 200]", 180), 2);
        assert_int_equal(joust(*speed, "[200, 163, 200]", 90), 2);
    }
}

TEST(a_near_miss_destroys_neither) {
    const double speeds[] = {12, 300};
    EACH(speed, speeds) {
        assert_int_equal(joust(*speed, "[237, 200, 201.8]", 180), 0);
        assert_int_equal(joust(*speed, "[200, 159, 200]", 90), 0);
    }
}

TEST(a_wall_a_sphere_a_body_and_the_edge_of_the_sky_destroy) {
    const double speeds[] = {12, 300};
    EACH(speed, speeds) {
        for (int facing = 0; facing < 360; facing += 90) {
            stage *s = stage_open(
                KINDS DART "  buoy: {speed: 0, obstacle: true}\n"
                           "world: {size: [200, 200, 50], walls: [[123, 0, 0, 1, 200, 50]],\n"
                           "        circles: [[77, 23, 25, 1]]}\n"
                           "groups:\n"
                           "  dart: {kind: dart, spawn: [100, 23, 25], facing: %d}\n"
                           "  buoy: {kind: buoy, spawn: [100, 46, 25]}\n",
                *speed, *speed, facing);
            stage_play_to(s, 60 / *speed);
            expect(s, stage_summary(s, "dart").dead == 1 && stage_summary(s, "buoy").dead == 0);
            stage_close(s);
        }
    }
}

TEST(aircraft_spawn_clear_and_survive_the_start) {
    stage *s = stage_open(
        KINDS AIRCRAFT
        "world: {size: [200, 80, 80], circles: [[40, 40, 40, 4]]}\n"
        "groups:\n"
        "  a: {kind: aircraft, count: 150, leaders: 1, spawn: &box [26, 26, 26, 28, 28, 28],\n"
        "      goal: [190, 40, 40]}\n"
        "  b: {kind: aircraft, count: 150, leaders: 1, spawn: *box, goal: [190, 40, 40]}\n");
    expect_at_least(s, stage_tightest(s), 1);
    stage_play_to(s, 3);
    expect_at_most(s, stage_summary(s, "a").dead + stage_summary(s, "b").dead, 2);
    stage_close(s);
}

TEST(later_aircraft_spawn_clear_of_those_in_the_air) {
    stage *s = stage_open(KINDS AIRCRAFT
                          "world: {size: [200, 60, 60]}\n"
                          "groups:\n"
                          "  all: {kind: aircraft, count: 60, spawn: [20, 20, 20, 20, 20, 20],\n"
                          "        goal: [190, 30, 30]}\n"
                          "events: [{at: 0.3, spawn: all, count: 60}]\n");
    while (s->count < 120) {
        expect_at_most(s, stage_time(s), 1);
        stage_step(s);
    }
    expect_at_least(s, stage_tightest(s), 1);
    expect_at_most(s, stage_summary(s, "all").dead, 0);
    stage_close(s);
}

TEST(a_head_on_pair_dodges) {
    stage *s = stage_open(KINDS AIRCRAFT
                          "world: {size: [100, 40, 40]}\n"
                          "groups:\n"
                          "  a: {kind: aircraft, spawn: [15, 20, 20], goal: [85, 20, 20]}\n"
                          "  b: {kind: aircraft, spawn: [85, 20, 20], goal: [15, 20, 20]}\n");
    stage_play_to_arrival(s, "a", 10);
    stage_play_to_arrival(s, "b", 10);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forced_collision_destroys_both),
        cmocka_unit_test(fast_ones_cannot_pass_through_each_other),
        cmocka_unit_test(a_near_miss_destroys_neither),
        cmocka_unit_test(a_wall_a_sphere_a_body_and_the_edge_of_the_sky_destroy),
        cmocka_unit_test(aircraft_spawn_clear_and_survive_the_start),
        cmocka_unit_test(later_aircraft_spawn_clear_of_those_in_the_air),
        cmocka_unit_test(a_head_on_pair_dodges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
