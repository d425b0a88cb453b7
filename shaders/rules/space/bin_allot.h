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

STRUCT(Batch) {
    int entries[BINS_A_BATCH], counts[BINS_A_BATCH];
    int total;
};

RULE Batch count_batch(Env env, int number) {
    Batch batch;
    batch.total = 0;
    for (int i = 0; i < BINS_A_BATCH; i++) {
        batch.entries[i] = bin_to_allot(env, number, i);
        batch.counts[i] = batch.entries[i] < 0 ? 0 : load_bin(env, batch.entries[i]).count;
        batch.total += batch.counts[i];
    }
    return batch;
}

RULE int take_room(Env env, int bodies) {
    return ATOMIC_ADD(room, 0, bodies);
}

RULE void allot_batch(Env env, Batch batch, int first) {
    for (int i = 0; i < BINS_A_BATCH; i++) {
        if (batch.counts[i] > 0 || !HAS(FEATURE_UNORDERED)) {
            WRITE_WORD(bins, BIN_FIRST(batch.entries[i]), first);
        }
        first += batch.counts[i];
    }
}

/* Only with FEATURE_UNORDERED. For the order, see shaders/bin_allot.comp and src/cpu/allot.c. */
RULE void bin_allot_pass(Env env, int number) {
    Batch batch = count_batch(env, number);
    if (batch.total > 0) {
        allot_batch(env, batch, take_room(env, batch.total));
    }
}

#endif
