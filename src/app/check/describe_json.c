/* What `throng check --json` says about a valid file. */
#include "app/check/check.h"
#include "app/output/json.h"

static void json_cost(tg_json *json, const char *zone, double cost) {
    if (cost == THRONG_NEVER) {
        tg_json_text(json, zone, "never");
    } else {
        tg_json_number(json, zone, cost);
    }
}

static void json_costs(tg_json *json, const throng_cost_def *costs, uint32_t count) {
    tg_json_object(json, "costs");
    for (uint32_t i = 0; i < count; i++) {
        json_cost(json, costs[i].zone, costs[i].cost);
    }
    tg_json_close(json);
}

static void json_ways(const throng_world_def *def, tg_json *json) {
    tg_json_object(json, "costs");
    for (uint32_t i = 0; i < def->zone_count; i++) {
        if (def->zones[i].cost != 1) {
            json_cost(json, def->zones[i].name, def->zones[i].cost);
        }
    }
    tg_json_close(json);
    tg_json_object(json, "one_way");
    for (uint32_t i = 0; i < def->one_way_count; i++) {
        tg_json_number(json, def->one_way[i].zone, def->one_way[i].heading);
    }
    tg_json_close(json);
    tg_json_whole(json, "links", def->link_count);
}

static void json_world(const tg_checked *checked, tg_json *json) {
    const throng_world *world = checked->world;
    const throng_world_def *def = checked->input.def->world;
    tg_json_array(json, "size");
    tg_json_number(json, NULL, world->width);
    tg_json_number(json, NULL, world->height);
    if (world->depth) {
        tg_json_number(json, NULL, world->depth);
    }
    tg_json_close(json);
    tg_json_whole(json, "blocked", checked->blocked);
    tg_json_whole(json, "circles", world->circles.count);
    tg_json_array(json, "zones");
    for (uint32_t i = 0; i < def->zone_count; i++) {
        tg_json_text(json, NULL, def->zones[i].name);
    }
    tg_json_close(json);
    tg_json_array(json, "layers");
    for (uint32_t i = 0; i < def->layer_count; i++) {
        tg_json_text(json, NULL, def->layers[i].name);
    }
    tg_json_close(json);
    json_ways(def, json);
}

static void json_kinds(const tg_checked *checked, tg_json *json) {
    tg_json_object(json, "kinds");
    for (uint32_t i = 0; i < checked->input.def->kind_count; i++) {
        const throng_kind_def *kind = &checked->input.def->kinds[i];
        tg_json_object(json, kind->name);
        tg_json_text(json, "initial", kind->states[checked->fsm.initial[i]].name);
        tg_json_array(json, "states");
        for (uint32_t j = 0; j < kind->state_count; j++) {
            tg_json_text(json, NULL, kind->states[j].name);
        }
        tg_json_close(json);
        json_costs(json, kind->costs, kind->cost_count);
        tg_json_close(json);
    }
    tg_json_close(json);
}

static void json_groups(const throng_sim_def *def, tg_json *json) {
    tg_json_object(json, "groups");
    for (uint32_t i = 0; i < def->group_count; i++) {
        const throng_group_def *group = &def->groups[i];
        tg_json_object(json, group->name);
        tg_json_text(json, "kind", group->kind);
        tg_json_whole(json, "count", group->count);
        tg_json_text(json, "team", group->team);
        tg_json_text(json, "planner", tg_planner_names[group->planner]);
        tg_json_text(json, "formation",
                     group->formation ? tg_shape_names[group->formation->shape] : NULL);
        tg_json_text(json, "if_cut_off",
                     TG_MEMBER_OF(group, if_cut_off)->choices[group->if_cut_off]);
        json_costs(json, group->costs, group->cost_count);
        tg_json_close(json);
    }
    tg_json_close(json);
}

static void json_texts(tg_json *json, const char *key, const char *const *texts, size_t count) {
    tg_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        tg_json_text(json, NULL, texts[i]);
    }
    tg_json_close(json);
}

static void json_scenario(const tg_checked *checked, tg_json *json) {
    const throng_sim_def *def = checked->input.def;
    tg_json_whole(json, "seed", def->seed);
    tg_json_whole(json, "tick_rate", def->tick_rate);
    tg_json_whole(json, "ticks", def->ticks);
    tg_json_whole(json, "npcs", tg_count_npcs(def));
    json_kinds(checked, json);
    json_groups(def, json);
    tg_json_whole(json, "events", def->event_count);
    tg_json_whole(json, "orders", tg_count_events(def, THRONG_EVENT_ORDER));
    json_texts(json, "vars", checked->fsm.program.variables, checked->fsm.program.variable_count);
    tg_json_array(json, "globals");
    for (uint32_t i = 0; i < def->global_count; i++) {
        tg_json_text(json, NULL, def->globals[i].name);
    }
    tg_json_close(json);
    json_texts(json, "signals", checked->fsm.signals, checked->fsm.signal_count);
    tg_json_object(json, "fsm");
    tg_json_whole(json, "rows", checked->fsm.row_count);
    tg_json_whole(json, "columns", checked->fsm.column_count);
    tg_json_close(json);
}

void tg_describe_json(const tg_checked *checked, FILE *file) {
    tg_json json = {.file = file};
    tg_json_object(&json, NULL);
    tg_json_text(&json, "type", checked->input.is_map ? "map" : "scenario");
    json_world(checked, &json);
    if (!checked->input.is_map) {
        json_scenario(checked, &json);
    }
    json_texts(&json, "warnings", checked->warnings.items, checked->warnings.count);
    tg_json_close(&json);
}
