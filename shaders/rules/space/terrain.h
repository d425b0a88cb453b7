/* What the ground costs, and which way it may be crossed. */
#ifndef RULES_SPACE_TERRAIN_H
#define RULES_SPACE_TERRAIN_H

#include "rules/core/load.h"

RULE int read_near(Env env, int plane, Vec cell) {
    return read_world(env, clamp(cell.x, 0, PARAM(width) - 1), clamp(cell.y, 0, PARAM(height) - 1),
                      plane);
}

/* In sixteenths. `plane` is a kind's cost_plane. */
RULE int cost_in(Env env, int plane, Vec cell) {
    return HAS(FEATURE_COSTS) && plane != 0 ? read_near(env, plane, cell) : COST_ONE;
}

#define cost_at(env, kind, point) cost_in(env, (kind).cost_plane, shrink(point, 16))

/* The heading of one-way ground; zero for any other. */
RULE Vec one_way_at(Env env, Vec point) {
    int way =
        PARAM(one_way_plane) != 0 ? read_near(env, PARAM(one_way_plane), shrink(point, 16)) : 0;
    return way != 0 ? direction_at(2 * (way - 1)) : zero();
}

/* A step, without the part that goes against any one-way ground under it. */
RULE Vec with_the_way(Env env, Vec from, Vec step) {
    Line line = measure(step);
    int done = 0;
    do {
        Vec way = one_way_at(env, add(from, stretch(line.direction, min(done, line.size))));
        step = sub(step, stretch(way, min(along(step, way), 0)));
        done += CELL / 2;
    } while (done < line.size + CELL / 2);
    return step;
}

#endif
