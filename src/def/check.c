/* What must hold between the parts of a definition. */
#include "base/assert.h"
#include "base/text.h"
#include "def/costs.h"
#include "def/events.h"
#include "def/names.h"
#include "def/places.h"
#include "rules/schema/behaviour.h"

/* Checks start from an empty key. That of the member goes before it, once one has failed. */
static const tg_key here = {""};

#define AT(c, member, status) tg_def_blame((c)->def, (const void *)&(member), status, (c)->error)
#define FAIL_AT(c, member, ...) AT(c, member, TG_FAIL((c)->error, THRONG_ERROR_INPUT, __VA_ARGS__))

static throng_status check_group_name(const tg_checker *c, const char *const *name) {
    return AT(c, *name, tg_check_named(c->def, *name, TG_GROUPS, "a group", &here, c->error));
}

static throng_status check_optional_name(const tg_checker *c, const char *const *name,
                                         const char *noun) {
    return *name ? AT(c, *name, tg_check_name(*name, noun, &here, c->error)) : THRONG_OK;
}

static throng_status check_transitions(const tg_checker *c, const throng_transition_def *list,
                                       uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        TG_TRY(list[i].become ? check_group_name(c, &list[i].become) : THRONG_OK);
        TG_TRY(list[i].spawn ? check_group_name(c, &list[i].spawn) : THRONG_OK);
    }
    return THRONG_OK;
}

static throng_status check_costs(const tg_checker *c, const throng_cost_def *costs,
                                 uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint8_t units;
        TG_TRY(AT(c, costs[i],
                  tg_check_named(c->def, costs[i].zone, TG_ZONES, "a zone", &here, c->error)));
        TG_TRY(
            AT(c, costs[i], tg_cost_units(costs[i].cost, c->def->world->depth, &units, c->error)));
    }
    return THRONG_OK;
}

static throng_status check_state(const tg_checker *c, const throng_kind_def *kind,
                                 const throng_state_def *state) {
    TG_TRY(AT(c, state->goal, tg_check_goal(c, &state->goal, &here)));
    if (state->target) {
        TG_TRY(AT(c, state->target, tg_check_target(c->def, kind, state->target, c->error)));
    }
    if (state->layer) {
        TG_TRY(AT(c, state->layer, tg_check_layer_name(c->def, state->layer, c->error)));
    } else if (tg_state_does(state, ACTION_CLIMBS)) {
        return FAIL_AT(c, state->action, "a state that does `%s` needs `layer`, the layer's name",
                       tg_action_names[state->action]);
    }
    TG_TRY(check_transitions(c, state->transitions, state->transition_count));
    return check_optional_name(c, &state->signal, "signal");
}

static throng_status check_bounds(const tg_checker *c, const double *min, double max) {
    return *min <= max ? THRONG_OK
                       : FAIL_AT(c, *min, "min is %s; it must be at most the max, %s",
                                 tg_number(*min).text, tg_number(max).text);
}

static throng_status check_sense(const tg_checker *c, const throng_kind_def *kind,
                                 const throng_sense_def *sense) {
    TG_TRY(AT(c, sense->who, tg_check_who(c->def, sense->who, c->error)));
    if (sense->range == 0 && kind->sight == 0) {
        return FAIL_AT(c, *sense,
                       "sense '%s' reaches nowhere; give it a `range`, or its kind a `sight`",
                       sense->name);
    }
    return THRONG_OK;
}

static throng_status check_layer(const tg_checker *c, const throng_layer_def *layer) {
    const uint32_t rate = c->def->tick_rate;
    if (layer->spread > (double)TG_MAX_SPREAD * rate) {
        return FAIL_AT(
            c, layer->spread,
            "spread is %s, over %d square cells a tick; at a tick_rate of %u the most is %u",
            tg_number(layer->spread).text, TG_MAX_SPREAD, (unsigned)rate,
            (unsigned)(TG_MAX_SPREAD * rate));
    }
    if (layer->start < layer->min && layer->start != 0) {
        return FAIL_AT(c, layer->start,
                       "start is %s, under the layer's min of %s; give a lower `min`",
                       tg_number(layer->start).text, tg_number(layer->min).text);
    }
    return check_bounds(c, &layer->min, layer->max);
}

