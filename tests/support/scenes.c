#include "support/scenes.h"

#include "support/shell.h"

static const char DUEL[] = "tick_rate: 10\n"
                           "ticks: 60\n"
                           "world: {size: [40, 20]}\n"
                           "kinds:\n"
                           "  gun:\n"
                           "    radius: 1\n"
                           "    speed: 2\n"
                           "    sight: 10\n"
                           "    weapon: {damage: 1, range: 8, cooldown: 1}\n"
                           "    states:\n"
                           "      watch:\n"
                           "        do: idle\n"
                           "        transitions: [{when: enemy_distance < 9, to: fire}]\n"
                           "      fire:\n"
                           "        do: attack\n"
                           "        transitions:\n"
                           "          - {when: health <= 0, to: watch}\n"
                           "          - {when: enemies == 0, to: rest}\n"
                           "      rest: {do: idle, signal: won}\n"
                           "  target:\n"
                           "    radius: 1\n"
                           "    health: 3\n"
                           "    transitions: [{when: health <= 0, to: wreck}]\n"
                           "    states: {stand: {do: idle}, wreck: {do: die}}\n"
                           "groups:\n"
                           "  red: {kind: gun, team: red, spawn: [10, 10]}\n"
                           "  blue: {kind: target, team: blue, spawn: [16, 10]}\n";

static const char WALK[] = "tick_rate: 10\n"
                           "ticks: 60\n"
                           "world: {size: [40, 20]}\n"
                           "kinds:\n"
                           "  walker: {radius: 1, speed: 10, states: {walk: {do: goto}}}\n"
                           "  post: {radius: 1, speed: 0, states: {stand: {do: idle}}}\n"
                           "groups:\n"
                           "  red: {kind: walker, spawn: [5, 10]}\n"
                           "  blue: {kind: post, spawn: [30, 4]}\n";

static const char MELEE[] =
    "tick_rate: 20\n"
    "ticks: 120\n"
    "world: {size: [40, 20], walls: [[19, 5, 2, 10]], zones: {west: [0, 0, 3, 20]}}\n"
    "kinds:\n"
    "  tank:\n"
    "    radius: 0.4\n"
    "    speed: 5\n"
    "    health: 2\n"
    "    sight: 5\n"
    "    weapon: {damage: 1, range: 4, cooldown: 0.5}\n"
    "    transitions: [{when: health <= 0, to: wreck}]\n"
    "    states:\n"
    "      advance: {do: goto, transitions: [{when: enemy_distance < 5, to: attack}]}\n"
    "      attack: {do: attack, transitions: [{when: enemy_distance >= 5, to: advance}]}\n"
    "      wreck: {do: die}\n"
    "groups:\n"
    "  red:\n"
    "    {kind: tank, team: red, count: 20, spawn: [1, 1, 8, 18], goal: [35, 10], planner: theta}\n"
    "  blue:\n"
    "    {kind: tank, team: blue, count: 20, spawn: [31, 1, 8, 18], goal: west, planner: field}\n";

static const char SKY[] = "tick_rate: 10\n"
                          "ticks: 30\n"
                          "world: {size: [80, 40, 40], walls: [[60, 0, 0, 4, 10, 20]]}\n"
                          "kinds:\n"
                          "  aircraft: {radius: 2, speed: 10, states: {fly: {do: goto}}}\n"
                          "  balloon: {radius: 3, obstacle: true, states: {hang: {do: idle}}}\n"
                          "groups:\n"
                          "  red: {kind: aircraft, spawn: [10, 25, 20], goal: [70, 25, 20]}\n"
                          "  blue: {kind: balloon, spawn: [40, 8, 32]}\n";

int write_scenes(void **cmocka_state) {
    (void)cmocka_state;
    write_text("duel.yaml", DUEL);
    write_text("walk.yaml", WALK);
    write_text("melee.yaml", MELEE);
    write_text("sky.yaml", SKY);
    return 0;
}
