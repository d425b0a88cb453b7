/* What `throng check` says about a valid file. */
#include <inttypes.h>

#include "app/check/check.h"

uint64_t tg_count_npcs(const throng_sim_def *def) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < def->group_count; i++) {
        count += def->groups[i].count;
    }
    return count;
}

uint32_t tg_count_events(const throng_sim_def *def, throng_event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < def->event_count; i++) {
        count += def->events[i].type == type;
    }
    return count;
}

static void start_line(FILE *file, const char *label) {
    (void)fprintf(file, "\n  %-8s", label);
}

static void list_name(FILE *file, const char *label, uint32_t index, const char *name) {
    if (index == 0) {
        start_line(file, label);
    }
    (void)fprintf(file, "%s%s", index ? ", " : "", name);
}

static void put_cost(FILE *file, double cost) {
    if (cost == THRONG_NEVER) {
        (void)fputs(" never", file);
    } else {
        (void)fprintf(file, " %g", cost);
    }
}

static void describe_costs(const throng_cost_def *costs, uint32_t count, FILE *file) {
    for (uint32_t i = 0; i < count; i++) {
        (void)fprintf(file, "%s%s", i ? ", " : "; costs ", costs[i].zone);
        put_cost(file, costs[i].cost);
    }
}

static void describe_ways(const throng_world_def *def, FILE *file) {
    for (uint32_t i = 0, listed = 0; i < def->zone_count; i++) {
        if (def->zones[i].cost != 1) {
            list_name(file, "costs", listed++, def->zones[i].name);
            put_cost(file, def->zones[i].cost);
        }
    }
    for (uint32_t i = 0; i < def->one_way_count; i++) {
        list_name(file, "one way", i, def->one_way[i].zone);
        (void)fprintf(file, " at %g degrees", def->one_way[i].heading);
    }
    uint32_t one_way = 0;
    for (uint32_t i = 0; i < def->link_count; i++) {
        one_way += def->links[i].one_way;
    }
    if (def->link_count) {
        start_line(file, "links");
        (void)fprintf(file, "%u (%u one-way)", def->link_count, one_way);
    }
}

static void describe_world(const tg_checked *checked, FILE *file) {
    const throng_world *world = checked->world;
    const throng_world_def *def = checked->input.def->world;
    const double cells = (double)world->width * world->height * tg_max(world->depth, 1);
    start_line(file, "world");
    (void)fprintf(file, "%d x %d", world->width, world->height);
    if (world->depth) {
        (void)fprintf(file, " x %d", world->depth);
    }
    (void)fprintf(file, " cells, %" PRIu64 " blocked (%.1f%%)", checked->blocked,
                  100 * (double)checked->blocked / cells);
    if (world->circles.count) {
        start_line(file, "circles");
        (void)fprintf(file, "%zu", world->circles.count);
    }
    for (uint32_t i = 0; i < def->zone_count; i++) {
        list_name(file, "zones", i, def->zones[i].name);
    }
    describe_ways(def, file);
    for (uint32_t i = 0; i < def->layer_count; i++) {
        list_name(file, "layers", i, def->layers[i].name);
    }
}

static void describe_kind(const throng_kind_def *kind, uint32_t initial, FILE *file) {
    start_line(file, "kind");
    (void)fprintf(file, "%s: radius %g, speed %g, health %g", kind->name, kind->radius, kind->speed,
                  kind->health);
    if (kind->mass > 0) {
        (void)fprintf(file, ", mass %g", kind->mass);
    }
    if (kind->headway > 0) {
        (void)fprintf(file, ", headway %g", kind->headway);
    }
    (void)fprintf(file, "; states ");
    for (uint32_t i = 0; i < kind->state_count; i++) {
        (void)fprintf(file, "%s%s%s", i ? ", " : "", kind->states[i].name,
                      i == initial && kind->state_count > 1 ? " (initial)" : "");
    }
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        (void)fprintf(file, "%s%s", i ? ", " : "; vars ", kind->variables[i].name);
    }
    for (uint32_t i = 0; i < kind->sense_count; i++) {
        (void)fprintf(file, "%s%s", i ? ", " : "; senses ", kind->senses[i].name);
    }
    describe_costs(kind->costs, kind->cost_count, file);
}

