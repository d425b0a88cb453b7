/* throng sweep */
#include "app/cli/clock.h"
#include "app/cli/engine.h"
#include "app/commands.h"
#include "app/output/json.h"
#include "app/platform/process.h"
#include "app/sweep/isolate.h"
#include "app/sweep/progress.h"
#include "app/sweep/publish.h"
#include "app/sweep/sheets.h"
#include "app/sweep/trial.h"
#include "base/text.h"
#include "throng_internal.h"

/* The files are rewritten after every run, while that takes under a second and this share. */
static const double PUBLISHING_SHARE = 0.05;

static const tg_sweep_settings DEFAULTS = {
    .repeat = 1, .warmup = 10, .ticks = TG_UNSET, .backend = TG_UNSET};

static const tg_option OPTIONS[] = {
    {"--out", "DIR", "The folder for the results", TG_TEXT(tg_sweep_settings, out)},
    {"--vary", "KEY=A,B,C", "Values of a scenario key, `backend` or `threads`; may repeat",
     TG_LIST(tg_sweep_settings, vary)},
    {"--npcs", "A,B,C", "Totals to share among the groups, in proportion",
     TG_TEXT(tg_sweep_settings, npcs)},
    {"--map-size", "A,B,C", "Sizes to stretch the world to: the longest side, or WxH",
     TG_TEXT(tg_sweep_settings, map_size)},
    {"--repeat", "N", "Run each case with N seeds (1)",
     TG_WHOLE(tg_sweep_settings, repeat, 1, TG_MAX_RUNS)},
    {"--render", NULL, "Draw every tick, and add the mean and lowest FPS",
     TG_FLAG(tg_sweep_settings, render)},
    {"--warmup", "N", "Leave the first N ticks, up to half, out of the timings (10)",
     TG_WHOLE(tg_sweep_settings, warmup, 0, UINT32_MAX)},
    {"--timeout", "SECONDS", "Fail a run that takes longer (no limit)",
     TG_NUMBER(tg_sweep_settings, timeout, 0, 1e9)},
    {"--plot", "COLUMN", "Plot this column, in the report and as SVG; may repeat",
     TG_LIST(tg_sweep_settings, plots)},
    {"--retry", NULL, "Run again what failed before", TG_FLAG(tg_sweep_settings, retry)},
    {"--restart", NULL, "Discard every run that DIR holds", TG_FLAG(tg_sweep_settings, restart)},
    {"--rank", "I/N", "Take share I of N, from 0 (as mpirun or Slurm says)",
     TG_TEXT(tg_sweep_settings, rank)},
    TG_SET_OPTION(tg_sweep_settings, overrides),
    {"--ticks", "N", "Run up to tick N (the scenario's `ticks`)",
     TG_WHOLE(tg_sweep_settings, ticks, 0, UINT32_MAX)},
    TG_BACKEND_OPTION(tg_sweep_settings, backend),
    TG_DEVICE_OPTION(tg_sweep_settings, device),
    TG_THREADS_OPTION(tg_sweep_settings, threads),
    {"--json", NULL, "Print the summary as one JSON object", TG_FLAG(tg_sweep_settings, json)},
    {0},
};

typedef struct sweeper {
    const tg_sweep_settings *settings;
    char *const *words;
    tg_rank rank;
    tg_plan plan;
    tg_store store;
    tg_table table;
    tg_sweep_progress progress;
    double publishing_s;
    bool gpu_stopped;      /* in some run */
    tg_sweep_trial trial;  /* the present run */
    TG_ARRAY(char) fields; /* and what it has sent */
} sweeper;

static tg_label label_of_run(const tg_plan *plan, size_t run) {
    const tg_case *its_case = &plan->cases[run / plan->repeats];
    tg_label label = tg_plan_label(plan, run / plan->repeats, NULL);
    const size_t used = strlen(label.text);
    if (plan->repeats > 1 && its_case->loads) {
        (void)snprintf(label.text + used, sizeof label.text - used, ", seed %u",
                       its_case->seed + (uint32_t)(run % plan->repeats));
    }
    return label;
}

static double work_of_run(const tg_plan *plan, size_t run) {
    return plan->cases[run / plan->repeats].work;
}

static void show_progress(sweeper *s, double share) {
    tg_sweep_progress_show(&s->progress, label_of_run(&s->plan, s->trial.run).text,
                           share * work_of_run(&s->plan, s->trial.run));
}

