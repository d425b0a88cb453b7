#include "app/output/ground.h"

#include "app/output/geometry.h"

static const double BARB_ANGLE = 0.8 * TG_PI; /* from the way that an arrow points */
static const double MARK_SHARE = 0.3;         /* of a mark's room, for a barb or a diamond */

static throng_vec step_from(throng_vec at, double angle, double length) {
    return (throng_vec){at.x + length * cos(angle), at.y + length * sin(angle), 0};
}

static void draw_head(const tg_pen *pen, throng_vec tip, double angle, double size,
                      tg_colour colour) {
    pen->line(pen->canvas, tip, step_from(tip, angle + BARB_ANGLE, size), colour);
    pen->line(pen->canvas, tip, step_from(tip, angle - BARB_ANGLE, size), colour);
}

/* It looks along the square's diagonal, from the middle, so that a thin lane is found too. */
static void draw_one_way(const throng_world *world, int32_t left, int32_t top, int32_t side,
                         const tg_pen *pen) {
    for (int32_t i = 0; i < side; i++) {
        const int32_t x = left + (side / 2 + i) % side;
        const int32_t y = top + (side / 2 + i) % side;
        const int way = tg_world_cell(world, x, y) & TG_CELL_WALL
                            ? 0
                            : world->one_way[tg_world_index(world, x, y)];
        if (way) {
            const double angle = 2 * TG_PI * (way - 1) / TG_HEADINGS;
            const throng_vec centre = {x + 0.5, y + 0.5, 0};
            const throng_vec tip = step_from(centre, angle, MARK_SHARE * side);
            pen->line(pen->canvas, step_from(centre, angle, -MARK_SHARE * side), tip,
                      TG_COLOUR_ONE_WAY);
            draw_head(pen, tip, angle, MARK_SHARE * side, TG_COLOUR_ONE_WAY);
            return;
        }
    }
}

/* A diamond at each end, and a head at each end that it leads to. */
static void draw_link(const tg_link *link, const tg_pen *pen) {
    const double size = MARK_SHARE * fmax(pen->cells_per_mark, 1);
    const throng_vec ends[] = {tg_vec_of_point(link->ends[0]), tg_vec_of_point(link->ends[1])};
    pen->line(pen->canvas, ends[0], ends[1], TG_COLOUR_LINK);
    for (int i = 0; i < 2; i++) {
        const double angle = atan2(ends[i].y - ends[!i].y, ends[i].x - ends[!i].x);
        for (int corner = 0; corner < 4; corner++) {
            pen->line(pen->canvas, step_from(ends[i], corner * TG_PI / 2, size),
                      step_from(ends[i], (corner + 1) * TG_PI / 2, size), TG_COLOUR_LINK);
        }
        if (i == 1 || !link->one_way) {
            draw_head(pen, step_from(ends[i], angle, -size), angle, 1.5 * size, TG_COLOUR_LINK);
        }
    }
}

void tg_ground_draw_ways(const throng_world *world, tg_cells cells, const tg_pen *pen) {
    const int32_t side = (int32_t)fmin(ceil(pen->cells_per_mark), TG_MAX_WORLD_SIDE);
    for (int32_t y = cells.y0 / side * side; world->one_way && y < cells.y1; y += side) {
        for (int32_t x = cells.x0 / side * side; x < cells.x1; x += side) {
            draw_one_way(world, x, y, side, pen);
        }
    }
    for (size_t i = 0; i < world->links.count; i++) {
        draw_link(&world->links.items[i], pen);
    }
}
