/* The way up or down a layer. */
#ifndef RULES_BEHAVIOUR_CLIMB_H
#define RULES_BEHAVIOUR_CLIMB_H

#include "rules/space/sight.h"
#include "rules/value/evaluate.h"

#define DIAGONAL 11585 /* the square root of a half */

RULE Wide level_at(Env env, Behaviour behaviour, int x, int y) {
    if (HAS(FEATURE_LAYERS) && behaviour.layer_source == FROM_LAYER) {
        return READ_VALUE(layers, 2 * cell_index(env, behaviour.layer, x, y));
    }
    return whole(read_world(env, x, y, PARAM(first_layer_plane) + behaviour.layer));
}

/* Zero on a summit. In the open it follows the slope of all eight cells around, while that agrees
 * with the steepest. Beside a wall it heads for the middle of that one, and so rounds corners. */
RULE Vec way_up(Env env, int plane, Behaviour behaviour, Vec position, bool downward) {
    int x = min(position.x >> 16, PARAM(width) - 1);
    int y = min(position.y >> 16, PARAM(height) - 1);
    Wide own = level_at(env, behaviour, x, y);
    Wide steepest = whole(0);
    Wide slope_x = whole(0);
    Wide slope_y = whole(0);
    Vec best = zero();
    bool walled = false;
    int neighbour = 0;
    do {
        Vec toward = direction_at(32 * neighbour);
        int across = (toward.x + UNIT / 2) >> 14;
        int down = (toward.y + UNIT / 2) >> 14;
        bool open = is_open(env, plane, x + across, y + down) &&
                    (!any_of(neighbour, 1) ||
                     (is_open(env, plane, x + across, y) && is_open(env, plane, x, y + down)));
        walled = walled || !open;
        if (open) {
            Wide rise =
                negated_if(minus(level_at(env, behaviour, x + across, y + down), own), downward);
            rise = shifted_down(greater(rise, whole(0)), any_of(neighbour, 1) ? 3 : 2);
            slope_x = plus(slope_x, across == 0 ? whole(0) : negated_if(rise, across < 0));
            slope_y = plus(slope_y, down == 0 ? whole(0) : negated_if(rise, down < 0));
            /* Halved above, a diagonal now counts for three quarters: it is the longer way. */
            rise = any_of(neighbour, 1) ? plus(rise, shifted_down(rise, 1)) : rise;
            best = is_less(steepest, rise) ? vec(across, down, 0) : best;
            steepest = greater(steepest, rise);
        }
    } while (++neighbour < 8);
    Vec middle =
        vec((x + best.x) * CELL + CELL / 2, (y + best.y) * CELL + CELL / 2, z_of(position));
    Vec straight = widest(best) == 0 ? zero() : direction_of(sub(middle, position));
    int room = clamp(headroom(greater(magnitude(slope_x), magnitude(slope_y))) - 2, 0, 63);
    Vec slope = direction_of(
        vec(high_of(shifted_up(slope_x, room)), high_of(shifted_up(slope_y, room)), 0));
    return walled || along(slope, direction_of(vec(best.x * UNIT, best.y * UNIT, 0))) < DIAGONAL
               ? straight
               : slope;
}

#endif