static bool append(sweeper *s, const char *text) {
    const size_t size = strlen(text) + 1;
    if (!TG_RESERVE(s->fields, s->fields.count + size)) {
        return false;
    }
    memcpy(s->fields.items + s->fields.count, text, size);
    s->fields.count += size;
    return true;
}

static bool receive(void *user, const char *name, const char *value) {
    double share = 0;
    if (strcmp(name, TG_TRIAL_PROGRESS) != 0) {
        return append(user, name) && append(user, value);
    }
    if (tg_parse_number(value, &share)) {
        show_progress(user, share);
    }
    return true;
}

static throng_status work(void *user, FILE *channel, throng_error *error) {
    return tg_trial_run(&((sweeper *)user)->trial, channel, error);
}

/* How the run ended goes in `outcome`. This itself fails only if the sweep must stop. */
static throng_status attempt(sweeper *s, throng_error *outcome, throng_error *error) {
    const size_t case_index = s->trial.run / s->plan.repeats;
    tg_input input;
    const bool loaded = tg_plan_load(&s->plan, case_index, &input, outcome) == THRONG_OK;
    throng_status status = THRONG_OK;
    if (!tg_plan_holds(&s->plan, case_index, loaded ? input.def : NULL)) {
        status = TG_FAIL(error, THRONG_ERROR_INPUT,
                         "%s: it or its map changed during the sweep, which stops rather than mix "
                         "the two; run it again",
                         tg_plan_value(&s->plan, case_index, "scenario"));
    } else if (loaded) {
        s->trial.input = &input;
        const tg_trial_ticket ticket = tg_ticket_of_trial(&s->trial);
        status = tg_job_run(&(tg_job){work, receive, s, s->settings->timeout, ticket.text}, outcome,
                            error);
        s->trial.input = NULL;
    }
    tg_input_free(&input);
    return status;
}

static throng_status make_run(sweeper *s, size_t run, throng_error *error) {
    throng_error outcome = {0};
    s->trial.run = run;
    s->fields.count = 0;
    show_progress(s, 0);
    TG_TRY(attempt(s, &outcome, error));
    tg_sweep_progress_end_run(&s->progress, work_of_run(&s->plan, run));
    if (outcome.status != THRONG_OK) {
        const char *cause = outcome.message + (strncmp(outcome.message, "throng: ", 8) ? 0 : 8);
        tg_sweep_progress_clear(&s->progress);
        tg_notice("%s failed: %s", label_of_run(&s->plan, run).text, cause);
        s->gpu_stopped |= outcome.status == THRONG_ERROR_GL && strstr(cause, TG_GPU_STOPPED);
        s->fields.count = 0;
        if (!receive(s, TG_ERROR_FIELD, cause)) {
            return TG_FAIL_MEMORY(error, "a run's results");
        }
    }
    const tg_result result = {true, outcome.status, s->fields.items, s->fields.count};
    return tg_store_add(&s->store, run, result, error);
}

static throng_status publish(sweeper *s, throng_error *error) {
    const double start = tg_clock();
    tg_table_free(&s->table);
    TG_TRY(tg_table_make(&s->table, &s->store, error));
    TG_TRY(tg_publish_results(&s->table, s->words, error));
    s->publishing_s += tg_clock() - start;
    return THRONG_OK;
}

static bool is_due(const sweeper *s, size_t run) {
    const tg_result *result = &s->store.results[run];
    return tg_rank_takes(s->rank, run) &&
           (!result->ended || (s->settings->retry && result->status != THRONG_OK));
}

static void start_progress(sweeper *s) {
    size_t due = 0;
    size_t share = 0;
    double work = 0;
    for (size_t run = 0; run < s->plan.run_count; run++) {
        share += tg_rank_takes(s->rank, run);
        due += is_due(s, run);
        work += is_due(s, run) ? work_of_run(&s->plan, run) : 0;
    }
    if (due < share) {
        tg_notice("%s already holds %zu of the %zu runs; --restart would discard them",
                  s->settings->out, share - due, share);
    }
    if (s->store.unrelated && s->rank.index == 0) {
        tg_notice("%s also holds %zu runs of other scenarios or settings, which are kept but left "
                  "out of the results",
                  s->settings->out, s->store.unrelated);
    }
    s->progress = tg_sweep_progress_start(due, work);
    s->progress.on_terminal &= s->rank.index == 0;
}

