/* Boids: separation from, cohesion with and alignment to those of the same kind and team. */
#ifndef RULES_MOVE_BOIDS_H
#define RULES_MOVE_BOIDS_H

#include "rules/move/mates.h"
#include "rules/move/self.h"

RULE Vec weighted(Vec force, int weight) {
    return shrink(vec(force.x * weight, force.y * weight, z_of(force) * weight), 8);
}

/* The sum of the three forces. Each is at most a UNIT before its weight, which is in 256ths. */
RULE Vec flock_force(Env env, SELF, Vec heading) {
    Flock flock =
        SEARCH(survey_flock)(env, self.kind.kin_grid, self.position, self.kind.flock_range);
    if (flock.mates == 0) {
        return zero();
    }
    int each = divide(UNIT, flock.mates);
    return add(add(weighted(at_most(flock.apart, UNIT), self.kind.separation),
                   weighted(scale(flock.centre, each / 2), self.kind.cohesion)),
               weighted(sub(scale(flock.course, each), heading), self.kind.alignment));
}

#endif
