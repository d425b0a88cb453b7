/* No public function crashes on a NULL handle or out-pointer. */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "support/test.h"

static const char YAML[] = "{world: {size: [8, 8], layers: {moss: {start: 1}}}, globals: {u: 0},"
                           " kinds: {k: {vars: {v: 0}}}, groups: {g: {kind: k}}}";

static throng_error why;
static char tried[16384];

static void note(const char *call) {
    const size_t used = strlen(tried);
    assert_true(snprintf(tried + used, sizeof tried - used, " %s", call) <
                (int)(sizeof tried - used));
}

static void assert_refused(throng_status status, const char *call) {
    if (status != THRONG_ERROR_INPUT || !strstr(why.message, "NULL")) {
        fail_msg("%s gave %d: %s", call, status, why.message);
    }
    why.message[0] = '\0';
    note(call);
}

#define REFUSED(call) assert_refused(call, #call)
#define ZERO(value) (assert_true((value) == 0), note(#value))
#define IGNORED(call) (call, note(#call))

static void try_scenarios_and_worlds(const throng_sim *sim) {
    const throng_world *world = throng_sim_world(sim);
    const throng_vec at = {1, 1, 0};
    const throng_path *path;
    throng_scenario *scenario;
    throng_planner *planner;
    REFUSED(throng_scenario_load("any.yaml", NULL, 0, NULL, &why));
    REFUSED(throng_scenario_load(NULL, NULL, 0, &scenario, &why));
    REFUSED(throng_scenario_parse(YAML, sizeof YAML - 1, NULL, NULL, 0, NULL, &why));
    ZERO(throng_scenario_def_v2(NULL));
    IGNORED(throng_scenario_locate(NULL, &why));
    IGNORED(throng_scenario_destroy(NULL));
    REFUSED(throng_world_create(throng_sim_get_def(sim)->world, NULL, &why));
    REFUSED(throng_world_set_blocked(NULL, (throng_rect){.w = 1, .h = 1}, true, &why));
    ZERO(throng_world_size(NULL).x);
    ZERO(throng_world_is_blocked(NULL, 0, 0));
    IGNORED(throng_world_destroy(NULL));
    REFUSED(throng_planner_create(NULL, NULL, &planner, &why));
    REFUSED(throng_planner_create(world, NULL, NULL, &why));
    REFUSED(throng_planner_find(NULL, at, at, &path, &why));
    assert_int_equal(throng_planner_create(world, NULL, &planner, &why), THRONG_OK);
    REFUSED(throng_planner_find(planner, at, at, NULL, &why));
    throng_planner_destroy(planner);
    IGNORED(throng_planner_destroy(NULL));
    REFUSED(throng_solve_stages(NULL, 1, 0, 1, NULL, NULL, NULL, &why));
}

