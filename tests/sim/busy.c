#include "sim/busy.h"

const char BUSY_TOWN[] =
    "tick_rate: 20\n"
    "world:\n"
    "  size: [48, 32]\n"
    "  walls: [[12, 0, 1, 24], [24, 8, 1, 24], [36, 0, 1, 14], [36, 18, 1, 14]]\n"
    "  zones: {exit: [45, 0, 3, 32], gate: [36, 14, 1, 4]}\n"
    "  layers: {heat: [[0, 50], [100, 150]]}\n"
    "kinds:\n"
    "  walker:\n"
    "    speed: 3\n"
    "    transitions: [{when: in_zone exit, to: gone}]\n"
    "    states: {walk: {do: goto}, gone: {do: leave, signal: out}}\n"
    "  tank:\n"
    "    {radius: 0.4, speed: 2, health: 9, sight: 5, weapon: {},\n"
    "     transitions: [{when: health <= 0, to: wreck}], states: {\n"
    "      round: {do: patrol, transitions: [{when: enemy_distance < 4, to: fire}]},\n"
    "      fire: {do: attack, transitions: [{when: enemies == 0, to: round}]},\n"
    "      wreck: {do: die}}}\n"
    "  rover: {speed: 2, flock: {}, states: {\n"
    "    go: {do: goto, goal: random, transitions: [{when: arrived, to: go}]}}}\n"
    "  cart: {radius: 0.8, obstacle: true, states: {roll: {do: patrol}}}\n"
    "groups:\n"
    "  crowd: {kind: walker, count: 12, spawn: [1, 1, 9, 9], goal: exit, planner: field}\n"
    "  tour: {kind: walker, count: 6, spawn: [1, 12, 9, 9], goal: [46, 9], leaders: 2}\n"
    "  hunters: {kind: walker, count: 3, spawn: [1, 1, 9, 9], goal: blue, planner: dstar}\n"
    "  red: {kind: tank, team: red, count: 3, route: [[3, 3], [30, 28]], planner: theta,\n"
    "        spawn: [1, 1, 9, 9]}\n"
    "  blue: {kind: tank, team: blue, count: 3, route: [[33, 28], [18, 4]], planner: astar,\n"
    "         spawn: [26, 20, 9, 9]}\n"
    "  rovers: {kind: rover, count: 4}\n"
    "  carts: {kind: cart, spawn: [18, 28], route: [[18, 10], [18, 28]]}\n"
    "events:\n"
    "  - {at: 1, spawn: crowd, count: 4, every: 4}\n"
    "  - {at: 2, spawn: tour, count: 3, every: 7}\n"
    "  - {at: 3, spawn: blue, every: 9}\n"
    "  - {at: 0.9, block: gate, every: 12}\n"
    "  - {at: 2.9, open: gate, every: 12}\n";

const char BUSY_SKY[] =
    "tick_rate: 20\n"
    "world:\n"
    "  size: [120, 60, 40]\n"
    "  walls: [[40, 0, 0, 6, 44, 40], [80, 16, 0, 6, 44, 40]]\n"
    "  circles: [[62, 30, 20, 6]]\n"
    "  zones: {exit: [112, 0, 0, 8, 60, 40]}\n"
    "  layers: {heat: [[0]]}\n"
    "kinds:\n"
    "  plane:\n"
    "    {radius: 0.5, speed: 8, min_speed: 2, acceleration: 20, health: 9, flock: {},\n"
    "     transitions: [{when: in_zone exit, to: gone}],\n"
    "     states: {fly: {do: goto}, gone: {do: leave, signal: out}}}\n"
    "  balloon: {radius: 2, obstacle: true, states: {drift: {do: wander}}}\n"
    "groups:\n"
    "  flock: {kind: plane, count: 20, spawn: [4, 4, 8, 20, 20, 20], goal: exit, leaders: 2}\n"
    "  solo: {kind: plane, count: 8, spawn: [4, 4, 8, 20, 20, 20], goal: [116, 30, 20]}\n"
    "  balloons: {kind: balloon, count: 4}\n"
    "events:\n"
    "  - {at: 1, spawn: flock, count: 4, every: 4}\n"
    "  - {at: 2, spawn: solo, count: 2, every: 5}\n"
    "  - {at: 0.9, block: [60, 0, 0, 2, 20, 40], every: 12}\n"
    "  - {at: 2.9, open: [60, 0, 0, 2, 20, 40], every: 12}\n";

void give_every_command(throng_sim *sim) {
    OK(throng_sim_replace_states(sim, throng_sim_get_def(sim)->kinds, 1, &why));
    const throng_place goal = {THRONG_PLACE_POINT, .point = {30, 3, 9}};
    const throng_place group = place_named(throng_sim_get_def(sim)->groups[1].name);
    const throng_rect cells = {.x = 15, .y = 2, .w = 2, .h = 2, .d = 2};
    uint32_t id = 0;
    OK(throng_sim_spawn(sim, 0, 6, NULL, &id, &why));
    OK(throng_sim_order_chase(sim, &id, 1, id + 1, &why));
    OK(throng_sim_order(sim, (uint32_t[]){id + 5}, 1, &group, &why));
    OK(throng_sim_order(sim, (uint32_t[]){id + 1}, 1, &goal, &why));
    OK(throng_sim_place(sim, id + 1, (throng_vec){20, 20, 20}, &why));
    OK(throng_sim_drive(sim, id + 2, &(throng_vec){1, 0.5, 0}, &why));
    OK(throng_sim_damage(sim, id + 3, 99, &why));
    OK(throng_sim_remove(sim, (uint32_t[]){id + 4}, 1, &why));
    OK(throng_sim_set_blocked(sim, cells, true, &why));
    OK(throng_sim_set_layer(sim, "heat", cells, (uint8_t[]){1, 2, 3, 4}, &why));
    OK(throng_sim_set_signal(sim, "out", true, &why));
}
