/* The vector forms of the searches that the rules call through SEARCH. Each lists its bodies first,
 * and leaves to the rule itself a search so crowded that its budget would count. */
#ifndef TG_CPU_AVX2_SEARCHES_H
#define TG_CPU_AVX2_SEARCHES_H

#include "cpu/avx2/near.h"
#include "cpu/avx2/sums.h"
#include "cpu/avx2/watching.h"

enum {
    LEAST_MATES = 3,                       /* that are worth a vector */
    MOST_AHEAD = STEER_WORK + 12 * 12 * 12 /* bodies in a scan_ahead, which spans fewer bins */
};

/* The next bodies of a list. Lanes past its end have the first of those again, and meet none. */
RULE __m256i take_bodies(Env env, const int *from, const int *end, tg_lane_bodies *lanes) {
    const __m256i meets = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(end - from)), LANE_NUMBERS);
    const __m256i taken = _mm256_blendv_epi8(_mm256_set1_epi32(*from),
                                             _mm256_loadu_si256((const __m256i *)from), meets);
    lane_words bodies;
    _mm256_storeu_si256((__m256i *)bodies, taken);
    _mm256_store_si256((__m256i *)lanes->meets, meets);
    gather_bodies(env, lanes, bodies);
    return taken;
}

RULE void fill_lanes(lane_words *sums, int count, int value) {
    UNROLLED
    for (int i = 0; i < count; i++) {
        _mm256_store_si256((__m256i *)sums[i], _mm256_set1_epi32(value));
    }
}

RULE int sum_of(const int *words) {
    const __m128i *halves = (const __m128i *)words;
    __m128i sum = _mm_add_epi32(halves[0], halves[1]);
    sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_epi64(sum, 32)));
}

RULE int least_of(const int *words) {
    return least_in(_mm256_load_si256((const __m256i *)words));
}

RULE Forecast forecast_of(const tg_lane_forecasts *lanes) {
    Forecast forecast = clear_forecast();
    UNROLLED
    for (int i = 0; i < VEERS; i++) {
        forecast.costs[i] = sum_of(lanes->costs[i]);
    }
    forecast.oncoming = sum_of(lanes->oncoming);
    for (int lane = 0; lane < LANES; lane++) {
        forecast.traffic = max(forecast.traffic, lanes->traffic[lane]);
    }
    return forecast;
}

APART_FROM_CALLER int *list_ahead(Env env, const Outlook *me, int index, int *near) {
    Scan scan = scan_ahead(env, *me, index);
    TG_ASSERT(scan.work <= MOST_AHEAD);
    return list_near(env, &scan, near);
}

RULE void clear_forecasts(tg_lane_forecasts *lanes) {
    fill_lanes(lanes->costs, VEERS, 0);
    fill_lanes(&lanes->oncoming, 1, 0);
    fill_lanes(&lanes->traffic, 1, 0);
}

RULE void foresee_listed(Env env, const Outlook *me, const int *from, const int *end,
                         tg_lane_forecasts *lanes) {
    for (; from < end; from += LANES) {
        take_bodies(env, from, end, &lanes->bodies);
        tg_lanes_foresee(me, lanes);
    }
}

APART_FROM_CALLER Forecast foresee_all_in_lanes(Env env, Outlook me) {
    int near[MOST_AHEAD + BODIES_A_TEST];
    tg_lane_forecasts lanes;
    clear_forecasts(&lanes);
    for (int index = 0; index < PARAM(contact_grids); index++) {
        foresee_listed(env, &me, near, list_ahead(env, &me, index, near), &lanes);
    }
    return forecast_of(&lanes);
}

RULE Flock sum_of_mates(Env env, const int *from, const int *end, Vec position, int range) {
    tg_lane_flocks lanes;
    fill_lanes(lanes.sums, FLOCK_WORDS, 0);
    for (; from < end; from += LANES) {
        take_bodies(env, from, end, &lanes.bodies);
        tg_lanes_add_mates(position, range, &lanes);
    }
    flock_words flock;
    UNROLLED
    for (int i = 0; i < FLOCK_WORDS; i++) {
        flock.words[i] = sum_of(lanes.sums[i]);
    }
    return flock.fields;
}

