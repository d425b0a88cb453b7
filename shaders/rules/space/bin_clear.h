/* Empties a sparse table for the next tick. The body that came first to a bin clears it. */
#ifndef RULES_SPACE_BIN_CLEAR_H
#define RULES_SPACE_BIN_CLEAR_H

#include "rules/core/load.h"

RULE void bin_clear_pass(Env env, int index) {
    Ticket ticket = load_ticket(env, index);
    if (ticket.bin >= 0 && ticket.order == 0) {
        WRITE(bins, ticket.bin, quad(0, 0, 0, 0));
    }
    if (PARAM(most_socials) > 0 && ticket.second_bin >= 0 && ticket.second_order == 0) {
        WRITE(bins, ticket.second_bin, quad(0, 0, 0, 0));
    }
}

#endif
