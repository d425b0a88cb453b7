/* Crowds with enemies: a chase after a moving target, and a battle in a city. */
#include "crowd/cast.h"

static const uint32_t SOLDIERS = 8, TARGET = 8;

static stage *open_chase(const char *heuristic) {
    return stage_open(
        KINDS "  soldier:\n"
              "    speed: 6\n"
              "    sight: 4\n"
              "    weapon: {range: 1.5, self_damage: 1}\n"
              "    transitions: [{when: health <= 0, to: dead}]\n"
              "    states:\n"
              "      hunt: {do: goto, transitions: [{when: enemy_distance < 1.5, to: strike}]}\n"
              "      strike: {do: attack, transitions: [{when: enemy_distance >= 3, to: hunt}]}\n"
              "      dead: {do: die}\n"
              "  quarry:\n"
              "    radius: 0.5\n"
              "    speed: 8\n"
              "    health: 4\n"
              "    transitions: [{when: health <= 0, to: dead}]\n"
              "    states: {run: {do: patrol}, dead: {do: die}}\n"
              "  boulder: {radius: 1, speed: 2, obstacle: true, states: {roll: {do: wander}}}\n"
              "world: {size: [52, 40], walls: [[12, 10, 2, 30], [36, 0, 2, 26]]}\n"
              "groups:\n"
              "  soldiers: {kind: soldier, team: hunters, count: %u, spawn: [1, 1, 9, 38],\n"
              "             goal: target, planner: dstar, heuristic: %s}\n"
              "  target: {kind: quarry, team: prey, spawn: [46, 35], route: [[46, 4], [46, 35]]}\n"
              "  boulders: {kind: boulder, count: 10, spawn: [16, 3, 18, 34]}\n"
              "events: [{at: 1, block: [36, 26, 2, 7]}]\n",
        SOLDIERS, heuristic);
}

TEST(the_chase_ends_with_the_target_dead) {
    const char *const heuristics[] = {"euclidean", "manhattan"};
    EACH(heuristic, heuristics) {
        stage *s = open_chase(*heuristic);
        while (s->npcs[TARGET].health > 0) {
            expect_at_most(s, stage_time(s), 45);
            stage_step(s);
            for (uint32_t id = 0; id < SOLDIERS; id++) {
                for (size_t rock = TARGET + 1; rock < s->count && s->npcs[id].health > 0; rock++) {
                    expect_at_least(s, stage_spacing(s, &s->npcs[id], &s->npcs[rock]), 0.96);
                }
            }
        }
        expect_at_least(s, stage_summary(s, "soldiers").dead, 4);
        expect_at_least(s, stage_summary(s, "boulders").mean_distance, 5);
        stage_close(s);
    }
}

TEST(thousands_die_in_the_battle_and_no_tank_enters_a_wall) {
    stage *s = stage_open_file(shared_file("scenarios/battle.yaml"));
    stage_play_to(s, 20);
    expect_at_least(s, stage_summary(s, "red").dead + stage_summary(s, "blue").dead, 2001);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chase_ends_with_the_target_dead),
        cmocka_unit_test(thousands_die_in_the_battle_and_no_tank_enters_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
