#include "scenario/loading.h"

#include "def/def.h"
#include "support/test.h"

static TG_ARRAY(throng_scenario *) loaded;

static void destroy_loaded(void) {
    while (loaded.count) {
        throng_scenario_destroy(loaded.items[--loaded.count]);
    }
    free((void *)loaded.items);
}

static const throng_sim_def *keep(throng_scenario *scenario, const throng_error *error) {
    if (!scenario) {
        fail_msg("%s", error->message);
    }
    assert_true(loaded.count || atexit(destroy_loaded) == 0);
    assert_true(TG_PUSH(loaded, scenario)); /* NOLINT(bugprone-sizeof-expression) */
    return throng_scenario_def(scenario);
}

static size_t count_of(const char *const *overrides) {
    size_t count = 0;
    while (overrides && overrides[count]) {
        count++;
    }
    return count;
}

const throng_sim_def *load_bytes(const void *bytes, size_t size, const char *const *overrides) {
    throng_scenario *scenario = NULL;
    throng_error error;
    (void)throng_scenario_parse(bytes, size, "s.yaml", overrides, count_of(overrides), &scenario,
                                &error);
    return keep(scenario, &error);
}

const throng_sim_def *load_text(const char *text, const char *const *overrides) {
    return load_bytes(text, strlen(text), overrides);
}

const throng_sim_def *load_file(const char *path, const char *const *overrides) {
    throng_scenario *scenario = NULL;
    throng_error error;
    (void)throng_scenario_load(path, overrides, count_of(overrides), &scenario, &error);
    return keep(scenario, &error);
}

static throng_status try_text(const char *text, const char *const *overrides, throng_error *error) {
    throng_scenario *scenario = NULL;
    throng_world *world = NULL;
    throng_status status = throng_scenario_parse(text, strlen(text), "s.yaml", overrides,
                                                 count_of(overrides), &scenario, error);
    if (scenario) {
        const throng_sim_def *def = throng_scenario_def(scenario);
        status = throng_world_create(def->world, &world, error);
        status = world ? tg_def_check(def, world, error) : status;
        throng_scenario_locate(scenario, error);
    }
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
    return status;
}

void assert_refused_with(const char *text, const char *const *overrides, const char *words) {
    throng_error error = {0};
    const throng_status status = try_text(text, overrides, &error);
    if (status != THRONG_ERROR_INPUT || strncmp(error.message, "s.yaml:", 7) != 0 ||
        !strstr(error.message, words)) {
        fail_msg("wanted '%s', but got status %d, '%s'", words, status, error.message);
    }
    assert_int_equal(try_text(text, overrides, NULL), THRONG_ERROR_INPUT);
}

void assert_refused(const char *text, const char *words) {
    assert_refused_with(text, NULL, words);
}

void assert_same_def(const throng_sim_def *a, const throng_sim_def *b) {
    const throng_sim_def *defs[] = {a, b};
    throng_world *worlds[2] = {NULL};
    tg_def_bytes bytes[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(throng_world_create(defs[i]->world, &worlds[i], NULL), THRONG_OK);
        assert_int_equal(tg_def_write(defs[i], worlds[i], &bytes[i], NULL), THRONG_OK);
    }
    assert_int_equal(bytes[0].count, bytes[1].count);
    assert_memory_equal(bytes[0].items, bytes[1].items, bytes[0].count);
    const size_t area = worlds[0]->depth ? 0 : tg_world_index(worlds[0], 0, worlds[0]->height);
    assert_memory_equal(worlds[0]->cells, worlds[1]->cells, area);
    assert_memory_equal(worlds[0]->layers, worlds[1]->layers, area * worlds[0]->layer_count);
    for (size_t i = 0; i < 2; i++) {
        throng_world_destroy(worlds[i]);
        free(bytes[i].items);
    }
}
