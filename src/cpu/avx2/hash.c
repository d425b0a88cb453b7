#include "cpu/avx2/hash.h"

#if defined(TG_AVX2)
#include <immintrin.h>

enum {
    VECTORS = 4, /* side by side, since each step waits for the product before it */
    FLAGS = offsetof(tg_row, flags) / sizeof(int),
    CURSOR = offsetof(tg_row, cursor) / sizeof(int),
    QUARRY = offsetof(tg_row, quarry) / sizeof(int)
};

_Static_assert(FLAGS < CURSOR && TG_ROW_BATCH % (4 * VECTORS) == 0, "as the loops take it");

#define INLINE static inline __attribute__((always_inline))

/* Of four NPCs. Each one's flags are in both halves of its lane. */
typedef struct hash_lanes {
    __m256i hash, flags;
} hash_lanes;

INLINE __m256i times_constant(__m256i value, uint64_t factor) {
    const __m256i low = _mm256_set1_epi64x((uint32_t)factor);
    const __m256i high = _mm256_set1_epi64x((int64_t)(factor >> 32));
    const __m256i crossed = _mm256_add_epi64(_mm256_mul_epu32(_mm256_srli_epi64(value, 32), low),
                                             _mm256_mul_epu32(value, high));
    return _mm256_add_epi64(_mm256_mul_epu32(value, low), _mm256_slli_epi64(crossed, 32));
}

INLINE __m256i folded(__m256i value, int bits) {
    return _mm256_xor_si256(value, _mm256_srli_epi64(value, bits));
}

/* A pair has its even field in the high half. */
INLINE __m256i with_field(__m256i pair, int field, __m256i value) {
    return field % 2 ? _mm256_blend_epi32(pair, value, 0x55)
                     : _mm256_blend_epi32(pair, value, 0xaa);
}

INLINE __m256i portable(__m256i pair, int field, __m256i flags) {
    const __m256i one = _mm256_set1_epi32(1);
    if (field == (CURSOR & ~1)) {
        const __m256i mode = _mm256_srli_epi32(
            _mm256_and_si256(flags, _mm256_set1_epi32(NPC_MODE_MASK)), NPC_MODE_SHIFT);
        const __m256i follows = _mm256_srlv_epi32(_mm256_set1_epi32(MODES_AFTER_LEADER), mode);
        pair = with_field(pair, CURSOR, _mm256_sign_epi32(pair, _mm256_and_si256(follows, one)));
    }
    if (field == (QUARRY & ~1)) {
        const __m256i is_link = _mm256_cmpgt_epi32(_mm256_set1_epi32(-1), pair);
        const __m256i has_one = _mm256_xor_si256(_mm256_srli_epi32(pair, 31), one);
        pair = with_field(pair, QUARRY, _mm256_blendv_epi8(has_one, pair, is_link));
    }
    return pair;
}

INLINE void take_pair(hash_lanes *four, __m256i pair, int field) {
    if (field == (FLAGS & ~1)) {
        four->flags =
            FLAGS % 2 ? _mm256_shuffle_epi32(pair, 0xa0) : _mm256_shuffle_epi32(pair, 0xf5);
    }
    const __m256i mixed = _mm256_xor_si256(four->hash, portable(pair, field, four->flags));
    four->hash = folded(times_constant(mixed, 0x9e3779b97f4a7c15U), 29);
}

INLINE __m256i two_quads(const Quad *low, const Quad *high) {
    return _mm256_shuffle_epi32(_mm256_loadu2_m128i((const void *)high, (const void *)low), 0xb1);
}

/* The quad of each NPC that starts with this field. A stride of 0 gives all the same. */
INLINE void take_quad(hash_lanes *all, const Quad *quads, size_t stride, int field) {
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++, quads += 4 * stride) {
        const __m256i even = two_quads(quads, quads + 2 * stride);
        const __m256i odd = two_quads(quads + stride, quads + 3 * stride);
        take_pair(&all[i], _mm256_unpacklo_epi64(even, odd), field);
        take_pair(&all[i], _mm256_unpackhi_epi64(even, odd), field + 2);
    }
}

#define TAKE_QUAD(store, a, b, c, d)                                                               \
    take_quad(all, quads++, stride, offsetof(tg_row, a) / sizeof(int));
#define TAKE_STORE(store, QUADS, binding)                                                          \
    stride = ++index < held ? store##_stride : 0;                                                  \
    quads = stride ? rows->block[index] + first * stride : absent;                                 \
    QUADS(TAKE_QUAD)

static void hash_some(const tg_rows *rows, size_t first, uint64_t *hashes) {
    static const Quad absent[sizeof(tg_row) / sizeof(Quad)];
    const size_t held = rows->dims == 3 ? TG_ROW_STORES : 1 STORES_2D(TG_COUNT_STORE);
    hash_lanes all[VECTORS] = {0};
    const Quad *quads;
    size_t stride;
    size_t index = 0;
    take_quad(all, rows->block[0] + first, 1, 0);
    ALL_STORES(TAKE_STORE)
    for (size_t i = 0; i < VECTORS; i++) { /* tg_mix64 */
        __m256i hash = times_constant(folded(all[i].hash, 30), 0xbf58476d1ce4e5b9U);
        hash = times_constant(folded(hash, 27), 0x94d049bb133111ebU);
        _mm256_storeu_si256((void *)(hashes + 4 * i), folded(hash, 31));
    }
}

void tg_avx2_row_hashes(const tg_rows *rows, size_t first, uint64_t hashes[TG_ROW_BATCH]) {
    for (size_t i = 0; i < TG_ROW_BATCH; i += (size_t)4 * VECTORS) {
        hash_some(rows, first - rows->block_start + i, hashes + i);
    }
}
#endif
