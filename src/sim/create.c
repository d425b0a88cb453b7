/* The life of a simulation. */
#include "cpu/cpu.h"
#include "def/layouts.h"
#include "gl/gl.h"
#include "sim/sim.h"

/* A driver's compiler needs some 100 MB for a moment, which should not come on top of a large
 * crowd's. For a small one it runs after the first plans, when more features are certain. */
enum {
    LEAST_TO_COMPILE_EARLY = 500000
};

_Static_assert(offsetof(throng_options, waivers) % _Alignof(throng_options) == 0 &&
                   offsetof(throng_options, run_tasks) % _Alignof(throng_options) == 0 &&
                   offsetof(throng_options, muted_reports) % _Alignof(throng_options) == 0,
               "a new member lies past the padding of the struct that earlier hosts have");

static throng_status read_options(const throng_options *given, throng_options *options,
                                  throng_error *error) {
    *options = throng_default_options();
    if (!given) {
        return THRONG_OK;
    }
    if (given->size < offsetof(throng_options, delayed_reads) || given->size > sizeof *options) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the options have a size of %u; start them from throng_default_options()",
                       given->size);
    }
    memcpy(options, given, given->size);
    if (options->waivers & ~(uint32_t)(THRONG_WAIVE_COMMANDS | THRONG_WAIVE_GL_STATE)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the waivers are 0x%x; use THRONG_WAIVE_COMMANDS and THRONG_WAIVE_GL_STATE",
                       options->waivers);
    }
    if (options->muted_reports > THRONG_ALL_REPORTS) {
        return TG_FAIL(
            error, THRONG_ERROR_INPUT,
            "the muted reports are 0x%x; use 1 << THRONG_REPORT_*, or THRONG_ALL_REPORTS",
            options->muted_reports);
    }
    if (options->backend != THRONG_BACKEND_CPU && options->backend != THRONG_BACKEND_GL) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the back end is %d; use THRONG_BACKEND_CPU or THRONG_BACKEND_GL",
                       (int)options->backend);
    }
    return THRONG_OK;
}

static throng_status start_backend(throng_sim *sim, const throng_options *options,
                                   throng_error *error) {
    TG_TRY(tg_thread_pool_create(options, &sim->threads, error));
    tg_backend_def def = {.dims = sim->model.dims,
                          .threads = sim->threads,
                          .gl_loader = options->gl_loader,
                          .saves_gl_state = !(options->waivers & THRONG_WAIVE_GL_STATE)};
    tg_ground_measure(sim->model.world, &def);
    tg_backend *backend;
    TG_TRY((options->backend == THRONG_BACKEND_GL ? tg_gl_create : tg_cpu_create)(&def, &backend,
                                                                                  error));
    TG_TRY(tg_mirror_init(&sim->mirror, &sim->model, backend, error));
    sim->mirror.threads = sim->threads;
    sim->mirror.params.muted_events =
        options->muted_reports & 1U << THRONG_REPORT_HIT ? EVENT_HIT : 0;
    sim->mirror.expects_commands = !(options->waivers & THRONG_WAIVE_COMMANDS);
    return THRONG_OK;
}

static void connect_parts(throng_sim *sim, const throng_options *options) {
    const tg_model *model = &sim->model;
    tg_mirror *mirror = &sim->mirror;
    sim->spawner = (tg_spawner){.model = model, .mirror = mirror, .navigator = &sim->navigator};
    sim->inbox = (tg_inbox){.model = model, .mirror = mirror, .navigator = &sim->navigator};
    sim->inbox.muted = options->muted_reports;
    sim->summaries = (tg_summaries){.model = model, .mirror = mirror, .inbox = &sim->inbox};
    sim->frames.model = model;
    sim->frames.mirror = mirror;
    sim->frames.delayed_reads = options->delayed_reads;
}

throng_status tg_sim_init(const throng_sim_def *def, const throng_options *options,
                          throng_sim **sim, throng_error *error) {
    throng_sim *made = *sim = tg_allocate(1, sizeof *made);
    if (!made) {
        return TG_FAIL_MEMORY(error, "the simulation");
    }
    throng_options chosen;
    TG_TRY(read_options(options, &chosen, error));
    TG_TRY(tg_model_init(&made->model, def, error));
    connect_parts(made, &chosen);
    made->progress = tg_allocate(made->model.def->event_count, sizeof *made->progress);
    return made->progress ? start_backend(made, &chosen, error)
                          : TG_FAIL_MEMORY(error, "the simulation");
}

throng_status tg_sim_compile(throng_sim *sim, throng_error *error) {
    TG_TRY(tg_model_compile(&sim->model, error));
    TG_TRY(tg_mirror_take_model(&sim->mirror, error));
    TG_TRY(tg_ground_build(&sim->mirror, error));
    TG_TRY(tg_values_start(&sim->mirror, error));
    return tg_navigator_create(&sim->navigator, &sim->mirror, sim->threads, error);
}

throng_status tg_sim_populate(throng_sim *sim, throng_error *error) {
    TG_TRY(tg_sim_compile(sim, error));
    const uint32_t count = tg_first_count(sim->model.def);
    const bool early = count >= LEAST_TO_COMPILE_EARLY && sim->mirror.backend->calls->instances;
    if (early) {
        TG_TRY(tg_sim_compile_early(sim, count, error));
        tg_trim_heap();
    }
    TG_TRY(tg_spawn_groups(&sim->spawner, error));
    TG_TRY(tg_navigator_work(&sim->navigator, true, error));
    if (early) {
        tg_trim_heap();
    }
    TG_TRY(tg_sim_warm_up(sim, error));
    return tg_sim_leave(sim, tg_frame_keep(&sim->frames, error));
}

throng_status throng_sim_create(const throng_sim_def *def, const throng_options *options,
                                throng_sim **sim, throng_error *error) {
    TG_REQUIRE(sim);
    throng_status status = tg_sim_init(def, options, sim, error);
    if (status == THRONG_OK) {
        status = tg_sim_populate(*sim, error);
    }
    if (status != THRONG_OK) {
        throng_sim_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

void throng_sim_destroy(throng_sim *sim) {
    if (!sim) {
        return;
    }
    tg_checkpoints_abandon(sim);
    tg_summaries_free(&sim->summaries);
    tg_frames_free(&sim->frames);
    tg_inbox_walk(TG_FREEING, &sim->inbox);
    tg_navigator_destroy(&sim->navigator);
    tg_mirror_free(&sim->mirror);
    tg_model_free(&sim->model);
    tg_thread_pool_destroy(sim->threads);
    tg_free(sim->progress);
    tg_free(sim->flying.items);
    tg_free(sim);
}

const throng_sim_def *throng_sim_get_def_v2(const throng_sim *sim) {
    return sim ? sim->model.def : NULL;
}

#undef throng_sim_get_def
const throng_sim_def *throng_sim_get_def(const throng_sim *sim) {
    return sim ? tg_def_in_first_layout(sim->model.def) : NULL;
}

const throng_world *throng_sim_world(const throng_sim *sim) {
    return sim ? sim->model.world : NULL;
}

const char *throng_sim_renderer(const throng_sim *sim) {
    return sim ? sim->mirror.backend->renderer : "";
}
