/* Lays out the grid of shapes that rules/shapes.h reads. */
#include "sim/sim.h"

enum {
    CELLS_A_SHAPE = 16,
    LEAST_CELLS = 4096,
    MOST_IN_CELL = 1024, /* an NPC reads them all in every tick */
    MOST_QUADS = 1 << 23
};

typedef struct grid {
    int32_t shift, margin;
    tg_point size;
} grid;

static size_t shape_count(const throng_world *world) {
    return world->circles.count + world->boxes.count;
}

/* A circle is a box of no size, with a radius. */
static tg_box shape_at(const throng_world *world, size_t index, tg_fixed *radius) {
    if (index >= world->circles.count) {
        *radius = 0;
        return world->boxes.items[index - world->circles.count];
    }
    const tg_circle circle = world->circles.items[index];
    *radius = circle.radius;
    return (tg_box){circle.centre, circle.centre};
}

static size_t cell_count(grid g) {
    return (size_t)g.size.x * (size_t)g.size.y * (size_t)g.size.z;
}

static grid choose_grid(const throng_sim *sim) {
    const throng_world *world = sim->world;
    int32_t reach = 0;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        const tg_kind_words *kind = &tg_sim_breed(sim, group)->words;
        reach =
            tg_max(reach, kind->step ? kind->radius + tg_max(kind->wall_margin, kind->step) : 0);
    }
    for (int32_t bits = 2;; bits++) {
        const grid g = {
            TG_FIXED_BITS + bits,
            tg_max(reach, TG_HALF << bits),
            {(world->width >> bits) + 1, (world->height >> bits) + 1, (world->depth >> bits) + 1}};
        if (cell_count(g) <= CELLS_A_SHAPE * shape_count(world) + LEAST_CELLS &&
            TG_ONE << bits >= reach / 2) {
            return g;
        }
    }
}

static int32_t cell_along(grid g, int64_t place, int32_t size) {
    return place < 0 ? 0 : tg_min((int32_t)(place >> g.shift), size - 1);
}

/* Counts a shape in the cells that it is near. Given `quads`, it goes on their lists as well. */
static void enter_shape(const throng_world *world, grid g, size_t index, tg_quad *cells,
                        tg_quad *quads) {
    tg_fixed radius;
    const tg_box box = shape_at(world, index, &radius);
    const int64_t reach = (int64_t)radius + g.margin;
    const tg_point low = {cell_along(g, box.low.x - reach, g.size.x),
                          cell_along(g, box.low.y - reach, g.size.y),
                          cell_along(g, box.low.z - reach, g.size.z)};
    const tg_point high = {cell_along(g, box.high.x + reach, g.size.x),
                           cell_along(g, box.high.y + reach, g.size.y),
                           cell_along(g, box.high.z + reach, g.size.z)};
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                tg_quad *cell = &cells[(z * g.size.y + y) * g.size.x + x];
                if (quads) {
                    quads[cell->x + 2 * cell->y] = tg_quad_of(box.low, radius);
                    quads[cell->x + 2 * cell->y + 1] = tg_quad_of(box.high, 0);
                }
                cell->y++;
            }
        }
    }
}

static throng_status fill_pool(throng_sim *sim, grid g, tg_quad *cells, throng_error *error) {
    const throng_world *world = sim->world;
    for (size_t i = 0; i < shape_count(world); i++) {
        enter_shape(world, g, i, cells, NULL);
    }
    size_t quads = cell_count(g);
    for (size_t i = 0; i < cell_count(g); i++) {
        if (cells[i].y > MOST_IN_CELL || quads > MOST_QUADS) {
            tg_error_set(error, THRONG_ERROR_INPUT,
                         "the world's circles and boxes lie too thick; at most %d may be within %d "
                         "cells of one place",
                         MOST_IN_CELL, (g.margin >> 16) + (1 << (g.shift - 17)));
            tg_error_set_key(error, "world");
            return THRONG_ERROR_INPUT;
        }
        cells[i].x = (int32_t)quads;
        quads += 2 * (size_t)cells[i].y;
    }
    const int32_t at = tg_pool_take(&sim->pool, quads);
    if (at < 0) {
        return TG_FAIL_MEMORY(error, "the world's shapes");
    }
    tg_quad *placed = sim->pool.quads.items + at;
    for (size_t i = 0; i < cell_count(g); i++) {
        placed[i] = (tg_quad){at + cells[i].x, 0, 0, 0};
    }
    for (size_t i = 0; i < shape_count(world); i++) {
        enter_shape(world, g, i, placed, sim->pool.quads.items);
    }
    sim->ground.shapes_at = at;
    sim->ground.shape_quads = quads;
    return THRONG_OK;
}

throng_status tg_shapes_build(throng_sim *sim, throng_error *error) {
    tg_params *params = &sim->params;
    if (sim->ground.shape_quads) {
        tg_pool_give_back(&sim->pool, sim->ground.shapes_at, sim->ground.shape_quads);
        sim->ground.shape_quads = 0;
    }
    params->features &= ~FEATURE_SHAPES;
    if (!shape_count(sim->world)) {
        return THRONG_OK;
    }
    const grid g = choose_grid(sim);
    tg_quad *cells = tg_allocate(cell_count(g), sizeof *cells);
    const throng_status status =
        cells ? fill_pool(sim, g, cells, error) : TG_FAIL_MEMORY(error, "the world's shapes");
    free(cells);
    params->features |= FEATURE_SHAPES;
    params->shape_grid_at = sim->ground.shapes_at;
    params->shape_shift = g.shift;
    params->shape_margin = g.margin;
    params->shape_columns = g.size.x;
    params->shape_rows = g.size.y;
    return status;
}
