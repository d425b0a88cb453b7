/* What must hold of every scenario under any commands. Three simulations of each run side by side:
 * one that is observed in every tick, one that nobody reads until the end, and one that is read,
 * saved and resumed at random moments. THRONG_SEEDS=FIRST:END tries other seeds. */
#include "sim/observer.h"
#include "support/gl.h"
#include "support/scratch.h"

enum {
    TICKS = 64
};

enum {
    OBSERVED,
    UNREAD,
    RESUMED,
    RUNS
};

typedef struct trial {
    tg_random random;
    throng_sim *sims[RUNS];
    uint64_t digests[RUNS];
    observer observer;
} trial;

static evidence found;

static void take_reports(trial *t, int run, throng_timing timing) {
    const throng_report *reports = NULL;
    size_t count = 0;
    OK(throng_sim_reports(t->sims[run], timing, &reports, &count, &why));
    t->digests[run] = digest_reports(t->digests[run], reports, count);
}

static const char *compare(trial *t, int run) {
    take_reports(t, run, THRONG_NOW);
    const char *difference = difference_of(t->sims[OBSERVED], t->sims[run]);
    if (!difference && t->digests[run] != t->observer.digest) {
        difference = "the reports differ";
    }
    return difference ? fault_of("the %s run departs from the observed: %s",
                                 run == UNREAD ? "unread" : "resumed", difference)
                      : NULL;
}

/* It goes on from its own snapshot or the observed run's, and on the CPU, since a load on GL would
 * compile shaders for just that scenario. */
static const char *save_and_resume(trial *t) {
    const int source = below(&t->random, 3) ? RESUMED : OBSERVED;
    const char *path = scratch_path("trial.throng");
    const throng_options on_cpu = cpu_options(1);
    throng_sim *loaded = NULL;
    OK(throng_sim_save(t->sims[source], path, &why));
    if (throng_sim_load(path, &on_cpu, &loaded, &why) != THRONG_OK) {
        return fault_of("a save does not load: %s", why.message);
    }
    throng_sim_destroy(t->sims[RESUMED]);
    t->sims[RESUMED] = loaded;
    t->digests[RESUMED] = source == OBSERVED ? t->observer.digest : t->digests[RESUMED];
    return NULL;
}

static const char *disturb(trial *t) {
    if (below(&t->random, 24) == 0) {
        return save_and_resume(t);
    }
    return below(&t->random, 6) == 0 ? compare(t, RESUMED) : NULL;
}

static const char *run_tick(trial *t) {
    const char *fault = disturb(t);
    while (!fault && below(&t->random, 3) == 0) {
        const drawn_command given = give_random_command(&t->random, t->sims, RUNS);
        fault = observe_command(&t->observer, &given);
        fault = fault ? fault : disturb(t);
    }
    fault = fault ? fault : observe_step(&t->observer);
    for (int run = UNREAD; run < RUNS; run++) {
        step(t->sims[run], 1);
        take_reports(t, run, THRONG_DELAYED);
    }
    return fault;
}

static const char *try_with(uint32_t seed, const char *yaml, throng_options options) {
    trial t = {.random = {seed}};
    throng_options observed = cpu_options(1);
    observed.delayed_reads = true;
    t.sims[OBSERVED] = start_lean(yaml, observed);
    t.sims[UNREAD] = start_with(yaml, options);
    t.sims[RESUMED] = start_with(yaml, options);
    const char *fault = observer_start(&t.observer, t.sims[OBSERVED], &found);
    while (!fault && throng_sim_tick(t.sims[OBSERVED]) < TICKS) {
        fault = run_tick(&t);
    }
    fault = fault ? fault : compare(&t, UNREAD);
    fault = fault ? fault : compare(&t, RESUMED);
    static char message[640];
    (void)snprintf(message, sizeof message, "by tick %u, %s", throng_sim_tick(t.sims[OBSERVED]),
                   fault ? fault : "");
    observer_free(&t.observer);
    for (int run = 0; run < RUNS; run++) {
        throng_sim_destroy(t.sims[run]);
    }
    return fault ? message : NULL;
}

static const char *try_with_threads(uint32_t seed, const char *yaml) {
    return try_with(seed, yaml, cpu_options(3));
}

static const char *try_with_gl(uint32_t seed, const char *yaml) {
    return try_with(seed, yaml, test_gl_options());
}

TEST(they_hold_on_the_cpu) {
    check_random_scenarios(CPU_SEEDS, try_with_threads);
    if (!getenv("THRONG_SEEDS")) {
        const uint64_t counts[] = {found.steps_by_walls, found.rescues,          found.enemies_seen,
                                   found.enemies_hidden, found.counts,           found.deaths,
                                   found.departures,     found.changes_of_group, found.revivals,
                                   found.strikes,        found.full_states};
        for (size_t i = 0; i < TG_COUNT_OF(counts); i++) {
            assert_in_range(counts[i], i + 1 < TG_COUNT_OF(counts) ? 100 : 20, UINT64_MAX);
        }
    }
}

TEST(they_hold_on_gl) {
    check_random_scenarios(GL_SEEDS, try_with_gl);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(they_hold_on_the_cpu),
                                       cmocka_unit_test(they_hold_on_gl)};
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
