/* The first pass of the counting sort: every NPC takes a ticket in its bins. */
#ifndef RULES_BIN_COUNT_H
#define RULES_BIN_COUNT_H

#include "grid.h"

RULE int claim_bin(Env env, int index, Vec position) {
    Layer layer = load_layer(env, index);
    Vec bin = bin_at(env, layer, position);
    if (!HAS(FEATURE_HASHED)) {
        return dense_entry(layer, bin);
    }
    int key = key_of(env, index, bin);
    int entry = first_probe(env, index, bin);
    while (true) {
        int held = ATOMIC_CLAIM(bins, 4 * entry, key);
        if (held == 0 || held == key) {
            break;
        }
        entry = next_probe(env, entry, key);
    }
    return entry;
}

RULE void bin_count_pass(Env env, int slot) {
    Npc npc = load_npc(env, slot);
    Quad agent = read_agent(env, slot);
    Quad ticket = quad(-1, 0, -1, 0);
    if (any_of(npc.flags, NPC_PRESENT) && load_state(env, row_of(agent)).action < DO_DIE) {
        Kind kind = load_kind(env, agent.w);
        if (!any_of(npc.flags, NPC_LOOSE)) {
            ticket.x = claim_bin(env, kind.contact_layer, position_of(npc));
            ticket.y = ATOMIC_ADD(bins, 4 * ticket.x + 1, 1);
        }
        if (HAS(FEATURE_SIGHT | FEATURE_FLOCK) && kind.social_layer >= 0 && npc.health > 0) {
            ticket.z = claim_bin(env, kind.social_layer, position_of(npc));
            ticket.w = ATOMIC_ADD(bins, 4 * ticket.z + 1, 1);
            ATOMIC_MAX(bins, 4 * ticket.z + 3, NEVER - agent.z);
        }
    }
    WRITE(tickets, slot, ticket);
}

#endif
