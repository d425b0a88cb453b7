#include "bridge.h"

#include "app/cli/clock.h"
#include "app/cli/input.h"
#include "app/output/png.h"
#include "app/output/summary.h"
#include "app/platform/headless.h"
#include "app/run/picture.h"

struct throng_py_context {
    tg_headless headless;
    tg_gl_binding before;
    bool entered;
};

throng_status throng_py_context_open(const char *device, throng_options *options,
                                     throng_py_context **context, throng_error *error) {
    throng_py_context *made = *context = tg_allocate(1, sizeof *made);
    if (!made) {
        return TG_FAIL_MEMORY(error, "a context");
    }
    const tg_gl_binding before = tg_gl_binding_now();
    const throng_status status = tg_headless_open(&made->headless, device, error);
    tg_gl_binding_restore(before);
    if (status != THRONG_OK) {
        tg_free(made);
        *context = NULL;
        return status;
    }
    options->gl_loader = made->headless.loader;
    options->waivers = THRONG_WAIVE_COMMANDS | THRONG_WAIVE_GL_STATE;
    return THRONG_OK;
}

throng_status throng_py_context_enter(throng_py_context *context, throng_error *error) {
    if (!context || context->entered) {
        return THRONG_OK;
    }
    context->before = tg_gl_binding_now();
    context->entered = tg_headless_bind(&context->headless);
    return context->entered
               ? THRONG_OK
               : TG_FAIL(error, THRONG_ERROR_GL,
                         "the simulation's OpenGL context cannot be made current; if a window's "
                         "is current on this thread, release that, or use another thread");
}

void throng_py_context_leave(throng_py_context *context) {
    if (context && context->entered) {
        tg_gl_binding_restore(context->before);
        context->entered = false;
    }
}

void throng_py_context_close(throng_py_context *context) {
    if (context) {
        throng_py_context_leave(context);
        const tg_gl_binding before = tg_gl_binding_now();
        tg_headless_close(&context->headless);
        tg_gl_binding_restore(before);
        tg_free(context);
    }
}

throng_status throng_py_scenario_load(const char *path, const char *const *overrides,
                                      size_t override_count, throng_scenario **scenario,
                                      throng_error *error) {
    const tg_texts texts = {.items = (const char **)overrides, .count = override_count};
    tg_input input;
    const throng_status status = tg_input_load(&input, path, &texts, error);
    *scenario = input.scenario;
    return status;
}

struct throng_py_summary {
    tg_summary of;
};

throng_status throng_py_summary_create(throng_sim *sim, throng_backend backend, double setup_ms,
                                       double ms_per_tick, throng_py_summary **summary,
                                       throng_error *error) {
    *summary = tg_allocate(1, sizeof **summary);
    return *summary ? tg_summary_collect(&(*summary)->of, sim,
                                         (tg_run_facts){backend, setup_ms, ms_per_tick}, error)
                    : TG_FAIL_MEMORY(error, "the summary");
}

bool throng_py_summary_field(const throng_py_summary *summary, size_t index,
                             throng_py_field *field) {
    if (index >= summary->of.fields.count) {
        return false;
    }
    const tg_summary_field *found = &summary->of.fields.items[index];
    *field = (throng_py_field){found->path, 0, found->text, found->number};
    while (field->depth < TG_SUMMARY_DEPTH && found->path[field->depth]) {
        field->depth++;
    }
    return true;
}

void throng_py_summary_destroy(throng_py_summary *summary) {
    if (summary) {
        tg_summary_free(&summary->of);
        tg_free(summary);
    }
}

throng_status throng_py_draw(throng_sim *sim, uint8_t **pixels, int32_t *width, int32_t *height,
                             throng_error *error) {
    tg_bitmap bitmap;
    const throng_status status = tg_picture_draw(sim, &bitmap, error);
    *pixels = bitmap.pixels;
    *width = bitmap.width;
    *height = bitmap.height;
    return status;
}

throng_status throng_py_save_png(const char *path, const uint8_t *pixels, int32_t width,
                                 int32_t height, throng_error *error) {
    return tg_png_save(path, pixels, width, height, error);
}

throng_status throng_py_advance(throng_sim *sim, uint32_t ticks, bool heed_end, double seconds,
                                throng_error *error) {
    const double start = tg_clock();
    for (uint32_t i = 0; i < ticks && !(heed_end && throng_sim_ended(sim)); i++) {
        TG_TRY(throng_sim_step(sim, error));
        if (tg_clock() - start > seconds) {
            break;
        }
    }
    return THRONG_OK;
}

/* Asking for an NPC's orders changes nothing, and refuses just the ids that a command would. */
static throng_status check_ids(throng_sim *sim, const uint32_t *ids, size_t count,
                               throng_error *error) {
    for (size_t i = 0; i < count; i++) {
        size_t orders;
        TG_TRY(throng_sim_orders(sim, ids[i], NULL, 0, &orders, error));
    }
    return THRONG_OK;
}

throng_status throng_py_place(throng_sim *sim, const uint32_t *ids, size_t count,
                              const throng_vec *positions, throng_error *error) {
    TG_TRY(check_ids(sim, ids, count, error));
    for (size_t i = 0; i < count; i++) {
        TG_TRY(throng_sim_place(sim, ids[i], positions[i], error));
    }
    return THRONG_OK;
}

throng_status throng_py_drive(throng_sim *sim, const uint32_t *ids, size_t count,
                              const throng_vec *velocities, throng_error *error) {
    TG_TRY(check_ids(sim, ids, count, error));
    for (size_t i = 0; i < count; i++) {
        TG_TRY(throng_sim_drive(sim, ids[i], velocities ? &velocities[i] : NULL, error));
    }
    return THRONG_OK;
}

throng_status throng_py_damage(throng_sim *sim, const uint32_t *ids, size_t count,
                               const double *amounts, throng_error *error) {
    TG_TRY(check_ids(sim, ids, count, error));
    for (size_t i = 0; i < count; i++) {
        TG_TRY(throng_sim_damage(sim, ids[i], amounts[i], error));
    }
    return THRONG_OK;
}

void throng_py_walls(const throng_world *world, bool *cells) {
    const throng_vec size = throng_world_size(world);
    for (int32_t y = 0; y < (int32_t)size.y; y++) {
        for (int32_t x = 0; x < (int32_t)size.x; x++) {
            *cells++ = throng_world_is_blocked(world, x, y);
        }
    }
}

void throng_py_costs(const throng_sim *sim, uint32_t group, double *cells) {
    const throng_vec size = throng_world_size(throng_sim_world(sim));
    for (int32_t y = 0; y < (int32_t)size.y; y++) {
        for (int32_t x = 0; x < (int32_t)size.x; x++) {
            *cells++ = throng_sim_cost(sim, group, x, y);
        }
    }
}
