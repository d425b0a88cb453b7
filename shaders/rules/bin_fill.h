/* The last pass of the counting sort: every NPC shows its neighbours what they may know of it. */
#ifndef RULES_BIN_FILL_H
#define RULES_BIN_FILL_H

#include "grid.h"

RULE void bin_fill_pass(Env env, int slot) {
    Quad ticket = READ(tickets, slot);
    if (ticket.x < 0 && ticket.z < 0) {
        return;
    }
    Npc npc = load_npc(env, slot);
    Quad agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.w);
    int velocity = pack(velocity_of(npc));
    bool settled = is_settled(npc.flags);
    int flags = (kind.flags & (KIND_SOLID | KIND_FRAGILE | KIND_FLIES)) |
                (settled ? BODY_SETTLED : 0) | (npc.health > 0 ? BODY_LIVING : 0);
    if (ticket.x >= 0) {
        int body = READ(bins, ticket.x).z + ticket.y;
        WRITE(places, body, quad(npc.x, npc.y, npc.z, (kind.radius << 8) | flags));
        WRITE(traits, body,
              quad(velocity, settled ? goal_tag(npc) : npc.intent, npc.rank, agent.z));
    }
    if (HAS(FEATURE_SIGHT | FEATURE_FLOCK) && ticket.z >= 0) {
        int body = READ(bins, ticket.z).z + ticket.w;
        WRITE(places, body, quad(npc.x, npc.y, npc.z, (kind.radius << 8) | agent.w));
        WRITE(traits, body, quad(velocity, npc.heading, slot, agent.z));
        /* The representative puts its body in place of its id. Others match neither word. */
        if (READ_WORD(bins, 4 * ticket.z + 3) == NEVER - agent.z) {
            WRITE_WORD(bins, 4 * ticket.z + 3, ~body);
        }
    }
}

#endif