static void describe_goal(const throng_group_def *group, FILE *file) {
    if (group->goal.type == THRONG_PLACE_POINTS) {
        (void)fprintf(file, ", to %u points", group->goal.count);
    } else if (group->goal.type == THRONG_PLACE_RANDOM) {
        (void)fprintf(file, ", to random points of %s", group->goal.name);
    }
    if (group->formation) {
        (void)fprintf(file, ", in a %s", tg_shape_names[group->formation->shape]);
    }
    if (group->formation && group->formation->columns) {
        (void)fprintf(file, " of %u columns", group->formation->columns);
    }
    if (group->if_cut_off == THRONG_CUT_OFF_APPROACH) {
        (void)fputs(", approaches if cut off", file);
    }
}

static void describe_group(const throng_group_def *group, FILE *file) {
    start_line(file, "group");
    (void)fprintf(file, "%s: %u of %s", group->name, group->count, group->kind);
    if (group->team) {
        (void)fprintf(file, ", team %s", group->team);
    }
    if (group->planner != THRONG_PLANNER_AUTO) {
        (void)fprintf(file, ", planner %s", tg_planner_names[group->planner]);
    }
    if (group->has_congestion) {
        (void)fprintf(file, ", congestion %g", group->congestion);
    }
    describe_goal(group, file);
    describe_costs(group->costs, group->cost_count, file);
}

static void describe_events(const throng_sim_def *def, FILE *file) {
    const uint32_t orders = tg_count_events(def, THRONG_EVENT_ORDER);
    const uint32_t costs = tg_count_events(def, THRONG_EVENT_COSTS);
    start_line(file, "events");
    (void)fprintf(file, "%u", def->event_count);
    if (orders) {
        (void)fprintf(file, "; %u order%s", orders, orders == 1 ? "" : "s");
    }
    if (costs) {
        (void)fprintf(file, "; %u change%s of costs", costs, costs == 1 ? "" : "s");
    }
}

static void describe_scenario(const tg_checked *checked, FILE *file) {
    const throng_sim_def *def = checked->input.def;
    for (uint32_t i = 0; i < def->kind_count; i++) {
        describe_kind(&def->kinds[i], checked->fsm.initial[i], file);
    }
    for (uint32_t i = 0; i < def->group_count; i++) {
        describe_group(&def->groups[i], file);
    }
    for (uint32_t i = 0; i < checked->fsm.signal_count; i++) {
        list_name(file, "signals", i, checked->fsm.signals[i]);
    }
    for (uint32_t i = 0; i < def->global_count; i++) {
        list_name(file, "globals", i, def->globals[i].name);
    }
    if (def->event_count) {
        describe_events(def, file);
    }
    start_line(file, "lookup");
    (void)fprintf(file, "%u x %u (states by combinations of conditions)", checked->fsm.row_count,
                  checked->fsm.column_count);
    start_line(file, "run");
    (void)fprintf(file, "%" PRIu64 " NPCs at the start; %u ticks at %u a second (%g s); seed %u",
                  tg_count_npcs(def), def->ticks, def->tick_rate,
                  (double)def->ticks / def->tick_rate, def->seed);
}

void tg_describe_text(const tg_checked *checked, FILE *file) {
    const size_t warnings = checked->warnings.count;
    (void)fprintf(file, "%s: a valid %s", checked->input.path,
                  checked->input.is_map ? "map" : "scenario");
    if (warnings) {
        (void)fprintf(file, ", with %zu warning%s", warnings, warnings > 1 ? "s" : "");
    }
    describe_world(checked, file);
    if (checked->input.def->kind_count) {
        describe_scenario(checked, file);
    }
    (void)fputc('\n', file);
}
