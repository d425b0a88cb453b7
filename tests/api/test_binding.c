/* What lets another language, or an engine with its own ways, use the library. */
#include <math.h>
#include <stdio.h>
#include <zlib.h>

#include "api/calls.h"
#include "base/checksum.h"
#include "base/threads.h"
#include "support/folder.h"
#include "support/heap.h"
#include "support/scratch.h"
#include "support/shell.h"
#include "support/test.h"

enum {
    ANTS = 1500,
    NPCS = ANTS + 1,
    TICKS = 12,
    UNTOUCHED = 0xA5
};

static const char YAML[] =
    "{world: {size: [80, 80], walls: [[40, 0, 1, 60]]},"
    " kinds: {ant: {speed: 5, vars: {age: 2}, rates: {var.age: 1}, states: {go: {do: goto}}},"
    "         rock: {speed: 0, health: 7}},"
    " groups: {ants: {kind: ant, count: 1500, goal: random, planner: astar}, rocks: {kind: rock}}}";

static uint64_t hash_after(throng_sim *sim, uint32_t ticks) {
    uint64_t hash = 0;
    while (ticks--) {
        OK(throng_sim_step(sim, &why));
    }
    OK(throng_sim_hash(sim, &hash, &why));
    return hash;
}

static throng_sim *start(const throng_options *options) {
    throng_scenario *scenario;
    throng_sim *sim;
    OK(throng_scenario_parse(YAML, sizeof YAML - 1, NULL, NULL, 0, &scenario, &why));
    OK(throng_sim_create(throng_scenario_def(scenario), options, &sim, &why));
    throng_scenario_destroy(scenario);
    (void)hash_after(sim, TICKS);
    return sim;
}

TEST(every_inline_default_is_exported) {
    static const char mark[] = " throng_default_";
    const tg_bytes header = file_content(TEST_SOURCE_DIR "/src/throng.h");
    int count = 0;
    for (const char *at = (const char *)header.data; (at = strstr(at, "\nstatic inline "));
         count++) {
        char name[64];
        at = strstr(at, mark) + strlen(mark);
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "("), at);
        if (throng_get_default_size(name) == 0) {
            fail_msg("'%s' is missing from src/def/defaults.c", name);
        }
    }
    assert_true(count >= 21);
    free(header.data);
    assert_string_equal(throng_version(), THRONG_VERSION);
    assert_string_equal(throng_version(), TEST_VERSION);
}

TEST(a_default_takes_the_size_of_an_earlier_or_a_later_header) {
    struct {
        throng_kind_def kind;
        uint64_t more;
    } later;
    memset(&later, UNTOUCHED, sizeof later);
    const size_t earlier = offsetof(throng_kind_def, mass);
    OK(throng_get_default("kind", &later, earlier, &why));
    assert_true(later.kind.size == earlier && later.kind.radius == 0.3 && later.kind.fov == 360);
    assert_int_equal(((uint8_t *)&later)[earlier], UNTOUCHED);

    OK(throng_get_default("kind", &later, sizeof later, &why));
    assert_true(later.kind.size == sizeof later && later.kind.mass == 0 && later.more == 0);
    assert_int_equal(throng_get_default_size("kind"), sizeof later.kind);

    REFUSED(throng_get_default("kinds", &later, sizeof later, &why), THRONG_ERROR_INPUT, "'kind'");
    REFUSED(throng_get_default("kind", &later, 0, &why), THRONG_ERROR_INPUT, "size of 0");
    REFUSED(throng_get_default("kind", &later, SIZE_MAX, &why), THRONG_ERROR_INPUT, "size of");
}

TEST(the_checksum_is_that_of_zlib) {
    const uInt most = 40;
    for (uInt size = 0; size < most; size++) {
        assert_int_equal(tg_crc32(YAML + size, size), crc32(0, (const Bytef *)YAML + size, size));
    }
    static uint8_t noise[40000];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)(i * i * 2654435761U >> 13);
    }
    for (uInt size = 2390; size < sizeof noise; size += size < 2430 ? 1 : 997) {
        assert_int_equal(tg_crc32(noise + 1, size), crc32(0, noise + 1, size));
    }
}

