/* What `watch` would find through walls, sooner, where so few are about that no budget counts. */
#ifndef RULES_DECIDE_GLANCE_H
#define RULES_DECIDE_GLANCE_H

#include "rules/decide/watch.h"
#include "rules/space/scan.h"

#define GLANCE_BODIES 192 /* among more, it is quicker to stop at the first ring that has any */
#define GLANCE_BINS 64

RULE Scan narrowed(Scan scan, Search search, Sighting best) {
    int reach = search.counts ? scan.reach
                              : min(scan.reach - scan.grid.radius, best.range) + scan.grid.radius;
    scan.rough_reach = rough_reach_of(reach + SIGHT_SLACK, scan.coarse);
    return scan;
}

/* The work that is left is negative if there were too many. */
RULE Sighting glance_at_grid(Env env, Watcher me, Search search, int index, Grid grid,
                             Sighting best) {
    int teams = search.teams & grid.teams;
    int spare = min(grid.work, GLANCE_BODIES);
    do {
        int team = teams < 0 ? 31 : top_bit(teams);
        teams ^= shift_left(1, team);
        Grid own = grid;
        own.first_bin += team * grid.bins;
        Scan scan =
            scan_around(env, index + team, own, me.position, min(me.sight, grid.most_range), 0);
        /* With this much over, it runs short only once it has read more than it may. */
        int over = GLANCE_BODIES;
        scan.most = GLANCE_BODIES;
        scan.work = bins_in(scan.span) <= GLANCE_BINS ? bins_in(scan.span) + spare + over : 0;
        scan = narrowed(scan, search, best);
        FOR_BODIES_IN(scan, best = watch_body(env, me, search, false, grid, body, 1, best, best);
                      scan = narrowed(scan, search, best));
        spare = scan.passed_over != 0 ? -1 : scan.work - over;
    } while (teams != 0 && spare >= 0);
    best.work = spare;
    return best;
}

/* Unless it counts, only whether `count` is 0 is the same as by `watch`. */
RULE Sighting watch_through_walls(Env env, Watcher me, Search search) {
    Sighting best = nothing_seen();
    int index = search.chain;
    if (index >= 0) {
        do {
            Grid grid = load_social_grid(env, index);
            if (looks_in(me, search, grid)) {
                best = glance_at_grid(env, me, search, index, grid, best);
            }
            index = grid.next;
        } while (index >= 0 && best.work >= 0);
    }
    return best.work >= 0 ? best : watch(env, me, search, false);
}

#endif
