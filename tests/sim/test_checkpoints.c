/* A run that is rolled back at random must match one that never is. */
#include "sim/busy.h"
#include "sim/dice.h"
#include "support/gl.h"
#include "support/heap.h"

enum {
    TICKS = 60,
    HELD = 6
};

/* The commands before each tick follow from these. */
typedef struct script {
    uint64_t seed;
    bool gives_commands;
} script;

static uint64_t mixed(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digest = tg_mix64(digest + ((const uint8_t *)bytes)[i]);
    }
    return digest;
}

/* Plays a tick, and gives a digest of all that a host would then see. */
static uint64_t play_tick(throng_sim *sim, script plan) {
    tg_random random = {tg_mix64(plan.seed * 1000 + throng_sim_tick(sim))};
    while (plan.gives_commands && below(&random, 3) == 0) {
        give_random_command(&random, &sim, 1);
    }
    throng_frame *frame;
    const throng_npc *npcs;
    const throng_report *reports;
    size_t count;
    OK(throng_sim_frame(sim, THRONG_DELAYED, &frame, &why));
    OK(throng_frame_npcs(frame, &npcs, &count, &why));
    uint64_t digest = throng_frame_hash(frame);
    for (size_t i = 0; i < count; i++) {
        digest = tg_mix64(digest + npcs[i].state);
    }
    step(sim, 1);
    OK(throng_sim_reports(sim, THRONG_DELAYED, &reports, &count, &why));
    return mixed(digest + hash_of(sim), reports, count * sizeof *reports);
}

static throng_checkpoint *checkpoint_of(throng_sim *sim) {
    throng_checkpoint *checkpoint;
    OK(throng_sim_checkpoint(sim, &checkpoint, &why));
    assert_int_equal(throng_checkpoint_tick(checkpoint), throng_sim_tick(sim));
    return checkpoint;
}

/* Goes a way that the script does not, and may stop with commands that are yet to be sent. */
static void stray(throng_sim *sim, tg_random *random, script plan) {
    for (uint32_t moves = below(random, 12); moves; moves--) {
        if (plan.gives_commands && below(random, 2)) {
            give_random_command(random, &sim, 1);
        } else {
            step(sim, 1);
        }
    }
}

static const char *go_back_at_random(const char *yaml, throng_options options, script plan,
                                     uint32_t ticks) {
    throng_options on_cpu = cpu_options(1);
    options.delayed_reads = on_cpu.delayed_reads = true;
    throng_sim *straight = start_lean(yaml, on_cpu);
    throng_sim *sim = start_with(yaml, options);
    uint64_t *digests = tg_allocate(ticks, sizeof *digests);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        digests[tick] = play_tick(straight, plan);
    }
    throng_checkpoint *held[HELD] = {checkpoint_of(sim)};
    tg_random random = {plan.seed};
    const char *fault = NULL;
    for (uint32_t reached = 0, tick; !fault && (tick = throng_sim_tick(sim)) < ticks;) {
        throng_checkpoint **chosen = &held[below(&random, HELD)];
        if (tick >= reached && *chosen && below(&random, 4) == 0) {
            reached = tick + 1;
            throng_checkpoint *latest = checkpoint_of(sim);
            stray(sim, &random, plan);
            OK(throng_sim_restore(sim, *chosen, &why));
            const uint32_t back = throng_sim_tick(sim);
            for (uint32_t at = back; !fault && at < ticks && at < back + 4; at++) {
                fault = play_tick(sim, plan) == digests[at]
                            ? NULL
                            : fault_of("tick %u differs after going back to %u", at + 1, back);
            }
            stray(sim, &random, plan);
            OK(throng_sim_restore(sim, latest, &why));
            throng_checkpoint_destroy(latest);
            continue;
        }
        if (below(&random, 2)) {
            throng_checkpoint_destroy(*chosen);
            *chosen = checkpoint_of(sim);
        }
        fault =
            play_tick(sim, plan) == digests[tick] ? NULL : fault_of("tick %u differs", tick + 1);
    }
    fault = fault ? fault : difference_of(straight, sim);
    for (int i = 0; i < HELD; i++) {
        if (i == HELD / 2) {
            throng_sim_destroy(sim);
        }
        throng_checkpoint_destroy(held[i]);
    }
    throng_sim_destroy(straight);
    free(digests);
    return fault;
}

static const char *try_on_cpu(uint32_t seed, const char *yaml) {
    return go_back_at_random(yaml, cpu_options(1 + seed % 2), (script){seed, true}, TICKS);
}

static const char *try_on_gl(uint32_t seed, const char *yaml) {
    return go_back_at_random(yaml, test_gl_options(), (script){seed, true}, TICKS);
}

