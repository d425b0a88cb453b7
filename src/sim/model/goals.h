/* Every goal that the definition or an order has named. NPCs store an index into this list, so a
 * goal never moves. One that has points or boxes is vacated once nothing refers to it. */
#ifndef TG_SIM_MODEL_GOALS_H
#define TG_SIM_MODEL_GOALS_H

#include "def/vocabulary.h"
#include "state/backend.h"

typedef struct tg_model tg_model;

enum {
    TG_MAX_GOALS = 32767
};

typedef struct tg_goal {
    GoalType type;
    int32_t first, count; /* points, or zones of two corners each, among the items */
    int32_t group;
} tg_goal;

/* Zero is empty. */
typedef struct tg_goals {
    TG_ARRAY(tg_goal) list;
    TG_ARRAY(tg_point) items;
} tg_goals;

void tg_goals_walk(tg_walk *walk, tg_goals *goals);

/* Whether the next goal with items has no vacant place, and the list is long enough to be swept. */
bool tg_goals_are_due_for_sweep(const tg_goals *goals);

/* Vacates the goals with items that are not `used`, and leaves at least as many places vacant as
 * taken, so that sweeps are rare. On failure nothing has changed. */
throng_status tg_goals_sweep(tg_goals *goals, const bool *used, throng_error *error);

/* Takes back the goals that were added since the lists had these lengths. */
void tg_goals_take_back(tg_goals *goals, size_t count, size_t item_count);

/* Each finds a goal, or adds it. Places have been checked. */
throng_status tg_goal_of_type(tg_model *model, GoalType type, int32_t *index, throng_error *error);
throng_status tg_goal_of_place(tg_model *model, const throng_place *place, int32_t *index,
                               throng_error *error);
throng_status tg_goal_of_route(tg_model *model, const throng_vec *points, uint32_t count,
                               int32_t *index, throng_error *error);

static inline bool tg_goal_has(tg_goal goal, int32_t flags) {
    return any_of(tg_goal_types[goal.type].flags, flags);
}

static inline int32_t tg_goal_item_count(tg_goal goal) {
    return tg_goal_has(goal, GOAL_HAS_BOXES) ? 2 * goal.count : goal.count;
}

static inline tg_box tg_goal_zone(const tg_goals *goals, tg_goal goal, int32_t zone) {
    TG_ASSERT(tg_goal_has(goal, GOAL_HAS_BOXES) && zone < goal.count);
    const tg_point *corners = &goals->items.items[goal.first + 2 * zone];
    return (tg_box){corners[0], corners[1]};
}

#endif
