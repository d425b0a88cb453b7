/* Writing NPCs. */
#ifndef RULES_STORE_H
#define RULES_STORE_H

#include "records.h"

#define STORE_NPC_QUAD(store, stride, part, a, b, c, d)                                            \
    if (((npc.a ^ old.a) | (npc.b ^ old.b) | (npc.c ^ old.c) | (npc.d ^ old.d)) != 0) {            \
        WRITE(store, stride *slot + part, quad(npc.a, npc.b, npc.c, npc.d));                       \
    }

/* Writes the quads that differ from what is there. */
RULE void store_npc(Env env, int slot, Npc npc, Npc old) {
    NPC_QUADS(STORE_NPC_QUAD)
#if DIMS == 3
    NPC_DEPTH_QUAD(STORE_NPC_QUAD)
#endif
}

#endif
