/* States with parameters, memory and facing, each in a scene of its own. */
#include "examples/play.h"

#include <math.h>
#include <stdio.h>

#include "support/summary.h"

/* NPC 0 is the hero, whose states each test gives. */
static const char YARD[] =
    "tick_rate: 20\n"
    "world: {size: [40, 40], zones: {shed: [30, 18, 4, 4]}}\n"
    "kinds:\n"
    "  hero: {speed: 4, sight: 10, health: 5, weapon: {damage: 1, cooldown: 0.5}}\n"
    "  dummy: {speed: 4, health: 3, states: {go: {do: goto}}}\n"
    "groups:\n"
    "  hero: {kind: hero, team: us, spawn: [20, 20]}\n"
    "  near: {kind: dummy, team: them, count: 0}\n"
    "  far: {kind: dummy, team: them, count: 0}\n";

#define STATES "kinds.hero.states="
#define NEAR "groups.near.count=1", "groups.near.spawn="
#define FAR "groups.far.count=1", "groups.far.spawn="
#define WATCH STATES "{watch: {transitions: [{when: enemy_distance < 99, to: saw}]}, saw: {}}"

static void assert_at(throng_sim *sim, uint32_t id, double x, double y, double slack) {
    assert_close(npc_of(sim, id).position.x, x, slack);
    assert_close(npc_of(sim, id).position.y, y, slack);
}

TEST(a_state_scales_the_speed_of_every_action) {
    static const char *const actions[] = {"goto", "patrol", "wander", "flock", "chase", "flee"};
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        char states[99];
        (void)snprintf(states, sizeof states, STATES "{go: {do: %s, speed: 0.25}}", actions[i]);
        throng_sim *sim = play_text(YARD, SET(states, "groups.hero.goal=shed", NEAR "[20, 26]"));
        play_to(sim, 3);
        assert_close(summary_of(sim, "hero").mean_distance, 3, 0.2);
        throng_sim_destroy(sim);
    }
}

TEST(the_goal_of_a_state_lasts_as_long_as_the_state) {
    throng_sim *sim = play_text(
        YARD, SET(STATES "{fetch: {do: goto, goal: shed, transitions: [{when: arrived, to: on}]},"
                         " on: {do: goto, transitions: [{when: arrived, to: back}]},"
                         " back: {do: goto, goal: home, transitions: [{when: arrived, to: end}]},"
                         " end: {}}",
                  "groups.hero.goal=[31, 5]"));
    play_to_state(sim, 0, "on", 4);
    assert_true(is_in_zone(sim, npc_of(sim, 0).position, "shed"));
    play_to_state(sim, 0, "back", 9);
    assert_at(sim, 0, 31, 5, 0.3);
    play_to_state(sim, 0, "end", 15);
    assert_at(sim, 0, 20, 20, 0.1);
    throng_sim_destroy(sim);
}

TEST(each_npc_has_a_home_of_its_own_which_a_move_leaves_alone) {
    throng_sim *sim = play_text(YARD, SET(STATES "{go: {do: goto, goal: home}}",
                                          "groups.hero.spawn=[[5, 5], [5, 35], [12, 20]]",
                                          "world.walls=[[24, 4, 1, 32]]",
                                          "events=[{at: 1, move: hero, to: shed}]"));
    play_to(sim, 1.05);
    assert_at(sim, 2, 32, 20, 2.3);
    play_to(sim, 20);
    assert_at(sim, 0, 5, 5, 0.1);
    assert_at(sim, 1, 5, 35, 0.1);
    assert_at(sim, 2, 12, 20, 0.1);
    throng_sim_destroy(sim);
}

TEST(a_target_hides_nearer_enemies) {
    throng_sim *sim =
        play_text(YARD, SET(STATES "{snipe: {do: attack, target: far,"
                                   "         transitions: [{when: enemies == 0, to: mop_up}]},"
                                   " mop_up: {do: attack}}",
                            NEAR "[22, 20]", FAR "[20, 28]"));
    play_to_state(sim, 0, "mop_up", 2);
    assert_close(npc_of(sim, 2).health, 0, 0);
    assert_close(npc_of(sim, 1).health, 3, 0);
    play_to(sim, 4);
    assert_close(npc_of(sim, 1).health, 0, 0);
    throng_sim_destroy(sim);
}

TEST(a_signal_is_raised_on_entry_and_seen_two_ticks_later) {
    throng_sim *sim = play_text(
        YARD, SET(STATES "{wait: {transitions: [{when: time_in_state >= 1, to: shout}]},"
                         " shout: {signal: hey}}",
                  "kinds.dummy.states={deaf: {transitions: [{when: signal hey, to: up}]}, up: {}}",
                  NEAR "[2, 2]", "events=[{at: 2, clear: hey}]"));
    const double shouted = play_to_state(sim, 0, "shout", 1.1);
    assert_close(play_to_state(sim, 1, "up", 2) - shouted, 0.1, 1e-6);
    assert_true(throng_sim_signal(sim, "hey"));
    play_to(sim, 3);
    assert_false(throng_sim_signal(sim, "hey"));
    throng_sim_destroy(sim);
}

TEST(the_transitions_of_a_kind_come_first_and_hold_it_in_their_state) {
    throng_sim *sim = play_text(
        YARD, SET(STATES "{work: {transitions: [{when: signal rain, to: sulk}]}, sulk: {},"
                         " hide: {transitions: [{when: time_in_state >= 1.5, to: work}]}}",
                  "kinds.hero.transitions=[{when: signal rain, to: hide}]",
                  "events=[{at: 1, signal: rain}, {at: 4, clear: rain}]"));
    assert_close(play_to_state(sim, 0, "hide", 2), 1, 0.06);
    assert_close(play_to_state(sim, 0, "work", 9), 4, 0.06);
    throng_sim_destroy(sim);
}

