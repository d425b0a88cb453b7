/* What `throng check` says about a valid file. */
#include <inttypes.h>

#include "app/check/check.h"
#include "app/output/json.h"

static uint64_t count_npcs(const throng_sim_def *def) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < def->group_count; i++) {
        count += def->groups[i].count;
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
        start_line(file, "events");
        (void)fprintf(file, "%u", def->event_count);
    }
    start_line(file, "lookup");
    (void)fprintf(file, "%u x %u (states by combinations of conditions)", checked->fsm.row_count,
                  checked->fsm.column_count);
    start_line(file, "run");
    (void)fprintf(file, "%" PRIu64 " NPCs at the start; %u ticks at %u a second (%g s); seed %u",
                  count_npcs(def), def->ticks, def->tick_rate, (double)def->ticks / def->tick_rate,
                  def->seed);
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
    tg_json_whole(json, "npcs", count_npcs(def));
    json_kinds(checked, json);
    json_groups(def, json);
    tg_json_whole(json, "events", def->event_count);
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
