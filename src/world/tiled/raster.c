/* From outlines to cells. A shape blocks each cell that it reaches well into, so one that was drawn
 * a pixel too large blocks no more than was meant. A line, and a shape too thin for that rule,
 * blocks each cell that it crosses, so that it has no gaps. */
#include "base/assert.h"
#include "world/tiled/tiled.h"

enum {
    MAX_WORK = 1 << 28,
    CELLS_PER_STEP = 32,
    STEPS_PER_CROSSING = 8
};

static const double USUAL_MARGIN = 0.125; /* of a cell */

throng_status tg_tiled_spend(tg_tiled_map *map, const tg_element *element, uint64_t work) {
    map->work += work;
    if (map->work > MAX_WORK) {
        return TG_FAIL_ELEMENT(
            map->document, element,
            "the collision layers cover the map too many times over; merge them");
    }
    return THRONG_OK;
}

typedef struct cell_range {
    int32_t first, end;
} cell_range;

static int32_t clamp_to_side(double cell, int32_t side) {
    return (int32_t)fmax(0, fmin(cell, side));
}

/* The cells of an axis that the span from `a` to `b` reaches over `margin` into. With no margin, a
 * span that is just the border of two cells is in the later one. */
static cell_range cells_between(double a, double b, double margin, int32_t side) {
    const double first = floor(fmin(a, b) + margin);
    const double end = ceil(fmax(a, b) - margin);
    return (cell_range){clamp_to_side(first, side),
                        clamp_to_side(margin == 0 ? fmax(end, first + 1) : end, side)};
}

static throng_status block_run(tg_tiled_map *map, const tg_element *element, int32_t y, double a,
                               double b, double margin) {
    TG_ASSERT(y >= 0 && y < map->world->height);
    const cell_range run = cells_between(a, b, margin, map->world->width);
    const size_t length = (size_t)tg_max(run.end - run.first, 0);
    memset(&map->world->cells[tg_world_index(map->world, run.first, y)], TG_CELL_WALL, length);
    return tg_tiled_spend(map, element, STEPS_PER_CROSSING + length / CELLS_PER_STEP);
}

/* The x of the point of a sloping segment that is nearest to `y`. */
static double x_at(tg_tiled_vector a, tg_tiled_vector b, double y) {
    const double within = fmax(fmin(a.y, b.y), fmin(y, fmax(a.y, b.y)));
    return within == b.y ? b.x : a.x + (b.x - a.x) * (within - a.y) / (b.y - a.y);
}

static throng_status draw_segment(tg_tiled_map *map, const tg_element *element, tg_tiled_vector a,
                                  tg_tiled_vector b, double margin) {
    const cell_range rows = cells_between(a.y, b.y, margin, map->world->height);
    const bool is_level = a.y == b.y;
    for (int32_t y = rows.first; y < rows.end; y++) {
        TG_TRY(block_run(map, element, y, is_level ? a.x : x_at(a, b, y + margin),
                         is_level ? b.x : x_at(a, b, y + 1 - margin), margin));
    }
    return THRONG_OK;
}

static int ascending(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Blocks the cells whose centres are inside, by the even-odd rule. */
static throng_status fill(tg_tiled_map *map, const tg_element *element,
                          const tg_tiled_vector *points, size_t count, double *crossings) {
    double top = points[0].y;
    double bottom = top;
    for (size_t i = 1; i < count; i++) {
        top = fmin(top, points[i].y);
        bottom = fmax(bottom, points[i].y);
    }
    const cell_range rows = cells_between(top, bottom, 0.5, map->world->height);
    for (int32_t y = rows.first; y < rows.end; y++) {
        size_t found = 0;
        for (size_t i = 0, before = count - 1; i < count; before = i++) {
            if ((points[before].y <= y + 0.5) != (points[i].y <= y + 0.5)) {
                crossings[found++] = x_at(points[before], points[i], y + 0.5);
            }
        }
        TG_TRY(tg_tiled_spend(map, element, count + found * STEPS_PER_CROSSING));
        TG_ASSERT(found % 2 == 0);
        qsort(crossings, found, sizeof *crossings, ascending);
        for (size_t i = 0; i + 1 < found; i += 2) {
            TG_TRY(block_run(map, element, y, crossings[i], crossings[i + 1], 0.5));
        }
    }
    return THRONG_OK;
}

/* How far a polygon must reach into a cell. One that could hide in the usual margins has next to
 * none, and one with no area is a line. A strip's area is its width times half its edge. */
static double margin_of(const tg_tiled_vector *points, size_t count) {
    const double least = 1e-6;
    double twice_area = 0;
    double edge = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const tg_tiled_vector a = points[before];
        const tg_tiled_vector b = points[i];
        twice_area += (a.x - b.x) * (a.y + b.y);
        edge += sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
    }
    const double width = edge > 0 ? fabs(twice_area) / edge : 0;
    if (width >= 2 * USUAL_MARGIN) {
        return USUAL_MARGIN;
    }
    return width > 4 * least ? least : 0;
}

/* Grows one axis of the bounds to hold what lies from `least` to `most`. A wall that strays a pixel
 * past the painted cells grows nothing, since that could move the origin. */
static void grow_axis(double least, double most, double margin, cell_range painted, int32_t *first,
                      int32_t *end) {
    const double far = 1 << 30;
    if (least < painted.first - USUAL_MARGIN) {
        *first = tg_min(*first, (int32_t)fmax(-far, floor(least + margin)));
    }
    if (most > painted.end + USUAL_MARGIN) {
        const double last = margin == 0 ? floor(most) + 1 : ceil(most - margin);
        *end = tg_max(*end, (int32_t)fmin(far, last));
    }
}

static void grow_bounds(tg_tiled_map *map, const tg_tiled_vector *points, size_t count,
                        double margin) {
    tg_tiled_vector least = points[0];
    tg_tiled_vector most = points[0];
    for (size_t i = 1; i < count; i++) {
        least = (tg_tiled_vector){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (tg_tiled_vector){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    grow_axis(least.x, most.x, margin, (cell_range){map->painted.x0, map->painted.x1},
              &map->bounds.x0, &map->bounds.x1);
    grow_axis(least.y, most.y, margin, (cell_range){map->painted.y0, map->painted.y1},
              &map->bounds.y0, &map->bounds.y1);
}

throng_status tg_tiled_draw_outline(tg_tiled_map *map, const tg_element *element,
                                    const tg_tiled_vector *points, size_t count, bool is_closed) {
    if (!count) {
        return THRONG_OK;
    }
    const double margin = is_closed ? margin_of(points, count) : 0;
    if (!map->world) {
        grow_bounds(map, points, count, margin);
        return THRONG_OK;
    }
    for (size_t i = 0; i < (is_closed || count == 1 ? count : count - 1); i++) {
        TG_TRY(draw_segment(map, element, points[i], points[(i + 1) % count], margin));
    }
    if (!is_closed) {
        return THRONG_OK;
    }
    double *crossings = tg_allocate(count, sizeof *crossings);
    if (!crossings) {
        return TG_FAIL_DOCUMENT_MEMORY(map->document);
    }
    const throng_status status = fill(map, element, points, count, crossings);
    tg_free(crossings);
    return status;
}
