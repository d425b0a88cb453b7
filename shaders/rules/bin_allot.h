/* The second pass of the counting sort: every bin that holds a body gets room for all of them. */
#ifndef RULES_BIN_ALLOT_H
#define RULES_BIN_ALLOT_H

#include "layout.h"

/* One of a turn's bins, or -1. In a sparse table a bin is found by its first ticket. */
RULE int bin_to_allot(Env env, int turn, int index) {
    int number = turn * BINS_A_TURN + index;
    if (!IS_SPARSE(PARAM(bin_count), PARAM(slot_count))) {
        return number;
    }
    int slot = number >> TICKET_BITS(PARAM(features));
    Quad ticket = READ(tickets, min(slot, PARAM(slot_count) - 1));
    bool social = (number & TICKET_BITS(PARAM(features))) != 0;
    bool first = slot < PARAM(slot_count) && (social ? ticket.w : ticket.y) == 0;
    return first ? (social ? ticket.z : ticket.x) : -1;
}

/* The quad after the last bin counts the room that is taken. */
RULE void bin_allot_pass(Env env, int turn) {
    int entries[BINS_A_TURN];
    int counts[BINS_A_TURN];
    int total = 0;
    for (int i = 0; i < BINS_A_TURN; i++) {
        entries[i] = bin_to_allot(env, turn, i);
        counts[i] = entries[i] < 0 ? 0 : READ(bins, entries[i]).y;
        total += counts[i];
    }
    if (total == 0) {
        return;
    }
    int first = ATOMIC_ADD(bins, 4 * PARAM(bin_count), total);
    for (int i = 0; i < BINS_A_TURN; i++) {
        if (counts[i] > 0) {
            WRITE_WORD(bins, 4 * entries[i] + 2, first);
        }
        first += counts[i];
    }
}

#endif
