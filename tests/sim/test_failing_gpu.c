/* A GPU that stops, or gives back garbage, is an error and never a crash or a wrong result. */
#include "sim/busy.h"

#include "sim/dice.h"
#include "sim/driver.h"
#include "sim/sim.h"
#include "support/scratch.h"

static throng_status step_thrice(throng_sim *sim) {
    TG_TRY(throng_sim_step(sim, &why));
    TG_TRY(throng_sim_step(sim, &why));
    return throng_sim_step(sim, &why);
}

static throng_status wait_for_it(throng_sim *sim) {
    return throng_sim_wait(sim, &why);
}

static throng_status hash(throng_sim *sim) {
    uint64_t value;
    return throng_sim_hash(sim, &value, &why);
}

static throng_status check_npc(throng_sim *sim, throng_npc npc) {
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    assert_true(npc.id < sim->mirror.roster.next_id && npc.group < sim->model.def->group_count);
    assert_true(npc.state < tg_archetype_of(&sim->model, npc.group)->kind->state_count);
    assert_true(npc.position.x >= 0 && npc.position.x <= size.x);
    assert_true(npc.position.y >= 0 && npc.position.y <= size.y);
    return THRONG_OK;
}

static throng_status list_frame(throng_sim *sim, throng_timing timing) {
    throng_frame *frame;
    const throng_npc *npcs;
    size_t count;
    TG_TRY(throng_sim_frame(sim, timing, &frame, &why));
    TG_TRY(throng_frame_npcs(frame, &npcs, &count, &why));
    for (size_t i = 0; i < count; i++) {
        TG_TRY(check_npc(sim, npcs[i]));
    }
    return THRONG_OK;
}

static throng_status list(throng_sim *sim) {
    return list_frame(sim, THRONG_NOW);
}

static throng_status list_late(throng_sim *sim) {
    TG_TRY(step_thrice(sim));
    return list_frame(sim, THRONG_DELAYED);
}

static throng_status read_columns(throng_sim *sim) {
    static double table[4096][THRONG_FIELD_VARIABLE];
    throng_column columns[THRONG_FIELD_VARIABLE];
    for (size_t i = 0; i < TG_COUNT_OF(columns); i++) {
        columns[i] =
            (throng_column){(throng_field)i, THRONG_DOUBLE, NULL, &table[0][i], sizeof *table};
    }
    throng_frame *frame;
    size_t count;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    TG_TRY(throng_frame_count(frame, &count, &why));
    assert_true(count <= TG_COUNT_OF(table));
    TG_TRY(throng_frame_columns(frame, NULL, count, columns, TG_COUNT_OF(columns), &why));
    for (size_t i = 0; i < count; i++) {
        assert_true(table[i][THRONG_FIELD_GROUP] < sim->model.def->group_count);
        assert_true(table[i][THRONG_FIELD_X] <= sim->model.world->width);
    }
    return THRONG_OK;
}

static throng_status inspect(throng_sim *sim) {
    static tg_inspection inspection;
    TG_TRY(tg_debug_inspect(sim, 22, &inspection, &why));
    return check_npc(sim, inspection.npc);
}

