#include "def/costs.h"

#include "base/error.h"

tg_group_set tg_all_walkers(const throng_sim_def *def) {
    tg_group_set set = {{0}};
    for (uint32_t walker = 0; walker <= def->group_count; walker++) {
        tg_set_add(&set, walker);
    }
    return set;
}

tg_group_set tg_groups_of_event(const throng_sim_def *def, const throng_event_def *event) {
    tg_group_set set = {{0}};
    for (uint32_t i = 0; i < event->group_count; i++) {
        tg_set_add(&set, tg_walker_of((uint32_t)tg_def_find_group(def, event->groups[i])));
    }
    return event->group_count ? set : tg_all_walkers(def);
}

static double overridden(double cost, const char *zone, const throng_cost_def *costs,
                         uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cost = strcmp(costs[i].zone, zone) == 0 ? costs[i].cost : cost;
    }
    return cost;
}

double tg_zone_cost(const throng_sim_def *def, uint32_t zone, uint32_t walker) {
    const throng_zone_def *own = &def->world->zones[zone];
    if (walker == TG_ANY_WALKER) {
        return own->cost;
    }
    const throng_group_def *group = &def->groups[walker - 1];
    const throng_kind_def *kind = tg_def_kind_of(def, walker - 1);
    return overridden(overridden(own->cost, own->name, kind->costs, kind->cost_count), own->name,
                      group->costs, group->cost_count);
}

throng_status tg_check_ground_suits(const throng_sim_def *def, const throng_group_def *group,
                                    throng_error *error) {
    const throng_world_def *world = def->world;
    if (tg_planner_has(group->planner, TG_WEIGHS_COSTS) || world->depth) {
        return THRONG_OK;
    }
    const tg_planner_list others = tg_planners_with(TG_WEIGHS_COSTS);
    for (uint32_t i = 0; i < world->zone_count; i++) {
        const double cost = tg_zone_cost(def, i, tg_walker_of((uint32_t)(group - def->groups)));
        if (cost != 1) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "this planner cannot weigh %scosts, which zone '%s' has; use %s",
                           cost == world->zones[i].cost ? "world." : "", world->zones[i].name,
                           others.text);
        }
    }
    if (world->one_way_count || world->link_count) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "this planner cannot follow world.%s; use %s",
                       world->link_count ? "links" : "one_way", others.text);
    }
    return THRONG_OK;
}

throng_status tg_check_weigh_costs(const throng_sim_def *def, const tg_group_set *groups,
                                   throng_error *error) {
    for (uint32_t i = 0; i < def->group_count; i++) {
        const throng_group_def *group = &def->groups[i];
        if (tg_set_has(groups, tg_walker_of(i)) &&
            !tg_planner_has(group->planner, TG_WEIGHS_COSTS)) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "group '%s' has the planner '%s', which cannot weigh costs; use %s",
                           group->name, tg_planner_names[group->planner],
                           tg_planners_with(TG_WEIGHS_COSTS).text);
        }
    }
    return THRONG_OK;
}
