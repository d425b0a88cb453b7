/* The total pass: gives each global what was added to it in this tick. */
#ifndef RULES_BEHAVIOUR_TOTAL_H
#define RULES_BEHAVIOUR_TOTAL_H

#include "rules/core/load.h"
#include "rules/value/arithmetic.h"

RULE void total_pass(Env env, int index) {
    int at = GLOBAL_QUADS * index;
    Wide value = with_tally(READ_VALUE(globals, 2 * at), as_tally(READ(globals, at + 1)));
    WRITE(globals, at, pair_of(value, whole(0)));
    WRITE(globals, at + 1, quad(0, 0, 0, 0));
}

#endif
