/* The last pass of a tick: the hits of the tick all land at once. */
#ifndef RULES_SETTLE_H
#define RULES_SETTLE_H

#include "report.h"

RULE void settle_pass(Env env, int slot) {
    Quad taken = READ(damage, slot);
    Npc npc = load_npc(env, slot);
    bool harmed = (taken.x | taken.y) != 0;
    if (harmed) {
        WRITE(damage, slot, quad(0, 0, 0, 0));
    }
    if ((npc.flags & (NPC_PRESENT | NPC_DEAD)) != NPC_PRESENT || (!harmed && npc.health > 0)) {
        return;
    }
    npc.health = taken.y != 0 || taken.x < 0 ? 0 : max(npc.health - taken.x, 0);
    if (npc.health == 0) {
        Quad agent = read_agent(env, slot);
        npc.flags |= NPC_DEAD;
        report_event(env, slot, agent, EVENT_DIED, 0, 0);
    }
    WRITE(body, 2 * slot + 1, quad(npc.health, npc.flags, npc.heading, npc.shot_tick));
}

#endif
