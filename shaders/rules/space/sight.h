/* Whether a thin line is clear of walls and shapes. A `plane` says what counts as a wall: for sight
 * that is PLANE_CLEARANCE, and for a body, the wall_plane_of its kind. */
#ifndef RULES_SPACE_SIGHT_H
#define RULES_SPACE_SIGHT_H

#include "rules/space/shapes.h"

#define MOST_SHAPE_WORK 600

RULE int ground_at(Env env, int plane, int x, int y) {
    bool inside = UINT(x) < UINT(PARAM(width)) && UINT(y) < UINT(PARAM(height));
    return inside ? read_world(env, x, y, plane) : 0;
}

RULE int clearance_at(Env env, int plane, int x, int y) {
    return ground_at(env, plane, x, y) & ~NEW_WALL;
}

/* Whether a cell is in the world, and no wall. */
RULE bool is_open(Env env, int plane, int x, int y) {
    bool inside = UINT(x) < UINT(PARAM(width)) && UINT(y) < UINT(PARAM(height));
    return DIMS == 3 ? inside : clearance_at(env, plane, x, y) != 0;
}

/* Walks the cells under a segment, in 256ths of a cell, until the rest is known to be free. Gives
 * the cells that it read, negated if one is a wall. */
RULE int trace_cells(Env env, int plane, Vec from, Vec offset) {
    Vec start = shrink(from, 8);
    Vec end = shrink(add(from, offset), 8);
    Vec cell = shrink(start, 8);
    Vec last = shrink(end, 8);
    int run = abs(end.x - start.x);
    int rise = abs(end.y - start.y);
    int to_column = end.x < start.x ? start.x & 255 : 256 - (start.x & 255);
    int to_row = end.y < start.y ? start.y & 255 : 256 - (start.y & 255);
    int lead = to_row * run - to_column * rise;
    int work = 0;
    while (true) {
        int clearance = clearance_at(env, plane, cell.x, cell.y);
        work++;
        if (clearance == 0 || clearance > widest(sub(last, cell))) {
            work = clearance == 0 ? -work : work;
            break;
        }
        bool across = cell.y == last.y || (cell.x != last.x && lead > 0);
        cell.x += across ? (end.x < start.x ? -1 : 1) : 0;
        cell.y += across ? 0 : (end.y < start.y ? -1 : 1);
        lead += across ? -256 * rise : 256 * run;
    }
    return work;
}

/* For segments up to 320 cells long. Gives the work that it took, negated if the line is cut. */
RULE int trace(Env env, int plane, Vec from, Vec offset) {
    int work = DIMS == 2 ? trace_cells(env, plane, from, offset) : 1;
    if (HAS(FEATURE_SHAPES) && work > 0) {
        int more = trace_shapes(env, from, offset, MOST_SHAPE_WORK);
        work = more < 0 ? more - work : more + work;
    }
    return work;
}

RULE bool is_clear(Env env, int plane, Vec from, Vec offset) {
    return trace(env, plane, from, offset) > 0;
}

#endif
