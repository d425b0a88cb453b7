/* A bit for each cell, kept both by rows and by columns, so that either is read a word at a time.
 * Set means "in the way". The bits around the grid, one line and 64 bits deep, are set. */
#ifndef TG_PATH_MAP_BITGRID_H
#define TG_PATH_MAP_BITGRID_H

#include "base/assert.h"
#include "world/world.h"

#if defined(_MSC_VER)
#include <intrin.h>
#define TG_ALWAYS_INLINE static __forceinline
#define TG_PREFETCH(address) ((void)(address))
#else
#define TG_ALWAYS_INLINE static inline __attribute__((always_inline))
#define TG_PREFETCH(address) __builtin_prefetch(address)
#endif

enum {
    TG_WORD_BITS = 64,
    TG_WINDOW_BITS = 56, /* those of tg_bits_from and tg_bits_until that can be trusted */
    TG_MAX_LINE_WORDS = TG_MAX_WORLD_SIDE / TG_WORD_BITS
};

typedef struct tg_bitplane {
    uint8_t *block;
    uint8_t *origin; /* the byte that holds bit 0 of line 0 */
    ptrdiff_t stride;
} tg_bitplane;

typedef struct tg_bitgrid {
    tg_bitplane rows, columns;
    int32_t words; /* in a row */
} tg_bitgrid;

/* All clear. False without memory; free the grid either way. */
bool tg_bitgrid_init(tg_bitgrid *grid, int32_t width, int32_t height);
void tg_bitgrid_free(tg_bitgrid *grid);

/* Replaces one word of a row, and yields the bits that changed. Those past the width must be set.
 */
uint64_t tg_bitgrid_put(tg_bitgrid *grid, int32_t word, int32_t y, uint64_t bits);

/* These two need a bit to be set. */
static inline int32_t tg_lowest_bit(uint64_t bits) {
    TG_ASSERT(bits);
#if defined(_MSC_VER)
    unsigned long index = 0;
    _BitScanForward64(&index, bits);
    return (int32_t)index;
#else
    return __builtin_ctzll(bits);
#endif
}

static inline int32_t tg_highest_bit(uint64_t bits) {
    TG_ASSERT(bits);
#if defined(_MSC_VER)
    unsigned long index = 0;
    _BitScanReverse64(&index, bits);
    return (int32_t)index;
#else
    return 63 ^ __builtin_clzll(bits);
#endif
}

static inline uint32_t tg_count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (uint32_t)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
}

/* The bits from `first` to `last` of a word, either of which may lie beyond it on its own side. */
static inline uint64_t tg_bit_range(int32_t first, int32_t last) {
    return (UINT64_MAX << tg_max(first, 0)) & (UINT64_MAX >> (63 - tg_min(last, 63)));
}

/* The lowest run of set bits. */
static inline uint64_t tg_lowest_run(uint64_t bits) {
    return bits & ~(bits + (bits & (0 - bits)));
}

/* Little-endian on any machine. Compilers make one load of it. */
TG_ALWAYS_INLINE uint64_t tg_load_word(const uint8_t *bytes) {
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

static inline const uint8_t *tg_bitplane_line(const tg_bitplane *plane, int32_t line) {
    return plane->origin + line * plane->stride;
}

static inline uint64_t tg_bitgrid_word(const tg_bitgrid *grid, int32_t word, int32_t y) {
    return tg_load_word(tg_bitplane_line(&grid->rows, y) + (ptrdiff_t)word * 8);
}

/* The bits of a line from `at` on, with that one lowest. */
TG_ALWAYS_INLINE uint64_t tg_bits_from(const uint8_t *line, int32_t at) {
    return tg_load_word(line + (at >> 3)) >> (at & 7);
}

/* The bits of a line up to `at`, with that one highest. */
TG_ALWAYS_INLINE uint64_t tg_bits_until(const uint8_t *line, int32_t at) {
    return tg_load_word(line + (at >> 3) - 7) << (~at & 7);
}

static inline bool tg_bit_at(const uint8_t *line, int32_t at) {
    return (line[at >> 3] >> (at & 7)) & 1;
}

static inline bool tg_bitgrid_at(const tg_bitgrid *grid, int32_t x, int32_t y) {
    return tg_bit_at(tg_bitplane_line(&grid->rows, y), x);
}

/* Whether any of `count` bits, from `at` on, is set. */
TG_ALWAYS_INLINE bool tg_bits_any(const uint8_t *line, int32_t at, int32_t count) {
    for (; count > TG_WINDOW_BITS; count -= TG_WINDOW_BITS, at += TG_WINDOW_BITS) {
        if (tg_bits_from(line, at) << (TG_WORD_BITS - TG_WINDOW_BITS)) {
            return true;
        }
    }
    return tg_bits_from(line, at) << (TG_WORD_BITS - count);
}

#endif
