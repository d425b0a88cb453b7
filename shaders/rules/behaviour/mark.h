/* The mark pass: finds the filters of senses that each NPC passes, and counts it in its quota. */
#ifndef RULES_BEHAVIOUR_MARK_H
#define RULES_BEHAVIOUR_MARK_H

#include "rules/decide/decide.h"
#include "rules/value/evaluate.h"

RULE int filters_passed(Env env, int slot, Agent agent, Npc npc, int left) {
    int marks = 0;
    do {
        int index = top_bit(left);
        left ^= 1 << index;
        Filter test = as_sense_filter(CODE(PARAM(filters_at) + index));
        int bits = conditions_met(env, -1, PARAM(code_at) + test.conditions, test.condition_count,
                                  agent, npc, as_senses(quad(NEVER, -1, 0, 0)));
        bits |= comparisons_met(env, subject_of(slot, agent, npc), test.comparisons)
                << test.condition_count;
        marks |= bits == test.bits ? 1 << index : 0;
    } while (left != 0);
    return marks;
}

RULE void mark_pass(Env env, int slot) {
    Agent agent = read_agent(env, slot);
    Npc npc = load_npc(env, slot);
    Behaviour behaviour = load_behaviour(env, row_of(agent));
    bool present = any_of(npc.flags, NPC_PRESENT);
    if (HAS(FEATURE_LIMITS) && present && behaviour.quota >= 0) {
        ATOMIC_ADD(quotas, 4 * QUOTA_QUADS * behaviour.quota, 1);
    }
    if (HAS(FEATURE_SENSES)) {
        int marks = 0;
        if (present && behaviour.marks != 0) {
            marks = filters_passed(env, slot, agent, npc, behaviour.marks);
        }
        WRITE(worked, slot, quad(0, marks, 0, 0));
    }
}

#endif
