/* Lists the bodies within reach of a point, testing eight at a time. */
#ifndef TG_CPU_AVX2_NEAR_H
#define TG_CPU_AVX2_NEAR_H

#include <immintrin.h>

#include "cpu/avx2/runs.h"
#include "rules/space/scan.h"

enum {
    BODIES_A_TEST = TG_SPARE_QUADS /* and so a list needs this much room past its end */
};

/* What `nearness` asks of a body, in every lane. */
typedef struct sieve {
    const Quad *places;
    __m256i centre, coarse, reach, square, own_body;
} sieve;

/* `reach` has been shifted down by `coarse` bits, and is under 2^14. */
RULE sieve sieve_of(Env env, Vec centre, int coarse, int reach, int own_body) {
    const __m128i point = _mm_setr_epi32(centre.x, centre.y, z_of(centre), 0);
    const __m256i reaches = _mm256_set1_epi16((short)reach);
    return (sieve){&READ(places, 0),
                   DIMS == 2 ? _mm256_broadcastq_epi64(point) : _mm256_broadcastsi128_si256(point),
                   _mm256_set1_epi32(coarse),
                   DIMS == 2 ? reaches : _mm256_srli_epi64(reaches, 16), /* not the mark */
                   _mm256_set1_epi32(reach * reach),
                   _mm256_set1_epi32(own_body)};
}

/* One that passes every body within a reach, and some a little further off. */
RULE sieve wide_sieve(Env env, Vec centre, int reach) {
    const int coarse = coarseness_of(reach | 1);
    return sieve_of(env, centre, coarse, (reach >> coarse) + 8, -1);
}

/* The squares of the parts of two vectors of offsets, added in pairs. */
RULE __m256i squares_in(const sieve *test, __m256i early, __m256i late) {
    const __m256i offsets =
        _mm256_packs_epi32(_mm256_srav_epi32(_mm256_sub_epi32(early, test->centre), test->coarse),
                           _mm256_srav_epi32(_mm256_sub_epi32(late, test->centre), test->coarse));
    const __m256i parts = _mm256_min_epu16(_mm256_abs_epi16(offsets), test->reach);
    return _mm256_madd_epi16(parts, parts);
}

