/* The kinds of the crowd scenes. Each macro is the text of one or more lines of `kinds`. */
#ifndef TEST_CROWD_CAST_H
#define TEST_CROWD_CAST_H

#include "support/stage.h"

#define KINDS "tick_rate: 20\nkinds:\n"

#define LEAVES "states: {go: {do: goto, transitions: [{when: arrived, to: out}]}, out: {do: leave}}"
#define STAYS "states: {go: {do: goto, transitions: [{when: arrived, to: there}]}, there: {}}"

/* At its goal a walker leaves, a settler turns idle, and a seeker stays in `goto`. */
#define WALKER "  walker: {speed: 2, " LEAVES "}\n"
#define SETTLER "  settler: {speed: 2, " STAYS "}\n"
#define SEEKER "  seeker: {speed: 2, states: {go: {do: goto}}}\n"
#define IDLER "  idler: {speed: 2}\n"

static const char *const PLANNERS[] = {"auto", "astar", "theta", "lazy-theta",
                                       "jps",  "dstar", "dp",    "field"};

#endif