static throng_status check_motion(const tg_checker *c, const throng_kind_def *kind) {
    const uint32_t rate = c->def->tick_rate;
    if (kind->speed > (double)TG_MAX_STEP * rate) {
        return FAIL_AT(c, kind->speed,
                       "speed is %s, over %d cells a tick; at a tick_rate of %u the most is %u",
                       tg_number(kind->speed).text, TG_MAX_STEP, (unsigned)rate,
                       (unsigned)(TG_MAX_STEP * rate));
    }
    if (kind->min_speed > kind->speed) {
        return FAIL_AT(c, kind->min_speed, "min_speed is %s; it must be at most the speed, %s",
                       tg_number(kind->min_speed).text, tg_number(kind->speed).text);
    }
    if (kind->speed > 0 && kind->radius > TG_MAX_MOVING_RADIUS) {
        return FAIL_AT(c, kind->radius,
                       "radius is %s; the most is %d for a kind that moves, and %d with speed 0",
                       tg_number(kind->radius).text, TG_MAX_MOVING_RADIUS, TG_MAX_RADIUS);
    }
    return THRONG_OK;
}

static throng_status check_kind(const tg_checker *c, const throng_kind_def *kind) {
    TG_TRY(check_motion(c, kind));
    TG_TRY(check_costs(c, kind->costs, kind->cost_count));
    for (uint32_t i = 0; i < kind->state_count; i++) {
        TG_TRY(check_state(c, kind, &kind->states[i]));
    }
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        TG_TRY(check_bounds(c, &kind->variables[i].min, kind->variables[i].max));
    }
    for (uint32_t i = 0; i < kind->sense_count; i++) {
        TG_TRY(check_sense(c, kind, &kind->senses[i]));
    }
    return check_transitions(c, kind->transitions, kind->transition_count);
}

static throng_status check_planner(const tg_checker *c, const throng_group_def *group) {
    const throng_planner_type planner = group->planner;
    const throng_world_def *world = c->def->world;
    if (world->depth && !tg_planner_has(planner, TG_PLANS_3D)) {
        return FAIL_AT(c, group->planner,
                       "this planner needs a flat world; in a 3D world use 'window'");
    }
    if (!world->depth && !tg_planner_has(planner, TG_PLANS_FLAT)) {
        return FAIL_AT(c, group->planner,
                       "the planner 'window' needs a 3D world; give world.size a depth, or use "
                       "another planner");
    }
    return AT(c, group->planner, tg_check_ground_suits(c->def, group, c->error));
}

static throng_status check_group(const tg_checker *c, const throng_group_def *group) {
    TG_TRY(AT(c, group->kind, tg_check_kind_name(c->def, group->kind, &here, c->error)));
    TG_TRY(check_optional_name(c, &group->team, "team"));
    TG_TRY(AT(c, group->spawn, tg_check_spawn(c, &group->spawn, &here)));
    TG_TRY(AT(c, group->goal,
              tg_check_shared_goal(c, &group->goal, group->count, group->formation, &here)));
    TG_TRY(check_costs(c, group->costs, group->cost_count));
    TG_TRY(AT(c, group->route, tg_check_points(c, group->route, group->route_count, &here)));
    return check_planner(c, group);
}

static bool is_first_of_team(const throng_group_def *groups, uint32_t index) {
    const char *team = groups[index].team;
    for (uint32_t i = 0; team && i < index; i++) {
        if (groups[i].team && strcmp(groups[i].team, team) == 0) {
            return false;
        }
    }
    return team != NULL;
}

static bool senses_anyone(const throng_sim_def *def) {
    bool found = false;
    for (uint32_t i = 0; i < def->kind_count; i++) {
        for (uint32_t j = 0; j < def->kinds[i].sense_count; j++) {
            int32_t who;
            found |= tg_def_find_who(def, def->kinds[i].senses[j].who, &who) && who == WHO_ANYONE;
        }
    }
    return found;
}

static throng_status check_totals(const tg_checker *c) {
    const throng_sim_def *def = c->def;
    const uint32_t room = def->capacity ? def->capacity : TG_MAX_NPCS;
    const uint32_t most_teams = TG_MAX_TEAMS - senses_anyone(def);
    uint32_t npcs = 0;
    uint32_t teams = 0;
    for (uint32_t i = 0; i < def->group_count; i++) {
        npcs += def->groups[i].count;
        teams += is_first_of_team(def->groups, i);
        if (npcs > room) {
            return FAIL_AT(c, def->groups[i].count,
                           "this count brings the groups to %u NPCs; the %s is %u", (unsigned)npcs,
                           def->capacity ? "capacity" : "most", (unsigned)room);
        }
        if (teams > most_teams) {
            return FAIL_AT(c, def->groups[i].team, "there are too many teams; the most is %u%s",
                           (unsigned)most_teams,
                           most_teams < TG_MAX_TEAMS ? ", with a sense of `anyone`" : "");
        }
    }
    return THRONG_OK;
}

