/* A failed allocation is an error, wherever it comes. */
#include "sim/busy.h"

#include "base/error.h"
#include "sim/driver.h"
#include "support/heap.h"
#include "support/scratch.h"

typedef struct job {
    const throng_sim_def *def;
    throng_options options;
    const char *path;
    throng_sim *sim;
} job;

static throng_status command(throng_sim *sim, throng_error *error) {
    const throng_place goal = {THRONG_PLACE_POINT, .point = {30, 3, 9}};
    const throng_place group = place_named(throng_sim_get_def(sim)->groups[1].name);
    const uint32_t ids[] = {1, 2, 3};
    TG_TRY(throng_sim_spawn(sim, 0, 40, NULL, NULL, error));
    TG_TRY(throng_sim_order(sim, ids, 1, &goal, error));
    TG_TRY(throng_sim_order(sim, ids + 1, 1, &group, error));
    TG_TRY(throng_sim_order_chase(sim, ids + 2, 1, 1, error));
    TG_TRY(throng_sim_place(sim, 4, goal.point, error));
    TG_TRY(throng_sim_damage(sim, 5, 99, error));
    TG_TRY(throng_sim_remove(sim, (uint32_t[]){6}, 1, error));
    TG_TRY(throng_sim_set_blocked(sim, (throng_rect){15, 2, 0, 2, 2, 2}, true, error));
    return throng_sim_replace_states(sim, throng_sim_get_def(sim)->kinds, 1, error);
}

static throng_status read_back(throng_sim *sim, throng_error *error) {
    const throng_report *reports;
    const throng_npc *npcs;
    const throng_group_summary *summary;
    throng_frame *frame;
    size_t count;
    TG_TRY(throng_sim_reports(sim, THRONG_NOW, &reports, &count, error));
    TG_TRY(throng_sim_frame(sim, THRONG_DELAYED, &frame, error));
    TG_TRY(throng_frame_near(frame, (throng_circle){.radius = 99}, &npcs, &count, error));
    return throng_sim_summary(sim, 0, &summary, error);
}

static throng_status use(throng_sim *sim, throng_error *error) {
    TG_TRY(command(sim, error));
    for (int tick = 0; tick < 5; tick++) {
        TG_TRY(throng_sim_step(sim, error));
    }
    return read_back(sim, error);
}

static throng_status live(const void *subject, throng_error *error) {
    const job *work = subject;
    throng_sim *sim = NULL;
    throng_status status = throng_sim_create(work->def, &work->options, &sim, error);
    status = status == THRONG_OK ? use(sim, error) : status;
    throng_sim_destroy(sim);
    return status;
}

static throng_status load(const void *subject, throng_error *error) {
    const job *work = subject;
    throng_sim *sim = NULL;
    const throng_status status = throng_sim_load(work->path, &work->options, &sim, error);
    throng_sim_destroy(sim);
    return status;
}

static job job_of(const char *yaml) {
    job work = {.options = cpu_options(1), .path = scratch_path("memory.throng")};
    work.options.delayed_reads = true;
    work.sim = start_lean(yaml, work.options);
    work.def = throng_sim_get_def(work.sim);
    return work;
}

TEST(in_the_life_of_a_simulation) {
    const char *const scenarios[] = {BUSY_TOWN, BUSY_SKY};
    for (size_t i = 0; i < TG_COUNT_OF(scenarios); i++) {
        const job work = job_of(scenarios[i]);
        assert_survives_failed_allocations(live, &work);
        throng_sim_destroy(work.sim);
    }
}

/* Until it succeeds, the file is the old one. */
static throng_status save(const void *subject, throng_error *error) {
    const job *work = subject;
    const throng_status status = throng_sim_save(work->sim, work->path, error);
    FILE *file = fopen(work->path, "rb");
    assert_non_null(file);
    assert_int_equal(fgetc(file) == 'o', status != THRONG_OK);
    assert_int_equal(fclose(file), 0);
    return status;
}

TEST(in_saving_and_loading) {
    const char *const scenarios[] = {BUSY_TOWN, BUSY_SKY};
    for (size_t i = 0; i < TG_COUNT_OF(scenarios); i++) {
        const job work = job_of(scenarios[i]);
        step(work.sim, 50);
        give_every_command(work.sim);
        assert_true(hash_of(work.sim) != 0);
        scratch_text("memory.throng", "old");
        assert_survives_failed_allocations(save, &work);
        assert_survives_failed_allocations(load, &work);
        throng_sim_destroy(work.sim);
    }
}

static throng_status start_and_step(const void *subject, throng_error *error) {
    const job *work = subject;
    throng_sim *sim = NULL;
    throng_status status = throng_sim_create(work->def, &work->options, &sim, error);
    for (int tick = 0; tick < 3 && status == THRONG_OK; tick++) {
        status = throng_sim_step(sim, error);
    }
    if (sim && status != THRONG_OK) {
        uint64_t hash;
        REFUSED(throng_sim_step(sim, &why), THRONG_ERROR_INPUT, "can only be destroyed");
        REFUSED(throng_sim_hash(sim, &hash, &why), THRONG_ERROR_INPUT, "can only be destroyed");
        REFUSED(throng_sim_save(sim, work->path, &why), THRONG_ERROR_INPUT,
                "can only be destroyed");
    }
    throng_sim_destroy(sim);
    return status;
}

TEST(on_opengl_and_a_failed_step_is_the_last) {
    job work = job_of("world: {size: [9, 9]}\nkinds: {k: {}}\ngroups: {g: {kind: k}}\n");
    work.options = lesser_driver("4.3", 1 << 24);
    work.options.threads = 2;
    assert_survives_failed_allocations(start_and_step, &work);
    throng_sim_destroy(work.sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_the_life_of_a_simulation),
                                       cmocka_unit_test(in_saving_and_loading),
                                       cmocka_unit_test(on_opengl_and_a_failed_step_is_the_last)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