TEST(random_runs_survive_rollbacks_on_the_cpu) {
    check_random_scenarios(CPU_SEEDS / 2, try_on_cpu);
}

TEST(a_random_run_survives_rollbacks_on_gl) {
    check_random_scenarios(1, try_on_gl);
}

TEST(plans_of_every_sort_survive_rollbacks) {
    assert_null(go_back_at_random(BUSY_TOWN, cpu_options(2), (script){1, false}, 200));
    assert_null(go_back_at_random(BUSY_SKY, cpu_options(2), (script){2, false}, 200));
}

static const char YARD[] = "world: {size: [12, 9]}\nkinds: {k: {}}\ngroups: {g: {kind: k}}\n";

TEST(a_planner_of_the_world_follows_a_restore) {
    throng_sim *sim = start_lean(YARD, cpu_options(1));
    throng_planner *planner;
    const throng_path *path;
    const throng_vec ends[] = {{1, 1, 0}, {10, 1, 0}};
    OK(throng_planner_create(throng_sim_world(sim), NULL, &planner, &why));
    throng_checkpoint *open = checkpoint_of(sim);
    OK(throng_sim_set_blocked(sim, (throng_rect){.x = 6, .w = 1, .h = 9}, true, &why));
    throng_checkpoint *shut = checkpoint_of(sim);
    for (int round = 0; round < 4; round++) {
        OK(throng_sim_restore(sim, round % 2 ? open : shut, &why));
        OK(throng_planner_find(planner, ends[0], ends[1], &path, &why));
        assert_int_equal(path->status, round % 2 ? THRONG_PATH_OK : THRONG_PATH_UNREACHABLE);
    }
    throng_planner_destroy(planner);
    throng_checkpoint_destroy(open);
    throng_checkpoint_destroy(shut);
    throng_sim_destroy(sim);
}

TEST(a_checkpoint_suits_only_its_simulation) {
    throng_sim *sim = start_lean(YARD, cpu_options(1));
    throng_checkpoint *checkpoint = checkpoint_of(sim);
    throng_sim_destroy(sim);
    sim = start_lean(YARD, cpu_options(1));
    REFUSED(throng_sim_restore(sim, checkpoint, &why), THRONG_ERROR_INPUT, "another simulation");
    step(sim, 1);
    throng_checkpoint_destroy(checkpoint);
    throng_sim_destroy(sim);
}

TEST(the_memory_of_a_destroyed_checkpoint_is_used_again) {
    throng_sim *sim = start_lean(BUSY_TOWN, cpu_options(1));
    throng_checkpoint *many[20];
    step(sim, 30);
    for (size_t i = 0; i < TG_COUNT_OF(many); i++) {
        many[i] = checkpoint_of(sim);
    }
    for (size_t i = 0; i < TG_COUNT_OF(many); i++) {
        throng_checkpoint_destroy(many[i]);
    }
    heap_take_total();
    throng_checkpoint_destroy(checkpoint_of(sim));
    assert_int_equal(heap_take_total(), 0);
    throng_sim_destroy(sim);
}

typedef struct rollback {
    throng_sim *sim;
    throng_checkpoint *checkpoint;
} rollback;

static throng_status take_and_restore(const void *subject, throng_error *error) {
    const rollback *work = subject;
    throng_sim *sim = work->sim;
    throng_checkpoint *present;
    throng_status status = throng_sim_checkpoint(sim, &present, error);
    const uint32_t tick = throng_sim_tick(sim);
    status = status == THRONG_OK ? throng_sim_restore(sim, work->checkpoint, error) : status;
    assert_int_equal(throng_sim_tick(sim), status == THRONG_OK ? 20 : tick);
    throng_checkpoint_destroy(present);
    return status;
}

TEST(a_lack_of_memory_changes_nothing) {
    throng_sim *sim = start_lean(BUSY_TOWN, cpu_options(1));
    step(sim, 20);
    const rollback work = {sim, checkpoint_of(sim)};
    step(sim, 40);
    const uint64_t hash = hash_of(sim);
    assert_survives_failed_allocations(take_and_restore, &work);
    step(sim, 40);
    assert_int_equal(hash_of(sim), hash);
    throng_checkpoint_destroy(work.checkpoint);
    throng_sim_destroy(sim);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_runs_survive_rollbacks_on_the_cpu),
        cmocka_unit_test(a_random_run_survives_rollbacks_on_gl),
        cmocka_unit_test(plans_of_every_sort_survive_rollbacks),
        cmocka_unit_test(a_planner_of_the_world_follows_a_restore),
        cmocka_unit_test(a_checkpoint_suits_only_its_simulation),
        cmocka_unit_test(the_memory_of_a_destroyed_checkpoint_is_used_again),
        cmocka_unit_test(a_lack_of_memory_changes_nothing)};
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
