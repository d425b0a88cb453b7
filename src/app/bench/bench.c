/* throng bench */
#include "app/bench/result.h"
#include "app/cli/clock.h"
#include "app/cli/engine.h"
#include "app/commands.h"
#include "app/run/start.h"
#include "app/run/verify.h"

typedef struct bench_settings {
    tg_start_settings start;
    int backend;
    const char *device;
    int64_t threads;
    bool mutes_reports, calls, passes, rollback, verify, json;
} bench_settings;

static const bench_settings DEFAULTS = {.start.ticks = TG_UNSET, .backend = TG_UNSET};

static const tg_option OPTIONS[] = {
    TG_SET_OPTION(bench_settings, start.overrides),
    TG_TICKS_OPTION(bench_settings, "Run up to tick N (the scenario's `ticks`)"),
    TG_BACKEND_OPTION(bench_settings, backend),
    TG_DEVICE_OPTION(bench_settings, device),
    TG_THREADS_OPTION(bench_settings, threads),
    {"--mute-reports", NULL, "Run as a host that wants no reports",
     TG_FLAG(bench_settings, mutes_reports)},
    {"--calls", NULL, "Go on, to time reading, hashing, saving and spawning",
     TG_FLAG(bench_settings, calls)},
    {"--passes", NULL, "Run again, to time each pass", TG_FLAG(bench_settings, passes)},
    {"--rollback", NULL, "Run again, to time a checkpoint and a restore in each tick",
     TG_FLAG(bench_settings, rollback)},
    {"--verify", NULL, "Run again, to compare gl with cpu at every tick",
     TG_FLAG(bench_settings, verify)},
    {"--json", NULL, "Print one JSON object a scene", TG_FLAG(bench_settings, json)},
    {0},
};

static const char *const SUITE[] = {"builtin:open-field", "builtin:war", "builtin:city",
                                    "builtin:flight", "builtin:million"};

typedef struct bench {
    const bench_settings *settings;
    tg_input input;
    tg_engine engine;
    throng_sim *sim, *twin;
    uint32_t last_tick;
    tg_bench_result result;
} bench;

static throng_status start_afresh(bench *b, throng_error *error) {
    throng_sim_destroy(b->sim);
    b->sim = NULL;
    TG_TRY(tg_start_sim(&b->settings->start, &b->input, &b->engine.options, &b->sim, error));
    return tg_start_last_tick(&b->settings->start, &b->input, b->sim, &b->last_tick, error);
}

static throng_status note_outcome(throng_sim *sim, tg_bench_result *result, throng_error *error) {
    double distance = 0;
    for (uint32_t i = 0; i < throng_sim_get_def(sim)->group_count; i++) {
        const throng_group_summary *group = NULL;
        TG_TRY(throng_sim_summary(sim, i, &group, error));
        result->npcs += group->count;
        result->dead += group->dead;
        distance += group->mean_distance * group->count;
    }
    result->mean_distance = result->npcs > 0 ? distance / result->npcs : 0;
    result->ticks = throng_sim_tick(sim);
    (void)snprintf(result->renderer, sizeof result->renderer, "%s", throng_sim_renderer(sim));
    return throng_sim_hash(sim, &result->hash, error);
}

static throng_status time_ticks(bench *b, throng_error *error) {
    const bench_settings *settings = b->settings;
    const double start = tg_clock();
    TG_TRY(tg_start_read(&settings->start, b->result.scene, &b->input, error));
    TG_TRY(tg_engine_open(&b->engine, settings->verify ? THRONG_BACKEND_GL : settings->backend,
                          settings->device, settings->threads, error));
    b->engine.options.muted_reports = settings->mutes_reports ? THRONG_ALL_REPORTS : 0;
    TG_TRY(start_afresh(b, error));
    TG_TRY(tg_time_ticks(b->sim, b->last_tick, &b->result.times, error));
    b->result.backend = b->engine.options.backend;
    b->result.first_tick_ms = (b->result.times.first_tick_at - start) * 1000;
    return note_outcome(b->sim, &b->result, error);
}

/* Apart from the ticks' times, since waiting for each pass slows a GPU. */
static throng_status time_passes(bench *b, throng_error *error) {
    tg_tick_times times;
    TG_TRY(start_afresh(b, error));
    tg_debug_time_passes(b->sim, true);
    TG_TRY(tg_time_ticks(b->sim, b->last_tick, &times, error));
    b->result.has_passes = true;
    b->result.passes = times.passes;
    return THRONG_OK;
}

/* The hash is then that of this run, so that a fault of the rollbacks shows. */
static throng_status time_rollbacks(bench *b, throng_error *error) {
    TG_TRY(start_afresh(b, error));
    TG_TRY(tg_time_rollbacks(b->sim, b->last_tick, &b->result.rollbacks, error));
    return throng_sim_hash(b->sim, &b->result.hash, error);
}

static throng_status compare(bench *b, throng_error *error) {
    throng_options options = b->engine.options;
    options.backend = THRONG_BACKEND_CPU;
    TG_TRY(start_afresh(b, error));
    TG_TRY(tg_start_sim(&b->settings->start, &b->input, &options, &b->twin, error));
    TG_TRY(tg_verify(b->sim, b->twin, b->last_tick, &b->result.difference, error));
    b->result.compared = true;
    b->result.compared_ticks = throng_sim_tick(b->sim);
    return THRONG_OK;
}

static throng_status measure(bench *b, throng_error *error) {
    TG_TRY(time_ticks(b, error));
    if (b->settings->calls) {
        TG_TRY(tg_time_calls(b->sim, b->result.calls_ms, error));
        b->result.has_calls = true;
    }
    if (b->settings->passes) {
        TG_TRY(time_passes(b, error));
    }
    if (b->settings->rollback) {
        TG_TRY(time_rollbacks(b, error));
    }
    return b->settings->verify ? compare(b, error) : THRONG_OK;
}

static throng_status bench_scene(tg_call *call, const char *scene, throng_error *error) {
    bench b = {.settings = call->settings, .result.scene = scene};
    const throng_status status = measure(&b, error);
    if (status == THRONG_OK) {
        (b.settings->json ? tg_bench_print_json : tg_bench_print_text)(&b.result);
        (void)fflush(stdout);
        call->answer_is_no = call->answer_is_no || b.result.difference.found;
    }
    throng_sim_destroy(b.twin);
    throng_sim_destroy(b.sim);
    tg_engine_close(&b.engine);
    tg_input_free(&b.input);
    return status;
}

static throng_status bench_command(tg_call *call, throng_error *error) {
    const bench_settings *settings = call->settings;
    if (settings->verify && settings->backend == THRONG_BACKEND_CPU) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: --verify compares gl with cpu; leave out --backend cpu");
    }
    const bool named = call->operands.count > 0;
    for (size_t i = 0; i < (named ? call->operands.count : TG_COUNT_OF(SUITE)); i++) {
        TG_TRY(bench_scene(call, named ? call->operands.items[i] : SUITE[i], error));
    }
    return THRONG_OK;
}

const tg_subcommand tg_bench_command = {
    .name = "bench",
    .operands = "[SCENARIO...]",
    .summary = "Time the ticks of scenarios, without the compiling of shaders",
    .details = "With no SCENARIO: builtin:open-field, builtin:war, builtin:city, builtin:flight\n"
               "and builtin:million. If --verify finds a difference, the exit status is 1.",
    .max_operands = SIZE_MAX,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .settings_size = sizeof DEFAULTS,
    .run = bench_command,
};
