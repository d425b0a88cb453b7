/* A walk over the bodies within reach of a point. Those of a few rows or bins at a time
 * are numbered in one run. */
#ifndef RULES_SPACE_SCAN_H
#define RULES_SPACE_SCAN_H

#include "rules/space/grid.h"

#define MOST_IN_CONTACT_BIN 64
#define MARKS 31 /* bits of a word */

STRUCT(Scan) {
    int index;
    Grid grid;
    Vec centre;
    int own_body;            /* which it leaves out */
    int reach;               /* between centres */
    int coarse, rough_reach; /* the same, shifted down by so many bits */

    Span span;
    Vec bin;
    int most;        /* bodies in a bin that it reads */
    int work;        /* bins and bodies that it may still read */
    int passed_over; /* 1 if some bin was too full to read */
    bool is_short;   /* two rows are likely to be all */
    Quad ends;       /* where each bin's numbers end */
    Quad shifts;     /* from those to its bodies */
};

#define coarseness_of(reach) max(top_bit(reach) - 12, 0)
#define rough_reach_of(reach, coarse) (((reach) >> (coarse)) + 2)

/* `reach` is to the edges of bodies. */
RULE Scan scan_around(Env env, int index, Grid grid, Vec centre, int reach, int work) {
    Scan scan;
    scan.index = index;
    scan.grid = grid;
    scan.centre = centre;
    scan.own_body = -1;
    scan.reach = reach + grid.radius;
    scan.coarse = coarseness_of(scan.reach);
    scan.rough_reach = rough_reach_of(scan.reach, scan.coarse);
    scan.span = span_around(env, grid, centre, scan.reach);
    scan.bin = scan.span.low;
    scan.most = MOST_IN_CONTACT_BIN;
    scan.work = work;
    scan.passed_over = 0;
    scan.is_short = false;
    scan.ends = quad(0, 0, 0, 0);
    scan.shifts = scan.ends;
    return scan;
}

RULE bool has_bins_left(Scan scan) {
    return scan.work > 0 && is_in_span(scan.span, scan.bin);
}

/* A bin's bodies are read all or not at all, so that their order does not matter. */
RULE int bodies_to_read(Scan scan, Bin found) {
    return found.count <= min(scan.most, scan.work) ? found.count : 0;
}

/* In 3D, a third of a span's bins lie in its corners, beyond reach. */
RULE bool is_in_corner(Scan scan, Vec bin) {
    int side = scan.grid.side;
    Vec low = vec(bin.x * side, bin.y * side, z_of(bin) * side);
    Vec high = add(add(low, bin), vec(side + 9, side + 9, side + 9)); /* `side` is rounded down */
    Vec gap = sub(clamp_into(scan.centre, low, high), scan.centre);
    return !is_within(shrink(gap, scan.coarse), scan.rough_reach);
}

/* It takes the rest of the row, or only one bin where the bounds might count. */
RULE Scan take_bins(Env env, Scan scan) {
    bool wanted = has_bins_left(scan);
    Vec bin = wanted ? scan.bin : scan.span.low;
    Bin found = find_bin(env, scan.index, scan.grid, bin);
    int bins = bins_in_run(env, scan.grid, scan.span, bin);
    int count = bodies_in_run(env, scan.grid, bin, found, bins);
    bool whole = !HAS(FEATURE_UNORDERED) && count <= min(scan.most, scan.work - bins);
    bins = whole ? bins : 1;
    count = wanted ? (whole ? count : bodies_to_read(scan, found)) : 0;
    scan.passed_over |= wanted && found.count > scan.most ? 1 : 0;
    scan.shifts = quad(scan.shifts.y, scan.shifts.z, scan.shifts.w, found.first - scan.ends.w);
    int numbered = DIMS == 3 && HAS(FEATURE_UNORDERED) && is_in_corner(scan, bin) ? 0 : count;
    scan.ends = quad(scan.ends.y, scan.ends.z, scan.ends.w, scan.ends.w + numbered);
    scan.work -= wanted ? bins + count : 0;
    scan.bin = next_bin(scan.span, vec(scan.bin.x + bins - 1, scan.bin.y, z_of(scan.bin)));
    return scan;
}

