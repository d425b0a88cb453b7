/* The buffers and textures that the passes read. */
#ifndef RULES_SCHEMA_BUFFERS_H
#define RULES_SCHEMA_BUFFERS_H

#include "rules/schema/language.h"

/* B(name, texture unit). The units count up. There may be 95, of which one pass may read 16. */
/* clang-format off */
#define BUFFERS(B)                                                                                 \
    B(body, 1) B(course, 2) B(record, 3) B(depth, 4) /* the stores of npc.h */                     \
    B(sensed, 5)    /* Senses, by sense and slot */                                                \
    B(damage, 6)    /* Damage, by slot */                                                          \
    B(tickets, 7)   /* this and the next three are in bins.h */                                    \
    B(bins, 8) B(places, 9) B(traits, 10)                                                          \
    B(tables, 11)   /* the definition, compiled: tables.h */                                       \
    B(pool, 12)     /* waypoints, flow fields and shapes: ways.h */                                \
    B(commands, 13) /* messages.h */                                                               \
    B(variables, 14) /* this and the rest are in behaviour.h */                                    \
    B(extras, 15) B(globals, 16) B(layers, 17)                                                     \
    B(worked, 18) B(hits, 19) B(quotas, 20) /* nothing in these outlasts a tick */                 \
    B(bearing, 21)  /* another store of npc.h */                                                   \
    B(room, 22)     /* what bin_allot has given out; later, the list of src/gl/sleep.c */
/* clang-format on */
#define FSM_UNIT 0

/* The nearest enemy in view, or NEVER and -1; and how many are within sight. Unless its state
 * tests those counts, `enemies` is at most 1 and `allies` is 0. */
QUAD_RECORD(Senses, senses, enemy_distance, enemy_body, enemies, allies)

/* What an NPC has taken in this tick, and been healed by. Each sum is followed by 1 if it has
 * overflowed. */
QUAD_RECORD(Damage, damage, sum, overflowed, healed, overhealed)
#define DAMAGE_SUM(slot) (4 * (slot))
#define HEALING_SUM(slot) (4 * (slot) + 2)

/* The agent texture has a texel for each slot. */
#define AGENT_WIDTH_BITS 10
#define AGENT_WIDTH (1 << AGENT_WIDTH_BITS)

/* A texel of the FSM texture: a state of the kind, and the rule that leads there, or 0. */
#define fsm_next_state(texel) ((texel)&255)
#define fsm_rule(texel) ((texel) >> 8)

/* The planes of the world texture. The first is 0 in a wall; elsewhere everything within one cell
 * less than its value is free. The world's layers follow, then its one-way cells, and then
 * the costs and the clearance of each terrain. */
#define PLANE_CLEARANCE 0
#define MOST_PLANES 1024
#define COST_ONE 16
#define COST_NEVER 255
#define MAX_CLEARANCE 32
#define NEW_WALL 128 /* in place of 0, for a cell that was blocked since the last step */

#endif
