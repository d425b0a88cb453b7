/* Integer vectors, directions and random numbers. */
#ifndef RULES_CORE_NUMBERS_H
#define RULES_CORE_NUMBERS_H

#include "rules/schema/schema.h"

/* A vector, taken apart. No vector has a direction of zero. */
STRUCT(Line) {
    Vec direction;
    int size;
};

RULE Vec zero(VOID) {
    return vec(0, 0, 0);
}

RULE int shift_left(int value, int bits) {
    return INT(UINT(value) << bits);
}

RULE Vec scale(Vec v, int fraction) {
    return vec(times(v.x, fraction), times(v.y, fraction), times(z_of(v), fraction));
}

/* The same as `times` and `scale` in fewer steps, where each product fits a word. */
#define small_times(value, fraction) (((value) * (fraction) + UNIT / 2) >> 14)

RULE Vec small_scale(Vec v, int fraction) {
    return vec(small_times(v.x, fraction), small_times(v.y, fraction),
               small_times(z_of(v), fraction));
}

RULE Vec stretch(Vec direction, int size) {
    return vec(times(size, direction.x), times(size, direction.y), times(size, z_of(direction)));
}

RULE int along(Vec v, Vec direction) {
    return times(v.x, direction.x) + times(v.y, direction.y) + times(z_of(v), z_of(direction));
}

RULE Vec shrink(Vec v, int bits) {
    return vec(v.x >> bits, v.y >> bits, z_of(v) >> bits);
}

RULE int widest(Vec v) {
    return max(max(abs(v.x), abs(v.y)), abs(z_of(v)));
}

/* These three are for parts under 2^14. */
RULE int small_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + z_of(a) * z_of(b);
}

RULE int small_along(Vec v, Vec direction) {
    return small_dot(v, direction) >> 14;
}

RULE int square(Vec v) {
    return small_dot(v, v);
}

/* These two are for a reach under 2^14. Here no part counts for more than that. */
RULE int square_up_to(Vec v, int reach) {
    return square(vec(min(abs(v.x), reach), min(abs(v.y), reach), min(abs(z_of(v)), reach)));
}

RULE bool is_within(Vec v, int reach) {
    return square_up_to(v, reach) < reach * reach;
}

RULE Vec clamp_into(Vec v, Vec low, Vec high) {
    return vec(clamp(v.x, low.x, high.x), clamp(v.y, low.y, high.y),
               clamp(z_of(v), z_of(low), z_of(high)));
}

RULE Vec point_of(Quad q) {
    return vec(q.x, q.y, q.z);
}

/* Multiplies by 2^up and divides by 2^down, rounding toward zero. */
RULE int rescale(int value, int up, int down) {
    int size = (abs(value) << up) >> down;
    return value < 0 ? -size : size;
}

/* Good to one part in 8,192. */
RULE Line measure(Vec v) {
    int top = top_bit(widest(v) | 1);
    int up = max(13 - top, 0);
    int down = max(top - 13, 0);
    Vec part = vec(rescale(v.x, up, down), rescale(v.y, up, down), rescale(z_of(v), up, down));
    int size = root(square(part));
    Line line;
    line.direction = small_scale(part, divide(UNIT * UNIT, max(size, UNIT / 2)));
    line.size = (size << down) >> up;
    return line;
}

RULE Vec direction_of(Vec v) {
    return measure(v).direction;
}

RULE Vec at_most(Vec v, int size) {
    Line line = measure(v);
    return line.size > size ? stretch(line.direction, size) : v;
}

/* part / whole as a fraction, kept between 0 and 1. */
RULE int share(int part, int whole) {
    int down = max(top_bit(whole | 1) - 15, 0);
    return divide((clamp(part, 0, whole) >> down) * UNIT, max(whole >> down, 1));
}

/* The square root of acceleration * room: from this speed, half the acceleration stops a body. */
RULE int braking_speed(int acceleration, int room) {
    return (root(acceleration << 8) * root(clamp(room, 0, 1023 * CELL) << 4)) >> 6;
}

/* A level direction to the right of this one. */
RULE Vec right_of(Vec direction) {
#if DIMS == 3
    Vec level = vec(-direction.y, direction.x, 0);
    return widest(level) < UNIT / 64 ? vec(0, direction.z, 0) : direction_of(level);
#else
    return vec(-direction.y, direction.x, 0);
#endif
}

/* A sine, near enough for steering, of an angle in 256ths of a circle. */
RULE int sine(int angle) {
    int within = angle & 127;
    int arch = within * (128 - within) * 4;
    int size = arch - small_times(arch - small_times(arch, arch), 3686);
    return (angle & 128) != 0 ? -size : size;
}

RULE Vec direction_at(int angle) {
    return vec(sine(angle + 64), sine(angle), 0);
}

/* A vector under 2^22 in one word: an exponent, and the leading bits of each part. */
#define PACKED_BITS (28 / DIMS)

RULE int pack_part(int value, int exponent, int index) {
    return (rescale(value, 0, exponent) & ((1 << PACKED_BITS) - 1)) << (PACKED_BITS * index);
}

RULE int pack(Vec v) {
    int exponent = max(top_bit(widest(v) | 1) - (PACKED_BITS - 2), 0);
    return shift_left(exponent, 28) | pack_part(v.x, exponent, 0) | pack_part(v.y, exponent, 1) |
           pack_part(z_of(v), exponent, DIMS - 1);
}

RULE int unpack_part(int word, int index) {
    int part = shift_left(word, 32 - PACKED_BITS * (index + 1)) >> (32 - PACKED_BITS);
    return shift_left(part, (word >> 28) & 15);
}

RULE Vec unpack(int word) {
    return vec(unpack_part(word, 0), unpack_part(word, 1), unpack_part(word, DIMS - 1));
}

/* Folds a word into a hash. */
RULE int stir(int hash, int word) {
    uint bits = (UINT(hash) ^ (UINT(word) * 0x9e3779b1U)) + 0x7f4a7c15U;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return INT(bits ^ (bits >> 16));
}

RULE int draw(Env env, int id, int when, int purpose) {
    return stir(stir(stir(PARAM(seed), id), when), purpose);
}

/* What a draw is for. A condition's draws follow these. */
#define DRAW_WANDER 0
#define DRAW_SCATTER 1
#define DRAW_INSIST 2
#define DRAW_SETTLE 3
#define DRAW_CHANCE 4
#define DRAW_VALUE (-64) /* and downward */
#define DRAW_SLIP (-1)
#define DRAW_GIVE_UP (-2)

RULE Vec random_direction(int hash) {
#if DIMS == 3
    int rise = ((hash >> 8) & (2 * UNIT - 1)) - UNIT;
    return add(scale(direction_at(hash & 255), root(UNIT * UNIT - rise * rise)), vec(0, 0, rise));
#else
    return direction_at(hash & 255);
#endif
}

#endif
