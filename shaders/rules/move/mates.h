/* Finding the mates that an NPC flocks with. */
#ifndef RULES_MOVE_MATES_H
#define RULES_MOVE_MATES_H

#include "rules/space/grid.h"

/* Bodies that one NPC may read, in all and in a bin, before representatives stand for the rest. */
#define FLOCK_WORK 768
#define MOST_IN_FLOCK_BIN (FLOCK_WORK / 4)

/* Sums over the mates within range. */
STRUCT(Flock) {
    Vec apart, centre, course;
    int mates;
};

RULE Flock no_mates(VOID) {
    Flock flock;
    flock.apart = zero();
    flock.centre = zero();
    flock.course = zero();
    flock.mates = 0;
    return flock;
}

RULE Flock add_mate(Flock flock, Vec offset, int range, SocialTraits other) {
    if (widest(offset) >= range) {
        return flock;
    }
    Line line = measure(offset);
    if (line.size < range && line.size > 0) {
        int far = share(line.size, range);
        int close = max(UNIT - far - far / 2, 0);
        flock.apart = sub(flock.apart, scale(line.direction, times(close, close)));
        flock.centre = add(flock.centre, scale(line.direction, far));
        flock.course = add(flock.course, unpack(other.heading));
        flock.mates++;
    }
    return flock;
}

RULE Flock survey_flock(Env env, int index, Vec position, int range) {
    Grid grid = load_social_grid(env, index);
    Span span = span_around(env, grid, position, range);
    Flock flock = no_mates();
    int work = 0;
    Vec bin = span.low;
    do {
        Run run =
            run_of(find_bin(env, index, grid, bin), min(FLOCK_WORK - work, MOST_IN_FLOCK_BIN));
        work += run.count;
        if (run.count > 0) {
            int body = run.first;
            do {
                Vec offset = sub(position_of(load_place(env, body)), position);
                flock = add_mate(flock, offset, range, load_social_traits(env, body));
            } while (++body < run.first + run.count);
        }
        bin = next_bin(span, bin);
    } while (is_in_span(span, bin));
    return flock;
}

#endif
