/* The kinds of the flight scenes. */
#ifndef TEST_FLIGHT_FLEET_H
#define TEST_FLIGHT_FLEET_H

#include "support/stage.h"

#define KINDS "tick_rate: 30\nkinds:\n"

#define AIRFRAME                                                                                   \
    "    radius: 0.5\n"                                                                            \
    "    speed: 12\n"                                                                              \
    "    min_speed: 4\n"                                                                           \
    "    acceleration: 24\n"                                                                       \
    "    fragile: true\n"                                                                          \
    "    flock: {range: 4, separation: 3, cohesion: 2, alignment: 1}\n"                            \
    "    transitions: [{when: health <= 0, to: wreck}]\n"

#define AIRCRAFT                                                                                   \
    "  aircraft:\n" AIRFRAME "    states:\n"                                                       \
    "      fly: {do: goto, transitions: [{when: arrived, to: landed}]}\n"                          \
    "      wreck: {do: die}\n"                                                                     \
    "      landed: {do: leave}\n"

#define BALLOON "  balloon: {radius: 3, speed: 3, obstacle: true, states: {drift: {do: wander}}}\n"

#endif