static throng_status hear(throng_sim *sim) {
    const throng_report *reports;
    size_t count;
    TG_TRY(throng_sim_step(sim, &why));
    TG_TRY(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
    for (size_t i = 0; i < count; i++) {
        const throng_report *report = &reports[i];
        const throng_kind_def *kind = tg_archetype_of(&sim->model, report->group)->kind;
        assert_true(report->from < kind->state_count && report->to < kind->state_count);
        assert_true(report->rule <=
                    kind->transition_count + kind->states[report->from].transition_count);
        assert_true(report->other < sim->mirror.roster.next_id);
    }
    return THRONG_OK;
}

static throng_status sum_up(throng_sim *sim) {
    const throng_group_summary *summary;
    return throng_sim_summary(sim, 0, &summary, &why);
}

static throng_status save(throng_sim *sim) {
    return throng_sim_save(sim, scratch_path("failing.throng"), &why);
}

static throng_status spawn(throng_sim *sim) {
    return throng_sim_spawn(sim, 0, 2, NULL, NULL, &why);
}

static throng_status chase(throng_sim *sim) {
    return throng_sim_order_chase(sim, (uint32_t[]){21}, 1, 22, &why);
}

static throng_status hunt(throng_sim *sim) {
    const throng_place group = place_named(sim->model.def->groups[1].name);
    return throng_sim_order(sim, (uint32_t[]){21}, 1, &group, &why);
}

static throng_status restate(throng_sim *sim) {
    return throng_sim_replace_states(sim, sim->model.def->kinds, 1, &why);
}

/* Every way in which something comes back from the GPU. */
static throng_status (*const READS[])(throng_sim *) = {
    step_thrice, wait_for_it, hash,  list,  list_late, inspect, hear,
    sum_up,      save,        spawn, chase, hunt,      restate, read_columns};

static throng_sim *start_watched(const char *yaml) {
    throng_options options = watched_driver();
    options.delayed_reads = true;
    throng_sim *sim = start_with(yaml, options);
    step(sim, 4);
    return sim;
}

TEST(every_read_finds_out_and_every_later_call_fails) {
    for (size_t read = 0; read < TG_COUNT_OF(READS); read++) {
        throng_sim *sim = start_watched(BUSY_TOWN);
        driver.fault = DRIVER_SKIPS_WORK;
        REFUSED(READS[read](sim), THRONG_ERROR_GL, "has stopped working: it has skipped work");
        driver.fault = DRIVER_WORKS;
        for (size_t later = 0; later < TG_COUNT_OF(READS); later++) {
            REFUSED(READS[later](sim), THRONG_ERROR_GL, "has stopped working");
        }
        throng_sim_destroy(sim);
    }
}

TEST(every_sort_of_failure_is_named_from_creation_on) {
    static const char *const signs[DRIVER_FAULT_COUNT] = {
        [DRIVER_SKIPS_WORK] = "skipped work",    [DRIVER_LOSES_MEMORY] = "skipped work",
        [DRIVER_REPORTS_RESET] = "has reset it", [DRIVER_FAILS_FENCES] = "context is lost",
        [DRIVER_HANGS] = "does not end",         [DRIVER_FAILS_MAPS] = "cannot be read"};
    for (int fault = DRIVER_WORKS + 1; fault < DRIVER_FAULT_COUNT; fault++) {
        throng_sim *sim = start_watched(BUSY_TOWN);
        OK(save(sim));
        driver.fault = (driver_fault)fault;
        REFUSED(step_thrice(sim), THRONG_ERROR_GL, signs[fault]);
        const throng_options options = watched_driver();
        throng_sim *other = NULL;
        driver.fault = (driver_fault)fault;
        REFUSED(throng_sim_create(sim->model.def, &options, &other, &why), THRONG_ERROR_GL,
                signs[fault]);
        driver.fault = (driver_fault)fault;
        REFUSED(throng_sim_load(scratch_path("failing.throng"), &options, &other, &why),
                THRONG_ERROR_GL, signs[fault]);
        assert_null(other);
        throng_sim_destroy(sim);
    }
}

TEST(the_hash_of_a_frame_that_cannot_be_read_is_zero_and_the_next_call_says_why) {
    throng_sim *sim = start_watched(BUSY_TOWN);
    throng_frame *frame = NULL;
    OK(throng_sim_frame(sim, THRONG_NOW, &frame, &why));
    driver.fault = DRIVER_SKIPS_WORK;
    assert_int_equal(throng_frame_hash(frame), 0);
    driver.fault = DRIVER_WORKS;
    assert_int_equal(throng_frame_hash(frame), 0);
    REFUSED(throng_sim_step(sim, &why), THRONG_ERROR_GL, "has stopped working");
    throng_sim_destroy(sim);
}

/* Making a GL simulation is slow, so one goes on after each failure as if there had been none. */
TEST(garbage_is_refused_or_harmless) {
    const char *const scenarios[] = {BUSY_TOWN, BUSY_SKY};
    uint32_t refusals[2] = {0}; /* of NPCs, and of reports */
    for (uint32_t seed = 0; seed < 6; seed++) {
        throng_sim *sim = start_watched(scenarios[seed % 2]);
        driver.random = (tg_random){seed};
        for (int round = 0; round < 400; round++) {
            driver.garbage = 1U << below(&driver.random, 4);
            const throng_status status = READS[below(&driver.random, TG_COUNT_OF(READS))](sim);
            if (status != THRONG_OK && status != THRONG_ERROR_STALE) {
                REFUSED(status, THRONG_ERROR_GL, "has stopped working");
                refusals[strstr(why.message, "report") != NULL]++;
                sim->mirror.backend->fault.status = THRONG_OK;
                sim->mirror.failed = false;
            }
        }
        throng_sim_destroy(sim);
    }
    assert_true(refusals[0] > 100 && refusals[1] > 100);
}

static const char *check_all_that_comes_back(uint32_t seed, const char *yaml) {
    throng_options options = cpu_options(1);
    options.delayed_reads = true;
    throng_sim *sims[] = {start_lean(yaml, options), start_lean(yaml, cpu_options(1))};
    tg_random random = {seed};
    const char *difference = NULL;
    sims[0]->mirror.backend->fallible = true;
    for (int round = 0; round < 20 && !difference; round++) {
        difference = race(&random, sims[0], sims[1], 5);
        OK(list_frame(sims[0], THRONG_DELAYED));
    }
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
    return difference;
}

TEST(nothing_that_the_rules_make_is_taken_for_garbage) {
    check_random_scenarios(15, check_all_that_comes_back);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_read_finds_out_and_every_later_call_fails),
        cmocka_unit_test(every_sort_of_failure_is_named_from_creation_on),
        cmocka_unit_test(
            the_hash_of_a_frame_that_cannot_be_read_is_zero_and_the_next_call_says_why),
        cmocka_unit_test(garbage_is_refused_or_harmless),
        cmocka_unit_test(nothing_that_the_rules_make_is_taken_for_garbage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