APART_FROM_CALLER Flock survey_crowded_flock(Env env, int index, Vec position, int range) {
    return survey_flock(env, index, position, range);
}

RULE Flock survey_flock_in_lanes(Env env, int index, Vec position, int range) {
    const Grid grid = load_social_grid(env, index);
    run_list list;
    list.count = list.bodies = 0;
    if (!add_runs(env, index, grid, span_around(env, grid, position, range), MOST_IN_FLOCK_BIN,
                  &list) ||
        list.bodies > FLOCK_WORK) {
        return survey_crowded_flock(env, index, position, range);
    }
    int near[FLOCK_WORK + BODIES_A_TEST];
    const sieve test = wide_sieve(env, position, range);
    return sum_of_mates(env, near, list_runs(&test, &list, near), position, range);
}

/* Shortens a list, and gives its new end. */
RULE int *drop_far_and_slow(Env env, Flyer me, int *kept, const int *end) {
    for (const int *from = kept; from < end; from += LANES) {
        tg_lane_bodies lanes;
        const __m256i taken = take_bodies(env, from, end, &lanes);
        tg_lanes_drop_far_and_slow(&me, &lanes);
        kept = list_chosen(taken, _mm256_load_si256((const __m256i *)lanes.meets), LANES, kept);
    }
    return kept;
}

/* Meets those that meet_mate will, and likewise leaves the rest in the list. */
RULE int *meet_mates(Env env, SELF, int margin, int *kept, const int *end) {
    tg_lane_meetings lanes;
    fill_lanes(lanes.sums, ASKED_WORDS, 0);
    fill_lanes(&lanes.plights, 1, 0);
    fill_lanes(lanes.bounds, SECTORS, NO_BOUND);
    for (const int *from = kept; from < end; from += LANES) {
        const __m256i taken = take_bodies(env, from, end, &lanes.bodies);
        tg_lanes_meet_mates(REF(self), margin, &lanes);
        kept =
            list_chosen(taken, _mm256_load_si256((const __m256i *)lanes.bodies.meets), LANES, kept);
    }
    asked_words sums;
    UNROLLED
    for (int i = 0; i < ASKED_WORDS; i++) {
        sums.words[i] = sum_of(lanes.sums[i]);
    }
    UNROLLED
    for (int i = 0; i < SECTORS; i++) {
        self.bounds[i] = min(self.bounds[i], least_of(lanes.bounds[i]));
    }
    self.push = add(self.push, sums.fields.push);
    self.pressure = add(self.pressure, sums.fields.pressure);
    self.strain += sums.fields.strain;
    self.touching += sums.fields.touching;
    for (int lane = 0; lane < LANES; lane++) {
        self.plight |= lanes.plights[lane];
    }
    return kept;
}

RULE void meet_neighbours_in_lanes(Env env, SELF, int slot) {
    int near[CONTACT_WORK + BODIES_A_TEST];
    const int own_body = find_own_body(env, REF(self), slot);
    int work = CONTACT_WORK;
    for (int index = 0; index < PARAM(contact_grids); index++) {
        Scan scan = start_scan(env, REF(self), index, own_body, work);
        const int margin = margin_in(env, REF(self), index, scan.grid);
        const int *end = list_near(env, &scan, near);
        if (flies(env, REF(self))) {
            end = drop_far_and_slow(env, flyer_of(REF(self), scan), near, end);
            end = end - near >= LEAST_MATES ? meet_mates(env, REF(self), margin, near, end) : end;
        }
        for (const int *body = near; body < end; body++) {
            meet(env, REF(self), margin, load_place(env, *body), load_contact_traits(env, *body));
        }
        work = end_scan(REF(self), scan);
    }
}

#endif
