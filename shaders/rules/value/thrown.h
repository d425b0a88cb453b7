/* How fast an NPC is being thrown. A shader that includes this writes the words of `extras`. */
#ifndef RULES_VALUE_THROWN_H
#define RULES_VALUE_THROWN_H

#include "rules/core/load.h"

RULE Vec load_thrown(Env env, int slot) {
    return vec(READ_WORD(extras, THROWN(slot)), READ_WORD(extras, THROWN(slot) + 1),
               READ_WORD(extras, THROWN(slot) + 2));
}

RULE void store_thrown(Env env, int slot, Vec thrown) {
    WRITE_WORD(extras, THROWN(slot), thrown.x);
    WRITE_WORD(extras, THROWN(slot) + 1, thrown.y);
    WRITE_WORD(extras, THROWN(slot) + 2, z_of(thrown));
}

RULE void throw_by(Env env, int slot, Vec push) {
    int most = 64 * MOST_THROWN;
    push = clamp_into(push, vec(-most, -most, -most), vec(most, most, most));
    store_thrown(env, slot, at_most(add(load_thrown(env, slot), push), MOST_THROWN));
}

#endif
