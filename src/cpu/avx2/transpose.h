/* Between quads in a buffer and words in lanes, with AVX2. Include cpu/dialect.h first. */
#ifndef TG_CPU_AVX2_TRANSPOSE_H
#define TG_CPU_AVX2_TRANSPOSE_H

#include <immintrin.h>

enum {
    LANES = 8
};

typedef int lane_words[LANES];

/* A body for each lane that `meets` one, which is then -1: its quads of `places` and `traits`. */
typedef struct tg_lane_bodies {
    _Alignas(sizeof(lane_words)) lane_words meets;
    lane_words place[4], other[4];
} tg_lane_bodies;

RULE Quad quad_in_lane(lane_words *words, int lane) {
    return quad(words[0][lane], words[1][lane], words[2][lane], words[3][lane]);
}

/* Four by four, in each half. */
RULE void transpose(__m256i rows[4]) {
    const __m256i early_low = _mm256_unpacklo_epi32(rows[0], rows[1]);
    const __m256i early_high = _mm256_unpackhi_epi32(rows[0], rows[1]);
    const __m256i late_low = _mm256_unpacklo_epi32(rows[2], rows[3]);
    const __m256i late_high = _mm256_unpackhi_epi32(rows[2], rows[3]);
    rows[0] = _mm256_unpacklo_epi64(early_low, late_low);
    rows[1] = _mm256_unpackhi_epi64(early_low, late_low);
    rows[2] = _mm256_unpacklo_epi64(early_high, late_high);
    rows[3] = _mm256_unpackhi_epi64(early_high, late_high);
}

/* Where each lane's quads are in a buffer. */
typedef struct lane_places {
    ptrdiff_t at[LANES];
} lane_places;

RULE lane_places places_of(const int *indices, int stride) {
    lane_places found;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        found.at[lane] = (ptrdiff_t)indices[lane] * stride;
    }
    return found;
}

RULE void gather(lane_words *words, const Quad *quads, lane_places from) {
    __m256i rows[4];
    UNROLLED
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_loadu2_m128i((const __m128i *)&quads[from.at[i + 4]],
                                      (const __m128i *)&quads[from.at[i]]);
    }
    transpose(rows);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        _mm256_store_si256((__m256i *)words[i], rows[i]);
    }
}

RULE void gather_bodies(Env env, tg_lane_bodies *lanes, const int *bodies) {
    const lane_places from = places_of(bodies, 1);
    gather(lanes->place, &READ(places, 0), from);
    gather(lanes->other, &READ(traits, 0), from);
}

/* Where lanes have the same place, the lowest is written last. */
RULE void spread(lane_words *words, Quad *quads, lane_places to) {
    __m256i rows[4];
    UNROLLED
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_load_si256((const __m256i *)words[i]);
    }
    transpose(rows);
    UNROLLED
    for (int lane = LANES - 1; lane >= 0; lane--) {
        _mm_storeu_si128((__m128i *)&quads[to.at[lane]],
                         lane < 4 ? _mm256_castsi256_si128(rows[lane])
                                  : _mm256_extracti128_si256(rows[lane & 3], 1));
    }
}

#endif
