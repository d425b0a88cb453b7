/* Lays out the table that the bins of all grids share. */
#include "sim/mirror/mirror.h"

enum {
    LEAST_DENSE_BINS = 16384,
    /* So that memory follows the NPCs, and not the map. */
    DENSE_BINS_A_BODY = 24,
    DENSE_BINS_A_BODY_IN_3D = 96, /* where a search reads more of them */
    MOST_SPARE_BINS = 1 << 21,
    ROOMY_BINS = 1 << 22 /* up to this size a hashed table is twice as large, and so far quicker */
};

static int32_t bins_along(const Grid *grid, int32_t cells) {
    return (cells * (TG_ONE / 8) * grid->scale >> grid->shift) + 1;
}

/* The size of a dense table; over `most` if it is larger, or would tell apart what keys do not. */
static size_t lay_out_densely(tg_mirror *mirror, size_t most) {
    size_t total = 0;
    for (size_t i = 0; i < mirror->model->grids.count && total <= most; i++) {
        Grid *grid = &mirror->model->grids.items[i];
        const int32_t levels = bins_along(grid, mirror->model->world->depth);
        grid->first_bin = (int32_t)total;
        grid->columns = bins_along(grid, mirror->model->world->width);
        grid->rows = bins_along(grid, mirror->model->world->height);
        const uint64_t bins = (uint64_t)grid->columns * (uint64_t)grid->rows * (uint64_t)levels;
        const bool wraps =
            tg_max(tg_max(grid->columns, grid->rows), levels) > 1 << mirror->params.key_bits;
        grid->bins = (int32_t)(bins > most ? 0 : bins);
        total += wraps || bins > most ? most + 1 : (size_t)bins;
    }
    return total;
}

/* How many bits of a key each axis has, beside the number of the grid. */
static int32_t key_bits(const tg_model *model) {
    int32_t grid_bits = 0;
    while ((size_t)1 << grid_bits < model->grids.count) {
        grid_bits++;
    }
    return (31 - grid_bits) / model->dims;
}

#define PARAM(name) ((size_t)params->name)

/* Gives the number of bins. */
static size_t choose_table(tg_mirror *mirror, size_t slots) {
    tg_params *params = &mirror->params;
    params->key_bits = key_bits(mirror->model);
    const size_t bodies = slots * (size_t)(1 + mirror->model->most_socials);
    const size_t each = mirror->model->dims == 3 ? DENSE_BINS_A_BODY_IN_3D : DENSE_BINS_A_BODY;
    const size_t worth = each * bodies + LEAST_DENSE_BINS;
    const size_t most = worth < MOST_SPARE_BINS + bodies ? worth : MOST_SPARE_BINS + bodies;
    size_t bins = (lay_out_densely(mirror, most) / BINS_A_BATCH + 1) * BINS_A_BATCH;
    params->features &= ~TABLE_FEATURES;
    params->features |= bins > mirror->backend->ordered_bins_a_slot * slots ? FEATURE_UNORDERED : 0;
    if (bins > most) {
        params->features |= TABLE_FEATURES;
        for (bins = BINS_A_BATCH; bins < 2 * bodies || (bins < 4 * bodies && bins < ROOMY_BINS);) {
            bins *= 2;
        }
    }
    return bins;
}

void tg_bins_foresee(tg_mirror *mirror, size_t slots) {
    (void)choose_table(mirror, slots);
}

throng_status tg_bins_lay_out(tg_mirror *mirror, throng_error *error) {
    tg_params *params = &mirror->params;
    tg_backend *backend = mirror->backend;
    params->contact_grids = mirror->model->contact_grids;
    params->team_chain = mirror->model->team_chain;
    params->most_socials = mirror->model->most_socials;
    params->teamless = mirror->model->teamless;
    params->bin_count = (int32_t)choose_table(mirror, mirror->roster.capacity);
    const size_t bodies = (size_t)mirror->roster.capacity * (size_t)(1 + params->most_socials);
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_bins, BIN_QUADS, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_room, 1, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_tickets,
                                   (size_t)mirror->roster.capacity * TICKETS_A_SLOT, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_places, bodies, error));
    return backend->calls->reserve(backend, TG_BUFFER_traits, bodies, error);
}
