/* Writing NPCs. A shader that does so declares STORES(WRITES_STORE). */
#ifndef RULES_CORE_STORE_H
#define RULES_CORE_STORE_H

#include "rules/core/load.h"

/* clang-format off */
#define STORE_NPC_QUAD(store, a, b, c, d)                                                          \
    if (((npc.a ^ old.a) | (npc.b ^ old.b) | (npc.c ^ old.c) | (npc.d ^ old.d)) != 0) {            \
        WRITE(store, at, quad(npc.a, npc.b, npc.c, npc.d));                                        \
    }                                                                                              \
    at++;
#define STORE_STORE(store, QUADS, binding) at = store##_stride * slot; QUADS(STORE_NPC_QUAD)
/* clang-format on */

/* A shader with too few bindings to spare may write the body alone. */
RULE void store_body(Env env, int slot, Npc npc, Npc old) {
    int at;
    STORE_STORE(body, BODY_QUADS, 0)
}

#if !defined(WRITES_BODY_ALONE)
/* Writes the quads that differ from what is there. */
RULE void store_npc(Env env, int slot, Npc npc, Npc old) {
    int at;
    STORES(STORE_STORE)
}
#endif

#endif
