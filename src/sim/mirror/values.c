/* The buffers of the behaviour language. The back end alone holds what is in them. */
#include "sim/mirror/mirror.h"

enum {
    MOST_LIVING_CELLS = 1 << 28, /* in all planes: each of their words has an index */
    CELLS_A_WRITE = 1024
};

static size_t plane_size(const tg_mirror *mirror) {
    return (size_t)mirror->params.width * (size_t)mirror->params.height;
}

void tg_values_take_program(tg_mirror *mirror) {
    const tg_program *program = &mirror->model->fsm.program;
    tg_params *params = &mirror->params;
    params->filters_at = program->filters_at;
    params->layers_at = program->layers_at;
    params->variable_stride = program->variable_stride;
    params->hit_stride = program->hit_stride;
    params->sense_count = program->sense_count;
    params->global_count = (int32_t)mirror->model->def->global_count;
    params->layer_count = program->layer_count;
    params->quota_count = program->quota_count;
    params->living_cells = program->layer_count ? (int32_t)plane_size(mirror) : 0;
}

throng_status tg_values_fit_buffers(tg_mirror *mirror, size_t slots, throng_error *error) {
    const tg_params *params = &mirror->params;
    const struct {
        tg_buffer buffer;
        int32_t features; /* of which any needs it */
        size_t quads;
    } needs[] = {{TG_BUFFER_extras, FEATURE_EFFECTS | FEATURE_PUSH, slots * EXTRAS_QUADS},
                 {TG_BUFFER_worked, FEATURE_COMPARISONS | FEATURE_EFFECTS | FEATURE_SENSES, slots},
                 {TG_BUFFER_hits, FEATURE_STRIKES, slots * (size_t)params->hit_stride},
                 {TG_BUFFER_quotas, FEATURE_LIMITS, (size_t)params->quota_count * QUOTA_QUADS}};
    tg_backend *backend = mirror->backend;
    for (size_t i = 0; i < TG_COUNT_OF(needs); i++) {
        if (params->features & needs[i].features) {
            TG_TRY(backend->calls->reserve(backend, needs[i].buffer, needs[i].quads, error));
        }
    }
    return THRONG_OK;
}

void tg_global_write(tg_mirror *mirror, uint32_t global, tg_wide value) {
    const Quad words = tg_wide_pair(value, 0);
    mirror->backend->calls->write(mirror->backend, TG_BUFFER_globals, (size_t)global * GLOBAL_QUADS,
                                  1, &words);
}

void tg_layer_write(tg_mirror *mirror, uint32_t layer, tg_cells cells, tg_cell_source *source,
                    void *context) {
    const throng_world_def *world = mirror->model->def->world;
    const tg_wide least = tg_to_wide(world->layers[layer].min);
    const tg_wide most = tg_to_wide(world->layers[layer].max);
    const size_t first = (size_t)tg_living_plane(world, layer) * plane_size(mirror);
    Quad quads[CELLS_A_WRITE];
    size_t index = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x += CELLS_A_WRITE) {
            const size_t count = (size_t)tg_min(cells.x1 - x, CELLS_A_WRITE);
            for (size_t i = 0; i < count; i++) {
                const tg_wide value = source(index++, context);
                quads[i] = tg_wide_pair(value < least ? least : value > most ? most : value, 0);
            }
            mirror->backend->calls->write(mirror->backend, TG_BUFFER_layers,
                                          first + tg_world_index(mirror->model->world, x, y), count,
                                          quads);
        }
    }
}

throng_status tg_layer_view(tg_mirror *mirror, int32_t plane, int32_t first_row, int32_t rows,
                            const Quad **cells, throng_error *error) {
    const tg_slot_store store = {TG_BUFFER_layers, (size_t)mirror->params.width, false};
    const tg_slice slice = {
        &store, 1, (size_t)plane * (size_t)mirror->params.height + (size_t)first_row, (size_t)rows};
    return mirror->backend->calls->view(mirror->backend, TG_LIVE, slice, cells, error);
}

typedef struct picture {
    const uint8_t *pixels; /* or NULL */
    double level;
} picture;

static tg_wide level_in_picture(size_t index, void *context) {
    const picture *start = context;
    return tg_to_wide(start->pixels ? start->pixels[index] : start->level);
}

throng_status tg_values_start(tg_mirror *mirror, throng_error *error) {
    const throng_sim_def *def = mirror->model->def;
    const throng_world *world = mirror->model->world;
    tg_backend *backend = mirror->backend;
    const size_t planes = (size_t)mirror->model->fsm.program.plane_count;
    if (planes > MOST_LIVING_CELLS / plane_size(mirror)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a world of this size has room for %zu living layers, of which one that "
                       "spreads counts twice, and these are %zu",
                       MOST_LIVING_CELLS / plane_size(mirror), planes);
    }
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_layers, planes * plane_size(mirror), error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_globals, mirror->rows->global_quads, error));
    for (uint32_t i = 0; i < def->global_count; i++) {
        tg_global_write(mirror, i, tg_to_wide(def->globals[i].start));
    }
    for (uint32_t i = 0; i < def->world->layer_count; i++) {
        const throng_layer_def *layer = &def->world->layers[i];
        picture start = {layer->file || layer->pixels ? world->layers + i * plane_size(mirror)
                                                      : NULL,
                         layer->start};
        if (tg_layer_lives(layer)) {
            tg_layer_write(mirror, i, (tg_cells){0, 0, world->width, world->height},
                           level_in_picture, &start);
        }
    }
    return THRONG_OK;
}
