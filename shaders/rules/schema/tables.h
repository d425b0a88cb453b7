/* The records of the `tables` buffer, which holds the definition in the units of the rules. */
#ifndef RULES_SCHEMA_TABLES_H
#define RULES_SCHEMA_TABLES_H

#include "rules/schema/actions.h"
#include "rules/schema/goals.h"

/* clang-format off */

/* One for each group, with its kind. `kin_grid` starts the chain that holds this group apart from
 * its team, with any that it flocks with; -1 for none. `cost_plane` is 0 where all ground
 * costs it the same, and `wall_plane` has its clearance from all that it may not enter. `mark`
 * is that of its bodies, but for the byte. */
#define KIND_QUADS(Q)                                                                              \
    Q(radius, step, flags, margin)                                                                 \
    Q(min_step, acceleration, sight, cone)                                                         \
    Q(weapon_damage, weapon_range, cooldown, self_damage)                                          \
    Q(cooldown_subticks, last_seen_goal, cost_plane, wall_plane)                                   \
    Q(flock_range, separation, cohesion, alignment)                                                \
    Q(goal, route, health, team)                                                                   \
    Q(first_row, initial_row, track_mask, wall_margin)                                             \
    Q(contact_grid, kin_grid, home_heading, features)                                              \
    Q(mass, headway_share, foresight, mark)
RECORD_OF(Kind, KIND_QUADS)

/* One for each row of the FSM texture. `does` has the flags of its action, and `tests` those of all
 * its conditions. `sources` has a bit for the source of each. */
#define STATE_QUADS(Q)                                                                             \
    Q(does, pace, goal, target)                                                                    \
    Q(conditions_at, condition_count, first_row, tests)                                            \
    Q(mass, sources, spare_0, spare_1)
RECORD_OF(State, STATE_QUADS)

/* A grid of bins, and the bodies that are sorted into it.
 *
 * Sight searches a chain of social grids, linked by `next`. Each serves the ranges above
 * `least_range` up to `most_range`, and allows `work` more bodies to be read. A link stands for a
 * grid at its index + n for each bit n of `teams`, alike but for `first_bin`, which is `bins`
 * further on. */
#define GRID_QUADS(Q)                                                                              \
    Q(shift, scale, radius, step)                                                                  \
    Q(first_bin, columns, rows, bins)                                                              \
    Q(teams, next, least_range, most_range)                                                        \
    Q(side, work, spare_0, spare_1)
RECORD_OF(Grid, GRID_QUADS)

/* It holds when low <= value <= high. `source` counts the rows of conditions.h. */
QUAD_RECORD(Condition, condition, source, argument, low, high)

/* Its points, or the corners of its zones, start at `first` in the tables. Goal 0 is none. */
#define GOAL_QUAD(Q) Q(type, flags, first, count)
RECORD_OF(Goal, GOAL_QUAD)

/* clang-format on */

/* A mass is from 1 to 255, and doubles in so many steps. A state's is 0 where it has none. */
#define MASS_DOUBLING 8
#define mass_of(kind, state) ((state).mass != 0 ? (state).mass : (kind).mass)

#define ALL_ROUND (-2 * UNIT) /* as a `cone`, which is otherwise a cosine */

#define KIND_SOLID 1 /* never pushed */
#define KIND_FRAGILE 2
#define KIND_FLIES 4 /* cannot stop at will, so keeps a braking distance */
#define KIND_TRACKED 8
#define KIND_CORNER_NODES 16 /* its flow fields have their nodes at cell corners */

/* A state's goal comes before an order, and an order before the group's goal or route. */
RULE int goal_in_force(State state, int group_goal, int route, int ordered) {
    int goal = any_of(state.does, ACTION_TRAVELS) || group_goal != 0 ? group_goal : route;
    goal = any_of(state.does, ACTION_PATROLS) ? route : goal;
    goal = ordered != 0 ? ordered : goal;
    return state.goal != 0 ? state.goal : goal;
}

#define seeks_goal(state, kind, type)                                                              \
    ((type) != GOAL_NONE && any_of((state).does, ACTION_TRAVELS) && (kind).step > 0)

#endif
