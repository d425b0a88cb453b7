/* The become pass: moves NPCs to their new groups, when no other pass of the tick is left to meet
 * them as they were. The affect pass has seen to their variables and health. */
#ifndef RULES_BEHAVIOUR_BECOME_H
#define RULES_BEHAVIOUR_BECOME_H

#include "rules/apply/command.h"
#include "rules/core/report.h"

RULE Npc reborn(Env env, Npc old, Kind kind) {
    SpawnCommand spawn;
    spawn.heading = old.heading;
    spawn.asked_goal = 0;
    spawn.x = spawn.y = spawn.z = 0;
    Npc npc = moving_at(spawned(env, kind, spawn), position_of(old), velocity_of(old));
    int kept = NPC_PRESENT | NPC_DEAD | NPC_DRIVEN | NPC_TRACKED | NPC_SERIAL_MASK;
    npc.flags = without_way(old.flags & kept) | NPC_MISLAID;
    npc.health = min(old.health, kind.health); /* it may have been healed as its old kind */
    npc.progress_tick = PARAM(tick);
    return any_of(old.flags, NPC_DRIVEN) ? aimed_at(npc, target_of(old)) : npc;
}

RULE void become_pass(Env env, int slot) {
    Agent agent = read_agent(env, slot);
    Npc old = load_npc(env, slot);
    if (rule_in(agent.state) == 0 || !any_of(old.flags, NPC_PRESENT)) {
        return;
    }
    Transition taken = transition_of(env, previous_row(env, agent), rule_in(agent.state));
    if (taken.group < 0) {
        return;
    }
    Kind kind = load_kind(env, taken.group);
    int state = taken.row - kind.first_row;
    report_more(env, event_at(env, address_of(slot, REPORT_BECAME), agent, 0, position_of(old)), 2,
                quad(four_bytes(taken.group, state, 0, 0), distance_covered(old), 0, 0));
    agent.state = state_word(taken.row, 0, state);
    agent.group = taken.group;
    write_agent(env, slot, agent);
    store_npc(env, slot, reborn(env, old, kind), old);
}

#endif
