/* Reading and writing the cells of a layer, for the host. */
#include "def/names.h"
#include "def/places.h"
#include "sim/sim.h"
#include "world/shape.h"

typedef struct layer_patch {
    uint32_t layer;
    int32_t plane; /* -1 unless it lives */
    tg_cells cells;
} layer_patch;

static throng_status find_patch(throng_sim *sim, const char *name, throng_rect cells,
                                const void *values, layer_patch *found, throng_error *error) {
    const tg_checker checker = {sim->model.def, sim->model.world, error};
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_check_layer_name(sim->model.def, name, error));
    if (!values) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the layer's values are NULL");
    }
    cells.z = 0;
    cells.d = 1;
    tg_box box;
    TG_TRY(tg_check_cells(&checker, cells, &(tg_key){""}));
    TG_TRY(tg_world_box(sim->model.world, cells, &box, error));
    found->layer = (uint32_t)tg_def_find_layer(sim->model.def, name);
    found->plane = tg_living_plane(sim->model.def->world, found->layer);
    found->cells = tg_box_cells(box);
    return THRONG_OK;
}

/* Those that were spawned before a change start from the old values. */
static throng_status prepare_change(throng_sim *sim, throng_error *error) {
    sim->mirror.edition++;
    return sim->mirror.params.features & FEATURE_VARIABLES
               ? tg_sim_leave(sim, tg_mirror_flush(&sim->mirror, error))
               : THRONG_OK;
}

static tg_wide from_bytes(size_t index, void *context) {
    return tg_to_wide((*(const uint8_t **)context)[index]);
}

static tg_wide from_doubles(size_t index, void *context) {
    return tg_to_wide((*(const double **)context)[index]);
}

throng_status throng_sim_set_layer(throng_sim *sim, const char *name, throng_rect cells,
                                   const uint8_t *values, throng_error *error) {
    TG_REQUIRE(sim);
    layer_patch at;
    TG_TRY(find_patch(sim, name, cells, values, &at, error));
    TG_TRY(prepare_change(sim, error));
    if (at.plane < 0) {
        tg_ground_set_layer(&sim->mirror, at.layer, at.cells, values);
    } else {
        tg_layer_write(&sim->mirror, at.layer, at.cells, from_bytes, (void *)&values);
    }
    return tg_sim_leave(sim, THRONG_OK);
}

throng_status throng_sim_write_layer(throng_sim *sim, const char *name, throng_rect cells,
                                     const double *values, throng_error *error) {
    TG_REQUIRE(sim);
    layer_patch at;
    TG_TRY(find_patch(sim, name, cells, values, &at, error));
    if (at.plane < 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "layer '%s' is a fixed image, of bytes; use throng_sim_set_layer", name);
    }
    for (size_t i = 0;
         i < (size_t)(at.cells.x1 - at.cells.x0) * (size_t)(at.cells.y1 - at.cells.y0); i++) {
        if (isnan(values[i])) {
            return TG_FAIL(error, THRONG_ERROR_INPUT, "value %zu of the layer is not a number", i);
        }
    }
    TG_TRY(prepare_change(sim, error));
    tg_layer_write(&sim->mirror, at.layer, at.cells, from_doubles, (void *)&values);
    return tg_sim_leave(sim, THRONG_OK);
}

throng_status throng_sim_read_layer(throng_sim *sim, const char *name, throng_rect cells,
                                    double *values, throng_error *error) {
    TG_REQUIRE(sim);
    layer_patch at;
    TG_TRY(find_patch(sim, name, cells, values, &at, error));
    const throng_world *world = sim->model.world;
    const uint8_t *image = world->layers + at.layer * tg_world_index(world, 0, world->height);
    const Quad *living = NULL;
    const throng_status status = at.plane < 0
                                     ? THRONG_OK
                                     : tg_layer_view(&sim->mirror, at.plane, at.cells.y0,
                                                     at.cells.y1 - at.cells.y0, &living, error);
    for (int32_t y = at.cells.y0; y < at.cells.y1 && status == THRONG_OK; y++) {
        for (int32_t x = at.cells.x0; x < at.cells.x1; x++) {
            *values++ = living ? tg_from_wide(tg_wide_at(
                                     living + tg_world_index(world, x, y - at.cells.y0), 0))
                               : image[tg_world_index(world, x, y)];
        }
    }
    return tg_sim_leave(sim, status);
}
