/* Reading NPCs and the tables. A compiler drops the fetches whose fields go unused. */
#ifndef RULES_RECORDS_H
#define RULES_RECORDS_H

#include "numbers.h"

/* clang-format off */
STRUCT(Npc) { NPC_QUADS(DECLARE_NPC_QUAD) NPC_DEPTH_QUAD(DECLARE_NPC_QUAD) };
STRUCT(Kind) { KIND_QUADS(DECLARE_QUAD) };
STRUCT(State) { STATE_QUADS(DECLARE_QUAD) };
STRUCT(Layer) { LAYER_QUADS(DECLARE_QUAD) };

#define SPREAD(a, b, c, d) found.a = q.x; found.b = q.y; found.c = q.z; found.d = q.w;
#define LOAD_NPC_QUAD(store, stride, part, a, b, c, d)                                             \
    q = READ(store, stride * slot + part); SPREAD(a, b, c, d)
#define CLEAR_NPC_QUAD(store, stride, part, a, b, c, d) q = quad(0, 0, 0, 0); SPREAD(a, b, c, d)
#define LOAD_QUAD(part, a, b, c, d) q = READ(tables, at + part); SPREAD(a, b, c, d)
/* clang-format on */

RULE Npc load_npc(Env env, int slot) {
    Npc found;
    Quad q;
    NPC_QUADS(LOAD_NPC_QUAD)
#if DIMS == 3
    NPC_DEPTH_QUAD(LOAD_NPC_QUAD)
#else
    NPC_DEPTH_QUAD(CLEAR_NPC_QUAD)
#endif
    return found;
}

RULE Kind load_kind(Env env, int group) {
    int at = group * KIND_SIZE;
    Kind found;
    Quad q;
    KIND_QUADS(LOAD_QUAD)
    return found;
}

RULE int row_of(Quad agent) {
    return max((agent.x & 0xffff) - 1, 0);
}

RULE State load_state(Env env, int row) {
    int at = PARAM(states_at) + row * STATE_SIZE;
    State found;
    Quad q;
    STATE_QUADS(LOAD_QUAD)
    return found;
}

RULE Layer load_layer(Env env, int layer) {
    int at = PARAM(layers_at) + layer * LAYER_SIZE;
    Layer found;
    Quad q;
    LAYER_QUADS(LOAD_QUAD)
    return found;
}

RULE Quad load_goal(Env env, int goal) {
    return READ(tables, PARAM(goals_at) + goal);
}

/* Macros, since a driver takes long over inlining each call, and over copying a whole NPC. */
#define any_of(flags, wanted) (((flags) & (wanted)) != 0)
#define position_of(npc) vec((npc).x, (npc).y, (npc).z)
#define velocity_of(npc) vec((npc).vx, (npc).vy, (npc).vz)
#define target_of(npc) vec((npc).target_x, (npc).target_y, (npc).target_z)

RULE int with_flag(int flags, int flag, bool raised) {
    return raised ? flags | flag : flags & ~flag;
}

RULE int mode_of(int flags) {
    return (flags & NPC_MODE_MASK) >> NPC_MODE_SHIFT;
}

RULE int with_mode(int flags, int mode) {
    return (flags & ~NPC_MODE_MASK) | (mode << NPC_MODE_SHIFT);
}

/* Forgets the way, and any answer that is still to come. */
RULE int without_way(int flags) {
    int serial = (flags + (1 << NPC_SERIAL_SHIFT)) & NPC_SERIAL_MASK;
    return (flags & ~(NPC_SERIAL_MASK | NPC_MODE_MASK | NPC_ASKED | NPC_ARRIVED)) | serial;
}

RULE bool is_settled(int flags) {
    return any_of(flags, NPC_ARRIVED) && mode_of(flags) != MODE_NONE;
}

/* Equal for NPCs that are bound for the same cell. */
RULE int goal_tag(Npc npc) {
    return (npc.target_x >> 16) ^ shift_left(npc.target_y >> 16, 13) ^
           shift_left(npc.target_z >> 16, 24);
}

/* The box is two quads in the tables. */
RULE bool is_in_box(Env env, int at, Vec point) {
    Vec low = point_of(READ(tables, at));
    Vec high = sub(point_of(READ(tables, at + 1)), vec(1, 1, 1));
    return widest(sub(clamp_into(point, low, high), point)) == 0;
}

#endif
