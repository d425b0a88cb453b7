/* Seeded random numbers that are the same everywhere (SplitMix64). */
#ifndef TG_BASE_RANDOM_H
#define TG_BASE_RANDOM_H

#include <stdint.h>

/* Any state is a good seed. */
typedef struct tg_random {
    uint64_t state;
} tg_random;

static inline uint64_t tg_mix64(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t tg_random_next(tg_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return tg_mix64(random->state);
}

/* From 0 up to, but not including, `limit`; 0 for a limit of 0. */
static inline uint32_t tg_random_below(tg_random *random, uint32_t limit) {
    return (uint32_t)(((tg_random_next(random) >> 32) * limit) >> 32);
}

#endif
