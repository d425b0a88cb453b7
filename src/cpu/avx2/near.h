/* Lists the bodies of a Scan in a flat world, testing eight at a time. */
#ifndef TG_CPU_AVX2_NEAR_H
#define TG_CPU_AVX2_NEAR_H

#include <immintrin.h>

#include "rules/space/scan.h"

enum {
    BODIES_A_TEST = TG_SPARE_QUADS /* and so a list needs this much room past its end */
};

/* The offsets of four bodies, in the units of the rough reach. */
RULE __m256i offsets_of(Env env, const Scan *scan, int first) {
    const __m256i *quads = (const __m256i *)&READ(places, first);
    const __m256i points =
        _mm256_unpacklo_epi64(_mm256_loadu_si256(quads), _mm256_loadu_si256(quads + 1));
    const __m256i centre =
        _mm256_broadcastq_epi64(_mm_setr_epi32(scan->centre.x, scan->centre.y, 0, 0));
    return _mm256_srav_epi32(_mm256_sub_epi32(points, centre), _mm256_set1_epi32(scan->coarse));
}

/* As `nearness` does, for eight bodies: a bit for each. */
RULE uint test_bodies(Env env, const Scan *scan, int first) {
    const __m256i offsets =
        _mm256_packs_epi32(offsets_of(env, scan, first), offsets_of(env, scan, first + 4));
    const __m256i parts =
        _mm256_min_epu16(_mm256_abs_epi16(offsets), _mm256_set1_epi16((short)scan->rough_reach));
    const __m256i squares = _mm256_permutevar8x32_epi32(_mm256_madd_epi16(parts, parts),
                                                        _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    const __m256i within =
        _mm256_cmpgt_epi32(_mm256_set1_epi32(scan->rough_reach * scan->rough_reach), squares);
    const __m256i own = _mm256_cmpeq_epi32(_mm256_set1_epi32(scan->own_body - first),
                                           _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    return UINT(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_andnot_si256(own, within))));
}

/* Lists those of four bodies that are marked. This and those below give the end of the list. */
RULE int *list_marked(uint marks, int first, int *near) {
    static const int set_bits[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const __m128i offsets = _mm_loadu_si128((const __m128i *)set_bits[marks]);
    _mm_storeu_si128((__m128i *)near, _mm_add_epi32(offsets, _mm_set1_epi32(first)));
    return near + __builtin_popcount(marks);
}

RULE int *list_bodies(Env env, const Scan *scan, int first, int count, int *near) {
    do {
        const uint marks = _bzhi_u32(test_bodies(env, scan, first), UINT(count));
        near = list_marked(marks >> 4, first + 4, list_marked(marks & 15, first, near));
        first += BODIES_A_TEST;
        count -= BODIES_A_TEST;
    } while (count > 0);
    return near;
}

RULE int *list_bin_by_bin(Env env, Scan *scan, Vec bin, int *near) {
    for (; bin.x <= scan->span.high.x && scan->work > 0; bin.x++) {
        const Bin found = find_bin(env, scan->index, scan->grid, bin);
        const int count = bodies_to_read(*scan, found);
        scan->passed_over |= found.count > scan->most;
        scan->work -= 1 + count;
        near = count > 0 ? list_bodies(env, scan, found.first, count, near) : near;
    }
    return near;
}

/* In a dense table, the bodies of a row's bins are most often side by side. */
RULE int *list_row(Env env, Scan *scan, Vec bin, int *near) {
    const int bins = scan->span.high.x - bin.x + 1;
    const int entry = dense_entry(scan->grid, bin);
    if (HAS(FEATURE_HASHED)) {
        return list_bin_by_bin(env, scan, bin, near);
    }
    int count = 0;
    int first = NEVER;
    int end = 0;
    for (int i = 0; i < bins; i++) {
        const Bin found = load_bin(env, entry + i);
        count += found.count;
        first = min(first, found.count > 0 ? found.first : NEVER);
        end = max(end, found.first + found.count);
    }
    if ((count > 0 && end - first != count) || count > min(scan->most, scan->work - bins)) {
        return list_bin_by_bin(env, scan, bin, near);
    }
    scan->work -= bins + count;
    return count > 0 ? list_bodies(env, scan, first, count, near) : near;
}

RULE int *list_near(Env env, Scan *scan, int *near) {
    for (Vec bin = scan->span.low; bin.y <= scan->span.high.y; bin.y++) {
        near = list_row(env, scan, bin, near);
    }
    return near;
}

#endif
