/* The compare pass: works out the conditions that compare values, for the decision to look up. */
#ifndef RULES_BEHAVIOUR_COMPARE_H
#define RULES_BEHAVIOUR_COMPARE_H

#include "rules/decide/decide.h"
#include "rules/value/evaluate.h"

/* One whose transition would lead into a quota must first contest the room that is left there. */
RULE Finding with_candidacy(Env env, int slot, Agent agent, Npc npc, Finding found) {
    int row = row_of(agent);
    int column = column_of(env, load_state(env, row), agent, npc, load_senses(env, slot));
    int rule = fsm_rule(read_fsm(env, column | found.holding, row));
    if (rule != 0 && any_of(npc.flags, NPC_PRESENT)) {
        Transition wanted = transition_of(env, row, rule);
        if (wanted.room != 0) {
            found.holding |= CONTESTING | (rule << CONTESTED_SHIFT);
            found.room = wanted.limit - READ(quotas, QUOTA_QUADS * wanted.quota).x;
        }
    }
    return found;
}

RULE void compare_pass(Env env, int slot) {
    Agent agent = read_agent(env, slot);
    Npc npc = load_npc(env, slot);
    int program = agent.state != 0 ? load_behaviour(env, row_of(agent)).comparisons : 0;
    Finding found;
    found.holding = comparisons_met(env, subject_of(slot, agent, npc), program)
                    << load_state(env, row_of(agent)).condition_count;
    found.marks = HAS(FEATURE_SENSES) ? as_finding(READ(worked, slot)).marks : 0;
    found.entered_tick = agent.entered_tick;
    found.room = 0;
    if (HAS(FEATURE_LIMITS)) {
        found = with_candidacy(env, slot, agent, npc, found);
    }
    WRITE(worked, slot, finding_quad(found));
}

#endif
