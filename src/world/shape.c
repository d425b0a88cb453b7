#include "world/shape.h"

#include "base/error.h"
#include "base/text.h"

/* One axis of a rect. */
typedef struct rect_axis {
    const char *axis;
    double start, length;
    int32_t side; /* of the world */
} rect_axis;

static rect_axis axis_of(const throng_world *world, throng_rect rect, int axis) {
    const rect_axis axes[] = {{"x", rect.x, rect.w, world->width},
                              {"y", rect.y, rect.h, world->height},
                              world->depth ? (rect_axis){"z", rect.z, rect.d, world->depth}
                                           : (rect_axis){"z", 0, 1, 1}};
    return axes[axis];
}

static tg_fixed clip(double value, int32_t side) {
    return value <= 0 ? 0 : tg_to_fixed(value < side ? value : side);
}

static throng_status clip_axis(rect_axis part, tg_fixed *low, tg_fixed *high, throng_error *error) {
    if (!isfinite(part.start) || !isfinite(part.length) || part.length < 1.0 / TG_ONE) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the rect starts at %s = %s and its size along %s is %s; a rect is a corner "
                       "and a size above 0",
                       part.axis, tg_number(part.start).text, part.axis,
                       tg_number(part.length).text);
    }
    *low = clip(part.start, part.side);
    *high = clip(part.start + part.length, part.side);
    if (*low >= *high) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the rect is outside the world: its %s runs from %s to %s, and the world's "
                       "from 0 to %d",
                       part.axis, tg_number(part.start).text,
                       tg_number(part.start + part.length).text, part.side);
    }
    return THRONG_OK;
}

throng_status tg_world_box(const throng_world *world, throng_rect rect, tg_box *box,
                           throng_error *error) {
    TG_TRY(clip_axis(axis_of(world, rect, 0), &box->low.x, &box->high.x, error));
    TG_TRY(clip_axis(axis_of(world, rect, 1), &box->low.y, &box->high.y, error));
    return clip_axis(axis_of(world, rect, 2), &box->low.z, &box->high.z, error);
}

throng_status tg_world_wall_box(const throng_world *world, throng_rect rect, tg_box *box,
                                throng_error *error) {
    TG_TRY(tg_world_box(world, rect, box, error));
    const tg_fixed edges[] = {box->low.x,  box->low.y,  box->low.z,
                              box->high.x, box->high.y, box->high.z};
    for (size_t i = 0; i < TG_COUNT_OF(edges); i++) {
        if (edges[i] % TG_ONE) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "the rect has an edge at %c = %s; walls are made of whole cells",
                           "xyz"[i % 3], tg_format_number(tg_from_fixed(edges[i]), 4).text);
        }
    }
    return THRONG_OK;
}

/* Replaces a box by the up to six that are left of it around a hole. There must be room. */
static void push_remains(throng_world *world, tg_box box, tg_box hole) {
    tg_fixed *lows[] = {&box.low.x, &box.low.y, &box.low.z};
    tg_fixed *highs[] = {&box.high.x, &box.high.y, &box.high.z};
    const tg_fixed hole_lows[] = {hole.low.x, hole.low.y, hole.low.z};
    const tg_fixed hole_highs[] = {hole.high.x, hole.high.y, hole.high.z};
    for (int axis = 0; axis < 3; axis++) {
        const tg_fixed low = *lows[axis];
        const tg_fixed high = *highs[axis];
        if (low < hole_lows[axis]) {
            *highs[axis] = hole_lows[axis];
            world->boxes.items[world->boxes.count++] = box;
        }
        if (high > hole_highs[axis]) {
            *lows[axis] = hole_highs[axis];
            *highs[axis] = high;
            world->boxes.items[world->boxes.count++] = box;
        }
        *lows[axis] = tg_max(low, hole_lows[axis]);
        *highs[axis] = tg_min(high, hole_highs[axis]);
    }
}

static bool overlap(tg_box a, tg_box b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y &&
           a.low.z < b.high.z && b.low.z < a.high.z;
}

static bool carve(throng_world *world, tg_box hole) {
    const size_t count = world->boxes.count;
    size_t cut = 0;
    for (size_t i = 0; i < count; i++) {
        cut += overlap(world->boxes.items[i], hole);
    }
    if (!cut) {
        return true;
    }
    if (!TG_RESERVE(world->boxes, count + 6 * cut)) {
        return false;
    }
    tg_box *boxes = world->boxes.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (overlap(boxes[i], hole)) {
            push_remains(world, boxes[i], hole);
        } else {
            boxes[kept++] = boxes[i];
        }
    }
    memmove(boxes + kept, boxes + count, (world->boxes.count - count) * sizeof *boxes);
    world->boxes.count -= cut;
    return true;
}

throng_status throng_world_set_blocked(throng_world *world, throng_rect cells, bool blocked,
                                       throng_error *error) {
    TG_REQUIRE(world);
    tg_box box;
    TG_TRY(tg_world_wall_box(world, cells, &box, error));
    if (!world->depth) {
        tg_world_mark(world, tg_box_cells(box), TG_CELL_WALL, blocked);
        return THRONG_OK;
    }
    if (!(blocked ? TG_PUSH(world->boxes, box) : carve(world, box))) {
        return TG_FAIL_MEMORY(error, "walls");
    }
    tg_world_log(world, tg_box_cells(box));
    return THRONG_OK;
}
