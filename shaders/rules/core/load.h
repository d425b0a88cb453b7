/* Reading NPCs and the records of the schema. A compiler drops the fetches that go unused. */
#ifndef RULES_CORE_LOAD_H
#define RULES_CORE_LOAD_H

#include "rules/core/numbers.h"

/* clang-format off */
#define LOAD_NPC_QUAD(store, a, b, c, d) q = READ(store, at++); SPREAD(a, b, c, d)
#define LOAD_STORE(store, QUADS, binding) at = store##_stride * slot; QUADS(LOAD_NPC_QUAD)
#define CLEAR_NPC_QUAD(store, a, b, c, d) q = quad(0, 0, 0, 0); SPREAD(a, b, c, d)
#define CLEAR_STORE(store, QUADS, binding) QUADS(CLEAR_NPC_QUAD)

RULE Npc load_npc(Env env, int slot) {
    Npc found;
    Quad q;
    int at;
    STORES(LOAD_STORE)
    ABSENT_STORES(CLEAR_STORE)
    return found;
}

/* Defines `name`, which reads the record with an index from a list that starts at `first`. */
#define LOADER(name, Type, QUADS, FROM, first)                                                     \
    LOADER_AT(name, Type, QUADS, FROM, (first) + index * Type##_quads)
#define LOADER_AT(name, Type, QUADS, FROM, place)                                                  \
    RULE Type name(Env env, int index) {                                                           \
        int at = place;                                                                            \
        Type found;                                                                                \
        Quad q;                                                                                    \
        QUADS(FROM)                                                                                \
        return found;                                                                              \
    }
#define FROM_TABLES(a, b, c, d) q = READ(tables, at++); SPREAD(a, b, c, d)
#define FROM_KNOWN(name, a, b, c, d)                                                               \
    q = READ(tables, at++);                                                                        \
    found.a = KNOWN(name, a, q.x); found.b = KNOWN(name, b, q.y);                                  \
    found.c = KNOWN(name, c, q.z); found.d = KNOWN(name, d, q.w);
#define FROM_KINDS(a, b, c, d) FROM_KNOWN(kind, a, b, c, d)
#define FROM_STATES(a, b, c, d) FROM_KNOWN(state, a, b, c, d)
#define FROM_GOALS(a, b, c, d) FROM_KNOWN(goal, a, b, c, d)
#define FROM_CONTACT_GRIDS(a, b, c, d) FROM_KNOWN(contact_grid, a, b, c, d)
#define FROM_SOCIAL_GRIDS(a, b, c, d) FROM_KNOWN(social_grid, a, b, c, d)
LOADER(load_kind, Kind, KIND_QUADS, FROM_KINDS, 0)
LOADER(load_state, State, STATE_QUADS, FROM_STATES, PARAM(states_at))
LOADER(load_goal, Goal, GOAL_QUAD, FROM_GOALS, PARAM(goals_at))
LOADER(load_contact_grid, Grid, GRID_QUADS, FROM_CONTACT_GRIDS, PARAM(grids_at))
LOADER(load_social_grid, Grid, GRID_QUADS, FROM_SOCIAL_GRIDS, PARAM(grids_at))
LOADER(load_behaviour, Behaviour, BEHAVIOUR_QUADS, FROM_TABLES, PARAM(code_at))
LOADER(load_layer, Layer, LAYER_QUADS, FROM_TABLES, PARAM(code_at) + PARAM(layers_at))

/* These take an offset in the code. */
LOADER_AT(load_weapon, Weapon, WEAPON_QUADS, FROM_TABLES, PARAM(code_at) + index)
LOADER_AT(load_transition, Transition, TRANSITION_QUADS, FROM_TABLES, PARAM(code_at) + index)
#define CODE(at) READ(tables, PARAM(code_at) + (at))

/* Macros, since a driver takes long over inlining each call, and over copying a whole NPC. */
#define load_ticket(env, slot) as_ticket(READ(tickets, slot))
#define load_bin(env, entry) as_bin(READ(bins, entry))
#define load_place(env, body) as_place(READ(places, body))
#define load_contact_traits(env, body) as_contact_traits(READ(traits, body))
#define load_social_traits(env, body) as_social_traits(READ(traits, body))
#define position_of(thing) vec((thing).x, (thing).y, (thing).z)
#define velocity_of(npc) vec((npc).vx, (npc).vy, (npc).vz)
#define target_of(npc) vec((npc).target_x, (npc).target_y, (npc).target_z)
#define row_of(agent) max(row_in((agent).state), 0)
#define wall_plane_of(kind) (HAS(FEATURE_COSTS) ? (kind).wall_plane : PLANE_CLEARANCE)
#define is_on_link(npc) (HAS(FEATURE_LINKS) && mode_of((npc).flags) == MODE_LINK)
#define seeks_link(npc) (HAS(FEATURE_LINKS) && (npc).quarry < -1)
#define has_bid(npc, bits) (HAS(FEATURE_ORDERS) && any_of((npc).leg, bits))
/* clang-format on */

RULE Senses load_senses(Env env, int slot) {
    return as_senses(HAS(FEATURE_SIGHT) ? READ(sensed, slot) : quad(NEVER, -1, 0, 0));
}

/* The transition with this number, from 1, of a row. */
RULE Transition transition_of(Env env, int row, int rule) {
    return load_transition(env, load_behaviour(env, row).rules + (rule - 1) * Transition_quads);
}

/* The row that it was in before this tick's decision. */
RULE int previous_row(Env env, Agent agent) {
    return load_state(env, row_of(agent)).first_row + previous_in(agent.state);
}

RULE int layer_under(Env env, Vec point, int layer) {
    return read_world(env, min(point.x >> 16, PARAM(width) - 1),
                      min(point.y >> 16, PARAM(height) - 1), PARAM(first_layer_plane) + layer);
}

RULE int with_flag(int flags, int flag, bool raised) {
    return raised ? flags | flag : flags & ~flag;
}

/* Forgets the way, and any answer that is still to come. */
RULE int without_way(int flags) {
    int serial = (flags + (1 << NPC_SERIAL_SHIFT)) & NPC_SERIAL_MASK;
    int of_way =
        NPC_SERIAL_MASK | NPC_MODE_MASK | NPC_ASKED | NPC_ARRIVED | NPC_DETOURS | NPC_DISPLACED;
    return (flags & ~of_way) | serial;
}

/* Whether an order would take the place of its goal. The place where an enemy was seen is known to
 * the NPC alone, so a request for it cannot stand for any other. */
#define is_biddable(npc, state, goal_type)                                                         \
    ((state).goal == 0 && !any_of((npc).flags, NPC_DETOURS) && (goal_type) != GOAL_LAST_SEEN)

RULE bool is_settled(int flags) {
    return any_of(flags, NPC_ARRIVED) && mode_of(flags) != MODE_NONE;
}

/* One that walks back to a post of its own must show its intent, so that others make way. */
#define shows_settled(npc)                                                                         \
    (is_settled((npc).flags) &&                                                                    \
     !(any_of((npc).flags, NPC_DISPLACED) && spread_in((npc).manner) == 0))

/* Equal for NPCs that are bound for the same cell. */
RULE int goal_tag(Npc npc) {
    return (npc.target_x >> 16) ^ shift_left(npc.target_y >> 16, 13) ^
           shift_left(npc.target_z >> 16, 24);
}

#endif