/* The square of the rough distance of each of eight bodies. */
RULE __m256i squares_of(const sieve *test, int first) {
    __m256i pairs[4];
    UNROLLED
    for (int i = 0; i < 4; i++) {
        pairs[i] = _mm256_loadu_si256((const __m256i *)(test->places + first) + i);
    }
    const __m256i squares = DIMS == 2 ? squares_in(test, _mm256_unpacklo_epi64(pairs[0], pairs[1]),
                                                   _mm256_unpacklo_epi64(pairs[2], pairs[3]))
                                      : _mm256_hadd_epi32(squares_in(test, pairs[0], pairs[1]),
                                                          squares_in(test, pairs[2], pairs[3]));
    return _mm256_permutevar8x32_epi32(squares, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

#define LANE_NUMBERS _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)

/* For each byte, the places of its bits, a nibble each from the lowest. */
/* clang-format off */
#define WITH_BIT(bit, places) ((uint32_t)(places) << 4 | (bit))
#define PLACES_1(places) places, WITH_BIT(0, places),
#define PLACES_2(places) PLACES_1(places) PLACES_1(WITH_BIT(1, places))
#define PLACES_3(places) PLACES_2(places) PLACES_2(WITH_BIT(2, places))
#define PLACES_4(places) PLACES_3(places) PLACES_3(WITH_BIT(3, places))
#define PLACES_5(places) PLACES_4(places) PLACES_4(WITH_BIT(4, places))
#define PLACES_6(places) PLACES_5(places) PLACES_5(WITH_BIT(5, places))
#define PLACES_7(places) PLACES_6(places) PLACES_6(WITH_BIT(6, places))
static const uint32_t PLACES_OF_BITS[256] = {PLACES_7(0) PLACES_7(WITH_BIT(7, 0))};
/* clang-format on */

/* Lists those of the first `count` bodies whose lanes are set. This and those below give the end of
 * the list. */
RULE int *list_chosen(__m256i bodies, __m256i chosen, int count, int *near) {
    const uint marks = _bzhi_u32(UINT(_mm256_movemask_ps(_mm256_castsi256_ps(chosen))),
                                 UINT(min(count, BODIES_A_TEST)));
    const __m256i places = _mm256_srlv_epi32(_mm256_set1_epi32(INT(PLACES_OF_BITS[marks])),
                                             _mm256_slli_epi32(LANE_NUMBERS, 2));
    _mm256_storeu_si256((__m256i *)near, _mm256_permutevar8x32_epi32(bodies, places));
    return near + __builtin_popcount(marks);
}

RULE int *list_bodies(const sieve *test, int first, int count, int *near) {
    do {
        const __m256i bodies = _mm256_add_epi32(_mm256_set1_epi32(first), LANE_NUMBERS);
        const __m256i within = _mm256_cmpgt_epi32(test->square, squares_of(test, first));
        const __m256i own = _mm256_cmpeq_epi32(bodies, test->own_body);
        near = list_chosen(bodies, _mm256_andnot_si256(own, within), count, near);
        first += BODIES_A_TEST;
        count -= BODIES_A_TEST;
    } while (count > 0);
    return near;
}

RULE int *list_runs(const sieve *test, const run_list *list, int *near) {
    for (int i = 0; i < list->count; i++) {
        near = list_bodies(test, list->runs[i].first, list->runs[i].count, near);
    }
    return near;
}

RULE int least_in(__m256i words) {
    __m128i half = _mm_min_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    half = _mm_min_epi32(half, _mm_unpackhi_epi64(half, half));
    return min(_mm_cvtsi128_si32(half), _mm_extract_epi32(half, 1));
}

/* The least of those squares that is not 0, and at most that of the reach. */
RULE int least_square(const sieve *test, const run_list *list) {
    const __m256i all = _mm256_set1_epi32(-1);
    __m256i least = _mm256_add_epi32(test->square, all);
    for (const body_run *run = list->runs; run < list->runs + list->count; run++) {
        for (int done = 0; done < run->count; done += BODIES_A_TEST) {
            const __m256i past =
                _mm256_cmpgt_epi32(LANE_NUMBERS, _mm256_set1_epi32(run->count - done - 1));
            const __m256i less = _mm256_add_epi32(squares_of(test, run->first + done), all);
            least = _mm256_min_epu32(least, _mm256_or_si256(less, past));
        }
    }
    return least_in(least) + 1;
}

RULE sieve sieve_of_scan(Env env, const Scan *scan) {
    return sieve_of(env, scan->centre, scan->coarse, scan->rough_reach, scan->own_body);
}

APART_FROM_CALLER int *list_bin_by_bin(Env env, Scan *scan, int *near) {
    const sieve test = sieve_of_scan(env, scan);
    for (scan->bin = scan->span.low; has_bins_left(*scan);
         scan->bin = next_bin(scan->span, scan->bin)) {
        const Bin found = find_bin(env, scan->index, scan->grid, scan->bin);
        const int count = bodies_to_read(*scan, found);
        scan->passed_over |= found.count > scan->most;
        scan->work -= 1 + count;
        near = count > 0 ? list_bodies(&test, found.first, count, near) : near;
    }
    return near;
}

/* Those that FOR_BODIES_IN would take. */
RULE int *list_near(Env env, Scan *scan, int *near) {
    run_list list;
    list.count = list.bodies = 0;
    const bool whole = add_runs(env, scan->index, scan->grid, scan->span, scan->most, &list);
    const int work = bins_in(scan->span) + list.bodies;
    if (!whole || work > scan->work) {
        Scan copy = *scan; /* so that the caller's may live in registers */
        near = list_bin_by_bin(env, &copy, near);
        scan->work = copy.work;
        scan->passed_over = copy.passed_over;
        return near;
    }
    const sieve test = sieve_of_scan(env, scan);
    scan->work -= work;
    return list_runs(&test, &list, near);
}

#endif
