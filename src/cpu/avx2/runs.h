/* Lists where the bodies of a span of bins lie. */
#ifndef TG_CPU_AVX2_RUNS_H
#define TG_CPU_AVX2_RUNS_H

#include "rules/space/grid.h"

/* For what is rare or long, so that it takes no registers from a loop that may call it. */
#define APART_FROM_CALLER __attribute__((noinline, unused)) static

enum {
    MOST_RUNS = 512
};

typedef struct body_run {
    int first, count;
} body_run;

typedef struct run_list {
    int count, bodies;
    body_run runs[MOST_RUNS];
} run_list;

/* With no branch, for whether a bin is empty cannot be guessed. */
RULE void add_run(run_list *list, int first, int count) {
    list->runs[list->count] = (body_run){first, count};
    list->count += count > 0;
    list->bodies += count;
}

/* This and the next give the count of the fullest bin. */
RULE int add_dense_row(Env env, int entry, int width, run_list *list) {
    int fullest = 0;
    for (int i = 0; i < width; i++) {
        const Bin found = load_bin(env, entry + i);
        add_run(list, found.first, found.count);
        fullest = max(fullest, found.count);
    }
    return fullest;
}

/* Within a lap of the table, the first probes and the keys of a row count up and down by one. */
RULE int add_hashed_row(Env env, int index, Vec bin, int last, run_list *list) {
    const int lap = (1 << min(top_bit(PARAM(bin_count)) / DIMS, PARAM(key_bits))) - 1;
    int fullest = 0;
    do {
        const int end = min(last, bin.x | lap) + 1;
        int probe = first_probe(env, index, bin);
        for (int key = key_of(env, index, bin); bin.x < end; bin.x++, key--, probe++) {
            int entry = probe & (PARAM(bin_count) - 1);
            Bin found = load_bin(env, entry);
            while ((found.key != 0) & (found.key != key)) {
                entry = next_probe(env, entry, key);
                found = load_bin(env, entry);
            }
            add_run(list, found.first, found.count);
            fullest = max(fullest, found.count);
        }
    } while (bin.x <= last);
    return fullest;
}

APART_FROM_CALLER bool add_bin_by_bin(Env env, int index, Grid grid, Span span, int most,
                                      run_list *list) {
    if (list->count + bins_in(span) > MOST_RUNS) {
        return false;
    }
    int fullest = 0;
    for (int z = z_of(span.low); z <= z_of(span.high); z++) {
        for (int y = span.low.y; y <= span.high.y; y++) {
            const Vec bin = vec(span.low.x, y, z);
            fullest = max(fullest, HAS(FEATURE_HASHED)
                                       ? add_hashed_row(env, index, bin, span.high.x, list)
                                       : add_dense_row(env, dense_entry(grid, bin),
                                                       span.high.x - span.low.x + 1, list));
        }
    }
    return fullest <= most;
}

/* With the bins in order. It leaves the list as it was if a row has more than `most` bodies. */
RULE bool add_rows(Env env, Grid grid, Span span, int most, run_list *list) {
    const ptrdiff_t width = span.high.x - span.low.x + 1;
    body_run *run = list->runs + list->count;
    int bodies = list->bodies;
    int z = z_of(span.low);
    do {
        const Quad *row = &READ(bins, dense_entry(grid, vec(span.low.x, span.low.y, z)));
        for (int rows = span.high.y - span.low.y; rows >= 0; rows--, row += grid.columns) {
            const int first = as_bin(row[0]).first;
            const int count = as_bin(row[width]).first - first;
            if (count > most || run == list->runs + MOST_RUNS) {
                return false;
            }
            *run = (body_run){first, count};
            run += count > 0;
            bodies += count;
        }
    } while (++z <= z_of(span.high));
    list->count = (int)(run - list->runs);
    list->bodies = bodies;
    return true;
}

/* Fails if a bin has more than `most` bodies, or the list may have no room. */
RULE bool add_runs(Env env, int index, Grid grid, Span span, int most, run_list *list) {
    return (!HAS(FEATURE_UNORDERED) && add_rows(env, grid, span, most, list)) ||
           add_bin_by_bin(env, index, grid, span, most, list);
}

#endif
