#include "world/world.h"

#include "base/error.h"
#include "base/text.h"

enum {
    MAX_COST = 15
};

throng_world *tg_world_allocate(int32_t width, int32_t height, int32_t depth) {
    throng_world *world = tg_allocate(1, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->width = width;
    world->height = height;
    world->depth = depth;
    if (!depth) {
        world->cells = tg_allocate((size_t)width, (size_t)height);
        if (!world->cells) {
            tg_free(world);
            return NULL;
        }
    }
    return world;
}

void throng_world_destroy(throng_world *world) {
    if (!world) {
        return;
    }
    tg_free(world->cells);
    tg_free(world->costs);
    tg_free(world->one_way);
    tg_free(world->links.items);
    tg_free(world->boxes.items);
    tg_free(world->circles.items);
    tg_free(world->zones.items);
    tg_free(world->layers);
    tg_free(world);
}

throng_status tg_cost_units(double cost, uint32_t depth, uint8_t *units, throng_error *error) {
    if (cost != THRONG_NEVER && !(cost >= 1 && cost <= MAX_COST)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the cost is %s; it must be 1 to %d, or never",
                       tg_number(cost).text, MAX_COST);
    }
    *units = (uint8_t)(cost == THRONG_NEVER ? TG_COST_NEVER : tg_round(cost * TG_COST_ONE));
    return depth && *units != TG_COST_ONE
               ? TG_FAIL(error, THRONG_ERROR_INPUT, "costs need a flat world")
               : THRONG_OK;
}

void tg_world_mark(throng_world *world, tg_cells cells, uint8_t bit, bool set) {
    cells = tg_world_clip(world, cells, 0);
    bool changed = false;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            uint8_t *cell = &world->cells[tg_world_index(world, x, y)];
            const uint8_t marked = (uint8_t)(set ? *cell | bit : *cell & ~bit);
            changed |= marked != *cell;
            *cell = marked;
        }
    }
    if (changed) {
        tg_world_log(world, cells);
    }
}

throng_vec throng_world_size(const throng_world *world) {
    return world ? (throng_vec){world->width, world->height, world->depth} : (throng_vec){0};
}

bool throng_world_is_blocked(const throng_world *world, int32_t x, int32_t y) {
    return world && world->cells && (tg_world_cell(world, x, y) & TG_CELL_WALL);
}
