/* Finding the bins around a point, and the bodies in them.
 *
 * The bins of all layers share one table: a dense one where that is small, or else an open hash
 * table that keeps their keys, so that no result depends on its size. Bodies stand in a bin in no
 * order. So a bin is read whole, or else one body, that of the lowest id, stands for it. */
#ifndef RULES_GRID_H
#define RULES_GRID_H

#include "records.h"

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

RULE Vec bin_at(Env env, Layer layer, Vec point) {
    Vec p = shrink(clamp_into(point, zero(), world_size(env)), 3);
    return shrink(vec(p.x * layer.scale, p.y * layer.scale, z_of(p) * layer.scale), layer.shift);
}

RULE Span span_around(Env env, Layer layer, Vec centre, int reach) {
    Span span;
    span.low = bin_at(env, layer, sub(centre, vec(reach, reach, reach)));
    span.high = bin_at(env, layer, add(centre, vec(reach, reach, reach)));
    return span;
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

/* Never 0. Each axis wraps at key_bits. */
RULE int key_of(Env env, int layer, Vec bin) {
    int bits = PARAM(key_bits);
    int mask = (1 << bits) - 1;
    int upper = DIMS == 3 ? (layer << bits) | (z_of(bin) & mask) : layer;
    return ~((((upper << bits) | (bin.y & mask)) << bits) | (bin.x & mask));
}

/* The world wraps round the table, so bins that are side by side stay so there. */
RULE int first_probe(Env env, int layer, Vec bin) {
    int bits = top_bit(PARAM(bin_count)) / DIMS;
    int lap =
        stir(layer, (bin.x >> bits) ^ ((bin.y >> bits) << 11) ^ shift_left(z_of(bin) >> bits, 22));
    return INT(UINT(lap) + UINT(bin.x) + (UINT(bin.y) << bits) + (UINT(z_of(bin)) << (2 * bits))) &
           (PARAM(bin_count) - 1);
}

/* A stride of the key's own leaves a crowded part of the table at once. */
RULE int next_probe(Env env, int entry, int key) {
    return (entry + (INT((UINT(key) * 0x9e3779b1U) >> 8) | 1)) & (PARAM(bin_count) - 1);
}

RULE int dense_entry(Layer layer, Vec bin) {
    return layer.first_bin + (z_of(bin) * layer.rows + bin.y) * layer.columns + bin.x;
}

RULE Quad find_bin(Env env, int index, Layer layer, Vec bin) {
    if (!HAS(FEATURE_HASHED)) {
        return READ(bins, dense_entry(layer, bin));
    }
    int key = key_of(env, index, bin);
    int entry = first_probe(env, index, bin);
    Quad found = READ(bins, entry);
    while (found.x != 0 && found.x != key) {
        entry = next_probe(env, entry, key);
        found = READ(bins, entry);
    }
    return found;
}

/* All of a bin of a social layer if it has at most `most` bodies, or else its representative. */
RULE Run run_of(Quad bin, int most) {
    bool whole = bin.y <= max(most, 1);
    Run run;
    run.first = whole ? bin.z : ~bin.w;
    run.count = whole ? bin.y : 1;
    run.weight = whole ? 1 : bin.y;
    return run;
}

RULE int radius_of(Quad place) {
    return place.w >> 8;
}

/* The contact body of the NPC in a slot; -1 if it has none. */
RULE int body_in_slot(Env env, int slot) {
    Quad ticket = READ(tickets, slot);
    return ticket.x < 0 ? -1 : READ(bins, ticket.x).z + ticket.y;
}

#endif
