#include "examples/play.h"

#include <math.h>

#include "base/memory.h"
#include "def/names.h"
#include "support/shell.h"
#include "support/summary.h"

static void check(throng_status status, const throng_error *error) {
    if (status != THRONG_OK) {
        fail_msg("%s", error->message);
    }
}

static size_t count_of(const char *const *overrides) {
    size_t count = 0;
    while (overrides && overrides[count]) {
        count++;
    }
    return count;
}

static throng_sim *start(throng_scenario *scenario) {
    throng_options options = throng_default_options();
    options.threads = 2;
    throng_sim *sim = NULL;
    throng_error error;
    check(throng_sim_create(throng_scenario_def(scenario), &options, &sim, &error), &error);
    throng_scenario_destroy(scenario);
    return sim;
}

throng_sim *play_file(const char *path, const char *const *overrides) {
    throng_scenario *scenario = NULL;
    throng_error error;
    check(throng_scenario_load(path, overrides, count_of(overrides), &scenario, &error), &error);
    return start(scenario);
}

throng_sim *play_text(const char *yaml, const char *const *overrides) {
    throng_scenario *scenario = NULL;
    throng_error error;
    check(throng_scenario_parse(yaml, strlen(yaml), "scene.yaml", overrides, count_of(overrides),
                                &scenario, &error),
          &error);
    return start(scenario);
}

void step(throng_sim *sim) {
    throng_error error;
    check(throng_sim_step(sim, &error), &error);
}

double seconds(const throng_sim *sim) {
    return (double)throng_sim_tick(sim) / throng_sim_get_def(sim)->tick_rate;
}

void play_to(throng_sim *sim, double time) {
    while (seconds(sim) < time - 1e-9) {
        step(sim);
    }
}

double play_to_state(throng_sim *sim, uint32_t id, const char *state, double deadline) {
    while (strcmp(state_of(sim, id), state) != 0) {
        if (seconds(sim) >= deadline) {
            fail_msg("at %g s NPC %u is in %s, not %s", deadline, id, state_of(sim, id), state);
        }
        step(sim);
    }
    return seconds(sim);
}

static throng_frame *frame_of(throng_sim *sim) {
    throng_frame *frame = NULL;
    throng_error error;
    check(throng_sim_frame(sim, THRONG_NOW, &frame, &error), &error);
    return frame;
}

throng_npc npc_of(throng_sim *sim, uint32_t id) {
    throng_npc npc = {0};
    throng_error error;
    check(throng_frame_npc(frame_of(sim), id, &npc, &error), &error);
    return npc;
}

const char *state_of(throng_sim *sim, uint32_t id) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const throng_npc npc = npc_of(sim, id);
    return def->kinds[tg_def_find_kind(def, def->groups[npc.group].kind)].states[npc.state].name;
}

throng_group_summary summary_of(throng_sim *sim, const char *group) {
    const uint32_t index = (uint32_t)tg_def_find_group(throng_sim_get_def(sim), group);
    const throng_group_summary *summary = NULL;
    throng_error error;
    check(throng_sim_summary(sim, index, &summary, &error), &error);
    return *summary;
}

double variable_of(throng_sim *sim, uint32_t id, const char *name) {
    double value = 0;
    throng_error error;
    check(throng_frame_variable(frame_of(sim), name, &id, 1, &value, &error), &error);
    return value;
}

double global_of(throng_sim *sim, const char *name) {
    double value = 0;
    throng_error error;
    check(throng_frame_global(frame_of(sim), name, &value, &error), &error);
    return value;
}

double layer_total(throng_sim *sim, const char *name) {
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    const size_t count = (size_t)(size.x * size.y);
    double *cells = tg_allocate(count, sizeof *cells);
    throng_error error;
    check(throng_sim_read_layer(sim, name, (throng_rect){.w = size.x, .h = size.y}, cells, &error),
          &error);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += cells[i];
    }
    free(cells);
    return total;
}

bool is_in_zone(const throng_sim *sim, throng_vec point, const char *zone) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const int32_t index = tg_def_find_zone(def, zone);
    assert_true(index >= 0);
    const throng_rect rect = def->world->zones[index].rect;
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

double distance_between(throng_vec a, throng_vec b) {
    return hypot(a.x - b.x, a.y - b.y);
}

void assert_verifies(const char *arguments) {
    assert_summary(shell_ok("throng verify %s --json", arguments), "identical", "true");
}
