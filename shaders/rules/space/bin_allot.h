/* The second pass of the counting sort: every bin that holds a body gets room for all of them. */
#ifndef RULES_SPACE_BIN_ALLOT_H
#define RULES_SPACE_BIN_ALLOT_H

#include "rules/core/load.h"

/* One of a batch's bins, or -1. In a sparse table a bin is found by its first ticket. */
RULE int bin_to_allot(Env env, int batch, int index) {
    int number = batch * BINS_A_BATCH + index;
    if (!BINS_ARE_SPARSE) {
        return number;
    }
    int at = number >> TICKET_BITS;
    Ticket ticket = load_ticket(env, min(at, TICKET_COUNT - 1));
    bool second = (number & TICKET_BITS) != 0;
    bool came_first = at < TICKET_COUNT && (second ? ticket.second_order : ticket.order) == 0;
    return came_first ? (second ? ticket.second_bin : ticket.bin) : -1;
}

/* The first word of `quotas`, which are not in use yet, counts the room that is taken. */
RULE void bin_allot_pass(Env env, int batch) {
    int entries[BINS_A_BATCH];
    int counts[BINS_A_BATCH];
    int total = 0;
    for (int i = 0; i < BINS_A_BATCH; i++) {
        entries[i] = bin_to_allot(env, batch, i);
        counts[i] = entries[i] < 0 ? 0 : load_bin(env, entries[i]).count;
        total += counts[i];
    }
    if (total == 0) {
        return;
    }
    int first = ATOMIC_ADD(quotas, 0, total);
    for (int i = 0; i < BINS_A_BATCH; i++) {
        if (counts[i] > 0) {
            WRITE_WORD(bins, BIN_FIRST(entries[i]), first);
        }
        first += counts[i];
    }
}

#endif
