/* 16.16 fixed point, and the integer helpers that go with it. */
#ifndef TG_BASE_FIXED_H
#define TG_BASE_FIXED_H

#include <math.h>
#include <stdint.h>

_Static_assert((-3 >> 1) == -2, "right shifts must keep the sign, as they do in GLSL");

typedef int32_t tg_fixed;

enum {
    TG_FIXED_BITS = 16,
    TG_ONE = 1 << TG_FIXED_BITS,
    TG_HALF = TG_ONE / 2
};

/* In a flat world z is 0. */
typedef struct tg_point {
    tg_fixed x, y, z;
} tg_point;

/* From `low` up to, but not including, `high`. */
typedef struct tg_box {
    tg_point low, high;
} tg_box;

/* Rounds half away from zero. The caller has checked the range. */
static inline int64_t tg_round(double value) {
    return (int64_t)(value < 0 ? value - 0.5 : value + 0.5);
}

static inline tg_fixed tg_to_fixed(double value) {
    return (tg_fixed)tg_round(value * TG_ONE);
}

static inline double tg_from_fixed(int64_t value) {
    return (double)value / TG_ONE;
}

static inline int32_t tg_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t tg_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline double tg_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double tg_greater(double a, double b) {
    return a > b ? a : b;
}

static inline int32_t tg_clamp(int32_t value, int32_t low, int32_t high) {
    return tg_max(low, tg_min(value, high));
}

/* The square root, rounded down, of a value under 2^63. */
static inline uint64_t tg_sqrt(uint64_t value) {
    uint64_t root = (uint64_t)(int64_t)sqrt((double)(int64_t)value);
    root -= root * root > value;
    return root + ((root + 1) * (root + 1) <= value);
}

static inline int64_t tg_distance_squared(tg_point a, tg_point b) {
    const int64_t x = (int64_t)a.x - b.x;
    const int64_t y = (int64_t)a.y - b.y;
    const int64_t z = (int64_t)a.z - b.z;
    return x * x + y * y + z * z;
}

static inline tg_fixed tg_distance(tg_point a, tg_point b) {
    return (tg_fixed)tg_sqrt((uint64_t)tg_distance_squared(a, b));
}

#endif
