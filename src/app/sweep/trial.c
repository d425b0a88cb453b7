#include "app/sweep/trial.h"

#include <math.h>

#include "app/cli/clock.h"
#include "app/cli/engine.h"
#include "app/output/summary.h"
#include "app/sweep/isolate.h"
#include "app/sweep/scale.h"
#include "app/sweep/store.h"
#include "app/view/offscreen.h"
#include "throng_internal.h"

static const double PROGRESS_SECONDS = 0.2;
static const char PROBE_TICKET[] = "probe";

typedef struct timing {
    uint32_t ticks;
    double seconds, longest;
} timing;

typedef struct trial_state {
    const tg_sweep_trial *trial;
    const tg_sweep_settings *settings;
    FILE *channel;
    tg_arena arena;
    throng_sim_def *def;
    tg_engine engine;
    throng_sim *sim;
    tg_offscreen *offscreen;
    tg_summary summary;
    double next_progress;
} trial_state;

static const char *value_of(const trial_state *r, const char *axis) {
    return tg_plan_value(r->trial->plan, r->trial->run / r->trial->plan->repeats, axis);
}

static throng_status make_def(trial_state *r, throng_error *error) {
    uint32_t numbers[3];
    TG_TRY(tg_def_copy(r->trial->input->def, &r->arena, &r->def, error));
    r->def->seed += (uint32_t)(r->trial->run % r->trial->plan->repeats);
    if (r->settings->ticks != TG_UNSET) {
        r->def->ticks = (uint32_t)r->settings->ticks;
    }
    if (value_of(r, "npcs") && tg_read_npcs(value_of(r, "npcs"), numbers)) {
        TG_TRY(tg_scale_npcs(r->def, numbers[0], error));
    }
    if (value_of(r, "map_size") && tg_read_map_size(value_of(r, "map_size"), numbers)) {
        TG_TRY(tg_scale_map(r->def, numbers, &r->arena, error));
    }
    return THRONG_OK;
}

/* Drawing needs a context even where the CPU simulates. */
static throng_status open_engine(tg_engine *engine, int backend, uint32_t threads,
                                 const tg_sweep_settings *settings, throng_error *error) {
    TG_TRY(tg_engine_open(engine, backend, settings->device, threads, error));
    if (!settings->render || engine->headless.context) {
        return THRONG_OK;
    }
    const throng_status status = tg_headless_open(&engine->headless, settings->device, error);
    return status == THRONG_OK
               ? THRONG_OK
               : TG_FAIL(error, status, "throng: --render needs OpenGL, but %s", error->message);
}

static throng_status set_up(trial_state *r, throng_error *error) {
    int backend = r->trial->backend;
    uint32_t threads = (uint32_t)r->settings->threads;
    if (value_of(r, "backend")) {
        (void)tg_read_backend(value_of(r, "backend"), &backend);
    }
    if (value_of(r, "threads")) {
        (void)tg_read_threads(value_of(r, "threads"), &threads);
    }
    TG_TRY(open_engine(&r->engine, backend, threads, r->settings, error));
    TG_TRY(throng_sim_create(r->def, &r->engine.options, &r->sim, error));
    if (r->settings->render) {
        TG_TRY(tg_offscreen_create(r->sim, r->engine.options.backend, r->engine.headless.loader,
                                   &r->offscreen, error));
    }
    return throng_sim_wait(r->sim, error);
}

static void send_number(const trial_state *r, const char *name, double value) {
    char text[32] = "";
    if (isfinite(value)) {
        (void)snprintf(text, sizeof text, "%.*g", value == floor(value) ? 17 : 10, value);
    }
    tg_job_send(r->channel, name, text);
}

static void send_text(const trial_state *r, const char *name, const char *value) {
    char text[1024];
    (void)snprintf(text, sizeof text, "%c%s", TG_TEXT_MARK, value);
    tg_job_send(r->channel, name, text);
}

static throng_status time_until(trial_state *r, uint32_t last, timing *t, throng_error *error) {
    const double start = tg_clock();
    *t = (timing){0};
    for (double before = start; throng_sim_tick(r->sim) < last && !throng_sim_ended(r->sim);) {
        TG_TRY(throng_sim_step(r->sim, error));
        if (r->offscreen) {
            TG_TRY(tg_offscreen_draw(r->offscreen, error));
        }
        const double now = tg_clock();
        t->ticks++;
        t->longest = fmax(t->longest, now - before);
        before = now;
        if (now >= r->next_progress) {
            send_number(r, TG_TRIAL_PROGRESS, (double)throng_sim_tick(r->sim) / r->def->ticks);
            r->next_progress = now + PROGRESS_SECONDS;
        }
    }
    TG_TRY(throng_sim_wait(r->sim, error));
    t->seconds = tg_clock() - start;
    return THRONG_OK;
}

/* A run that ends while it warms up has only those ticks to show. */
static throng_status time_run(trial_state *r, timing *timed, throng_error *error) {
    const uint32_t half = r->def->ticks / 2;
    timing warming;
    TG_TRY(time_until(r, r->settings->warmup < half ? (uint32_t)r->settings->warmup : half,
                      &warming, error));
    TG_TRY(time_until(r, r->def->ticks, timed, error));
    *timed = timed->ticks ? *timed : warming;
    return THRONG_OK;
}