TEST(a_snapshot_in_memory_is_the_file_and_goes_on) {
    throng_sim *sim = start(NULL);
    void *bytes;
    size_t size;
    OK(throng_sim_save_bytes(sim, &bytes, &size, &why));
    OK(throng_sim_save(sim, scratch_path("群れ.throng"), &why));
    const tg_bytes file = file_content(scratch_path("群れ.throng"));
    assert_int_equal(size, file.size);
    assert_memory_equal(bytes, file.data, size);
    const uint64_t hash = hash_after(sim, TICKS);
    throng_sim_destroy(sim);

    memcpy(file.data + 1, bytes, size); /* at an odd address */
    throng_bytes_free(bytes);
    REFUSED(throng_sim_load_bytes(file.data + 1, size / 2, NULL, &sim, &why), THRONG_ERROR_INPUT,
            "cut off");
    assert_null(sim);
    OK(throng_sim_load_bytes(file.data + 1, size, NULL, &sim, &why));
    free(file.data);
    assert_int_equal(hash_after(sim, TICKS), hash);
    throng_sim_destroy(sim);
}

static void assert_columns(throng_frame *frame, const uint32_t *ids, size_t count) {
    static double table[NPCS][THRONG_FIELD_VARIABLE + 1];
    throng_column columns[TG_COUNT_OF(*table)];
    for (size_t i = 0; i < TG_COUNT_OF(columns); i++) {
        columns[i] =
            (throng_column){(throng_field)i, THRONG_DOUBLE, "age", &table[0][i], sizeof *table};
    }
    OK(throng_frame_columns(frame, ids, count, columns, TG_COUNT_OF(columns), &why));
    for (size_t i = 0; i < count; i++) {
        throng_npc n;
        double age;
        OK(throng_frame_npc(frame, ids ? ids[i] : (uint32_t)table[i][THRONG_FIELD_ID], &n, &why));
        OK(throng_frame_variable(frame, "age", &n.id, 1, &age, &why));
        const double wanted[] = {n.id,         n.group,      n.state,      n.arrived,
                                 n.ordered,    n.cut_off,    n.on_link,    n.position.x,
                                 n.position.y, n.position.z, n.velocity.x, n.velocity.y,
                                 n.velocity.z, n.health,     n.heading,    age};
        assert_memory_equal(table[i], wanted, sizeof wanted);
        assert_true(n.id == ANTS ? isnan(age) : age > 2);
        assert_true(ids || i == 0 || table[i - 1][THRONG_FIELD_ID] < n.id);
    }
}

TEST(columns_hold_what_the_npcs_do) {
    throng_sim *sim = start(NULL);
    const uint32_t ids[] = {ANTS, 7, 900, 7};
    throng_frame *frame;
    OK(throng_sim_remove(sim, (uint32_t[]){3}, 1, &why));
    OK(throng_sim_order(sim, ids + 1, 1, &(throng_place){THRONG_PLACE_POINT, .point = {2, 2, 0}},
                        &why));
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    assert_columns(frame, NULL, NPCS - 1);
    assert_columns(frame, ids, TG_COUNT_OF(ids));
    throng_sim_destroy(sim);
}

static throng_status read_ages(const void *frame, throng_error *error) {
    float ages[2];
    const throng_column column = {THRONG_FIELD_VARIABLE, THRONG_FLOAT, "age", ages, 0};
    return throng_frame_columns((throng_frame *)frame, (uint32_t[]){1, 2}, 2, &column, 1, error);
}

