/* The few directions that steering chooses among. */
#ifndef RULES_MOVE_VEER_H
#define RULES_MOVE_VEER_H

#include "rules/core/numbers.h"

/* How far it goes aside for each UNIT ahead: 7, 15, 26 and 39 degrees. */
RULE int slope_of(int veer) {
    return veer * (UNIT * 9 / 100 + abs(veer) * (UNIT * 11 / 400));
}

/* The cosine is a series, which falls short, so the result is never longer than the direction. */
RULE Vec veered(Vec direction, int veer) {
    int slope = slope_of(veer);
    int square = small_times(slope, slope);
    int cosine = UNIT - small_times(square, UNIT / 2 - small_times(square, UNIT * 7 / 32));
    return add(small_scale(direction, cosine),
               small_scale(right_of(direction), small_times(cosine, slope)));
}

#endif