static void send_summary(const trial_state *r) {
    for (size_t i = 0; i < r->summary.fields.count; i++) {
        const tg_summary_field *field = &r->summary.fields.items[i];
        char name[TG_SUMMARY_DEPTH * (TG_MAX_NAME + 1)] = "";
        for (size_t depth = 0; depth < TG_SUMMARY_DEPTH && field->path[depth]; depth++) {
            const size_t used = strlen(name);
            (void)snprintf(name + used, sizeof name - used, "%s%s", depth ? "." : "",
                           field->path[depth]);
        }
        if (field->text) {
            send_text(r, name, field->text);
        } else {
            send_number(r, name, field->number);
        }
    }
}

static void send_drawing(const trial_state *r, timing timed) {
    enum {
        GL_RENDERER_NAME = 0x1F01
    };
    const char *(*get_string)(unsigned) =
        (const char *(*)(unsigned))r->engine.headless.loader("glGetString");
    send_number(r, "fps_mean", timed.ticks ? timed.ticks / timed.seconds : NAN);
    send_number(r, "fps_min",
                timed.ticks ? fmin(1 / timed.longest, timed.ticks / timed.seconds) : NAN);
    send_text(r, "drawn_by", get_string(GL_RENDERER_NAME));
}

static throng_status measure(trial_state *r, throng_error *error) {
    TG_TRY(make_def(r, error));
    const double start = tg_clock();
    TG_TRY(set_up(r, error));
    tg_run_facts facts = {r->engine.options.backend, (tg_clock() - start) * 1000, 0};
    timing timed;
    TG_TRY(time_run(r, &timed, error));
    facts.ms_per_tick = timed.ticks ? timed.seconds * 1000 / timed.ticks : 0;
    TG_TRY(tg_summary_collect(&r->summary, r->sim, facts, error));
    send_summary(r);
    if (r->offscreen) {
        send_drawing(r, timed);
    }
    if (value_of(r, "map_size")) {
        send_number(r, "map_width", r->def->world->width);
        send_number(r, "map_height", r->def->world->height);
    }
    send_text(r, "version", THRONG_VERSION);
    return THRONG_OK;
}

throng_status tg_trial_run(const tg_sweep_trial *trial, FILE *channel, throng_error *error) {
    trial_state r = {.trial = trial, .settings = trial->plan->settings, .channel = channel};
    const throng_status status = tg_input_locate(trial->input, measure(&r, error), error);
    tg_summary_free(&r.summary);
    tg_offscreen_destroy(r.offscreen);
    throng_sim_destroy(r.sim);
    tg_engine_close(&r.engine);
    tg_arena_free(&r.arena);
    return status;
}

typedef struct probe {
    const tg_plan *plan;
    int backend;
} probe;

static throng_status try_engine(void *user, FILE *channel, throng_error *error) {
    const tg_plan *plan = ((const probe *)user)->plan;
    const int wanted = tg_plan_axis(plan, "backend") ? THRONG_BACKEND_CPU : plan->settings->backend;
    tg_engine engine;
    const throng_status status = open_engine(&engine, wanted, 0, plan->settings, error);
    tg_job_send(channel, "backend", tg_backend_names[engine.options.backend]);
    tg_engine_close(&engine);
    return status;
}

static bool note_backend(void *user, const char *name, const char *value) {
    (void)name;
    return tg_read_backend(value, &((probe *)user)->backend);
}

throng_status tg_trial_backend(const tg_plan *plan, int *backend, throng_error *error) {
    probe p = {.plan = plan};
    throng_error outcome = {0};
    TG_TRY(tg_job_run(&(tg_job){try_engine, note_backend, &p, 0, PROBE_TICKET}, &outcome, error));
    *backend = p.backend;
    *error = outcome;
    return outcome.status;
}

tg_trial_ticket tg_ticket_of_trial(const tg_sweep_trial *trial) {
    tg_trial_ticket ticket;
    (void)snprintf(ticket.text, sizeof ticket.text, "%zu %d", trial->run, trial->backend);
    return ticket;
}

static throng_status load_and_run(void *user, FILE *channel, throng_error *error) {
    tg_sweep_trial trial = *(const tg_sweep_trial *)user;
    tg_input input;
    throng_status status = tg_plan_load(trial.plan, trial.run / trial.plan->repeats, &input, error);
    if (status == THRONG_OK) {
        trial.input = &input;
        status = tg_trial_run(&trial, channel, error);
    }
    tg_input_free(&input);
    return status;
}

void tg_trial_redeem(const tg_plan *plan, const char *ticket) {
    if (strcmp(ticket, PROBE_TICKET) == 0) {
        tg_job_work(&(tg_job){try_engine, .user = &(probe){.plan = plan}}, stdout);
    }
    char *rest = NULL;
    tg_sweep_trial trial = {plan, .run = strtoul(ticket, &rest, 10) % plan->run_count};
    trial.backend = (int)strtol(rest, NULL, 10);
    tg_job_work(&(tg_job){load_and_run, .user = &trial}, stdout);
}
