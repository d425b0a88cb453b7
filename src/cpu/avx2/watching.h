/* The vector form of watch_through_walls. See searches.h. */
#ifndef TG_CPU_AVX2_WATCHING_H
#define TG_CPU_AVX2_WATCHING_H

#include "cpu/avx2/near.h"
#include "rules/decide/watch.h"

enum {
    MOST_WATCHED = 1024,
    MOST_BINS_FOR_NEAREST = 64 /* of more, it is quicker to stop at the first ring that has any */
};

RULE Sighting watch_within(Env env, Watcher me, Search search, Grid grid, const run_list *list,
                           int reach, Sighting best) {
    int near[MOST_WATCHED + BODIES_A_TEST];
    const sieve test = wide_sieve(env, me.position, reach);
    const int *end = list_runs(&test, list, near);
    for (const int *body = near; body < end; body++) {
        best = watch_body(env, me, search, false, grid, *body, 1, best, best);
    }
    return best;
}

/* The one whose centre is nearest is mostly the one to find, so it looks only as far as that first.
 */
RULE Sighting watch_runs(Env env, Watcher me, Search search, Grid grid, const run_list *list,
                         Sighting best) {
    const int beyond = grid.radius + SIGHT_SLACK;
    int needed = min(min(me.sight, grid.most_range), search.counts ? NEVER : best.range) + beyond;
    int reach = needed;
    if (!search.counts) {
        const sieve test = wide_sieve(env, me.position, needed);
        const int nearest = root(least_square(&test, list)) << _mm256_cvtsi256_si32(test.coarse);
        reach = min(nearest + 2 * SIGHT_SLACK, needed);
    }
    while (true) {
        best = watch_within(env, me, search, grid, list, reach, best);
        needed = search.counts || best.body < 0 ? needed : min(needed, best.range + beyond);
        if (reach >= needed) {
            return best;
        }
        reach = needed;
    }
}

RULE bool list_watched(Env env, Watcher me, Search search, int index, Grid grid, run_list *list) {
    const Span span =
        span_around(env, grid, me.position, min(me.sight, grid.most_range) + grid.radius);
    const int most = min(grid.work, MOST_WATCHED);
    bool whole = search.counts || bins_in(span) <= MOST_BINS_FOR_NEAREST;
    list->count = list->bodies = 0;
    for (uint teams = UINT(search.teams & grid.teams); teams != 0 && whole; teams &= teams - 1) {
        const int team = __builtin_ctz(teams);
        Grid own = grid;
        own.first_bin += team * grid.bins;
        whole = add_runs(env, index + team, own, span, most, list);
    }
    return whole && list->bodies <= most;
}

APART_FROM_CALLER Sighting watch_crowd(Env env, Watcher me, Search search) {
    return watch(env, me, search, false);
}

/* Unless it counts, only whether `count` is 0 is the same as by the rule. */
RULE Sighting watch_through_walls_in_lanes(Env env, Watcher me, Search search) {
    Sighting best = nothing_seen();
    for (int index = search.chain; index >= 0; index = load_social_grid(env, index).next) {
        const Grid grid = load_social_grid(env, index);
        run_list list;
        if (!looks_in(me, search, grid)) {
            continue;
        }
        if (!list_watched(env, me, search, index, grid, &list)) {
            return watch_crowd(env, me, search);
        }
        best = list.count > 0 ? watch_runs(env, me, search, grid, &list, best) : best;
    }
    return best;
}

#endif
