/* Adding to what others add to as well. A shader that includes this writes the words of `globals`
 * and `layers`. */
#ifndef RULES_BEHAVIOUR_SHARE_H
#define RULES_BEHAVIOUR_SHARE_H

#include "rules/value/evaluate.h"

#define carry_of(before, amount) (UINT(before) + UINT(amount) < UINT(before) ? 1 : 0)

/* Adds a value to the Tally at a quad of a buffer. */
#define ADD_TO_TALLY(name, at, value)                                                              \
    {                                                                                              \
        int before = ATOMIC_ADD(name, 4 * (at), low_of(value));                                    \
        int middle = high_of(value) + carry_of(before, low_of(value));                             \
        before = ATOMIC_ADD(name, 4 * (at) + 1, middle);                                           \
        int top = (middle >> 31) + carry_of(before, middle);                                       \
        if (top != 0) {                                                                            \
            ATOMIC_ADD(name, 4 * (at) + 2, top);                                                   \
        }                                                                                          \
    }

/* Carries out an effect on a global or on the cell under a point, and no other. */
RULE void add_to_shared(Env env, Effect effect, Vec point, Wide value) {
    if (HAS(FEATURE_GLOBALS) && effect.target == ADD_TO_GLOBAL && !is_zero(value)) {
        ADD_TO_TALLY(globals, GLOBAL_QUADS * effect.index + 1, value)
    } else if (HAS(FEATURE_LAYERS) && effect.target == ADD_TO_LAYER) {
        int word = 4 * cell_under(env, effect.index, point) + 2;
        Wide deposit = shifted_down(plus(value, wide(1 << (DEPOSIT_SHIFT - 1), 0)), DEPOSIT_SHIFT);
        int before = ATOMIC_ADD(layers, word, low_of(deposit));
        ATOMIC_ADD(layers, word + 1, high_of(deposit) + carry_of(before, low_of(deposit)));
    }
}

#endif
