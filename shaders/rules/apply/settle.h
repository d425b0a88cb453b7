/* The last pass of a tick: the hits of the tick all land at once. */
#ifndef RULES_APPLY_SETTLE_H
#define RULES_APPLY_SETTLE_H

#include "rules/core/report.h"
#include "rules/core/store.h"

RULE void settle_pass(Env env, int slot) {
    Damage taken = as_damage(READ(damage, slot));
    Npc old = load_npc(env, slot);
    Npc npc = old;
    bool harmed = (taken.sum | taken.overflowed | taken.healed | taken.overhealed) != 0;
    if (harmed) {
        WRITE(damage, slot, quad(0, 0, 0, 0));
    }
    if ((npc.flags & (NPC_PRESENT | NPC_DEAD)) != NPC_PRESENT || (!harmed && npc.health > 0)) {
        return;
    }
    Agent agent = read_agent(env, slot);
    int lost = taken.overflowed != 0 || taken.sum < 0 ? NEVER : taken.sum;
    if (HAS(FEATURE_STRIKES) && npc.health > 0) {
        lost -= taken.overhealed != 0 || taken.healed < 0 ? NEVER : taken.healed;
        lost = max(lost, min(npc.health - load_kind(env, agent.group).health, 0));
    }
    npc.health = max(npc.health - lost, 0);
    if (npc.health == 0) {
        npc.flags |= NPC_DEAD;
        report_event(env, event_at(env, address_of(slot, REPORT_EVENT), agent, EVENT_DIED,
                                   position_of(npc)));
    }
    store_npc(env, slot, npc, old);
}

#endif
