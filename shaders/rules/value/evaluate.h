/* The machine that works values out. */
#ifndef RULES_VALUE_EVALUATE_H
#define RULES_VALUE_EVALUATE_H

#include "rules/core/load.h"
#include "rules/value/arithmetic.h"

/* Whose values they are. */
STRUCT(Subject) {
    int slot, row, group;
    int key; /* of its draws */
    int entered_tick, health;
    Vec position;
    int other;   /* the slot of the one who is hit */
    int carried; /* where in `commands` a shot's values are, which stand for its own; or 0 */
};

STRUCT(Machine) {
    Wide value, first, second, third, fourth; /* the accumulator, and the stack from its top */
    int bits;
};

RULE Subject subject_of(int slot, Agent agent, Npc npc) {
    Subject me;
    me.slot = slot;
    me.row = row_of(agent);
    me.group = agent.group;
    me.key = agent.id;
    me.entered_tick = agent.entered_tick;
    me.health = npc.health;
    me.position = position_of(npc);
    me.other = slot;
    me.carried = 0;
    return me;
}

/* -1 if the kind of this row lacks the variable. */
RULE int column_for(Env env, int row, int variable) {
    return word_of(CODE(load_behaviour(env, row).columns + (variable >> 2)), variable & 3);
}

RULE Wide load_column(Env env, int slot, int column) {
    return READ_VALUE(variables, 2 * slot * PARAM(variable_stride) + column);
}

RULE int cell_index(Env env, int plane, int x, int y) {
    return (plane * PARAM(height) + y) * PARAM(width) + x;
}

RULE int cell_under(Env env, int plane, Vec point) {
    return cell_index(env, plane, min(point.x >> 16, PARAM(width) - 1),
                      min(point.y >> 16, PARAM(height) - 1));
}

RULE int integer_from(Env env, Subject me, int source, int argument) {
    int found = source == FROM_HEALTH ? me.health : me.group;
    found = source == FROM_TIME ? PARAM(tick) : found;
    found = source == FROM_TIME_IN_STATE ? max(PARAM(tick) - me.entered_tick, 0) : found;
    if (source == FROM_POSITION) {
        found = word_of(quad(me.position.x, me.position.y, z_of(me.position), 0), argument);
    } else if (source == FROM_DISTANCE || source == FROM_COUNT || source == FROM_ALLIES) {
        Senses senses = load_senses(env, argument * PARAM(slot_room) + me.slot);
        found = source == FROM_COUNT ? senses.enemies : senses.allies;
        found = source == FROM_DISTANCE ? senses.enemy_distance : found;
    } else if (source == FROM_IMAGE) {
        found = layer_under(env, me.position, argument);
    } else if (HAS(FEATURE_STRIKES) && source == FROM_OTHER_HEALTH) {
        found = load_npc(env, me.other).health;
    } else if (HAS(FEATURE_LIMITS) && source == FROM_OCCUPANCY) {
        found = READ(quotas, argument * QUOTA_QUADS).x;
    }
    return found;
}

RULE Wide fact_from(Env env, Subject me, Instruction instruction) {
    int source = source_in(instruction.code);
    int argument = instruction.argument;
    Wide found;
    if (HAS(FEATURE_GLOBALS) && source == FROM_GLOBAL) {
        found = READ_VALUE(globals, 2 * GLOBAL_QUADS * argument);
    } else if (HAS(FEATURE_LAYERS) && source == FROM_LAYER) {
        found = READ_VALUE(layers, 2 * cell_under(env, argument, me.position));
    } else if (HAS(FEATURE_SENSES | FEATURE_STRIKES) &&
               (source == FROM_VARIABLE || source == FROM_OTHER_VARIABLE)) {
        int slot = source == FROM_VARIABLE ? me.slot : me.other;
        int column = column_for(env, row_of(read_agent(env, slot)), argument);
        found = column < 0 ? whole(0) : load_column(env, slot, max(column, 0));
    } else {
        int count = integer_from(env, me, source, argument);
        found = counted(count, wide(instruction.low, instruction.high));
        found = source == FROM_DISTANCE && count == NEVER ? wide(0, MOST_VALUE) : found;
    }
    return found;
}

