/* Everyone who has a way arrives. */
#include "base/random.h"
#include "crowd/cast.h"

/* Doors and alleys are one cell wide, and so hold one body. Goals are drawn anywhere that can be
 * reached, so traffic runs both ways. */
TEST(everyone_arrives_on_generated_maps) {
    static const char *const maps[] = {"generate: rooms", "generate: maze",
                                       "generate: scatter, density: 0.25"};
    static const int rates[] = {10, 20, 30};
    for (int seed = 1; seed <= 18; seed++) {
        tg_random random = {(uint64_t)seed};
        const int side = 17 + 2 * (int)tg_random_below(&random, 6);
        const double radius = 0.27 + 0.01 * tg_random_below(&random, 16);
        const double speed = 1.5 + 0.1 * tg_random_below(&random, 15);
        stage *s = stage_open("seed: %d\ntick_rate: %d\nworld: {size: [%d, %d], %s, seed: %d}\n"
                              "kinds: {walker: {radius: %g, speed: %g, " LEAVES "}}\n"
                              "groups: {all: {kind: walker, count: %d, goal: random}}\n",
                              seed, rates[tg_random_below(&random, 3)], side, side, maps[seed % 3],
                              seed, radius, speed, side * side / 10);
        stage_play_to_arrival(s, "all", 900);
        stage_close(s);
    }
}

TEST(two_streams_that_fill_a_corridor_pass) {
    stage *s =
        stage_open(KINDS WALKER
                   "world: {size: [80, 6], zones: {west: [0, 0, 2, 6], east: [78, 0, 2, 6]}}\n"
                   "groups: {a: {kind: walker, count: 150, spawn: [2, 0, 25, 6], goal: east},\n"
                   "         b: {kind: walker, count: 150, spawn: [53, 0, 25, 6], goal: west}}\n");
    stage_play_to_arrival(s, "a", 100);
    stage_play_to_arrival(s, "b", 100);
    stage_close(s);
}

/* Each is bound for the other's end of a closed alley, so neither can make way. */
TEST(friends_slip_past_as_a_last_resort_and_enemies_never) {
    for (int enemies = 0; enemies < 2; enemies++) {
        stage *s =
            stage_open(KINDS "  wide: {radius: 0.45, speed: 2, " LEAVES "}\n"
                             "world: {size: [12, 1]}\ngroups:\n"
                             "  a: {kind: wide, team: a, spawn: [4, 0.5], goal: [11.5, 0.5]}\n"
                             "  b: {kind: wide, team: %s, spawn: [8, 0.5], goal: [0.5, 0.5]}\n",
                       enemies ? "b" : "a");
        const bool abreast = s->kinds[0]->radius < 0.27;
        stage_play_to(s, 20);
        expect(s, stage_summary(s, "a").slips + stage_summary(s, "b").slips == 0);
        stage_play_to(s, 400);
        const bool slipped = stage_summary(s, "a").slips + stage_summary(s, "b").slips > 0;
        expect(s, abreast || slipped == !enemies);
        expect(s, abreast || s->count == (enemies ? 2 : 0));
        stage_close(s);
    }
}

TEST(a_crowd_does_not_lock_at_a_door_one_body_wide) {
    stage *s = stage_open(
        KINDS "  person: {radius: 0.4, speed: 2.68, " LEAVES "}\n"
              "world: {size: [40, 31], walls: [[30, 0, 1, 15], [30, 16, 1, 15]],\n"
              "        zones: {out: [36, 0, 4, 31]}}\n"
              "groups: {all: {kind: person, count: 300, spawn: [5, 0, 25, 31], goal: out}}\n");
    stage_play_to(s, 40);
    expect_at_least(s, stage_summary(s, "all").arrived, 38);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_arrives_on_generated_maps),
        cmocka_unit_test(a_crowd_does_not_lock_at_a_door_one_body_wide),
        cmocka_unit_test(two_streams_that_fill_a_corridor_pass),
        cmocka_unit_test(friends_slip_past_as_a_last_resort_and_enemies_never)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
