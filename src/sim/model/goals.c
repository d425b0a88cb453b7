#include "sim/model/model.h"

enum {
    LEAST_TO_SWEEP = 256,
    /* The rest is kept for goals with no items, which are never put in a vacant place. */
    MOST_WITH_VACANT = TG_MAX_GOALS - TG_MAX_GROUPS - GOAL_TYPE_COUNT
};

void tg_goals_walk(tg_walk *walk, tg_goals *goals) {
    TG_WALK_ARRAY(walk, goals->list);
    TG_WALK_ARRAY(walk, goals->items);
}

/* The length of the list, if there is none. */
static size_t first_vacant(const tg_goals *goals) {
    size_t at = goals->list.count > 0;
    while (at < goals->list.count && goals->list.items[at].type != GOAL_NONE) {
        at++;
    }
    return at;
}

bool tg_goals_are_due_for_sweep(const tg_goals *goals) {
    return goals->list.count >= LEAST_TO_SWEEP && first_vacant(goals) == goals->list.count;
}

throng_status tg_goals_sweep(tg_goals *goals, const bool *used, throng_error *error) {
    tg_point *kept = tg_allocate(goals->items.count, sizeof *kept);
    if (!kept || !TG_RESERVE(goals->list, 2 * goals->list.count)) {
        tg_free(kept);
        return TG_FAIL_MEMORY(error, "goals");
    }
    size_t items = 0;
    size_t taken = 0;
    for (size_t i = 0; i < goals->list.count; i++) {
        tg_goal *goal = &goals->list.items[i];
        const size_t count = (size_t)tg_goal_item_count(*goal);
        if (count && !used[i]) {
            *goal = (tg_goal){GOAL_NONE, 0, 0, 0};
            continue;
        }
        if (count) {
            memcpy(kept + items, goals->items.items + goal->first, count * sizeof *kept);
        }
        goal->first = count ? (int32_t)items : 0;
        items += count;
        taken++;
    }
    tg_free(goals->items.items);
    goals->items.items = kept;
    goals->items.capacity = goals->items.count;
    goals->items.count = items;
    while (goals->list.count < 2 * taken && goals->list.count < MOST_WITH_VACANT) {
        goals->list.items[goals->list.count++] = (tg_goal){GOAL_NONE, 0, 0, 0};
    }
    return THRONG_OK;
}

void tg_goals_take_back(tg_goals *goals, size_t count, size_t item_count) {
    goals->list.count = count;
    goals->items.count = item_count;
    for (size_t i = 0; i < count; i++) {
        if (goals->list.items[i].count && (size_t)goals->list.items[i].first >= item_count) {
            goals->list.items[i] = (tg_goal){GOAL_NONE, 0, 0, 0};
        }
    }
}

/* The goal's items stand just past the end of those that are kept. */
static throng_status intern(tg_model *model, tg_goal goal, int32_t *index, throng_error *error) {
    tg_goals *goals = &model->goals;
    const size_t items = (size_t)tg_goal_item_count(goal);
    goal.first = (int32_t)goals->items.count;
    for (size_t i = 0; i < goals->list.count; i++) {
        const tg_goal known = goals->list.items[i];
        if (known.type == goal.type && known.count == goal.count && known.group == goal.group &&
            (!items || !memcmp(goals->items.items + known.first, goals->items.items + goal.first,
                               items * sizeof(tg_point)))) {
            *index = (int32_t)i;
            return THRONG_OK;
        }
    }
    const size_t at = items ? first_vacant(goals) : goals->list.count;
    if (at == TG_MAX_GOALS) {
        return TG_FAIL(
            error, THRONG_ERROR_FULL,
            "a simulation has room for %d different goals in use, not counting the points and "
            "NPCs of orders",
            TG_MAX_GOALS);
    }
    if (at == goals->list.count && !TG_PUSH(goals->list, goal)) {
        return TG_FAIL_MEMORY(error, "goals");
    }
    *index = (int32_t)at;
    goals->list.items[at] = goal;
    goals->items.count += items;
    model->stale = true;
    return THRONG_OK;
}

static tg_point *room_for_items(tg_goals *goals, size_t count) {
    return TG_RESERVE(goals->items, goals->items.count + count)
               ? goals->items.items + goals->items.count
               : NULL;
}

throng_status tg_goal_of_type(tg_model *model, GoalType type, int32_t *index, throng_error *error) {
    return intern(model, (tg_goal){.type = type}, index, error);
}

static throng_status goal_of_points(tg_model *model, GoalType type, const throng_vec *points,
                                    uint32_t count, int32_t *index, throng_error *error) {
    tg_point *items = room_for_items(&model->goals, count);
    if (!items) {
        return TG_FAIL_MEMORY(error, "goals");
    }
    for (uint32_t i = 0; i < count; i++) {
        items[i] = tg_model_point(model, points[i]);
    }
    return intern(model, (tg_goal){.type = type, .count = (int32_t)count}, index, error);
}

throng_status tg_goal_of_route(tg_model *model, const throng_vec *points, uint32_t count,
                               int32_t *index, throng_error *error) {
    return count ? goal_of_points(model, GOAL_ROUTE, points, count, index, error)
                 : tg_goal_of_type(model, GOAL_NONE, index, error);
}

static throng_status goal_of_zones(tg_model *model, GoalType type, const char *const *names,
                                   uint32_t count, int32_t *index, throng_error *error) {
    tg_point *items = room_for_items(&model->goals, 2 * (size_t)count);
    if (!items) {
        return TG_FAIL_MEMORY(error, "goals");
    }
    for (size_t i = 0; i < count; i++) {
        const tg_box zone = model->world->zones.items[tg_def_find_zone(model->def, names[i])];
        items[2 * i] = zone.low;
        items[2 * i + 1] = zone.high;
    }
    return intern(model, (tg_goal){.type = type, .count = (int32_t)count}, index, error);
}

static throng_status goal_of_name(tg_model *model, const char *name, int32_t *index,
                                  throng_error *error) {
    const tg_named named = tg_def_find_place(model->def, name);
    switch (named.type) {
    case TG_NAMED_ZONE:
        return goal_of_zones(model, GOAL_ZONES, &name, 1, index, error);
    case TG_NAMED_GROUP:
        return intern(model, (tg_goal){.type = GOAL_GROUP, .group = (int32_t)named.index}, index,
                      error);
    default:
        TG_ASSERT(named.type == TG_NAMED_GOAL);
        return tg_goal_of_type(model, (GoalType)named.index, index, error);
    }
}

throng_status tg_goal_of_place(tg_model *model, const throng_place *place, int32_t *index,
                               throng_error *error) {
    switch (place->type) {
    case THRONG_PLACE_POINT:
        return goal_of_points(model, GOAL_POINT, &place->point, 1, index, error);
    case THRONG_PLACE_NAME:
        return goal_of_name(model, place->name, index, error);
    case THRONG_PLACE_NAMES:
        return goal_of_zones(model, GOAL_ZONES, place->names, place->count, index, error);
    case THRONG_PLACE_POINTS:
        return goal_of_points(model, GOAL_POINTS, place->points, place->count, index, error);
    case THRONG_PLACE_RANDOM:
        return goal_of_zones(model, GOAL_RANDOM_IN, &place->name, 1, index, error);
    default:
        return tg_goal_of_type(model, GOAL_NONE, index, error);
    }
}