static bool sees(double facing, double fov, double bearing) {
    char texts[3][99];
    const double angle = bearing * acos(-1) / 180;
    (void)snprintf(texts[0], sizeof *texts, "groups.hero.facing=%g", facing);
    (void)snprintf(texts[1], sizeof *texts, "kinds.hero.fov=%g", fov);
    (void)snprintf(texts[2], sizeof *texts, "groups.near.spawn=[%f, %f]", 20 + 8 * cos(angle),
                   20 + 8 * sin(angle));
    throng_sim *sim =
        play_text(YARD, SET(WATCH, texts[0], texts[1], texts[2], "groups.near.count=1"));
    play_to(sim, 0.2);
    const bool saw = strcmp(state_of(sim, 0), "saw") == 0;
    assert_close(remainder(npc_of(sim, 0).heading - facing, 360), 0, 0.5);
    throng_sim_destroy(sim);
    return saw;
}

TEST(the_cone_of_vision_lies_about_the_facing) {
    static const double widths[] = {20, 90, 180, 300};
    for (int facing = -90; facing < 360; facing += 75) {
        for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
            for (int side = -1; side <= 1; side += 2) {
                assert_true(sees(facing, widths[i], facing + side * (widths[i] / 2 - 2)));
                assert_false(sees(facing, widths[i], facing + side * (widths[i] / 2 + 2)));
            }
        }
        assert_true(sees(facing, 360, facing + 180));
    }
}

TEST(an_enemy_in_the_cone_is_seen_past_a_nearer_one_behind) {
    throng_sim *sim =
        play_text(YARD, SET(STATES "{fire: {do: attack}}", "kinds.hero.fov=60",
                            "groups.hero.facing=90", NEAR "[20, 18]", FAR "[20, 28]"));
    play_to(sim, 4);
    assert_close(npc_of(sim, 1).health, 3, 0);
    assert_close(npc_of(sim, 2).health, 0, 0);
    throng_sim_destroy(sim);
}

TEST(the_count_of_enemies_heeds_neither_cone_nor_walls) {
    throng_sim *sim =
        play_text(YARD, SET(STATES "{count: {transitions: [{when: enemy_distance < 99, to: saw},"
                                   "                       {when: enemies == 2, to: heard}]},"
                                   " saw: {}, heard: {}}",
                            "kinds.hero.fov=60", "world.walls=[[23, 15, 1, 10]]", NEAR "[17, 20]",
                            FAR "[26, 20]"));
    play_to_state(sim, 0, "heard", 0.1);
    throng_sim_destroy(sim);
}

TEST(one_who_stops_keeps_the_heading_of_its_walk) {
    throng_sim *sim = play_text(YARD, SET(STATES "{go: {do: goto}}", "groups.hero.goal=[14, 14]"));
    play_to(sim, 6);
    assert_true(npc_of(sim, 0).arrived);
    assert_close(npc_of(sim, 0).heading, 225, 2);
    throng_sim_destroy(sim);
}

TEST(last_seen_is_where_the_enemy_was_and_not_where_it_is) {
    throng_sim *sim = play_text(YARD, SET(STATES "{go: {do: goto, goal: last_seen}}",
                                          "groups.near.spawn=[20, 29]",
                                          "events=[{at: 2, spawn: near},"
                                          " {at: 2.2, move: near, to: [2, 2]}]"));
    play_to(sim, 1.9);
    assert_at(sim, 0, 20, 20, 0);
    assert_false(npc_of(sim, 0).arrived);
    play_to(sim, 6);
    assert_at(sim, 0, 20, 29, 0.1);
    assert_true(npc_of(sim, 0).arrived);
    throng_sim_destroy(sim);
}

TEST(last_seen_follows_an_enemy_that_stays_in_sight) {
    throng_sim *sim = play_text(YARD, SET(STATES "{go: {do: goto, goal: last_seen, speed: 0.9}}",
                                          NEAR "[20, 26]", "groups.near.goal=[38, 38]"));
    play_to(sim, 9);
    assert_true(distance_between(npc_of(sim, 0).position, npc_of(sim, 1).position) < 2);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_scales_the_speed_of_every_action),
        cmocka_unit_test(the_goal_of_a_state_lasts_as_long_as_the_state),
        cmocka_unit_test(each_npc_has_a_home_of_its_own_which_a_move_leaves_alone),
        cmocka_unit_test(a_target_hides_nearer_enemies),
        cmocka_unit_test(a_signal_is_raised_on_entry_and_seen_two_ticks_later),
        cmocka_unit_test(the_transitions_of_a_kind_come_first_and_hold_it_in_their_state),
        cmocka_unit_test(the_cone_of_vision_lies_about_the_facing),
        cmocka_unit_test(an_enemy_in_the_cone_is_seen_past_a_nearer_one_behind),
        cmocka_unit_test(the_count_of_enemies_heeds_neither_cone_nor_walls),
        cmocka_unit_test(one_who_stops_keeps_the_heading_of_its_walk),
        cmocka_unit_test(last_seen_is_where_the_enemy_was_and_not_where_it_is),
        cmocka_unit_test(last_seen_follows_an_enemy_that_stays_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
