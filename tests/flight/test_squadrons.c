/* Flocks behind their leaders: limits of motion, planning, and arriving. */
#include "flight/fleet.h"

#include <math.h>

#include "throng_debug.h"

enum {
    WING = 60
};

/* Two walls make an S, with balloons between them. */
static stage *open_slalom(void) {
    return stage_open(KINDS AIRCRAFT BALLOON
                      "world: {size: [200, 70, 50], zones: {home: [180, 0, 0, 20, 70, 50]},\n"
                      "        walls: [[60, 0, 0, 4, 44, 50], [125, 26, 0, 4, 44, 50]]}\n"
                      "groups:\n"
                      "  wing: {kind: aircraft, count: %d, leaders: 1, planner: window,\n"
                      "         spawn: [10, 15, 15, 20, 20, 20], goal: home}\n"
                      "  balloons: {kind: balloon, count: 6, spawn: [72, 5, 5, 45, 60, 40]}\n",
                      WING);
}

TEST(a_squadron_lands) {
    stage *s = open_slalom();
    stage_play_to_arrival(s, "wing", 45);
    expect_at_least(s, (double)stage_summary(s, "wing").plans, 1);
    stage_close(s);
}

TEST(min_speed_and_acceleration_are_kept) {
    stage *s = open_slalom();
    const throng_kind_def *kind = s->kinds[0];
    const double rate = s->def->tick_rate;
    const double rounding = 4 * rate / 65536 + kind->speed / 4096;
    while (stage_time(s) < 25) {
        throng_npc before[WING] = {0};
        for (size_t i = 0; i < s->count && s->npcs[i].id < WING; i++) {
            before[s->npcs[i].id] = s->npcs[i];
        }
        stage_step(s);
        for (const throng_npc *npc = s->npcs; npc->id < WING; npc++) {
            const throng_npc *was = &before[npc->id];
            if (npc->health > 0) {
                const double speed = stage_distance(npc->position, was->position) * rate;
                expect_between(s, speed, kind->min_speed - rounding, kind->speed + rounding);
                expect_at_most(s, stage_distance(npc->velocity, was->velocity),
                               kind->acceleration / rate + rounding);
            }
        }
    }
    stage_close(s);
}

TEST(what_cannot_stop_keeps_flying_with_nowhere_to_go) {
    stage *s = stage_open(
        KINDS "  glider:\n" AIRFRAME "    states: {idle: {}, wreck: {do: die}}\n"
              "world: {size: [50, 50, 50]}\n"
              "groups: {all: {kind: glider, count: 10, spawn: [15, 15, 15, 20, 20, 20]}}\n");
    stage_play_to(s, 30);
    expect_at_most(s, stage_summary(s, "all").dead, 0);
    expect_at_least(s, stage_summary(s, "all").mean_distance, 4 * 29.9);
    stage_close(s);
}

TEST(a_star_never_runs_in_an_empty_sky) {
    const int leaders[] = {0, 1};
    EACH(count, leaders) {
        stage *s = stage_open(
            KINDS AIRCRAFT "world: {size: [160, 60, 60], zones: {home: [140, 0, 0, 20, 60, 60]}}\n"
                           "groups:\n"
                           "  wing: {kind: aircraft, count: 40, leaders: %d, planner: window,\n"
                           "         spawn: [5, 5, 5, 20, 20, 20], goal: home}\n",
            *count);
        stage_play_to_arrival(s, "wing", 20);
        expect_at_most(s, (double)stage_summary(s, "wing").plans, 0);
        expect_at_most(s, (double)stage_summary(s, "wing").expanded, 0);
        stage_close(s);
    }
}

static bool is_follower(const stage *s, uint32_t id) {
    tg_inspection inspection;
    expect_ok(s, tg_debug_inspect(s->sim, id, &inspection, NULL));
    return strstr(inspection.navigation, "its leader") != NULL;
}

/* Fails unless exactly one of the living does not follow. */
static uint32_t only_leader(const stage *s) {
    uint32_t leader = 0;
    int leaders = 0;
    for (size_t i = 0; i < s->count; i++) {
        if (s->npcs[i].health > 0 && !is_follower(s, s->npcs[i].id)) {
            leader = s->npcs[i].id;
            leaders++;
        }
    }
    expect_between(s, leaders, 1, 1);
    return leader;
}

