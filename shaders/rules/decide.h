/* The decision: an NPC's conditions make a column, and the FSM texture gives its next state. */
#ifndef RULES_DECIDE_H
#define RULES_DECIDE_H

#include "records.h"

RULE Quad sensed_by(Env env, int slot) {
    return HAS(FEATURE_SIGHT) ? READ(sensed, slot) : quad(NEVER, -1, 0, 0);
}

RULE int value_of(Env env, Quad condition, Quad agent, Npc npc, Quad senses) {
    int source = condition.x;
    int argument = condition.y;
    int value = npc.health;
    value = source == SOURCE_ENEMY_DISTANCE ? senses.x : value;
    value = source == SOURCE_ENEMIES ? senses.z : value;
    value = source == SOURCE_ALLIES ? senses.w : value;
    value = source == SOURCE_TIME ? PARAM(tick) - agent.y : value;
    value = source == SOURCE_ARRIVED ? (npc.flags & NPC_ARRIVED) / NPC_ARRIVED : value;
    if (source == SOURCE_LAYER) {
        value =
            read_world(env, min(npc.x >> 16, PARAM(width) - 1), min(npc.y >> 16, PARAM(height) - 1),
                       PARAM(first_layer_plane) + argument);
    } else if (HAS(FEATURE_ZONES) && source == SOURCE_ZONE) {
        value = is_in_box(env, PARAM(zones_at) + 2 * argument, position_of(npc)) ? 1 : 0;
    } else if (source == SOURCE_SIGNAL) {
        Quad raised = quad(PARAM(signals_0), PARAM(signals_1), PARAM(signals_2), PARAM(signals_3));
        value = (word_of(raised, argument >> 5) >> (argument & 31)) & 1;
    } else if (source == SOURCE_CHANCE) {
        value = draw(env, agent.z, PARAM(tick), DRAW_CHANCE + argument) & NEVER;
    }
    return value;
}

RULE int column_of(Env env, State state, Quad agent, Npc npc, Quad senses) {
    int column = 0;
    if (state.condition_count == 0) {
        return column;
    }
    int i = 0;
    do {
        Quad condition = READ(tables, state.conditions_at + i);
        int value = value_of(env, condition, agent, npc, senses);
        column |= (value >= condition.z && value <= condition.w ? 1 : 0) << i;
    } while (++i < state.condition_count);
    return column;
}

/* The slot's next texel of the agent texture. */
RULE Quad decide(Env env, int slot) {
    Quad agent = read_agent(env, slot);
    Npc npc = load_npc(env, slot);
    if (!any_of(npc.flags, NPC_PRESENT)) {
        agent.x = 0;
        return agent;
    }
    int row = row_of(agent);
    State state = load_state(env, row);
    int entry = read_fsm(env, column_of(env, state, agent, npc, sensed_by(env, slot)), row);
    int rule = entry >> 8;
    agent.x = (state.first_row + (entry & 255) + 1) | (rule << 16) |
              shift_left(row - state.first_row, 24);
    agent.y = rule != 0 ? PARAM(tick) : agent.y;
    return agent;
}

#endif
