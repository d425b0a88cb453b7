/* Foresees which features a simulation may come to use, so that no step waits for a compiler. */
#include "def/events.h"
#include "sim/mirror/mirror.h"

static const int32_t WAYS = FEATURE_ROUTES | FEATURE_FIELDS;

/* Only at an exact place may a body be put where it does not fit. */
static bool is_at_the_edge(const tg_model *model, uint32_t group, const throng_place *place) {
    const tg_fixed radius = tg_archetype_of(model, group)->plan_radius;
    const tg_point high = tg_model_bounds(model).high;
    const bool single = place->type == THRONG_PLACE_POINT;
    const uint32_t count = place->type == THRONG_PLACE_POINTS ? place->count : single;
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        const tg_point at = tg_model_point(model, single ? place->point : place->points[i]);
        found |= tg_min(tg_min(at.x, high.x - at.x), tg_min(at.y, high.y - at.y)) <= radius;
    }
    return found;
}

/* With no walls every way is straight, but for one that is bound for zones, has an obstacle in its
 * way, or is nearer to the edge than its planner allows. */
static int32_t wanted_in_the_open(const tg_model *model) {
    int32_t features = model->dims == 3 ? FEATURE_ROUTES : 0;
    for (size_t i = 0; i < model->goals.list.count; i++) {
        features |= model->goals.list.items[i].type == GOAL_ZONES ? FEATURE_FIELDS : 0;
    }
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        if (any_of(tg_archetype_of(model, group)->words.flags, KIND_SOLID | KIND_FRAGILE) ||
            is_at_the_edge(model, group, &model->def->groups[group].spawn)) {
            features |= WAYS;
        }
    }
    return features;
}

/* Those that may come or go with no command. A growing crowd takes bins from hashed to dense, and
 * never back. */
static int32_t changed_by_definition(const tg_mirror *mirror) {
    const tg_model *model = mirror->model;
    int32_t features = wanted_in_the_open(model);
    if (model->fsm.program.spawns || any_of(model->fsm.program.features, FEATURE_BECOME)) {
        features |= WAYS | (mirror->params.features & TABLE_FEATURES);
    }
    for (uint32_t i = 0; i < model->def->event_count; i++) {
        const throng_event_def *event = &model->def->events[i];
        if (tg_event_has(event->type, TG_EVENT_ON_CELLS)) {
            features |= WAYS | FEATURE_SHAPES;
        } else if (tg_event_has(event->type, TG_EVENT_ON_COSTS)) {
            features |= WAYS | FEATURE_COSTS;
        } else if (tg_event_has(event->type, TG_EVENT_ORDERS)) {
            features |= WAYS | FEATURE_ORDERS | FEATURE_QUARRY;
        } else if (tg_event_has(event->type, TG_EVENT_ON_GROUP)) {
            const uint32_t group = (uint32_t)tg_def_find_group(model->def, event->name);
            features |= is_at_the_edge(model, group, &event->to) ? WAYS : 0;
            features |= mirror->params.features & TABLE_FEATURES;
        }
    }
    return features;
}

static bool is_still_known(const tg_mirror *mirror, const tg_feature_range *range) {
    const tg_known known = tg_known_of(mirror, range->possible);
    return !memcmp(&known, &range->known, sizeof known);
}

void tg_features_foresee(tg_mirror *mirror, bool has_new_tables) {
    tg_feature_range *range = &mirror->backend->features;
    const int32_t used = mirror->params.features;
    if (mirror->compiled && !(range->certain & ~used) && !(used & ~range->possible) &&
        (!has_new_tables || is_still_known(mirror, range))) {
        return;
    }
    range->tailored |= !mirror->started && tg_is_worth_tailoring(mirror);
    /* A host that gave one command will give more. */
    mirror->expects_commands |= mirror->started;
    int32_t changing = mirror->expects_commands ? ~SETTLED_FEATURES : changed_by_definition(mirror);
    /* Only flat worlds have flow fields, and only the walls of 3D ones are shapes. */
    changing &= ALL_FEATURES &
                ~(mirror->model->dims == 3 ? FEATURE_FIELDS | FEATURE_COSTS : FEATURE_SHAPES);
    range->certain = used & (LASTING_FEATURES | ~changing);
    range->possible = used | changing;
    range->known = tg_known_of(mirror, range->possible);
}
