/* The quick way to list a flat world's bodies, where its bins are in order. */
#ifndef TG_CPU_AVX2_ROWS_H
#define TG_CPU_AVX2_ROWS_H

#include "cpu/avx2/near.h"
#include "cpu/prefetch.h"

enum {
    BODIES_AHEAD = TG_SPARE_QUADS - 1
};

/* As span_around does: the low corner and then the high, in one vector. */
RULE __m128i corners_around(Env env, const Grid *grid, Vec centre, int reach) {
    const Vec size = world_size(env);
    const __m128i corners =
        _mm_add_epi32(_mm_broadcastq_epi64(_mm_setr_epi32(centre.x, centre.y, 0, 0)),
                      _mm_sign_epi32(_mm_set1_epi32(reach), _mm_setr_epi32(-1, -1, 1, 1)));
    const __m128i inside = _mm_min_epi32(_mm_max_epi32(corners, _mm_setzero_si128()),
                                         _mm_setr_epi32(size.x, size.y, size.x, size.y));
    return _mm_srav_epi32(_mm_mullo_epi32(_mm_srai_epi32(inside, 3), _mm_set1_epi32(grid->scale)),
                          _mm_set1_epi32(grid->shift));
}

/* What list_near gives for a scan_around, whose reach is here between centres. It takes the bodies
 * from `work`, and gives NULL if they are too many to be sure that none is passed over. */
RULE int *list_rows(Env env, int index, Vec centre, int reach, int own_body, int *work, int *near) {
    const Grid grid = load_contact_grid(env, index);
    const __m128i corners = corners_around(env, &grid, centre, reach);
    const Vec low = vec(_mm_extract_epi32(corners, 0), _mm_extract_epi32(corners, 1), 0);
    const ptrdiff_t width = _mm_extract_epi32(corners, 2) - low.x + 1;
    const int coarse = coarseness_of(reach);
    const sieve test = sieve_of(env, centre, coarse, rough_reach_of(reach, coarse), own_body);
    const Quad *row = &READ(bins, dense_entry(grid, low));
    for (int rows = _mm_extract_epi32(corners, 3) - low.y; rows >= 0; rows--, row += grid.columns) {
        const int first = as_bin(row[0]).first;
        const int count = as_bin(row[width]).first - first;
        *work -= count;
        if (count > MOST_IN_CONTACT_BIN || *work < 0) {
            return NULL;
        }
        PREFETCH(READ(places, first + BODIES_AHEAD));
        PREFETCH(READ(traits, first + BODIES_AHEAD));
        near = list_bodies(&test, first, count, near);
    }
    return near;
}

#endif
