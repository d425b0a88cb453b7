/* Bounds on a move: each allows only so much in one direction.
 *
 * The tightest in each of eight sectors is kept, as one word whose high bits are the limit. Taking
 * the least word is free of order, so the result does not depend on how neighbours are stored. */
#ifndef RULES_MOVE_BOUNDS_H
#define RULES_MOVE_BOUNDS_H

#include "rules/move/self.h"

#define NORMAL_BITS (18 / DIMS)
#define NORMAL_LEVELS ((1 << (NORMAL_BITS - 1)) - 1)
#define LIMIT_BIAS 4096
#define NO_BOUND (8191 << 18)

/* `range` is the longest vector that the bounds will be applied to. */
RULE void clear_bounds(SELF, int range) {
    UNROLLED
    for (int i = 0; i < SECTORS; i++) {
        self.bounds[i] = NO_BOUND;
    }
    self.plight &= ~BOUNDED;
    self.bound_range = range;
    self.bound_shift = max(top_bit(range | 1) - 10, 0);
}

RULE int pack_normal(int part, int index) {
    return (small_times(NORMAL_LEVELS, part) & ((1 << NORMAL_BITS) - 1)) << (NORMAL_BITS * index);
}

RULE int unpack_normal(int bound, int index) {
    int part = shift_left(bound, 32 - NORMAL_BITS * (index + 1)) >> (32 - NORMAL_BITS);
    return part * (UNIT / NORMAL_LEVELS);
}

RULE Vec normal_of(int bound) {
    return vec(unpack_normal(bound, 0), unpack_normal(bound, 1), unpack_normal(bound, DIMS - 1));
}

RULE int limit_of(int bound) {
    return (bound >> 18) - LIMIT_BIAS;
}

RULE void add_bound(SELF, Vec normal, int limit) {
    if (limit >= self.bound_range) {
        return;
    }
    bool third = DIMS == 3 ? z_of(normal) < 0 : abs(normal.x) < abs(normal.y);
    int sector = (normal.x < 0 ? 1 : 0) | (normal.y < 0 ? 2 : 0) | (third ? 4 : 0);
    int bound = (max((limit >> self.bound_shift) + LIMIT_BIAS, 0) << 18) |
                pack_normal(normal.x, 0) | pack_normal(normal.y, 1) |
                pack_normal(z_of(normal), DIMS - 1);
    KEEP_LEAST(self.bounds, sector, bound);
    self.plight |= BOUNDED;
}

/* One far below its min_speed wants a change of many times the range. Three products of this and
 * UNIT still fit an int. */
#define MOST_BOUND_UNITS 43000

RULE int in_bound_units(SELF, int part) {
    return clamp(rescale(part, 0, self.bound_shift), -MOST_BOUND_UNITS, MOST_BOUND_UNITS);
}

RULE Vec to_bound_units(SELF, Vec v) {
    return vec(in_bound_units(REF(self), v.x), in_bound_units(REF(self), v.y),
               in_bound_units(REF(self), z_of(v)));
}

/* What takes a vector back to the bound that it breaks most; zero if it breaks none. */
RULE Vec correction(SELF, Vec v) {
    Vec small = to_bound_units(REF(self), v);
    int worst = 0;
    int broken = NO_BOUND;
    UNROLLED
    for (int i = 0; i < SECTORS; i++) {
        int excess = small_along(small, normal_of(self.bounds[i])) - limit_of(self.bounds[i]);
        broken = excess > worst ? self.bounds[i] : broken;
        worst = max(worst, excess);
    }
    return stretch(normal_of(broken), worst << self.bound_shift);
}

/* Corrects a vector a few times over. */
RULE Vec within_bounds(SELF, Vec v, int rounds) {
#if defined(TG_IN_LANES)
    UNROLLED
    for (int i = 0; i < rounds; i++) {
        v = finds_itself(BOUNDED) ? sub(v, correction(REF(self), v)) : v;
    }
#else
    if (finds_itself(BOUNDED)) {
        Vec change;
        do {
            change = correction(REF(self), v);
            v = sub(v, change);
        } while (--rounds > 0 && widest(change) > 0);
    }
#endif
    return v;
}

/* Shortens a vector until it all but keeps every bound. */
RULE Vec shortened_to_bounds(SELF, Vec v) {
    Vec small = to_bound_units(REF(self), v);
    int slack = 1 + (self.bound_range >> (self.bound_shift + 6));
    int allowed = 1;
    int taken = 1;
    UNROLLED
    for (int i = 0; i < SECTORS; i++) {
        int into = small_along(small, normal_of(self.bounds[i]));
        int limit = limit_of(self.bounds[i]) < 0 ? 1 : limit_of(self.bounds[i]) + slack;
        bool tighter = limit * taken < allowed * into;
        allowed = tighter ? limit : allowed;
        taken = tighter ? into : taken;
    }
    return scale(v, share(allowed, taken));
}

#endif