static void try_commands(throng_sim *sim) {
    const uint32_t id = 0;
    const uint8_t grey = 0;
    const throng_rect cell = {.w = 1, .h = 1};
    throng_sim *made;
    REFUSED(throng_sim_create(throng_sim_get_def(sim), NULL, NULL, &why));
    REFUSED(throng_sim_create(NULL, NULL, &made, &why));
    REFUSED(throng_sim_save(NULL, "any.throng", &why));
    REFUSED(throng_sim_save(sim, NULL, &why));
    REFUSED(throng_sim_load("any.throng", NULL, NULL, &why));
    REFUSED(throng_sim_load(NULL, NULL, &made, &why));
    REFUSED(throng_sim_step(NULL, &why));
    REFUSED(throng_sim_wait(NULL, &why));
    REFUSED(throng_sim_scatter(NULL, 0, 1, NULL, NULL, &why));
    REFUSED(throng_sim_spawn(NULL, 0, 1, NULL, NULL, &why));
    REFUSED(throng_sim_remove(NULL, &id, 1, &why));
    REFUSED(throng_sim_remove(sim, NULL, 1, &why));
    REFUSED(throng_sim_order(NULL, &id, 1, NULL, &why));
    REFUSED(throng_sim_order_chase(NULL, &id, 1, 0, &why));
    const throng_order_def order = throng_default_order();
    throng_vec point;
    size_t count;
    REFUSED(throng_sim_give_order(NULL, &id, 1, &order, &why));
    REFUSED(throng_sim_give_order(sim, &id, 1, NULL, &why));
    REFUSED(throng_sim_give_order(sim, NULL, 1, &order, &why));
    REFUSED(throng_sim_formation_slots(NULL, &id, 1, &order, &point, &why));
    REFUSED(throng_sim_formation_slots(sim, &id, 1, NULL, &point, &why));
    REFUSED(throng_sim_formation_slots(sim, &id, 1, &order, NULL, &why));
    REFUSED(throng_sim_orders(NULL, id, &point, 1, &count, &why));
    REFUSED(throng_sim_orders(sim, id, NULL, 1, &count, &why));
    REFUSED(throng_sim_orders(sim, id, &point, 1, NULL, &why));
    REFUSED(throng_sim_set_cost(NULL, cell, 2, NULL, 0, &why));
    REFUSED(throng_sim_set_cost(sim, cell, 2, NULL, 1, &why));
    ZERO(throng_sim_cost(NULL, 0, 0, 0));
    REFUSED(throng_sim_place(NULL, id, (throng_vec){0}, &why));
    REFUSED(throng_sim_drive(NULL, id, NULL, &why));
    REFUSED(throng_sim_damage(NULL, id, 1, &why));
    REFUSED(throng_sim_set_blocked(NULL, cell, true, &why));
    REFUSED(throng_sim_set_layer(NULL, "any", cell, &grey, &why));
    REFUSED(throng_sim_set_signal(NULL, "any", true, &why));
    REFUSED(throng_sim_replace_states(NULL, NULL, 0, &why));
    REFUSED(throng_sim_replace_states(sim, NULL, 1, &why));
    IGNORED(throng_sim_destroy(NULL));
}

static void try_reading(throng_sim *sim) {
    const throng_report *reports;
    const throng_npc *npcs;
    const throng_group_summary *summary;
    const throng_circle circle = {0};
    throng_frame *frame;
    throng_npc npc;
    size_t count;
    uint64_t hash;
    uint32_t buffer;
    ZERO(throng_sim_tick(NULL));
    ZERO(throng_sim_ended(NULL));
    ZERO(throng_sim_get_def_v2(NULL));
    ZERO(throng_sim_world(NULL));
    ZERO(throng_sim_renderer(NULL)[0]);
    ZERO(throng_sim_signal(NULL, "any"));
    ZERO(throng_frame_tick(NULL));
    ZERO(throng_frame_hash(NULL));
    REFUSED(throng_sim_reports(NULL, THRONG_NOW, &reports, &count, &why));
    REFUSED(throng_sim_reports(sim, THRONG_NOW, NULL, &count, &why));
    REFUSED(throng_sim_reports(sim, THRONG_NOW, &reports, NULL, &why));
    REFUSED(throng_sim_hash(NULL, &hash, &why));
    REFUSED(throng_sim_hash(sim, NULL, &why));
    REFUSED(throng_sim_read_npcs(NULL, &npcs, &count, &why));
    REFUSED(throng_sim_read_npcs(sim, NULL, &count, &why));
    REFUSED(throng_sim_read_npcs(sim, &npcs, NULL, &why));
    REFUSED(throng_sim_summary(NULL, 0, &summary, &why));
    REFUSED(throng_sim_summary(sim, 0, NULL, &why));
    REFUSED(throng_sim_gl_instances(NULL, &buffer, &count, &why));
    REFUSED(throng_sim_gl_instances(sim, NULL, &count, &why));
    REFUSED(throng_sim_gl_instances(sim, &buffer, NULL, &why));
    REFUSED(throng_sim_frame(NULL, THRONG_NOW, &frame, &why));
    REFUSED(throng_sim_frame(sim, THRONG_NOW, NULL, &why));
    assert_int_equal(throng_sim_frame(sim, THRONG_NOW, &frame, &why), THRONG_OK);
    REFUSED(throng_frame_count(NULL, &count, &why));
    REFUSED(throng_frame_count(frame, NULL, &why));
    REFUSED(throng_frame_npcs(NULL, &npcs, &count, &why));
    REFUSED(throng_frame_npcs(frame, NULL, &count, &why));
    REFUSED(throng_frame_npcs(frame, &npcs, NULL, &why));
    REFUSED(throng_frame_npc(NULL, 0, &npc, &why));
    REFUSED(throng_frame_npc(frame, 0, NULL, &why));
    REFUSED(throng_frame_near(NULL, circle, &npcs, &count, &why));
    REFUSED(throng_frame_near(frame, circle, NULL, &count, &why));
    REFUSED(throng_frame_near(frame, circle, &npcs, NULL, &why));
}

