/* Lays out the grid of shapes that rules/space/shapes.h reads. */
#include "sim/mirror/mirror.h"

enum {
    CELLS_A_SHAPE = 16,
    LEAST_CELLS = 4096,
    MOST_IN_CELL = 1024, /* an NPC reads them all in every tick */
    MOST_QUADS = 1 << 23
};

typedef struct shape_grid {
    int32_t shift, margin;
    tg_point size;
} shape_grid;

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

static size_t cell_count(shape_grid g) {
    return (size_t)g.size.x * (size_t)g.size.y * (size_t)g.size.z;
}

static shape_grid choose_grid(const tg_mirror *mirror) {
    const throng_world *world = mirror->model->world;
    int32_t reach = 0;
    for (uint32_t group = 0; group < mirror->model->def->group_count; group++) {
        const Kind *kind = &tg_archetype_of(mirror->model, group)->words;
        reach =
            tg_max(reach, kind->step ? kind->radius + tg_max(kind->wall_margin, kind->step) : 0);
    }
    for (int32_t bits = 2;; bits++) {
        const shape_grid g = {
            TG_FIXED_BITS + bits,
            tg_max(reach, TG_HALF << bits),
            {(world->width >> bits) + 1, (world->height >> bits) + 1, (world->depth >> bits) + 1}};
        if (cell_count(g) <= CELLS_A_SHAPE * shape_count(world) + LEAST_CELLS &&
            TG_ONE << bits >= reach / 2) {
            return g;
        }
    }
}

static int32_t cell_along(shape_grid g, int64_t place, int32_t size) {
    return place < 0 ? 0 : tg_min((int32_t)(place >> g.shift), size - 1);
}

/* Counts a shape in the cells that it is near. Given `quads`, it goes on their lists as well. */
static void enter_shape(const throng_world *world, shape_grid g, size_t index, ShapeList *cells,
                        Quad *quads) {
    tg_fixed radius;
    const tg_box box = shape_at(world, index, &radius);
    const Shape shape = {box.low.x,  box.low.y,  box.low.z,  radius,
                         box.high.x, box.high.y, box.high.z, 0};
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
                ShapeList *cell = &cells[(z * g.size.y + y) * g.size.x + x];
                if (quads) {
                    memcpy(&quads[cell->first + Shape_quads * cell->count], &shape, sizeof shape);
                }
                cell->count++;
            }
        }
    }
}

static throng_status fill_pool(tg_mirror *mirror, shape_grid g, ShapeList *cells,
                               throng_error *error) {
    const throng_world *world = mirror->model->world;
    for (size_t i = 0; i < shape_count(world); i++) {
        enter_shape(world, g, i, cells, NULL);
    }
    size_t quads = cell_count(g);
    for (size_t i = 0; i < cell_count(g); i++) {
        if (cells[i].count > MOST_IN_CELL || quads > MOST_QUADS) {
            tg_error_set(error, THRONG_ERROR_INPUT,
                         "the world's circles and boxes lie too thick; at most %d may be within %d "
                         "cells of one place",
                         MOST_IN_CELL, (g.margin >> 16) + (1 << (g.shift - 17)));
            tg_error_set_key(error, "world");
            return THRONG_ERROR_INPUT;
        }
        cells[i].first = (int32_t)quads;
        quads += Shape_quads * (size_t)cells[i].count;
    }
    const int32_t at = tg_pool_take(&mirror->pool, quads);
    if (at < 0) {
        return TG_FAIL_MEMORY(error, "the world's shapes");
    }
    for (size_t i = 0; i < cell_count(g); i++) {
        cells[i] = (ShapeList){.first = at + cells[i].first};
    }
    for (size_t i = 0; i < shape_count(world); i++) {
        enter_shape(world, g, i, cells, mirror->pool.quads.items);
    }
    memcpy(mirror->pool.quads.items + at, cells, cell_count(g) * sizeof *cells);
    mirror->ground.shapes_at = at;
    mirror->ground.shape_quads = quads;
    return THRONG_OK;
}

throng_status tg_shapes_build(tg_mirror *mirror, throng_error *error) {
    tg_params *params = &mirror->params;
    if (mirror->ground.shape_quads) {
        tg_pool_give_back(&mirror->pool, mirror->ground.shapes_at, mirror->ground.shape_quads);
        mirror->ground.shape_quads = 0;
    }
    params->features &= ~FEATURE_SHAPES;
    if (!shape_count(mirror->model->world)) {
        return THRONG_OK;
    }
    const shape_grid g = choose_grid(mirror);
    ShapeList *cells = tg_allocate(cell_count(g), sizeof *cells);
    const throng_status status =
        cells ? fill_pool(mirror, g, cells, error) : TG_FAIL_MEMORY(error, "the world's shapes");
    tg_free(cells);
    params->features |= FEATURE_SHAPES;
    params->shape_grid_at = mirror->ground.shapes_at;
    params->shape_shift = g.shift;
    params->shape_margin = g.margin;
    params->shape_columns = g.size.x;
    params->shape_rows = g.size.y;
    return status;
}
