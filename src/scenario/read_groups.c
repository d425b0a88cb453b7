/* The `groups` of a scenario. */
#include "def/def.h"
#include "scenario/reader.h"

#define AT(member) offsetof(throng_group_def, member)

static throng_status read_facing(const tg_value *value, void *out) {
    throng_group_def *group = out;
    group->has_facing = true;
    return tg_read_number(value, &group->facing);
}

static throng_status read_route(const tg_value *value, void *out) {
    throng_group_def *group = out;
    return tg_read_points(value, &group->route, &group->route_count);
}

static throng_status read_planner(const tg_value *value, void *out) {
    return tg_read_choice(value, tg_planner_names, out);
}

static throng_status read_heuristic(const tg_value *value, void *out) {
    return tg_read_choice(value, tg_heuristic_names, out);
}

static throng_status read_window(const tg_value *value, void *out) {
    static const tg_field fields[] = {
        {"size", tg_read_whole, AT(window_size)}, {"cell", tg_read_number, AT(window_cell)}, {0}};
    return tg_read_fields(value, fields, out);
}

static const tg_field group_fields[] = {{"kind", tg_read_name, AT(kind)},
                                        {"count", tg_read_whole, AT(count)},
                                        {"team", tg_read_name, AT(team)},
                                        {"spawn", tg_read_place, AT(spawn)},
                                        {"facing", read_facing, 0},
                                        {"goal", tg_read_place, AT(goal)},
                                        {"route", read_route, 0},
                                        {"planner", read_planner, AT(planner)},
                                        {"heuristic", read_heuristic, AT(heuristic)},
                                        {"leaders", tg_read_whole, AT(leaders)},
                                        {"window", read_window, 0},
                                        {0}};

static throng_status read_group(const tg_value *value, void *out) {
    throng_group_def *group = out;
    *group = throng_default_group();
    group->name = value->key->text;
    TG_TRY(tg_read_fields(value, group_fields, group));
    /* Each NPC gets a point of its own. */
    if (group->spawn.type == THRONG_PLACE_POINTS && !tg_value_find(value, "count", NULL)) {
        group->count = group->spawn.count;
    }
    return group->kind ? THRONG_OK : TG_FAIL_VALUE(value, "needs a 'kind'");
}

throng_status tg_read_groups(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_MAP, "a map of names to groups",
                                   sizeof(throng_group_def), read_group, "kind"};
    throng_sim_def *def = out;
    return tg_read_items(value, &items, (void *)&def->groups, &def->group_count);
}