TEST(a_follower_steps_up_when_the_leader_is_lost) {
    stage *s = stage_open(KINDS AIRCRAFT
                          "world: {size: [300, 70, 50], walls: [[220, 0, 0, 4, 44, 50]],\n"
                          "        zones: {home: [280, 0, 0, 20, 70, 50]}}\n"
                          "groups:\n"
                          "  wing: {kind: aircraft, count: 20, leaders: 1, planner: window,\n"
                          "         spawn: [10, 15, 15, 15, 15, 15], goal: home}\n");
    stage_play_to(s, 3);
    expect_ok(s, throng_sim_damage(s->sim, only_leader(s), 1, NULL));
    stage_play_to(s, 7);
    const uint32_t second = only_leader(s);
    expect_ok(s, throng_sim_remove(s->sim, &second, 1, NULL));
    stage_play_to(s, 11);
    only_leader(s);
    stage_play_to(s, 45);
    expect_between(s, stage_summary(s, "wing").arrived, 18, 18);
    stage_close(s);
}

/* The cup is 60 cells wide and 40 deep. The flock starts before its mouth, and then inside it. */
TEST(a_flock_escapes_a_cup_that_faces_it) {
    const int starts[] = {20, 85};
    EACH(x, starts) {
        stage *s = stage_open(KINDS AIRCRAFT
                              "world:\n"
                              "  size: [220, 140, 140]\n"
                              "  walls: [[120, 38, 38, 2, 64, 64], [80, 38, 38, 40, 2, 64], [80, "
                              "100, 38, 40, 2, 64],\n"
                              "          [80, 38, 38, 40, 64, 2], [80, 38, 100, 40, 64, 2]]\n"
                              "  zones: {home: [190, 55, 55, 30, 30, 30]}\n"
                              "groups:\n"
                              "  wing: {kind: aircraft, count: 50, leaders: 1, planner: window,\n"
                              "         spawn: [%d, 60, 60, 20, 20, 20], goal: home}\n",
                              *x);
        stage_play_to_arrival(s, "wing", 90);
        stage_close(s);
    }
}

TEST(two_squadrons_fight) {
    stage *s = stage_open(
        KINDS "  fighter:\n" AIRFRAME "    health: 3\n"
              "    sight: 25\n"
              "    weapon: {range: 15, cooldown: 0.5}\n"
              "    states:\n"
              "      seek: {do: goto, transitions: [{when: enemy_distance < 25, to: fight}]}\n"
              "      fight: {do: attack, transitions: [{when: enemy_distance >= 25, to: seek}]}\n"
              "      wreck: {do: die}\n"
              "world: {size: [100, 100, 140]}\n"
              "groups:\n"
              "  red: {kind: fighter, team: red, count: 20, spawn: [40, 40, 10, 20, 20, 20], goal: "
              "blue}\n"
              "  blue: {kind: fighter, team: blue, count: 20, spawn: [40, 40, 110, 20, 20, 20], "
              "goal: red}\n");
    int hits[2] = {0};
    while (stage_summary(s, "red").dead < 20 && stage_summary(s, "blue").dead < 20) {
        expect_at_most(s, stage_time(s), 60);
        stage_step(s);
        const throng_report *reports = NULL;
        size_t count = 0;
        expect_ok(s, throng_sim_reports(s->sim, THRONG_NOW, &reports, &count, NULL));
        for (size_t i = 0; i < count; i++) {
            if (reports[i].type == THRONG_REPORT_HIT) {
                hits[reports[i].group]++;
                expect(s, stage_find(s, reports[i].other)->group != reports[i].group);
                expect_at_most(s,
                               stage_distance(stage_position(s, reports[i].id),
                                              stage_position(s, reports[i].other)),
                               16 + 2 * s->kinds[0]->speed / s->def->tick_rate);
            }
        }
    }
    /* Shots, and not collisions, account for most of the dead. */
    const uint32_t dead = stage_summary(s, "red").dead + stage_summary(s, "blue").dead;
    expect_at_least(s, hits[0] + hits[1], 2.5 * dead);
    expect_at_least(s, fmin(hits[0], hits[1]), 15);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_squadron_lands),
        cmocka_unit_test(min_speed_and_acceleration_are_kept),
        cmocka_unit_test(what_cannot_stop_keeps_flying_with_nowhere_to_go),
        cmocka_unit_test(a_star_never_runs_in_an_empty_sky),
        cmocka_unit_test(a_follower_steps_up_when_the_leader_is_lost),
        cmocka_unit_test(a_flock_escapes_a_cup_that_faces_it),
        cmocka_unit_test(two_squadrons_fight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
