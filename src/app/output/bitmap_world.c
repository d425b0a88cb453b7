/* A world on a bitmap, seen from above. */
#include "app/output/bitmap.h"

#include "app/output/geometry.h"
#include "app/output/ground.h"
#include "base/error.h"

enum {
    SMALLEST_SIDE = 1024,
    LARGEST_SIDE = 2048,
    MARK_PIXELS = 24
};

/* A whole number of pixels to a cell, or of cells to a pixel, keeps walls sharp. */
static double scale_for(const throng_world *world) {
    const double side = tg_max(world->width, world->height);
    return side <= LARGEST_SIDE ? ceil(SMALLEST_SIDE / side) : 1 / ceil(side / LARGEST_SIDE);
}

static tg_colour colour_of_cost(uint8_t cost) {
    if (cost >= TG_SHOWN_GATE) {
        return cost == TG_COST_NEVER ? TG_COLOUR_NEVER : TG_COLOUR_GATE;
    }
    return tg_colour_mix(TG_COLOUR_FLOOR, TG_COLOUR_COSTLY, cost > TG_COST_ONE ? 0.5 : 0);
}

static tg_colour colour_of_cells(const throng_world *world, const uint8_t *costs, tg_cells cells) {
    uint32_t walls = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            walls += tg_world_cell(world, x, y) & TG_CELL_WALL;
        }
    }
    const size_t first = tg_world_index(world, cells.x0, cells.y0);
    const tg_colour ground = costs ? colour_of_cost(costs[first]) : TG_COLOUR_FLOOR;
    const int32_t area = (cells.x1 - cells.x0) * (cells.y1 - cells.y0);
    return tg_colour_mix(ground, TG_COLOUR_WALL, (double)walls / area);
}

static void draw_cells(tg_bitmap *bitmap, const throng_world *world, const uint8_t *costs) {
    const int32_t step = bitmap->scale < 1 ? (int32_t)tg_round(1 / bitmap->scale) : 1;
    for (int32_t y = 0; y < world->height; y += step) {
        for (int32_t x = 0; x < world->width; x += step) {
            const tg_colour colour =
                colour_of_cells(world, costs, (tg_cells){x, y, x + step, y + step});
            if (colour != TG_COLOUR_FLOOR) {
                tg_bitmap_rect(bitmap, (throng_rect){.x = x, .y = y, .w = step, .h = step}, colour);
            }
        }
    }
}

static throng_rect rect_of(tg_box box) {
    return (throng_rect){.x = tg_from_fixed(box.low.x),
                         .y = tg_from_fixed(box.low.y),
                         .w = tg_from_fixed(box.high.x - box.low.x),
                         .h = tg_from_fixed(box.high.y - box.low.y)};
}

static void draw_line(void *bitmap, throng_vec from, throng_vec to, tg_colour colour) {
    tg_bitmap_line(bitmap, from, to, 2, colour);
}

throng_status tg_bitmap_of_world(tg_bitmap *bitmap, const throng_world *world, const uint8_t *costs,
                                 throng_error *error) {
    const double scale = scale_for(world);
    TG_TRY(tg_bitmap_create(bitmap, (int32_t)ceil(world->width * scale),
                            (int32_t)ceil(world->height * scale), TG_COLOUR_FLOOR, error));
    bitmap->scale = scale;
    if (world->cells) {
        draw_cells(bitmap, world, costs);
    }
    for (size_t i = 0; i < world->zones.count; i++) {
        tg_bitmap_rect(bitmap, rect_of(world->zones.items[i]), tg_with_alpha(TG_COLOUR_ZONE, 32));
    }
    for (size_t i = 0; i < world->boxes.count; i++) {
        tg_bitmap_rect(bitmap, rect_of(world->boxes.items[i]), TG_COLOUR_WALL);
    }
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle circle = world->circles.items[i];
        tg_bitmap_disc(bitmap, tg_vec_of_point(circle.centre), tg_from_fixed(circle.radius),
                       TG_COLOUR_CIRCLE);
    }
    tg_ground_draw_ways(world, tg_world_all(world),
                        &(tg_pen){draw_line, bitmap, MARK_PIXELS / scale});
    return THRONG_OK;
}
