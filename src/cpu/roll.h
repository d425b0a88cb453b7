/* A roll of walkers and of the bodies near each, found with AVX2. It lists those that rules/
 * neighbours.h would meet. */
#ifndef TG_CPU_ROLL_H
#define TG_CPU_ROLL_H

#include <immintrin.h>

#include "rules/scan.h"

enum {
    MOST_WALKERS = 256,
    NEAR_ROOM = 3 * CONTACT_WORK,
    BODIES_A_TEST = TG_SPARE_QUADS + 1,
    SORTED_COUNTS = 32 /* those with more neighbours are not told apart */
};

typedef struct walker {
    int slot;
    int first, count; /* in `near` */
    bool buried;
} walker;

typedef struct roll {
    int count, listed;
    walker walkers[MOST_WALKERS];
    int near[NEAR_ROOM + BODIES_A_TEST];
} roll;

RULE bool has_room(const roll *walkers) {
    return walkers->count < MOST_WALKERS && walkers->listed <= NEAR_ROOM - CONTACT_WORK;
}

/* As `nearness` does, for four bodies: a bit for each that is within reach. */
RULE uint test_bodies(Env env, const Scan *scan, int first) {
    const __m256 *quads = (const __m256 *)&READ(places, first);
    const __m256d pairs = _mm256_unpacklo_pd(_mm256_loadu_pd((const double *)quads),
                                             _mm256_loadu_pd((const double *)(quads + 1)));
    __m256i offsets = _mm256_sub_epi32(
        _mm256_castpd_si256(pairs),
        _mm256_broadcastq_epi64(_mm_setr_epi32(scan->centre.x, scan->centre.y, 0, 0)));
    offsets = _mm256_abs_epi32(_mm256_srav_epi32(offsets, _mm256_set1_epi32(scan->coarse)));
    offsets = _mm256_min_epi32(offsets, _mm256_set1_epi32(scan->rough_reach));
    const __m128i parts = _mm_shuffle_epi32(
        _mm_packs_epi32(_mm256_castsi256_si128(offsets), _mm256_extracti128_si256(offsets, 1)),
        _MM_SHUFFLE(3, 1, 2, 0));
    const __m128i within = _mm_cmplt_epi32(_mm_madd_epi16(parts, parts),
                                           _mm_set1_epi32(scan->rough_reach * scan->rough_reach));
    const __m128i bodies = _mm_add_epi32(_mm_set1_epi32(first), _mm_setr_epi32(0, 1, 2, 3));
    const __m128i own = _mm_cmpeq_epi32(bodies, _mm_set1_epi32(scan->own_body));
    return UINT(_mm_movemask_ps(_mm_castsi128_ps(_mm_andnot_si128(own, within))));
}

/* Gives the end of the list. */
RULE int *list_bin(Env env, const Scan *scan, int first, int count, int *near) {
    /* The bits that are set in each number of four. */
    static const int set_bits[16][BODIES_A_TEST] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    do {
        const uint marks = _bzhi_u32(test_bodies(env, scan, first), UINT(count));
        const __m128i offsets = _mm_loadu_si128((const __m128i *)set_bits[marks]);
        _mm_storeu_si128((__m128i *)near, _mm_add_epi32(offsets, _mm_set1_epi32(first)));
        near += __builtin_popcount(marks);
        first += BODIES_A_TEST;
        count -= BODIES_A_TEST;
    } while (count > 0);
    return near;
}

RULE int *list_layer(Env env, Scan *scan, int *near) {
    for (Vec bin = scan->span.low; bin.y <= scan->span.high.y; bin.y++) {
        for (bin.x = scan->span.low.x; bin.x <= scan->span.high.x && scan->work > 0; bin.x++) {
            const Quad found = find_bin(env, scan->index, scan->layer, bin);
            scan->passed_over |= found.y > scan->most;
            const int count = found.y <= min(scan->most, scan->work) ? found.y : 0;
            near = list_bin(env, scan, found.z, count, near);
            scan->work -= 1 + count;
        }
    }
    return near;
}

RULE void enrol(Env env, SELF, int slot, roll *walkers) {
    self.position = position_of(self.npc);
    const int own_body = find_own_body(env, REF(self), slot);
    int *near = walkers->near + walkers->listed;
    int work = self.kind.step > 0 && self.state.action < DO_DIE ? CONTACT_WORK : 0;
    for (int index = 0; index < PARAM(contact_layers) && work > 0; index++) {
        Scan scan = start_scan(env, REF(self), index, own_body, work);
        near = list_layer(env, &scan, near);
        work = end_scan(REF(self), scan);
    }
    const int count = (int)(near - walkers->near) - walkers->listed;
    walkers->walkers[walkers->count++] = (walker){slot, walkers->listed, count, self.buried};
    walkers->listed += count;
}

/* By the number of neighbours, so that those who share a vector have as many to meet. */
RULE void sort_roll(const roll *walkers, const walker **sorted) {
    int ends[SORTED_COUNTS + 1] = {0};
    for (int i = 0; i < walkers->count; i++) {
        ends[min(walkers->walkers[i].count, SORTED_COUNTS - 1) + 1]++;
    }
    for (int count = 1; count < SORTED_COUNTS; count++) {
        ends[count] += ends[count - 1];
    }
    for (int i = 0; i < walkers->count; i++) {
        sorted[ends[min(walkers->walkers[i].count, SORTED_COUNTS - 1)]++] = &walkers->walkers[i];
    }
}

#endif
