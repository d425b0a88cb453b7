/* Finding the bins around a point, and the bodies in them.
 *
 * The bins of all grids share one table: a dense one where that is small, or else an open hash
 * table that keeps their keys, so that no result depends on its size. Bodies stand in a bin in no
 * order. So a bin is read whole, or else one body, that of the lowest id, stands for it. */
#ifndef RULES_SPACE_GRID_H
#define RULES_SPACE_GRID_H

#include "rules/core/load.h"

STRUCT(Span) {
    Vec low, high;
};

STRUCT(Run) {
    int first, count;
    int weight; /* how many bodies each stands for */
};

RULE Vec world_size(Env env) {
    return vec(PARAM(width) * CELL, PARAM(height) * CELL, PARAM(depth) * CELL);
}

RULE Vec bin_at(Env env, Grid grid, Vec point) {
    Vec p = shrink(clamp_into(point, zero(), world_size(env)), 3);
    return shrink(vec(p.x * grid.scale, p.y * grid.scale, z_of(p) * grid.scale), grid.shift);
}

RULE Span span_around(Env env, Grid grid, Vec centre, int reach) {
    Span span;
    span.low = bin_at(env, grid, sub(centre, vec(reach, reach, reach)));
    span.high = bin_at(env, grid, add(centre, vec(reach, reach, reach)));
    return span;
}

RULE int bins_in(Span span) {
    Vec sides = add(sub(span.high, span.low), vec(1, 1, 1));
    return sides.x * sides.y * max(z_of(sides), 1);
}

RULE bool is_in_span(Span span, Vec bin) {
    return DIMS == 3 ? z_of(bin) <= z_of(span.high) : bin.y <= span.high.y;
}

RULE Vec next_bin(Span span, Vec bin) {
    int row_ends = bin.x < span.high.x ? 0 : 1;
    int level_ends = DIMS == 3 && bin.y >= span.high.y ? row_ends : 0;
    return vec(row_ends != 0 ? span.low.x : bin.x + 1,
               level_ends != 0 ? span.low.y : bin.y + row_ends, z_of(bin) + level_ends);
}

/* The bins of a span that are at most `ring` from a centre. */
RULE Span span_to_ring(Span span, Vec centre, int ring) {
    Span part;
    part.low = clamp_into(sub(centre, vec(ring, ring, ring)), span.low, span.high);
    part.high = clamp_into(add(centre, vec(ring, ring, ring)), span.low, span.high);
    return part;
}

/* Never 0. Each axis wraps at key_bits. */
RULE int key_of(Env env, int grid, Vec bin) {
    int bits = PARAM(key_bits);
    int mask = (1 << bits) - 1;
    int upper = DIMS == 3 ? (grid << bits) | (z_of(bin) & mask) : grid;
    return ~((((upper << bits) | (bin.y & mask)) << bits) | (bin.x & mask));
}

/* The world wraps round the table, so bins that are side by side stay so there. */
RULE int first_probe(Env env, int grid, Vec bin) {
    int bits = top_bit(PARAM(bin_count)) / DIMS;
    int lap =
        stir(grid, (bin.x >> bits) ^ ((bin.y >> bits) << 11) ^ shift_left(z_of(bin) >> bits, 22));
    return INT(UINT(lap) + UINT(bin.x) + (UINT(bin.y) << bits) + (UINT(z_of(bin)) << (2 * bits))) &
           (PARAM(bin_count) - 1);
}

/* A stride of the key's own leaves a crowded part of the table at once. */
RULE int next_probe(Env env, int entry, int key) {
    return (entry + (INT((UINT(key) * 0x9e3779b1U) >> 8) | 1)) & (PARAM(bin_count) - 1);
}

RULE int dense_entry(Grid grid, Vec bin) {
    return grid.first_bin + (z_of(bin) * grid.rows + bin.y) * grid.columns + bin.x;
}

RULE Bin find_bin(Env env, int index, Grid grid, Vec bin) {
    if (!HAS(FEATURE_HASHED)) {
        return load_bin(env, dense_entry(grid, bin));
    }
    int key = key_of(env, index, bin);
    int entry = first_probe(env, index, bin);
    Bin found = load_bin(env, entry);
    while (found.key != 0 && found.key != key) {
        entry = next_probe(env, entry, key);
        found = load_bin(env, entry);
    }
    return found;
}

/* How many bins of a span's row, from this one on, have their bodies in one run. */
RULE int bins_in_run(Env env, Grid grid, Span span, Vec bin) {
    int in_order = BINS_IN_ORDER - (dense_entry(grid, bin) & (BINS_IN_ORDER - 1));
    return HAS(FEATURE_UNORDERED) ? 1 : min(span.high.x - bin.x + 1, in_order);
}

/* Those of so many bins, of which the first has been found. */
RULE int bodies_in_run(Env env, Grid grid, Vec bin, Bin found, int bins) {
    Bin last = HAS(FEATURE_UNORDERED) ? found : load_bin(env, dense_entry(grid, bin) + bins - 1);
    return last.first + last.count - found.first;
}

/* All of a bin of a social grid if it has at most `most` bodies, or else its representative. */
RULE Run run_of(Bin bin, int most) {
    bool whole = bin.count <= max(most, 1);
    Run run;
    run.first = whole ? bin.first : ~bin.representative;
    run.count = whole ? bin.count : 1;
    run.weight = whole ? 1 : bin.count;
    return run;
}

/* The contact body of the NPC in a slot; -1 if it has none. */
RULE int body_in_slot(Env env, int slot) {
    Ticket ticket = load_ticket(env, slot);
    return ticket.bin < 0 ? -1 : load_bin(env, ticket.bin).first + ticket.order;
}

/* One of its social bodies; -1 if it has none. */
RULE int social_body_in_slot(Env env, int slot) {
    Ticket ticket = load_ticket(env, slot);
    return ticket.second_bin < 0 ? -1
                                 : load_bin(env, ticket.second_bin).first + ticket.second_order;
}

#endif
