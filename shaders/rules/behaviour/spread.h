/* The spread pass: one substep of the living layers, for one cell. */
#ifndef RULES_BEHAVIOUR_SPREAD_H
#define RULES_BEHAVIOUR_SPREAD_H

#include "rules/space/sight.h"
#include "rules/value/evaluate.h"

/* With what was added to it in this tick, and within its bounds. */
RULE Wide level_of(Env env, Layer layer, int index) {
    Quad cell = READ(layers, index);
    int most = 2 * (MOST_VALUE >> DEPOSIT_SHIFT);
    Wide level = first_of(cell);
    if ((cell.z | cell.w) != 0) {
        level =
            grown_by(level, shifted_up(wide(cell.z, clamp(cell.w, -most, most)), DEPOSIT_SHIFT));
        level = kept_within(level, wide(layer.least_low, layer.least_high),
                            wide(layer.most_low, layer.most_high));
    }
    return level;
}

/* How much higher the cell at an offset is, shifted down; 0 unless it is open. */
RULE Wide excess_at(Env env, Layer layer, int index, int offset, bool open, Wide own) {
    return shifted_down(minus(level_of(env, layer, open ? index + offset : index), own),
                        FLOW_SHIFT);
}

/* What decays loses at least the last bit, and so comes to 0. */
RULE Wide decayed(Layer layer, Wide level) {
    Wide loss = wide(layer.loss_low, layer.loss_high);
    Wide size = magnitude(level);
    Wide lost = is_zero(loss) ? loss : plus(product(size, loss, FINE_BITS), wide(1, 0));
    return negated_if(greater(minus(size, lost), whole(0)), is_negative(level));
}

RULE void spread_pass(Env env, int cell) {
    int y = divide(cell, PARAM(width));
    int x = cell - y * PARAM(width);
    bool open = is_open(env, PLANE_CLEARANCE, x, y);
    bool left = open && is_open(env, PLANE_CLEARANCE, x - 1, y);
    bool right = open && is_open(env, PLANE_CLEARANCE, x + 1, y);
    bool up = open && is_open(env, PLANE_CLEARANCE, x, y - 1);
    bool down = open && is_open(env, PLANE_CLEARANCE, x, y + 1);
    bool returns = any_of(PARAM(substep), 1);
    int plane = 0;
    do {
        Layer layer = load_layer(env, plane);
        if (PARAM(substep) < layer.substeps) {
            int from = cell_index(env, returns ? layer.spare_plane : plane, x, y);
            Wide level = level_of(env, layer, from);
            if (layer.spare_plane != plane) {
                Wide across = plus(excess_at(env, layer, from, -1, left, level),
                                   excess_at(env, layer, from, 1, right, level));
                Wide upright = plus(excess_at(env, layer, from, -PARAM(width), up, level),
                                    excess_at(env, layer, from, PARAM(width), down, level));
                Wide excess = plus(across, upright);
                Wide flow =
                    product(magnitude(excess), wide(layer.flow_low, layer.flow_high), FINE_BITS);
                level = plus(level, negated_if(flow, is_negative(excess)));
            }
            level = kept_within(plus(decayed(layer, level), wide(layer.gain_low, layer.gain_high)),
                                wide(layer.least_low, layer.least_high),
                                wide(layer.most_low, layer.most_high));
            WRITE(layers, cell_index(env, returns ? plane : layer.spare_plane, x, y),
                  pair_of(level, whole(0)));
        }
    } while (++plane < PARAM(layer_count));
}

#endif
