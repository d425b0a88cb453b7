/* Circles, spheres and the boxes of a 3D world.
 *
 * A shape is two quads in the pool: a low corner and a radius, and a high corner. A coarse grid has
 * a quad for each cell: where the shapes within shape_margin of it are, and how many. */
#ifndef RULES_SHAPES_H
#define RULES_SHAPES_H

#include "grid.h"

RULE Quad shapes_near(Env env, Vec point) {
    Vec cell = shrink(clamp_into(point, zero(), world_size(env)), PARAM(shape_shift));
    int row = z_of(cell) * PARAM(shape_rows) + cell.y;
    return READ_POOL(PARAM(shape_grid_at) + row * PARAM(shape_columns) + cell.x);
}

/* The way from a shape's surface to a point, which is 0 or less inside it. */
RULE Line away_from_shape(Env env, int at, Vec point) {
    Quad low = READ_POOL(at);
    Line line = measure(sub(point, clamp_into(point, point_of(low), point_of(READ_POOL(at + 1)))));
    line.size -= low.w;
    return line;
}

/* Narrows the part of a segment, as fractions in x and y, to where it is between two planes. */
RULE Quad between(Quad part, int from, int change, int low, int high) {
    int entry = change < 0 ? from - high : low - from;
    int leave = change < 0 ? from - low : high - from;
    if (leave <= 0 || entry >= abs(change)) {
        part.y = -1;
    } else if (change != 0) {
        part.x = max(part.x, share(entry, abs(change)));
        part.y = min(part.y, share(leave, abs(change)));
    }
    return part;
}

RULE bool shape_cuts(Env env, int at, Vec from, Vec offset, Line line) {
    Quad low = READ_POOL(at);
    if (DIMS == 2 || low.w > 0) {
        Vec centre = sub(point_of(low), from);
        int nearest = clamp(along(centre, line.direction), 0, line.size);
        return measure(sub(centre, stretch(line.direction, nearest))).size < low.w;
    }
    Quad high = READ_POOL(at + 1);
    Quad part = between(quad(0, UNIT, 0, 0), from.x, offset.x, low.x, high.x);
    part = between(part, from.y, offset.y, low.y, high.y);
    part = between(part, z_of(from), z_of(offset), low.z, high.z);
    return part.x <= part.y;
}

/* The work that it took, negated if a shape cuts the segment or the work passed `most`. */
RULE int trace_shapes(Env env, Vec from, Vec offset, int most) {
    Line line = measure(offset);
    int work = 1;
    int margin = PARAM(shape_margin);
    int done = 0;
    do {
        Vec sample_point = add(from, stretch(line.direction, min(done + margin, line.size)));
        Quad list = shapes_near(env, sample_point);
        work += 1 + list.y;
        bool cut = work > most;
        for (int i = 0; i < list.y && !cut; i++) {
            cut = shape_cuts(env, list.x + 2 * i, from, offset, line);
        }
        work = cut ? -work : work;
        done += 2 * margin;
    } while (done <= line.size && work > 0);
    return work;
}

#endif
