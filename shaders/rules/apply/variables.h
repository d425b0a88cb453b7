/* Commands on variables. A shader that includes this writes the words of `variables` and `extras`.
 */
#ifndef RULES_APPLY_VARIABLES_H
#define RULES_APPLY_VARIABLES_H

#include "rules/value/evaluate.h"

RULE void store_column(Env env, int slot, int column, Wide value) {
    int word = 4 * slot * PARAM(variable_stride) + 2 * column;
    WRITE_WORD(variables, word, low_of(value));
    WRITE_WORD(variables, word + 1, high_of(value));
}

RULE void start_variables(Env env, int slot, Agent agent, Npc npc) {
    if (HAS(FEATURE_EFFECTS | FEATURE_PUSH)) {
        UNROLLED
        for (int word = 0; word < 4 * EXTRAS_QUADS; word++) {
            WRITE_WORD(extras, HEALTH_REST(slot) + word, 0);
        }
    }
    if (!HAS(FEATURE_VARIABLES)) {
        return;
    }
    int at = load_behaviour(env, row_of(agent)).starts;
    int column = 0;
    do {
        Effect effect = as_effect(CODE(at));
        Wide value = whole(0);
        if (at != 0) {
            value = run_program(env, subject_of(slot, agent, npc), effect.program).value;
            at = effect.next;
        }
        store_column(env, slot, column, value);
    } while (++column < 2 * PARAM(variable_stride));
}

RULE void set_variable(Env env, int slot, int row, VariableCommand command) {
    int column = column_for(env, row, command.variable);
    if (column >= 0) {
        int at = load_behaviour(env, row).pairs + (column >> 1) * PAIR_QUADS;
        store_column(env, slot, column,
                     kept_within(wide(command.low, command.high),
                                 value_in(CODE(at + PAIR_LEAST), column),
                                 value_in(CODE(at + PAIR_MOST), column)));
    }
}

#endif
