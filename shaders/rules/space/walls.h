/* Keeping a body out of walls and shapes. */
#ifndef RULES_SPACE_WALLS_H
#define RULES_SPACE_WALLS_H

#include "rules/space/sight.h"

/* A body may sink this far into a wall, so that one which just fits a gap passes it. */
#define WALL_GRACE 128
#define SWEEP_WORK 2400

RULE Line nearer(Line a, Line b) {
    return b.size < a.size ? b : a;
}

RULE Line line_of(Vec direction, int size) {
    Line line;
    line.direction = direction;
    line.size = size;
    return line;
}

/* One of the 2 * DIMS sides of the world. */
RULE Line away_from_side(Env env, Vec point, int side) {
    int axis = side >> 1;
    Vec inward = vec(axis == 0 ? UNIT : 0, axis == 1 ? UNIT : 0, axis == 2 ? UNIT : 0);
    return (side & 1) == 0
               ? line_of(inward, along(point, inward))
               : line_of(sub(zero(), inward), along(sub(world_size(env), point), inward));
}

/* For a reach of up to 24 cells. */
RULE Line away_from_cells(Env env, int plane, Vec point, int reach) {
    Vec low = shrink(sub(point, vec(reach, reach, 0)), 16);
    Span span;
    span.low = low;
    span.high = shrink(add(point, vec(reach, reach, 0)), 16);
    int least = NEVER;
    Vec nearest = zero();
    Vec cell = low;
    do {
        Vec corner = vec(cell.x * CELL, cell.y * CELL, 0);
        Vec offset = sub(point, clamp_into(point, corner, add(corner, vec(CELL, CELL, 0))));
        int far = clearance_at(env, plane, cell.x, cell.y) == 0
                      ? square(shrink(vec(abs(offset.x), abs(offset.y), 0), 6))
                      : NEVER;
        nearest = far < least ? offset : nearest;
        least = min(least, far);
        cell = next_bin(span, cell);
    } while (is_in_span(span, cell));
    return least == NEVER ? line_of(zero(), reach) : measure(nearest);
}

/* How far a point is known to be from everything, at no cost. */
RULE int known_room(Env env, int plane, Vec point) {
    return DIMS == 2 ? (clearance_at(env, plane, point.x >> 16, point.y >> 16) - 1) * CELL : 0;
}

/* The way from the nearest wall or shape to a point, if that is within reach; else `reach` long.
 * Here and in `sweep`, `room` is the point's known_room. */
RULE Line away_from_walls(Env env, int plane, Vec point, int room, int reach) {
    Line wall = line_of(zero(), reach);
    if (room >= reach) {
        return wall;
    }
    for (int side = 0; DIMS == 3 && side < 6; side++) {
        wall = nearer(wall, away_from_side(env, point, side));
    }
    if (DIMS == 2) {
        wall = nearer(wall, away_from_cells(env, plane, point, reach));
    }
    if (HAS(FEATURE_SHAPES)) {
        ShapeList list = shapes_near(env, point);
        for (int i = 0; i < list.count; i++) {
            wall = nearer(wall, away_from_shape(shape_in(env, list, i), point));
        }
    }
    return wall;
}

STRUCT(Sweep) {
    Vec position;
    bool touched; /* a wall turned or stopped it */
    bool trapped; /* it began in a wall, and found no way out */
};

/* How much room a body needs. A building stays unless its very centre is buried. */
#define footprint(kind) ((kind).step > 0 ? (kind).radius : 2 * WALL_GRACE)

RULE int wall_grace(int radius) {
    return min(WALL_GRACE, radius >> 3);
}

/* Moves in strides shorter than the radius, so that the centre never passes a surface, and pushes
 * the body out after each, though never to more than `most` from where it began. A stride that
 * three pushes do not mend is taken back. */
RULE Sweep sweep(Env env, int plane, Vec from, int room, Vec velocity, int radius, int most) {
    int grace = wall_grace(radius);
    Line way = measure(velocity);
    Sweep result;
    result.position = add(from, velocity);
    result.touched = false;
    result.trapped = false;
    if (room >= radius + way.size) {
        return result;
    }
    int across = DIMS == 2 ? 2 + (radius >> 15) : 2;
    int look_work = across * across + (HAS(FEATURE_SHAPES) ? shapes_near(env, from).count : 0);
    Vec trial = from;
    Vec covered = zero();
    int done = 0;
    int pushes = 0;
    result.position = from;
    for (int work = 0; work < SWEEP_WORK; work += look_work) {
        if (pushes == 0) {
            done += max(room - radius, radius - (radius >> 2));
            Vec next = done >= way.size ? velocity : stretch(way.direction, done);
            trial = add(trial, sub(next, covered));
            covered = next;
        }
        trial = result.touched ? add(from, at_most(sub(trial, from), most)) : trial;
        room = known_room(env, plane, trial);
        Line wall = away_from_walls(env, plane, trial, room, radius);
        bool fits = wall.size >= radius - grace;
        result.touched = result.touched || !fits;
        result.position = fits ? trial : result.position;
        pushes = fits ? 0 : pushes + 1;
        if (fits ? done >= way.size : pushes > 3) {
            result.trapped = !fits && way.size == 0;
            break;
        }
        trial = fits ? trial : add(trial, stretch(wall.direction, radius - grace / 2 - wall.size));
    }
    return result;
}

#endif
