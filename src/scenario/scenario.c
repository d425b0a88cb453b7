#include "base/file.h"
#include "base/text.h"
#include "def/def.h"
#include "def/layouts.h"
#include "fsm/fsm.h"
#include "scenario/reader.h"
#include "world/map.h"

struct throng_scenario {
    tg_arena arena;
    tg_node_origin origin;
    const tg_node *root;
    throng_sim_def *def;
};

static throng_status read_def(throng_scenario *scenario, throng_sim_def *def, throng_error *error) {
    /* The extra key is a home for anchors. */
    static const tg_syntax syntax = {
        &tg_sim_record, {{offsetof(throng_sim_def, world), NULL}}, "templates"};
    tg_reader reader = {.arena = &scenario->arena, .error = error};
    const tg_value root = {.reader = &reader, .node = scenario->root};
    tg_value world;
    if (!tg_value_find(&root, TG_KEY_OF(sim, world), &world)) {
        /* A mistyped "world" deserves a better message than that there is none. */
        TG_TRY(tg_read_keys(&root, &syntax, NULL));
        return TG_FAIL_VALUE(&root, "needs a world, such as 'world: {size: [64, 48]}'");
    }
    TG_TRY(tg_read_member(&world, TG_MEMBER_OF(sim, world), def));
    return tg_read_keys(&root, &syntax, def);
}

static tg_entry entry_at(const throng_scenario *scenario, const char *key) {
    tg_entry nearest = {NULL, scenario->root};
    for (const tg_entry *next = &nearest; next; next = tg_node_step(nearest.value, key, &key)) {
        nearest = *next;
    }
    return nearest;
}

static throng_status adopt_def(throng_scenario *scenario, const throng_sim_def *def,
                               throng_error *error) {
    TG_TRY(tg_def_copy(def, &scenario->arena, &scenario->def, error));
    TG_TRY(tg_def_check(scenario->def, NULL, error));
    tg_fsm fsm = {0};
    const throng_status status = tg_fsm_compile(scenario->def, &fsm, error);
    if (status == THRONG_ERROR_INPUT && error && fsm.fault.in != TG_FAULT_IN_KEY) {
        const tg_entry entry = entry_at(scenario, error->key);
        tg_node_locate_within(fsm.fault.in == TG_FAULT_IN_NAME && entry.key ? entry.key
                                                                            : entry.value,
                              fsm.fault.offset, error);
    }
    tg_fsm_free(&fsm);
    return status;
}

static throng_status build(throng_scenario *scenario, char *text, const char *path,
                           const char *const *overrides, size_t override_count,
                           throng_error *error) {
    TG_TRY(tg_refuse_foreign_text(text, path, error));
    tg_arena *arena = &scenario->arena;
    scenario->origin.path = tg_arena_text(arena, path, strlen(path));
    if (!scenario->origin.path) {
        return TG_FAIL_MEMORY(error, path);
    }
    TG_TRY(tg_node_parse(text, &scenario->origin, arena, &scenario->root, error));
    for (size_t i = 0; i < override_count; i++) {
        TG_TRY(tg_node_override(&scenario->root, scenario->origin.path,
                                overrides && overrides[i] ? overrides[i] : "", arena, error));
    }
    throng_sim_def def = throng_default_sim();
    TG_TRY(read_def(scenario, &def, error));
    const throng_status status = adopt_def(scenario, &def, error);
    if (status != THRONG_OK) {
        throng_scenario_locate(scenario, error);
    }
    return status;
}

throng_status throng_scenario_parse(const char *text, size_t length, const char *path,
                                    const char *const *overrides, size_t override_count,
                                    throng_scenario **scenario, throng_error *error) {
    TG_REQUIRE(scenario);
    *scenario = NULL;
    path = path ? path : "scenario";
    if (length > TG_MAX_SCENARIO_BYTES) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: the scenario is over the limit of %d MiB",
                       path, TG_MAX_SCENARIO_BYTES >> 20);
    }
    char *decoded = NULL;
    const throng_status decoding = tg_text_decode(text, text ? length : 0, path, &decoded, error);
    if (decoding == THRONG_ERROR_INPUT) {
        TG_TRY(tg_refuse_foreign_file((const uint8_t *)text, length, path, error));
    }
    TG_TRY(decoding);
    throng_scenario *made = tg_allocate(1, sizeof *made);
    const throng_status status = made ? build(made, decoded, path, overrides, override_count, error)
                                      : TG_FAIL_MEMORY(error, path);
    tg_free(decoded);
    if (status == THRONG_OK) {
        *scenario = made;
    } else {
        throng_scenario_destroy(made);
    }
    return status;
}

throng_status throng_scenario_load(const char *path, const char *const *overrides,
                                   size_t override_count, throng_scenario **scenario,
                                   throng_error *error) {
    TG_REQUIRE(scenario);
    *scenario = NULL;
    if (!path) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the path of the scenario is NULL");
    }
    tg_bytes bytes;
    TG_TRY(tg_file_read(path, TG_MAX_SCENARIO_BYTES, &bytes, error));
    const throng_status status = throng_scenario_parse((const char *)bytes.data, bytes.size, path,
                                                       overrides, override_count, scenario, error);
    tg_free(bytes.data);
    return status;
}

void throng_scenario_destroy(throng_scenario *scenario) {
    if (scenario) {
        tg_arena_free(&scenario->arena);
        tg_free(scenario);
    }
}

const throng_sim_def *throng_scenario_def_v2(const throng_scenario *scenario) {
    return scenario ? scenario->def : NULL;
}

#undef throng_scenario_def
const throng_sim_def *throng_scenario_def(const throng_scenario *scenario) {
    return scenario ? tg_def_in_first_layout(scenario->def) : NULL;
}

static bool is_located(const throng_scenario *scenario, const char *message) {
    throng_error start;
    tg_error_set(&start, THRONG_OK, "%s:", scenario->origin.path);
    return strncmp(message, start.message, strlen(start.message)) == 0;
}

void throng_scenario_locate(const throng_scenario *scenario, throng_error *error) {
    if (!scenario || !error || !error->key[0] || is_located(scenario, error->message)) {
        return;
    }
    tg_node_locate(tg_entry_place(entry_at(scenario, error->key)), error);
}
