#include "dialect.glsl"

STORES(WRITES_STORE)
WRITES_WORDS(damage, 6)
APPENDS(reports, 7)

#include "rules/move/move.h"

void move_if_awake(Env env, int index) {
    bool lists = TAILORED != 0 && PARAM(lists_awake) != 0;
    if (!lists || index < READ(room, 0).w) {
        move_pass(env, lists ? word_of(READ(room, 1 + (index >> 2)), index & 3) : index);
    }
}
#define move_pass move_if_awake

#include "compute.glsl"
