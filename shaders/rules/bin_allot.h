/* The second pass of the counting sort: every bin gets room for its bodies. */
#ifndef RULES_BIN_ALLOT_H
#define RULES_BIN_ALLOT_H

#include "layout.h"

/* The quad after the last bin counts the room that is taken. */
RULE void bin_allot_pass(Env env, int turn) {
    int counts[BINS_A_TURN];
    int total = 0;
    for (int i = 0; i < BINS_A_TURN; i++) {
        counts[i] = READ(bins, turn * BINS_A_TURN + i).y;
        total += counts[i];
    }
    if (total == 0) {
        return;
    }
    int first = ATOMIC_ADD(bins, 4 * PARAM(bin_count), total);
    for (int i = 0; i < BINS_A_TURN; i++) {
        if (counts[i] > 0) {
            WRITE_WORD(bins, 4 * (turn * BINS_A_TURN + i) + 2, first);
        }
        first += counts[i];
    }
}

#endif
