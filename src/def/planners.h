/* The planners, and what each can do. */
#ifndef TG_DEF_PLANNERS_H
#define TG_DEF_PLANNERS_H

#include "throng.h"

enum {
    TG_PLANS_FLAT = 1 << 0,
    TG_PLANS_3D = 1 << 1,
    TG_WEIGHS_COSTS = 1 << 2, /* and follows one-way zones and links */
    TG_TAKES_HEURISTIC = 1 << 3,
    TG_JOINS_CORNERS = 1 << 4, /* its routes run at any angle, between the corners of cells */
    TG_KEEPS_ENDS = 1 << 5     /* it uses no lattice, so neither end is moved to a node */
};

/* P(its name in throng_planner_type, its name in a scenario, its flags) */
#define TG_PLANNERS(P)                                                                             \
    P(AUTO, "auto", TG_PLANS_FLAT | TG_PLANS_3D | TG_WEIGHS_COSTS | TG_TAKES_HEURISTIC)            \
    P(ASTAR, "astar", TG_PLANS_FLAT | TG_WEIGHS_COSTS | TG_TAKES_HEURISTIC)                        \
    P(THETA, "theta", TG_PLANS_FLAT | TG_JOINS_CORNERS)                                            \
    P(LAZY_THETA, "lazy-theta", TG_PLANS_FLAT | TG_JOINS_CORNERS)                                  \
    P(JPS, "jps", TG_PLANS_FLAT)                                                                   \
    P(DSTAR, "dstar", TG_PLANS_FLAT | TG_WEIGHS_COSTS | TG_TAKES_HEURISTIC)                        \
    P(DP, "dp", TG_PLANS_FLAT | TG_KEEPS_ENDS)                                                     \
    P(FIELD, "field", TG_PLANS_FLAT | TG_WEIGHS_COSTS)                                             \
    P(WINDOW, "window", TG_PLANS_3D | TG_KEEPS_ENDS)                                               \
    P(HIERARCHY, "hierarchy", TG_PLANS_FLAT | TG_WEIGHS_COSTS)

#define TG_COUNT_PLANNER(name, word, flags) +1
enum {
    TG_PLANNER_COUNT = 0 TG_PLANNERS(TG_COUNT_PLANNER),
    TG_HEURISTIC_COUNT = 3
};

/* As a scenario spells them, indexed by their enums. Each list ends with NULL. */
extern const char *const tg_planner_names[TG_PLANNER_COUNT + 1];
extern const char *const tg_heuristic_names[TG_HEURISTIC_COUNT + 1];

bool tg_planner_has(throng_planner_type planner, unsigned flag);

typedef struct tg_planner_list {
    char text[TG_PLANNER_COUNT * 20];
} tg_planner_list;

/* Those that have a flag, as "'a', 'b' or 'c'". */
tg_planner_list tg_planners_with(unsigned flag);

#endif