static throng_status make_runs(sweeper *s, throng_error *error) {
    start_progress(s);
    if (s->progress.runs > 0) {
        TG_TRY(tg_trial_backend(&s->plan, &s->trial.backend, error));
    }
    for (size_t run = 0; run < s->plan.run_count; run++) {
        if (!is_due(s, run)) {
            continue;
        }
        TG_TRY(make_run(s, run, error));
        if (s->rank.count == 1 && s->progress.runs_done < s->progress.runs &&
            s->publishing_s < 1 + PUBLISHING_SHARE * (tg_clock() - s->progress.start)) {
            TG_TRY(publish(s, error));
        }
    }
    tg_sweep_progress_clear(&s->progress);
    return THRONG_OK;
}

/* A rank succeeds whatever its runs did, or the launcher would end the others. */
static void conclude_share(const sweeper *s) {
    if (s->settings->json) {
        tg_json json = {.file = stdout};
        tg_json_object(&json, NULL);
        tg_json_text(&json, "out", s->settings->out);
        tg_json_whole(&json, "rank", s->rank.index);
        tg_json_whole(&json, "ranks", s->rank.count);
        tg_json_whole(&json, "runs", s->progress.runs);
        tg_json_close(&json);
    } else {
        printf("Rank %u of %u added %zu runs to %s. Once all ranks have ended, run the sweep "
               "alone to merge them.\n",
               s->rank.index, s->rank.count, s->progress.runs, s->store.path);
    }
}

static throng_status conclude(sweeper *s, throng_error *error) {
    const tg_table *table = &s->table;
    TG_TRY(publish(s, error));
    if (table->failed == table->ended) {
        return TG_FAIL(error, s->store.results[0].status,
                       "throng: every run failed, and --retry would try again; the first: %s",
                       tg_table_error(table, 0));
    }
    if (s->settings->json) {
        tg_sheet_json(stdout, table);
    } else {
        tg_sheet_text(stdout, table);
        printf("\nWrote results.csv, summary.csv and report.html in %s\n", s->settings->out);
    }
    if (table->failed) {
        tg_notice("%zu of %zu runs failed; results.csv says why, and --retry would try again",
                  table->failed, table->ended);
    }
    TG_TRY(tg_publish_plots(table, error));
    return s->gpu_stopped
               ? TG_FAIL(error, THRONG_ERROR_GL, "throng: the GPU stopped working during the sweep")
               : THRONG_OK;
}

static throng_status sweep(sweeper *s, const tg_texts *scenarios, throng_error *error) {
    if (tg_process_ticket()) {
        TG_TRY(tg_plan_number(&s->plan, s->settings, scenarios, error));
        tg_trial_redeem(&s->plan, tg_process_ticket());
    }
    if (!s->settings->out) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: sweep needs a folder for its results: --out DIR");
    }
    TG_TRY(tg_rank_find(s->settings->rank, &s->rank, error));
    if (s->settings->restart && s->rank.count > 1) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: with --restart, ranks would discard each other's runs; give "
                       "another --out, or remove the folder first");
    }
    TG_TRY(tg_plan_make(&s->plan, s->settings, scenarios, error));
    s->trial.plan = &s->plan;
    TG_TRY(tg_store_open(&s->store, &s->plan, s->rank, error));
    TG_TRY(make_runs(s, error));
    if (s->rank.count == 1) {
        return conclude(s, error);
    }
    conclude_share(s);
    return THRONG_OK;
}

static throng_status run_command(tg_call *call, throng_error *error) {
    sweeper s = {.settings = call->settings, .words = call->argv};
    const throng_status status = sweep(&s, &call->operands, error);
    tg_sweep_progress_clear(&s.progress);
    tg_free(s.fields.items);
    tg_table_free(&s.table);
    tg_store_close(&s.store);
    tg_plan_free(&s.plan);
    return status;
}

const tg_subcommand tg_sweep_command = {
    .name = "sweep",
    .operands = "SCENARIO... --out DIR",
    .summary = "Run every combination of some values, and write a report",
    .details = "DIR gets results.csv (a row a run), summary.csv (a row a case) and report.html.\n"
               "The same command goes on with a sweep that was stopped, and merges the work of\n"
               "ranks that mpirun or Slurm started.\n\n"
               "  throng sweep " TG_BUILTIN_BATTLE " --npcs 100,1000,10000 --repeat 3 --out battle",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .settings_size = sizeof DEFAULTS,
    .run = run_command,
};
