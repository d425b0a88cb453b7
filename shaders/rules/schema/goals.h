/* The types of goal. */
#ifndef RULES_SCHEMA_GOALS_H
#define RULES_SCHEMA_GOALS_H

#include "rules/schema/language.h"

#define GOAL_HAS_POINTS 1 /* in the tables */
#define GOAL_HAS_BOXES 2  /* likewise, each as its low and its high corner */
#define GOAL_HUNTS 4      /* it is a quarry, which moves */
#define GOAL_GATHERS 8    /* those who cannot get to it arrive beside those who have */
#define GOAL_COMMON 16    /* it is one place for a whole group, which may share its leader's way */
#define GOAL_PERSONAL 32  /* no crowd is bound for the same place, so it gets no flow field */
#define GOAL_UNIQUE 64    /* nor is any other NPC, so its routes are not shared */
#define GOAL_ORDERED 128  /* the host holds its place for each NPC */
#define GOAL_KEYWORD 256  /* a scenario names it by its word */
#define GOAL_RESERVED 512 /* and no zone or group may have that name */
#define GOAL_FAST 1024    /* it may take the fast path: see rules/move/fast_path.h */
#define GOAL_DRAWN 2048   /* it is drawn anew each time that a state with this goal is entered */
#define GOAL_EXACT 4096   /* it is a place for one, who stands on it and beside nobody */

/* G(name, its number in snapshots, its word, flags) */
/* clang-format off */
#define GOAL_TYPES(G)                                                                              \
    G(NONE, 0, none, GOAL_FAST)                                                                    \
    G(POINT, 1, point, GOAL_HAS_POINTS | GOAL_GATHERS | GOAL_COMMON | GOAL_FAST)                   \
    G(ROUTE, 2, route, GOAL_HAS_POINTS)                                                            \
    G(ZONES, 3, zones, GOAL_HAS_BOXES | GOAL_COMMON | GOAL_FAST)                                   \
    G(RANDOM, 4, random,                                                                           \
      GOAL_KEYWORD | GOAL_RESERVED | GOAL_GATHERS | GOAL_PERSONAL | GOAL_UNIQUE | GOAL_FAST |      \
          GOAL_DRAWN)                                                                              \
    G(HOME, 5, home, GOAL_KEYWORD | GOAL_GATHERS | GOAL_PERSONAL | GOAL_UNIQUE | GOAL_FAST)        \
    G(LAST_SEEN, 6, last_seen,                                                                     \
      GOAL_KEYWORD | GOAL_RESERVED | GOAL_GATHERS | GOAL_PERSONAL | GOAL_FAST)                     \
    G(ORDERED_POINT, 7, ordered_point, GOAL_ORDERED | GOAL_GATHERS | GOAL_FAST)                    \
    G(GROUP, 8, group, GOAL_HUNTS | GOAL_COMMON)                                                   \
    G(ORDERED_NPC, 9, ordered_npc, GOAL_ORDERED | GOAL_HUNTS | GOAL_PERSONAL)                      \
    G(OWN_POINT, 10, own_point, GOAL_ORDERED | GOAL_EXACT | GOAL_PERSONAL | GOAL_FAST)             \
    G(POINTS, 11, points,                                                                          \
      GOAL_HAS_POINTS | GOAL_ORDERED | GOAL_EXACT | GOAL_PERSONAL | GOAL_UNIQUE | GOAL_FAST)       \
    G(RANDOM_IN, 12, random_in,                                                                    \
      GOAL_HAS_BOXES | GOAL_GATHERS | GOAL_PERSONAL | GOAL_UNIQUE | GOAL_FAST | GOAL_DRAWN)

#define DECLARE_GOAL(name, number, word, flags) ITEM(GOAL_##name, number)
#define COUNT_GOAL(name, number, word, flags) + 1
ENUMERATION(GoalType, GOAL_TYPES(DECLARE_GOAL))
CONSTANT(GOAL_TYPE_COUNT, 0 GOAL_TYPES(COUNT_GOAL))
/* clang-format on */

#endif