static void try_rays_and_checkpoints(throng_sim *sim) {
    const throng_ray ray = {0};
    throng_ray_hit hit;
    throng_frame *frame;
    throng_checkpoint *checkpoint;
    assert_int_equal(throng_sim_frame(sim, THRONG_NOW, &frame, &why), THRONG_OK);
    REFUSED(throng_frame_cast(NULL, NULL, &ray, 1, &hit, &why));
    REFUSED(throng_frame_cast(frame, NULL, NULL, 1, &hit, &why));
    REFUSED(throng_frame_cast(frame, NULL, &ray, 1, NULL, &why));
    REFUSED(throng_sim_checkpoint(NULL, &checkpoint, &why));
    REFUSED(throng_sim_checkpoint(sim, NULL, &why));
    REFUSED(throng_sim_restore(NULL, NULL, &why));
    REFUSED(throng_sim_restore(sim, NULL, &why));
    ZERO(throng_checkpoint_tick(NULL));
    IGNORED(throng_checkpoint_destroy(NULL));
}

static void try_behaviour(throng_sim *sim) {
    const uint32_t id = 0;
    const throng_vec still = {0};
    const throng_rect cell = {.w = 1, .h = 1};
    const throng_shot *shots;
    throng_frame *frame;
    double value = 0;
    uint32_t buffer;
    size_t count;
    REFUSED(throng_sim_blast(NULL, (throng_circle){0}, 1, 0, &why));
    REFUSED(throng_sim_push(NULL, &id, 1, &still, &why));
    REFUSED(throng_sim_push(sim, &id, 1, NULL, &why));
    REFUSED(throng_sim_set_state(NULL, &id, 1, "idle", &why));
    REFUSED(throng_sim_set_state(sim, &id, 1, NULL, &why));
    REFUSED(throng_sim_set_variable(NULL, "v", &id, 1, &value, &why));
    REFUSED(throng_sim_set_variable(sim, "v", &id, 1, NULL, &why));
    REFUSED(throng_sim_set_global(NULL, "u", 1, &why));
    REFUSED(throng_sim_write_layer(NULL, "moss", cell, &value, &why));
    REFUSED(throng_sim_write_layer(sim, "moss", cell, NULL, &why));
    REFUSED(throng_sim_read_layer(NULL, "moss", cell, &value, &why));
    REFUSED(throng_sim_read_layer(sim, "moss", cell, NULL, &why));
    REFUSED(throng_sim_shots(NULL, THRONG_NOW, &shots, &count, &why));
    REFUSED(throng_sim_shots(sim, THRONG_NOW, NULL, &count, &why));
    REFUSED(throng_sim_shots(sim, THRONG_NOW, &shots, NULL, &why));
    REFUSED(throng_sim_gl_variable_instances(NULL, "v", &buffer, &count, &why));
    REFUSED(throng_sim_gl_variable_instances(sim, "v", NULL, &count, &why));
    ZERO(throng_sim_report_positions(NULL));
    ZERO(throng_sim_variable_count(NULL));
    ZERO(throng_sim_variable_name(NULL, 0));
    assert_int_equal(throng_sim_frame(sim, THRONG_NOW, &frame, &why), THRONG_OK);
    REFUSED(throng_frame_variable(NULL, "v", &id, 1, &value, &why));
    REFUSED(throng_frame_variable(frame, "v", &id, 1, NULL, &why));
    REFUSED(throng_frame_global(NULL, "u", &value, &why));
    REFUSED(throng_frame_global(frame, "u", NULL, &why));
}

