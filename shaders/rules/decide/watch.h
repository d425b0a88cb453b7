/* Counts who is within sight, and finds the nearest that can be seen.
 *
 * Every bin within sight is visited, the nearest first; the host lays the grids out so that they
 * are few enough. Only the reading of bodies has a budget. When less is left than a bin holds, its
 * representative stands for it. */
#ifndef RULES_DECIDE_WATCH_H
#define RULES_DECIDE_WATCH_H

#include "rules/decide/search.h"
#include "rules/space/sight.h"

#define SIGHT_SLACK (CELL / 16) /* more than `measure` is ever off by, within sight */

STRUCT(Watcher) {
    Vec position, heading;
    int id, sight, cone;
};

STRUCT(Sighting) {
    int range, id, body; /* of the nearest */
    int count;
    int work; /* that is left */
};

RULE bool is_nearer(int range, int id, Sighting best) {
    return range < best.range || (range == best.range && id < best.id);
}

RULE bool is_in_cone(Watcher me, int range, Vec toward) {
    return me.cone == ALL_ROUND || range == 0 || along(toward, me.heading) >= me.cone;
}

/* With `traced`, walls hide. A line is then traced for every body nearer than `before`, the best
 * before this body's bin, so that the work does not depend on their order. */
RULE Sighting watch_body(Env env, Watcher me, Search search, bool traced, Grid grid, int body,
                         int stands_for, Sighting before, Sighting best) {
    Place place = load_place(env, body);
    Vec offset = sub(position_of(place), me.position);
    int sight = min(me.sight, grid.most_range);
    if (widest(offset) >
        (search.counts ? sight : min(sight, before.range) + SIGHT_SLACK) + radius_of(place)) {
        return best;
    }
    Line line = measure(offset);
    int range = max(line.size - radius_of(place), 0);
    SocialTraits traits = load_social_traits(env, body);
    int id = traits.id;
    bool sought =
        range <= sight && range > grid.least_range && is_sought(env, search, place, traits);
    best.count += sought ? stands_for - (id == me.id ? 1 : 0) : 0;
    bool seen = sought && id != me.id && is_nearer(range, id, before) &&
                is_in_cone(me, range, line.direction);
    if (traced && seen) {
        int work = trace(env, PLANE_CLEARANCE, me.position, stretch(line.direction, range));
        best.work -= abs(work);
        seen = work > 0;
    }
    if (seen && is_nearer(range, id, best)) {
        best.range = range;
        best.id = id;
        best.body = body;
    }
    return best;
}

/* How many of a bin's bodies are sought, and so near that a line may be traced to them. */
RULE int count_within(Env env, Watcher me, Search search, Bin bin, int range) {
    int count = 0;
    int body = bin.first;
    do {
        Place place = load_place(env, body);
        int far = measure(sub(position_of(place), me.position)).size;
        bool sought = is_sought(env, search, place, load_social_traits(env, body));
        count += sought && far - radius_of(place) <= range ? 1 : 0;
    } while (++body < bin.first + bin.count);
    return count;
}

/* One bin, of each of some teams. `body_work` is the most that one body may cost. */
RULE Sighting watch_bin(Env env, Watcher me, Search search, bool traced, int index, Grid grid,
                        Vec bin, int body_work, Sighting best) {
    int teams = search.teams & grid.teams;
    do {
        int team = teams < 0 ? 31 : top_bit(teams);
        teams ^= shift_left(1, team);
        Grid own = grid;
        own.first_bin += team * grid.bins;
        int most = traced ? divide(max(best.work, 0), body_work) : best.work;
        Bin found = find_bin(env, index + team, own, bin);
        /* In a coarse bin most may be out of range, and those cost no line. */
        if (traced && found.count > most && 2 * found.count <= best.work) {
            best.work -= found.count;
            int lines = count_within(env, me, search, found, min(me.sight, best.range));
            most = found.count + lines * body_work <= best.work ? found.count : most;
        }
        Run run = run_of(found, most);
        Sighting before = best;
        if (run.count > 0 && (!traced || best.work > -grid.work)) {
            best.work -= run.count;
            int body = run.first;
            do {
                best = watch_body(env, me, search, traced, grid, body, run.weight, before, best);
            } while (++body < run.first + run.count);
        }
    } while (teams != 0);
    return best;
}

RULE Sighting watch_grid(Env env, Watcher me, Search search, bool traced, int index, Grid grid,
                         Sighting best) {
    int sight = min(me.sight, grid.most_range);
    Span span = span_around(env, grid, me.position, sight + grid.radius);
    Vec centre = bin_at(env, grid, me.position);
    int rings = max(widest(sub(span.high, centre)), widest(sub(span.low, centre)));
    int ring = 0;
    Vec bin = centre;
    Span part = span_to_ring(span, centre, ring);
    best.work = max(best.work, 0) + (traced ? 2 * grid.work : grid.work);
    do {
        if (widest(sub(bin, centre)) == ring) {
            int cells = min(sight, (ring + 1) * grid.side) >> 16;
            int body_work = 4 + 2 * cells + (HAS(FEATURE_SHAPES) ? 16 : 0);
            best = watch_bin(env, me, search, traced, index, grid, bin, body_work, best);
        } else {
            bin.x = centre.x + ring - 1;
        }
        bin = next_bin(part, bin);
        if (!is_in_span(part, bin)) {
            bool done =
                !search.counts && ring * (grid.side - 8) - grid.radius - SIGHT_SLACK > best.range;
            ring = done ? rings + 1 : ring + 1;
            part = span_to_ring(span, centre, ring);
            bin = part.low;
        }
    } while (ring <= rings);
    return best;
}

RULE Sighting nothing_seen(VOID) {
    Sighting best;
    best.range = NEVER;
    best.id = 0;
    best.body = -1;
    best.count = 0;
    best.work = 0;
    return best;
}

RULE bool looks_in(Watcher me, Search search, Grid grid) {
    return (search.teams & grid.teams) != 0 && me.sight > grid.least_range;
}

RULE Sighting watch(Env env, Watcher me, Search search, bool traced) {
    Sighting best = nothing_seen();
    int index = search.chain;
    if (index >= 0) {
        do {
            Grid grid = load_social_grid(env, index);
            if (looks_in(me, search, grid)) {
                best = watch_grid(env, me, search, traced, index, grid, best);
            }
            index = grid.next;
        } while (index >= 0);
    }
    return best;
}

#endif
