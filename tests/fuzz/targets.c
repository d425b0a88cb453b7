#include "fuzz/targets.h"

#include "app/sweep/axis.h"
#include "base/text.h"
#include "def/def.h"
#include "fsm/fsm.h"
#include "fuzz/step_on.h"
#include "sim/snapshot/snapshot.h"
#include "support/seal.h"
#include "world/map.h"
#include "world/scen.h"

#define PATH "input"

enum {
    LARGEST_AREA = 128 * 128 /* of a world that is worth the time to make */
};

static const char *judge(throng_status status, const throng_error *error, const char *start) {
    if (status == THRONG_OK) {
        return NULL;
    }
    if (status != THRONG_ERROR_INPUT || error->status != status) {
        return "a bad file is an input error";
    }
    if (!error->message[0] || strncmp(error->message, start, strlen(start)) != 0) {
        return "a message starts with the file";
    }
    return tg_is_utf8(error->message) && tg_is_utf8(error->key) ? NULL : "a message is UTF-8";
}

/* The files that an input names are not the fuzzer's to open. */
static bool is_self_contained(const throng_world_def *world) {
    for (uint32_t i = 0; i < world->layer_count; i++) {
        if (world->layers[i].file) {
            return false;
        }
    }
    return !world->map;
}

static const char *load_scenario(const char *text, size_t size, const char *const *overrides,
                                 size_t override_count) {
    throng_error error = {0};
    throng_scenario *scenario = NULL;
    throng_world *world = NULL;
    throng_status status =
        throng_scenario_parse(text, size, PATH, overrides, override_count, &scenario, &error);
    const throng_sim_def *def = scenario ? throng_scenario_def(scenario) : NULL;
    if (def && is_self_contained(def->world) &&
        (uint64_t)def->world->width * def->world->height <= LARGEST_AREA) {
        status = throng_world_create(def->world, &world, &error);
        status = world ? tg_def_check(def, world, &error) : status;
        throng_scenario_locate(scenario, &error);
    }
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
    return judge(status, &error, PATH ":");
}

static const char *fuzz_scenario(const uint8_t *bytes, size_t size) {
    return load_scenario((const char *)bytes, size, NULL, 0);
}

/* Each line is an override. */
static const char *fuzz_override(const uint8_t *bytes, size_t size) {
    static const char base[] =
        "world: {size: [20, 20], walls: [[1, 1, 2, 2]], zones: {a.b: [5, 5, 2, 2]}}\n"
        "kinds: {k: &k {states: {s: {transitions: [{when: arrived, to: s}]}}}, j: *k}\n"
        "groups: {g: {kind: k, goal: a.b}}\n"
        "events: [{at: 1, signal: x}]\n";
    char *text = NULL;
    if (tg_text_decode(bytes, size, PATH, &text, NULL) != THRONG_OK) {
        return NULL;
    }
    const char *lines[8];
    size_t count = 0;
    for (char *cursor = text; *cursor && count < TG_COUNT_OF(lines);) {
        lines[count++] = tg_text_next_line(&cursor);
    }
    const char *broken = load_scenario(base, sizeof base - 1, lines, count);
    free(text);
    return broken;
}

/* The name of an axis decides how its values are read. */
static const char *fuzz_vary(const uint8_t *bytes, size_t size) {
    static const char *const names[] = {"npcs", "map_size", "backend", "threads", "world.size"};
    char *list = NULL;
    if (tg_text_decode(bytes, size, PATH, &list, NULL) != THRONG_OK) {
        return NULL;
    }
    const char *broken = NULL;
    for (size_t i = 0; i < TG_COUNT_OF(names) && !broken; i++) {
        throng_error error = {0};
        tg_arena arena = {0};
        tg_axis axis;
        const throng_status status = tg_axis_parse(&axis, names[i], list, &arena, &error);
        broken = status == THRONG_OK && !axis.count ? "an axis has a value"
                                                    : judge(status, &error, "throng: ");
        tg_arena_free(&arena);
    }
    free(list);
    return broken;
}

static const char *fuzz_map(const uint8_t *bytes, size_t size) {
    throng_error error = {0};
    throng_world_def def = throng_default_world();
    def.map = PATH;
    throng_world *world = NULL;
    const throng_status status = tg_map_parse(bytes, size, &def, &world, &error);
    const bool has_world = world != NULL;
    throng_world_destroy(world);
    return has_world == (status == THRONG_OK) ? judge(status, &error, PATH ":")
                                              : "there is a world exactly when reading succeeds";
}

static const char *fuzz_scen(const uint8_t *bytes, size_t size) {
    throng_error error = {0};
    char *text = NULL;
    tg_scen scen = {0};
    throng_status status = tg_text_decode(bytes, size, PATH, &text, &error);
    if (status == THRONG_OK) {
        status = tg_scen_parse(text, PATH, &scen, &error);
    }
    free(scen.items);
    free(text);
    return judge(status, &error, PATH ":");
}