TEST(columns_touch_only_their_own_bytes) {
    throng_sim *sim = start(NULL);
    throng_frame *frame;
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    uint8_t bytes[12];
    uint8_t wanted[sizeof bytes];
    memset(bytes, UNTOUCHED, sizeof bytes);
    memset(wanted, UNTOUCHED, sizeof bytes);
    uint32_t groups[2] = {0};
    const uint32_t ids[] = {ANTS, 0, NPCS};
    const throng_column health = {THRONG_FIELD_HEALTH, THRONG_FLOAT, NULL, bytes + 1, 5};
    const struct {
        throng_column column;
        const char *words;
    } faults[] = {
        {{THRONG_FIELD_X, THRONG_UINT32, NULL, groups, 0}, "THRONG_FIELD_X has fractions"},
        {{THRONG_FIELD_X, THRONG_FLOAT, NULL, groups, 3}, "column 1 has a stride of 3"},
        {{(throng_field)99, THRONG_FLOAT, NULL, groups, 0}, "field 99"},
        {{THRONG_FIELD_X, (throng_number_type)9, NULL, groups, 0}, "type 9"},
        {{THRONG_FIELD_VARIABLE, THRONG_FLOAT, "aeg", groups, 0}, "'aeg'"}};
    for (size_t i = 0; i < TG_COUNT_OF(faults); i++) {
        const throng_column columns[] = {health, faults[i].column};
        REFUSED(throng_frame_columns(frame, ids, 2, columns, 2, &why), THRONG_ERROR_INPUT,
                faults[i].words);
    }
    REFUSED(throng_frame_columns(frame, ids, 3, &health, 1, &why), THRONG_ERROR_STALE, "NPC 1501");
    REFUSED(throng_frame_columns(frame, NULL, 2, &health, 1, &why), THRONG_ERROR_INPUT, "all 1501");
    assert_memory_equal(bytes, wanted, sizeof bytes);

    const throng_column columns[] = {health, {THRONG_FIELD_GROUP, THRONG_UINT32, NULL, groups, 0}};
    OK(throng_frame_columns(frame, ids, 2, columns, 2, &why));
    memcpy(wanted + 1, &(float){7}, sizeof(float));
    memcpy(wanted + 6, &(float){1}, sizeof(float));
    assert_memory_equal(bytes, wanted, sizeof bytes);
    assert_true(groups[0] == 1 && groups[1] == 0);
    assert_survives_failed_allocations(read_ages, frame);
    throng_sim_destroy(sim);
}

/* A pool of ours plays the host's. With one thread it runs the tasks one by one. */
typedef struct job_system {
    tg_thread_pool *pool;
    throng_task_fn task;
    void *work;
    uint32_t count, calls, most;
} job_system;

static void run_backward(void *context, uint32_t item, uint32_t worker) {
    const job_system *jobs = context;
    (void)worker;
    jobs->task(jobs->work, jobs->count - 1 - item);
}

static void run_tasks(void *user, throng_task_fn task, void *work, uint32_t count) {
    job_system *jobs = user;
    *jobs = (job_system){
        jobs->pool, task, work, count, jobs->calls + 1, count > jobs->most ? count : jobs->most};
    tg_thread_pool_run(jobs->pool, run_backward, jobs, count);
}

TEST(a_job_system_takes_the_place_of_threads_and_changes_no_bit) {
    throng_sim *sim = start(NULL);
    const uint64_t hash = hash_after(sim, 0);
    throng_sim_destroy(sim);
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        job_system jobs = {0};
        OK(tg_thread_pool_create(&(throng_options){.threads = threads}, &jobs.pool, &why));
        throng_options options = throng_default_options();
        options.threads = 4;
        options.run_tasks = run_tasks;
        options.tasks_user = &jobs;
        sim = start(&options);
        assert_int_equal(hash_after(sim, 0), hash);
        assert_true(jobs.calls >= TICKS);
        assert_int_equal(jobs.most, options.threads);
        throng_sim_destroy(sim);
        tg_thread_pool_destroy(jobs.pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_inline_default_is_exported),
        cmocka_unit_test(a_default_takes_the_size_of_an_earlier_or_a_later_header),
        cmocka_unit_test(the_checksum_is_that_of_zlib),
        cmocka_unit_test(a_snapshot_in_memory_is_the_file_and_goes_on),
        cmocka_unit_test(columns_hold_what_the_npcs_do),
        cmocka_unit_test(columns_touch_only_their_own_bytes),
        cmocka_unit_test(a_job_system_takes_the_place_of_threads_and_changes_no_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
