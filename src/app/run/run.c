/* throng run */
#include "app/cli/clock.h"
#include "app/cli/destination.h"
#include "app/cli/engine.h"
#include "app/cli/interrupt.h"
#include "app/cli/progress.h"
#include "app/commands.h"
#include "app/output/summary.h"
#include "app/run/dump.h"
#include "app/run/picture.h"
#include "app/run/start.h"
#include "app/run/trace.h"

typedef struct run_settings {
    tg_start_settings start;
    int backend;
    int64_t threads, every, trace;
    bool json;
    const char *device, *dump, *png, *save;
} run_settings;

static const run_settings DEFAULTS = {
    .start.ticks = TG_UNSET, .backend = TG_UNSET, .every = TG_UNSET, .trace = TG_UNSET};

static const tg_option OPTIONS[] = {
    TG_SET_OPTION(run_settings, start.overrides),
    TG_TICKS_OPTION(run_settings, "Run up to tick N (the scenario's `ticks`)"),
    TG_BACKEND_OPTION(run_settings, backend),
    TG_DEVICE_OPTION(run_settings, device),
    TG_THREADS_OPTION(run_settings, threads),
    {"--json", NULL, "Print the summary as one JSON object", TG_FLAG(run_settings, json)},
    {"--dump", "FILE", "Write every NPC as CSV, at the first, each Kth and the last tick",
     TG_TEXT(run_settings, dump)},
    {"--every", "K", "The K of --dump (1)", TG_WHOLE(run_settings, every, 1, UINT32_MAX)},
    {"--png", "FILE", "Write a picture of the last tick", TG_TEXT(run_settings, png)},
    {"--save", "FILE", "Write a snapshot at the end", TG_TEXT(run_settings, save)},
    TG_RESUME_OPTION(run_settings),
    {"--trace", "ID", "Print one NPC's transitions, and the rules that fired",
     TG_WHOLE(run_settings, trace, 0, UINT32_MAX)},
    {0},
};

typedef struct run_state {
    const run_settings *settings;
    tg_input input;
    tg_engine engine;
    throng_sim *sim;
    tg_dump dump;
    tg_trace trace;
    tg_progress progress;
    uint32_t last_tick;
    double stepping_s;
    tg_run_facts facts;
} run_state;

static throng_status check_settings(const run_settings *settings, const char *path,
                                    throng_error *error) {
    if (settings->every != TG_UNSET && !settings->dump) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: --every needs --dump FILE");
    }
    const char *const outputs[] = {settings->dump, settings->png, settings->save};
    return tg_check_destinations(path, outputs, TG_COUNT_OF(outputs), error);
}

static throng_status set_up(run_state *run, const char *path, throng_error *error) {
    const run_settings *settings = run->settings;
    const double start = tg_clock();
    TG_TRY(tg_start_read(&settings->start, path, &run->input, error));
    TG_TRY(check_settings(settings, path, error));
    TG_TRY(tg_engine_open(&run->engine, settings->backend, settings->device, settings->threads,
                          error));
    TG_TRY(tg_start_sim(&settings->start, &run->input, &run->engine.options, &run->sim, error));
    TG_TRY(throng_sim_wait(run->sim, error));
    run->facts = (tg_run_facts){run->engine.options.backend, (tg_clock() - start) * 1000, 0};
    if (settings->trace != TG_UNSET) {
        run->trace = (tg_trace){settings->json ? stderr : stdout, (uint32_t)settings->trace};
    }
    TG_TRY(tg_trace_check(run->trace, run->sim, error));
    return tg_start_last_tick(&settings->start, &run->input, run->sim, &run->last_tick, error);
}

static bool is_over(const run_state *run) {
    return throng_sim_tick(run->sim) >= run->last_tick || throng_sim_ended(run->sim);
}

static bool dump_is_due(const run_state *run) {
    const int64_t every = run->settings->every == TG_UNSET ? 1 : run->settings->every;
    return run->settings->dump && (throng_sim_tick(run->sim) % every == 0 || is_over(run));
}

/* The wait for the GPU counts as the tick's time, and the writing of the dump does not. */
static throng_status step(run_state *run, throng_error *error) {
    const double start = tg_clock();
    TG_TRY(throng_sim_step(run->sim, error));
    if (dump_is_due(run) || is_over(run)) {
        TG_TRY(throng_sim_wait(run->sim, error));
    }
    run->stepping_s += tg_clock() - start;
    TG_TRY(tg_trace_step(run->trace, run->sim, error));
    return dump_is_due(run) ? tg_dump_tick(&run->dump, run->sim, error) : THRONG_OK;
}

static throng_status simulate(run_state *run, throng_error *error) {
    const uint32_t first = throng_sim_tick(run->sim);
    if (run->settings->dump) {
        tg_interrupt_defer();
        TG_TRY(tg_dump_open(&run->dump, run->settings->dump, run->sim, error));
        TG_TRY(tg_dump_tick(&run->dump, run->sim, error));
    }
    run->progress = tg_progress_start("tick", first, run->last_tick);
    run->progress.on_terminal = run->progress.on_terminal && !run->trace.file;
    while (!is_over(run)) {
        if (tg_interrupted()) {
            return TG_FAIL(error, THRONG_ERROR_SYSTEM, "throng: interrupted");
        }
        TG_TRY(step(run, error));
        tg_progress_update(&run->progress, throng_sim_tick(run->sim));
    }
    tg_progress_clear(&run->progress);
    const uint32_t steps = throng_sim_tick(run->sim) - first;
    run->facts.ms_per_tick = steps > 0 ? run->stepping_s * 1000 / steps : 0;
    return tg_trace_end(run->trace, run->sim, error);
}

static throng_status run_to_end(run_state *run, const char *path, throng_error *error) {
    const run_settings *settings = run->settings;
    TG_TRY(set_up(run, path, error));
    TG_TRY(simulate(run, error));
    if (settings->save) {
        TG_TRY(throng_sim_save(run->sim, settings->save, error));
    }
    if (settings->dump) {
        TG_TRY(tg_output_commit(&run->dump.output, error));
    }
    if (settings->png) {
        TG_TRY(tg_picture_save(run->sim, settings->png, error));
    }
    return tg_summary_print(run->sim, run->facts, settings->json, error);
}

static throng_status run_command(tg_call *call, throng_error *error) {
    run_state run = {.settings = call->settings};
    const throng_status status = run_to_end(&run, tg_call_operand(call), error);
    tg_progress_clear(&run.progress);
    tg_dump_close(&run.dump);
    throng_sim_destroy(run.sim);
    tg_engine_close(&run.engine);
    tg_input_free(&run.input);
    return status;
}

const tg_subcommand tg_run_command = {
    .name = "run",
    .operands = "SCENARIO",
    .summary = "Simulate with no window, and print a summary",
    .details = "SCENARIO is a YAML file, or " TG_BUILTIN_BATTLE ".",
    .max_operands = 1,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .settings_size = sizeof DEFAULTS,
    .run = run_command,
};