static void try_bindings(throng_sim *sim) {
    const throng_column nowhere = {0};
    throng_zone_def zone;
    throng_frame *frame;
    throng_sim *made;
    void *bytes;
    size_t size;
    ZERO(throng_version() == NULL);
    ZERO(throng_set_allocator(NULL, NULL, &why) != THRONG_ERROR_INPUT); /* since objects exist */
    REFUSED(throng_get_default(NULL, &zone, sizeof zone, &why));
    REFUSED(throng_get_default("zone", NULL, sizeof zone, &why));
    ZERO(throng_get_default_size(NULL));
    REFUSED(throng_sim_save_bytes(NULL, &bytes, &size, &why));
    REFUSED(throng_sim_save_bytes(sim, NULL, &size, &why));
    REFUSED(throng_sim_save_bytes(sim, &bytes, NULL, &why));
    REFUSED(throng_sim_load_bytes(NULL, 1, NULL, &made, &why));
    REFUSED(throng_sim_load_bytes("", 1, NULL, NULL, &why));
    IGNORED(throng_bytes_free(NULL));
    assert_int_equal(throng_sim_frame(sim, THRONG_NOW, &frame, &why), THRONG_OK);
    REFUSED(throng_frame_columns(NULL, NULL, 1, NULL, 0, &why));
    REFUSED(throng_frame_columns(frame, NULL, 1, NULL, 1, &why));
    REFUSED(throng_frame_columns(frame, NULL, 1, &nowhere, 1, &why));
}

static void try_first_names(void);

static void assert_all_were_tried(void) {
    static const char mark[] = "\nTHRONG_API ";
    tg_bytes header;
    assert_int_equal(tg_file_read(TEST_SOURCE_DIR "/src/throng.h", 1 << 20, &header, &why),
                     THRONG_OK);
    int count = 0;
    for (const char *at = (const char *)header.data; (at = strstr(at, mark)); count++) {
        const char *end = strchr(at, '(');
        for (at = end; at[-1] != ' ' && at[-1] != '*';) {
            at--;
        }
        char name[128];
        (void)snprintf(name, sizeof name, " %.*s(", (int)(end - at), at);
        if (!strstr(tried, name)) {
            fail_msg("%s) is missing from this test", name);
        }
    }
    assert_true(count > 40);
    free(header.data);
}

TEST(every_function_takes_null_without_harm) {
    throng_scenario *scenario;
    throng_sim *sim;
    assert_int_equal(throng_scenario_parse(YAML, sizeof YAML - 1, NULL, NULL, 0, &scenario, &why),
                     THRONG_OK);
    assert_int_equal(throng_sim_create(throng_scenario_def(scenario), NULL, &sim, &why), THRONG_OK);
    try_scenarios_and_worlds(sim);
    try_commands(sim);
    try_reading(sim);
    try_rays_and_checkpoints(sim);
    try_behaviour(sim);
    try_bindings(sim);
    try_first_names();
    assert_all_were_tried();
    assert_int_equal(throng_sim_step(sim, &why), THRONG_OK);
    throng_sim_destroy(sim);
    throng_scenario_destroy(scenario);
}

#undef throng_scenario_def
#undef throng_sim_get_def
static void try_first_names(void) {
    ZERO(throng_scenario_def(NULL));
    ZERO(throng_sim_get_def(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_function_takes_null_without_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