RULE Wide draw_from(Env env, Subject me, int source, int argument) {
    int hash = draw(env, me.key, PARAM(tick), DRAW_VALUE - argument);
    Wide found = uniform_value(hash);
    if (source == FROM_NORMAL) {
        found = normal_value(hash);
    } else if (source == FROM_LUCK) {
        found = luck_value(hash, PARAM(tick_rate));
    }
    return found;
}

RULE Wide operand_of(Env env, Subject me, Instruction instruction) {
    int source = source_in(instruction.code);
    int carried = instruction.code >> CODE_CARRIED_SHIFT;
    Wide found = wide(instruction.low, instruction.high);
    if (HAS(FEATURE_STRIKES) && me.carried != 0 && carried != 0) {
        found = READ_VALUE(commands, 2 * me.carried + carried - 1);
    } else if (source == FROM_COLUMN) {
        found = load_column(env, me.slot, instruction.argument);
    } else if (HAS(FEATURE_DRAWS) &&
               (source == FROM_UNIFORM || source == FROM_NORMAL || source == FROM_LUCK)) {
        found = draw_from(env, me, source, instruction.argument);
    } else if (HAS(FEATURE_FACTS) && source != FROM_CONSTANT && source != FROM_STACK) {
        found = fact_from(env, me, instruction);
    }
    return found;
}

/* Whether a comparison holds, from the left side less the right. */
RULE int answer(int operation, Wide excess) {
    Wide tolerance = wide(operation == OP_BELOW ? 0 : 1 << TOLERANCE_BITS, 0);
    bool below = is_negative(plus(excess, tolerance));
    bool above = is_less(tolerance, excess);
    return (operation == OP_AT_MOST ? !above : (operation == OP_EQUAL ? !above && !below : below))
               ? 1
               : 0;
}

RULE Machine execute(Env env, Subject me, Machine machine, Instruction instruction) {
    int operation = operation_in(instruction.code);
    Wide operand = operand_of(env, me, instruction);
    if (source_in(instruction.code) == FROM_STACK) {
        operand = machine.first;
        machine.first = machine.second;
        machine.second = machine.third;
        machine.third = machine.fourth;
    }
    bool swapped = any_of(instruction.code, CODE_SWAPPED);
    Wide left = swapped ? operand : machine.value;
    Wide right = swapped ? machine.value : operand;
    if (operation == OP_LOAD) {
        machine.fourth = machine.third;
        machine.third = machine.second;
        machine.second = machine.first;
        machine.first = left;
        machine.value = right;
    } else if (operation == OP_ADD || operation == OP_SUBTRACT) {
        machine.value = saturated(plus(left, negated_if(right, operation == OP_SUBTRACT)));
    } else if (operation == OP_MULTIPLY) {
        bool fine = any_of(instruction.code, CODE_FINE);
        machine.value = multiplied(left, right, fine ? FINE_BITS : FRACTION_BITS);
    } else if (HAS(FEATURE_DIVISION) && operation == OP_DIVIDE) {
        machine.value = divided(left, right);
    } else if (operation == OP_MIN || operation == OP_MAX) {
        machine.value = is_less(left, right) == (operation == OP_MIN) ? left : right;
    } else if (operation == OP_ABS) {
        machine.value = magnitude(left);
    } else {
        machine.bits = 2 * machine.bits + answer(operation, minus(left, right));
    }
    return machine;
}

RULE Machine idle_machine(VOID) {
    Machine machine;
    machine.value = machine.first = machine.second = machine.third = machine.fourth = whole(0);
    machine.bits = 0;
    return machine;
}

RULE Machine run_program(Env env, Subject me, int at) {
    Machine machine = idle_machine();
    int code;
    do {
        Instruction instruction = as_instruction(CODE(at++));
        machine = execute(env, me, machine, instruction);
        code = instruction.code;
    } while (!any_of(code, CODE_LAST));
    return machine;
}

/* The bits of a program of comparisons, or of none. */
RULE int comparisons_met(Env env, Subject me, int program) {
    int bits = 0;
    if (program != 0) {
        bits = run_program(env, me, program).bits;
    }
    return bits;
}

#endif
