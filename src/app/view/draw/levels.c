#include "app/view/draw/levels.h"

#include "throng_internal.h"

enum {
    CELLS_A_TICK = 1 << 17 /* that are worth reading back */
};

/* Of a layer with no `max`: what is so much fainter than its peak no longer shows. */
static const double FAINTEST = 1000;

throng_status tg_levels_create(tg_levels *levels, throng_sim *sim, throng_error *error) {
    const throng_world_def *def = throng_sim_get_def(sim)->world;
    const throng_world *world = throng_sim_world(sim);
    *levels = (tg_levels){.sim = sim};
    for (uint32_t i = 0; i < def->layer_count && levels->count < TG_SHOWN_LAYERS; i++) {
        if (tg_layer_lives(&def->layers[i])) {
            levels->layers[levels->count++] = &def->layers[i];
        }
    }
    const size_t cells = levels->count ? tg_world_index(world, 0, world->height) : 0;
    levels->values = tg_allocate(cells, sizeof *levels->values);
    levels->texels = tg_allocate(cells, TG_SHOWN_LAYERS);
    return levels->values && levels->texels ? THRONG_OK : TG_FAIL_MEMORY(error, "drawing layers");
}

void tg_levels_free(tg_levels *levels, const tg_graphics *graphics) {
    if (levels->texture) {
        graphics->gl.DeleteTextures(1, &levels->texture);
    }
    tg_free(levels->values);
    tg_free(levels->texels);
    *levels = (tg_levels){0};
}

static void fill_channel(tg_levels *levels, uint32_t channel, size_t cells) {
    const throng_layer_def *layer = levels->layers[channel];
    const bool bounded = layer->max < THRONG_MOST_VALUE;
    double peak = bounded ? layer->max : 0;
    for (size_t i = 0; i < cells && !bounded; i++) {
        peak = tg_greater(peak, levels->values[i]);
    }
    for (size_t i = 0; i < cells; i++) {
        const double share = peak > 0 ? tg_greater(levels->values[i] / peak, 0) : 0;
        const double shown = bounded ? share : log(1 + share * (FAINTEST - 1)) / log(FAINTEST);
        levels->texels[TG_SHOWN_LAYERS * i + channel] = (uint8_t)tg_round(shown * UINT8_MAX);
    }
}

throng_status tg_levels_update(tg_levels *levels, const tg_graphics *graphics, bool *changed,
                               throng_error *error) {
    const uint32_t tick = throng_sim_tick(levels->sim);
    *changed = levels->count && tick >= levels->due_tick;
    if (!*changed) {
        return THRONG_OK;
    }
    const throng_world *world = throng_sim_world(levels->sim);
    const size_t cells = tg_world_index(world, 0, world->height);
    for (uint32_t i = 0; i < levels->count; i++) {
        TG_TRY(throng_sim_read_layer(levels->sim, levels->layers[i]->name,
                                     (throng_rect){.w = world->width, .h = world->height},
                                     levels->values, error));
        fill_channel(levels, i, cells);
    }
    levels->due_tick = tick + 1 + (uint32_t)(cells * levels->count / CELLS_A_TICK);
    tg_graphics_texture(graphics, GL_TEXTURE_2D, &levels->texture, GL_LINEAR);
    graphics->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, world->width, world->height, 0, GL_RGBA,
                            GL_UNSIGNED_BYTE, levels->texels);
    return THRONG_OK;
}