static throng_status check_repeats(const tg_checker *c, const throng_event_def *event) {
    if (event->every == 0 && event->times > 1) {
        return FAIL_AT(c, event->times,
                       "an event that happens %u times needs `every`, the seconds between them",
                       (unsigned)event->times);
    }
    if (event->every > 0 && tg_round(event->every * c->def->tick_rate) == 0) {
        return FAIL_AT(c, event->every, "every is %s; it must be at least one tick, %s seconds",
                       tg_number(event->every).text, tg_number(1.0 / c->def->tick_rate).text);
    }
    return THRONG_OK;
}

static throng_status check_event_groups(const tg_checker *c, const throng_event_def *event,
                                        size_t *npcs) {
    for (uint32_t i = 0; i < event->group_count; i++) {
        TG_TRY(AT(c, event->groups,
                  tg_check_named(c->def, event->groups[i], TG_GROUPS, "a group", &here, c->error)));
        *npcs += c->def->groups[tg_def_find_group(c->def, event->groups[i])].count;
    }
    return THRONG_OK;
}

static throng_status check_order_event(const tg_checker *c, const throng_event_def *event) {
    size_t npcs = 0;
    TG_TRY(check_event_groups(c, event, &npcs));
    if (!event->group_count) {
        return FAIL_AT(c, event->groups, "an order needs a group, or a list of groups");
    }
    return AT(c, event->to, tg_check_shared_goal(c, &event->to, npcs, event->formation, &here));
}

static throng_status check_costs_event(const tg_checker *c, const throng_event_def *event) {
    size_t npcs = 0;
    TG_TRY(check_event_groups(c, event, &npcs));
    TG_TRY(check_costs(c, event->costs, event->cost_count));
    const tg_group_set groups = tg_groups_of_event(c->def, event);
    return AT(c, event->costs, tg_check_weigh_costs(c->def, &groups, c->error));
}

static throng_status check_event(const tg_checker *c, const throng_event_def *event) {
    TG_TRY(check_repeats(c, event));
    if (tg_event_has(event->type, TG_EVENT_ORDERS)) {
        return check_order_event(c, event);
    }
    if (tg_event_has(event->type, TG_EVENT_ON_COSTS)) {
        return check_costs_event(c, event);
    }
    if (tg_event_has(event->type, TG_EVENT_ON_CELLS)) {
        return AT(c, event->rect, tg_check_cells(c, event->rect, &here));
    }
    if (tg_event_has(event->type, TG_EVENT_ON_SIGNAL)) {
        return AT(c, event->name, tg_check_name(event->name, "signal", &here, c->error));
    }
    TG_ASSERT(tg_event_has(event->type, TG_EVENT_ON_GROUP));
    TG_TRY(check_group_name(c, &event->name));
    if (tg_event_has(event->type, TG_EVENT_NEEDS_TO) && event->to.type == THRONG_PLACE_NONE) {
        return FAIL_AT(c, event->name, "a %s needs `%s`, the place to put the group",
                       tg_event_names[event->type], TG_KEY_OF(event, to));
    }
    return AT(c, event->to, tg_check_spawn(c, &event->to, &here));
}

throng_status tg_def_check(const throng_sim_def *def, const throng_world *world,
                           throng_error *error) {
    const tg_checker c = {def, world, error};
    TG_TRY(tg_check_ranges(&tg_sim_record, def, error));
    TG_TRY(tg_check_names(def, error));
    TG_TRY(check_optional_name(&c, &def->until, "signal"));
    for (uint32_t i = 0; i < def->world->layer_count; i++) {
        TG_TRY(check_layer(&c, &def->world->layers[i]));
    }
    for (uint32_t i = 0; i < def->kind_count; i++) {
        TG_TRY(check_kind(&c, &def->kinds[i]));
    }
    for (uint32_t i = 0; i < def->group_count; i++) {
        TG_TRY(check_group(&c, &def->groups[i]));
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        TG_TRY(check_event(&c, &def->events[i]));
    }
    return check_totals(&c);
}
