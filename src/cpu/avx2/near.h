/* Lists the bodies of a Scan in a flat world, testing eight at a time. */
#ifndef TG_CPU_AVX2_NEAR_H
#define TG_CPU_AVX2_NEAR_H

#include <immintrin.h>

#include "rules/space/scan.h"

enum {
    BODIES_A_TEST = TG_SPARE_QUADS /* and so a list needs this much room past its end */
};

/* What `nearness` asks of a body, in every lane. */
typedef struct sieve {
    const Quad *places;
    __m256i centre, coarse, reach, square, own_body;
} sieve;

RULE sieve sieve_of(Env env, const Scan *scan) {
    return (sieve){&READ(places, 0),
                   _mm256_broadcastq_epi64(_mm_setr_epi32(scan->centre.x, scan->centre.y, 0, 0)),
                   _mm256_set1_epi32(scan->coarse),
                   _mm256_set1_epi16((short)scan->rough_reach),
                   _mm256_set1_epi32(scan->rough_reach * scan->rough_reach),
                   _mm256_set1_epi32(scan->own_body)};
}

/* The offsets of four bodies, in the units of the rough reach. */
RULE __m256i offsets_of(const sieve *test, const Quad *places) {
    const __m256i *quads = (const __m256i *)places;
    const __m256i points =
        _mm256_unpacklo_epi64(_mm256_loadu_si256(quads), _mm256_loadu_si256(quads + 1));
    return _mm256_srav_epi32(_mm256_sub_epi32(points, test->centre), test->coarse);
}

/* Lists those of four bodies that are marked. This and those below give the end of the list. */
RULE int *list_marked(uint marks, __m128i first, int *near) {
    static const int set_bits[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const __m128i offsets = _mm_loadu_si128((const __m128i *)set_bits[marks]);
    _mm_storeu_si128((__m128i *)near, _mm_add_epi32(offsets, first));
    return near + __builtin_popcount(marks);
}

RULE int *list_bodies(const sieve *test, int first, int count, int *near) {
    do {
        const Quad *places = test->places + first;
        const __m256i offsets =
            _mm256_packs_epi32(offsets_of(test, places), offsets_of(test, places + 4));
        const __m256i parts = _mm256_min_epu16(_mm256_abs_epi16(offsets), test->reach);
        const __m256i squares = _mm256_permutevar8x32_epi32(
            _mm256_madd_epi16(parts, parts), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        const __m256i firsts = _mm256_set1_epi32(first);
        const __m256i own = _mm256_cmpeq_epi32(
            _mm256_add_epi32(firsts, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)), test->own_body);
        const __m256i within = _mm256_andnot_si256(own, _mm256_cmpgt_epi32(test->square, squares));
        const uint marks =
            _bzhi_u32(UINT(_mm256_movemask_ps(_mm256_castsi256_ps(within))), UINT(count));
        const __m128i early = _mm256_castsi256_si128(firsts);
        near = list_marked(marks & 15, early, near);
        near = list_marked(marks >> 4, _mm_add_epi32(early, _mm_set1_epi32(4)), near);
        first += BODIES_A_TEST;
        count -= BODIES_A_TEST;
    } while (count > 0);
    return near;
}

__attribute__((noinline)) static int *list_bin_by_bin(Env env, Scan *scan, int *near) {
    const sieve test = sieve_of(env, scan);
    for (; has_bins_left(*scan); scan->bin = next_bin(scan->span, scan->bin)) {
        const Bin found = find_bin(env, scan->index, scan->grid, scan->bin);
        const int count = bodies_to_read(*scan, found);
        scan->passed_over |= found.count > scan->most;
        scan->work -= 1 + count;
        near = count > 0 ? list_bodies(&test, found.first, count, near) : near;
    }
    return near;
}

/* The bodies of some bins in a row, if they are side by side; else a count of NEVER. */
RULE Run run_of_row(const Quad *bins, int width) {
    Run run = {0, 0, 1};
    int end = 0;
    uint first = ~0U;
    for (const Quad *bin = bins; bin < bins + width; bin++) {
        const Bin found = as_bin(*bin);
        const uint own_first = found.count > 0 ? UINT(found.first) : ~0U;
        run.count += found.count;
        first = own_first < first ? own_first : first;
        end = max(end, found.first + found.count);
    }
    run.first = end - run.count;
    run.count = first < UINT(run.first) && run.count > 0 ? NEVER : run.count;
    return run;
}

/* Takes a row at a time while it can, as in a dense table it mostly does. */
RULE int *list_near(Env env, Scan *scan, int *near) {
    const Span span = scan->span;
    const sieve test = sieve_of(env, scan);
    const int width = span.high.x - span.low.x + 1;
    int work = scan->work;
    int y = span.low.y;
    for (; y <= span.high.y && !HAS(FEATURE_HASHED); y++) {
        const Quad *bins = &READ(bins, dense_entry(scan->grid, vec(span.low.x, y, 0)));
        const Run run = width == 2 ? run_of_row(bins, 2) : run_of_row(bins, width);
        if (run.count > min(scan->most, work - width)) {
            break;
        }
        work -= width + run.count;
        near = list_bodies(&test, run.first, run.count, near);
    }
    scan->work = work;
    if (y > span.high.y) {
        return near;
    }
    scan->bin = vec(span.low.x, y, 0);
    return list_bin_by_bin(env, scan, near);
}

#endif
