/* Boids: separation from, cohesion with and alignment to those of the same kind and team. */
#ifndef RULES_BOIDS_H
#define RULES_BOIDS_H

#include "grid.h"
#include "self.h"

/* Bins and bodies that one NPC may read, before representatives stand for the rest. */
#define FLOCK_WORK 768

RULE Vec weighted(Vec force, int weight) {
    return shrink(vec(force.x * weight, force.y * weight, z_of(force) * weight), 8);
}

/* The sum of the three forces. Each is at most a UNIT before its weight, which is in 256ths. */
RULE Vec flock_force(Env env, SELF, Vec heading) {
    int range = self.kind.flock_range;
    Layer layer = load_layer(env, self.kind.social_layer);
    Span span = span_around(env, layer, self.position, range);
    Vec apart = zero();
    Vec centre = zero();
    Vec course = zero();
    int mates = 0;
    int work = 0;
    for (Vec bin = span.low; is_in_span(span, bin); bin = next_bin(span, bin)) {
        Quad found = find_bin(env, self.kind.social_layer, layer, bin);
        Run run = run_of(found, min(FLOCK_WORK - work, FLOCK_WORK / 4));
        work += run.count;
        for (int body = run.first; body < run.first + run.count; body++) {
            Vec offset = sub(point_of(READ(places, body)), self.position);
            if (widest(offset) >= range) {
                continue;
            }
            Line line = measure(offset);
            if (line.size >= range || line.size == 0) {
                continue;
            }
            int far = share(line.size, range);
            int close = max(UNIT - far - far / 2, 0);
            apart = sub(apart, scale(line.direction, times(close, close)));
            centre = add(centre, scale(line.direction, far));
            course = add(course, unpack(READ(traits, body).y));
            mates++;
        }
    }
    if (mates == 0) {
        return zero();
    }
    int each = divide(UNIT, mates);
    return add(add(weighted(at_most(apart, UNIT), self.kind.separation),
                   weighted(scale(centre, each / 2), self.kind.cohesion)),
               weighted(sub(scale(course, each), heading), self.kind.alignment));
}

#endif
