/* The first pass of the counting sort: every NPC takes a ticket in its bins. */
#ifndef RULES_SPACE_BIN_COUNT_H
#define RULES_SPACE_BIN_COUNT_H

#include "rules/space/grid.h"

RULE int claim_bin(Env env, int index, Grid grid, Vec position) {
    Vec bin = bin_at(env, grid, position);
    if (!HAS(FEATURE_HASHED)) {
        return dense_entry(grid, bin);
    }
    int key = key_of(env, index, bin);
    int entry = first_probe(env, index, bin);
    while (true) {
        int held = ATOMIC_CLAIM(bins, BIN_KEY(entry), key);
        if (held == 0 || held == key) {
            break;
        }
        entry = next_probe(env, entry, key);
    }
    return entry;
}

/* Moves the ticket's second body to its first, and enters a social one in its place. */
RULE Ticket add_social_body(Env env, Ticket ticket, int grid, Vec position, int id) {
    ticket = as_ticket(quad(ticket.second_bin, ticket.second_order, -1, 0));
    if (grid >= 0) {
        ticket.second_bin = claim_bin(env, grid, load_social_grid(env, grid), position);
        ticket.second_order = ATOMIC_ADD(bins, BIN_COUNT(ticket.second_bin), 1);
        ATOMIC_MAX(bins, BIN_REPRESENTATIVE(ticket.second_bin), NEVER - id);
    }
    return ticket;
}

RULE void bin_count_pass(Env env, int slot) {
    Npc npc = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    bool embodied = any_of(npc.flags, NPC_PRESENT) && has_body(load_state(env, row_of(agent))) &&
                    !is_on_link(npc);
    Ticket ticket = as_ticket(quad(-1, 0, -1, 0));
    if (embodied && !any_of(npc.flags, NPC_LOOSE)) {
        int grid = load_kind(env, agent.group).contact_grid;
        ticket.bin = claim_bin(env, grid, load_contact_grid(env, grid), position_of(npc));
        ticket.order = ATOMIC_ADD(bins, BIN_COUNT(ticket.bin), 1);
    }
    if (!HAS(FEATURE_SIGHT | FEATURE_FLOCK) || PARAM(most_socials) == 0) {
        WRITE(tickets, slot, ticket_quad(ticket));
        return;
    }
    Quad grids = embodied && npc.health > 0 ? READ(tables, PARAM(socials_at) + agent.group)
                                            : quad(-1, -1, -1, -1);
    ticket = as_ticket(quad(-1, 0, ticket.bin, ticket.order));
    int body = 1;
    do {
        ticket = add_social_body(env, ticket, grids.x, position_of(npc), agent.id);
        grids = quad(grids.y, grids.z, grids.w, -1);
        if ((body & 1) != 0) {
            WRITE(tickets, (body >> 1) * PARAM(slot_count) + slot, ticket_quad(ticket));
        }
    } while (++body < 2 * TICKETS_A_SLOT);
}

#endif