/* A host's `when` is any string, and has not been through the YAML parser. */
static const char *compile_text(const uint8_t *bytes, size_t size, bool as_weapon) {
    static const char base[] = "world: {size: [9, 9], zones: {'yard, north': [1, 1, 2, 2]}, "
                               "layers: {danger: [[0]], scent: {}}}\nglobals: {gold: 1}\n"
                               "kinds: {k: {vars: {a: 1, a-b: 2}, senses: {near: {range: 1}}, "
                               "states: {s: {transitions: [{when: always, to: s}]}}}}\n";
    char *when = NULL;
    if (tg_text_decode(bytes, size, PATH, &when, NULL) != THRONG_OK) {
        return NULL;
    }
    throng_error error = {0};
    throng_scenario *scenario = NULL;
    if (throng_scenario_parse(base, sizeof base - 1, PATH, NULL, 0, &scenario, NULL) != THRONG_OK) {
        free(when);
        return "the scenario around the condition loads";
    }
    throng_sim_def def = *throng_scenario_def(scenario);
    throng_kind_def kind = def.kinds[0];
    throng_state_def state = kind.states[0];
    throng_transition_def transition = state.transitions[0];
    throng_weapon_def weapon = throng_default_weapon();
    weapon.speed = 1;
    *(as_weapon ? &weapon.damage_value : &transition.when) = when;
    state.weapon = &weapon;
    state.transitions = &transition;
    kind.states = &state;
    def.kinds = &kind;
    tg_fsm fsm = {0};
    const throng_status status = tg_fsm_compile(&def, &fsm, &error);
    tg_fsm_free(&fsm);
    throng_scenario_destroy(scenario);
    free(when);
    return judge(status, &error, "");
}

static const char *fuzz_condition(const uint8_t *bytes, size_t size) {
    return compile_text(bytes, size, false);
}

static const char *fuzz_value(const uint8_t *bytes, size_t size) {
    return compile_text(bytes, size, true);
}

static const char *fuzz_number(const uint8_t *bytes, size_t size) {
    char *text = NULL;
    double value = 0;
    bool agrees = true;
    if (tg_text_decode(bytes, size, PATH, &text, NULL) == THRONG_OK &&
        tg_parse_number(text, &value)) {
        const double expected = strtod(text, NULL);
        agrees = isinf(expected) || fabs(value - expected) <= fabs(expected) * 1e-14 + 1e-300;
        (void)tg_number(value);
    }
    free(text);
    return agrees ? NULL : "a number is what strtod makes of it";
}

static const char *fuzz_saved_def(const uint8_t *bytes, size_t size) {
    throng_error error = {0};
    tg_arena arena = {0};
    tg_saved_def saved;
    tg_fsm fsm = {0};
    throng_status status = tg_def_read(bytes, size, &arena, &saved, &error);
    if (status == THRONG_OK) {
        status = tg_fsm_compile(saved.def, &fsm, &error);
    }
    tg_fsm_free(&fsm);
    tg_arena_free(&arena);
    return judge(status, &error, "");
}

/* The checksum is put right, or no change would get past it. */
static const char *fuzz_snapshot(const uint8_t *bytes, size_t size) {
    throng_error error = {0};
    throng_options options = throng_default_options();
    throng_sim *sim = NULL;
    uint8_t *sealed = tg_allocate(size, 1);
    if (!sealed) {
        return NULL;
    }
    memcpy(sealed, bytes, size);
    seal_snapshot(sealed, size);
    options.threads = 1;
    const throng_status status = tg_snapshot_parse(sealed, size, PATH, &options, &sim, &error);
    const char *broken = sim ? step_on(sim) : judge(status, &error, PATH);
    throng_sim_destroy(sim);
    free(sealed);
    return broken;
}

fuzz_fn *fuzz_find_target(const char *name) {
    /* The formats of maps share their entry point, and differ in their seeds. */
    static const struct {
        const char *name;
        fuzz_fn *run;
    } targets[] = {{"scenario", fuzz_scenario}, {"override", fuzz_override},
                   {"number", fuzz_number},     {"saved_def", fuzz_saved_def},
                   {"snapshot", fuzz_snapshot}, {"moving_ai", fuzz_map},
                   {"netpbm", fuzz_map},        {"image", fuzz_map},
                   {"tmx", fuzz_map},           {"tmj", fuzz_map},
                   {"scen", fuzz_scen},         {"condition", fuzz_condition},
                   {"vary", fuzz_vary},         {"value", fuzz_value}};
    for (size_t i = 0; i < TG_COUNT_OF(targets); i++) {
        if (strcmp(targets[i].name, name) == 0) {
            return targets[i].run;
        }
    }
    return NULL;
}
