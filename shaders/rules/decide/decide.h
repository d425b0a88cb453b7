/* The decision: an NPC's conditions make a column, and the FSM texture gives its next state. */
#ifndef RULES_DECIDE_DECIDE_H
#define RULES_DECIDE_DECIDE_H

#include "rules/core/load.h"

RULE bool is_in_zone(Env env, Vec point, int zone) {
    if (!HAS(FEATURE_ZONES)) {
        return false;
    }
    Vec low = point_of(READ(tables, PARAM(zones_at) + 2 * zone));
    Vec high = sub(point_of(READ(tables, PARAM(zones_at) + 2 * zone + 1)), vec(1, 1, 1));
    return widest(sub(clamp_into(point, low, high), point)) == 0;
}

RULE int signal_bit(Env env, int number) {
    Quad raised = quad(PARAM(signals_0), PARAM(signals_1), PARAM(signals_2), PARAM(signals_3));
    return (word_of(raised, number >> 5) >> (number & 31)) & 1;
}

#define TAKE_IF_SOURCE(name, word, flags, expression)                                              \
    if (any_of(sources, 1 << source) && condition.source == source) {                              \
        value = expression;                                                                        \
    }                                                                                              \
    source++;

RULE int value_of(Env env, int sources, Condition condition, Agent agent, Npc npc, Senses senses) {
    int argument = condition.argument;
    int value = 0;
    int source = 0;
    CONDITIONS(TAKE_IF_SOURCE)
    return value;
}

/* Condition i of those at `first` in the tables gives bit i. `sources` has a bit for any that they
 * may read. */
RULE int conditions_met(Env env, int sources, int first, int count, Agent agent, Npc npc,
                        Senses senses) {
    int column = 0;
    if (count == 0) {
        return column;
    }
    int i = 0;
    do {
        Condition condition = as_condition(READ(tables, first + i));
        int value = value_of(env, sources, condition, agent, npc, senses);
        column |= (value >= condition.low && value <= condition.high ? 1 : 0) << i;
    } while (++i < count);
    return column;
}

RULE int column_of(Env env, State state, Agent agent, Npc npc, Senses senses) {
    return conditions_met(env, MAY_BE(state, sources), state.conditions_at, state.condition_count,
                          agent, npc, senses);
}

/* The slot's next texel of the agent texture. */
RULE Agent decide(Env env, int slot) {
    Agent agent = read_agent(env, slot);
    Npc npc = load_npc(env, slot);
    if (!any_of(npc.flags, NPC_PRESENT)) {
        agent.state = 0;
        return agent;
    }
    int row = row_of(agent);
    State state = load_state(env, row);
    int holding = HAS(FEATURE_COMPARISONS) ? as_finding(READ(worked, slot)).holding : 0;
    int column = column_of(env, state, agent, npc, load_senses(env, slot));
    int entry = read_fsm(env, column | (holding & HOLDING_MASK), row);
    bool enters = fsm_rule(entry) != 0;
    if (HAS(FEATURE_EFFECTS | FEATURE_LIMITS) && enters) {
        Transition taken = transition_of(env, row, fsm_rule(entry));
        /* One that has lost a place in this tick tries for another in the next. */
        bool waits = taken.room != 0 && !any_of(holding, ADMITTED);
        entry = waits ? row - state.first_row : entry;
        enters = !waits && taken.stays == 0;
    }
    int rule = fsm_rule(entry);
    agent.state = state_word(state.first_row + fsm_next_state(entry), rule, row - state.first_row);
    agent.entered_tick = enters ? PARAM(tick) : agent.entered_tick;
    return agent;
}

#endif