/* The run's bodies are numbered from 0 up to `ends.w`. */
RULE Scan next_run(Env env, Scan scan) {
    scan.ends = quad(0, 0, 0, 0);
    scan = take_bins(env, take_bins(env, scan));
    return scan.is_short ? scan : take_bins(env, take_bins(env, scan));
}

RULE int body_numbered(Scan scan, int number) {
    int early = number < scan.ends.x ? scan.shifts.x : scan.shifts.y;
    int late = number < scan.ends.z ? scan.shifts.z : scan.shifts.w;
    return number + (number < scan.ends.y ? early : late);
}

/* 1 if another's body may be within reach, and else 0. */
RULE int nearness(Env env, Scan scan, int body) {
    Vec offset = sub(position_of(load_place(env, body)), scan.centre);
    bool near = is_within(shrink(offset, scan.coarse), scan.rough_reach);
    return (near ? 1 : 0) & (body != scan.own_body ? 1 : 0);
}

/* Once `marks` is spent, gives it a bit for each of the next bodies, from the one numbered `first`,
 * that may be within reach and is `wanted`. That loop has no branch to guess, and those over the
 * marks keep every lane of a GPU at work. */
#define MARK_NEXT(scan, wanted)                                                                    \
    first += MARKS;                                                                                \
    if (first >= (scan).ends.w) {                                                                  \
        (scan) = next_run(env, scan);                                                              \
        first = 0;                                                                                 \
    }                                                                                              \
    if ((scan).ends.w > 0) {                                                                       \
        int last = min((scan).ends.w - first, MARKS);                                              \
        int i = 0;                                                                                 \
        do {                                                                                       \
            int body = body_numbered(scan, first + i);                                             \
            marks |= (nearness(env, scan, body) & ((wanted) ? 1 : 0)) << i;                        \
        } while (++i < last);                                                                      \
    }

/* Runs a statement for the `bit` of each of some marks, and clears it, while a condition holds. */
#define FOR_MARKS(marks, condition, statement)                                                     \
    if ((marks) != 0) {                                                                            \
        do {                                                                                       \
            int bit = top_bit(marks);                                                              \
            (marks) ^= 1 << bit;                                                                   \
            statement;                                                                             \
        } while ((marks) != 0 && (condition));                                                     \
    }

#define has_bodies_left(scan) (first + MARKS < (scan).ends.w || has_bins_left(scan))

/* Runs a statement for each `body` in reach. */
#define FOR_BODIES_IN(scan, statement)                                                             \
    int first = 0;                                                                                 \
    do {                                                                                           \
        int marks = 0;                                                                             \
        MARK_NEXT(scan, true)                                                                      \
        FOR_MARKS(marks, true, int body = body_numbered(scan, first + bit); statement)             \
    } while (has_bodies_left(scan))

#define MOST_LISTED 24

/* The same for those that are `wanted`, where a scan spans many runs. It lists the bodies of
 * several first, since the lanes of a GPU find theirs in different runs, and leaves the statement
 * out for those that a `short_cut` serves. It needs a GLOBAL_LIST. */
#define FOR_LISTED_BODIES(scan, wanted, short_cut, statement)                                      \
    BEGIN_LIST(MOST_LISTED);                                                                       \
    int first = 0;                                                                                 \
    int marks = 0;                                                                                 \
    do {                                                                                           \
        int count = 0;                                                                             \
        do {                                                                                       \
            if (marks == 0) {                                                                      \
                MARK_NEXT(scan, wanted)                                                            \
            }                                                                                      \
            FOR_MARKS(marks, count < MOST_LISTED,                                                  \
                      LISTED(count++) = body_numbered(scan, first + bit))                          \
        } while (count < MOST_LISTED && has_bodies_left(scan));                                    \
        int unserved = 0;                                                                          \
        if (count > 0) {                                                                           \
            do {                                                                                   \
                int body = LISTED(--count);                                                        \
                unserved |= (short_cut) ? 0 : 1 << count;                                          \
            } while (count > 0);                                                                   \
        }                                                                                          \
        FOR_MARKS(unserved, true, int body = LISTED(bit); statement)                               \
    } while (marks != 0 || has_bodies_left(scan))

#endif
