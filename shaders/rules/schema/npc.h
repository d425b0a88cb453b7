/* The fields of an NPC. Strides, loads, stores, prefetches, the hash, the comparison of back ends
 * and the snapshot all follow from these lists. A snapshot knows each field by its name. */
#ifndef RULES_SCHEMA_NPC_H
#define RULES_SCHEMA_NPC_H

#include "rules/schema/language.h"

/* clang-format off */

/* Its texel of the agent texture. */
#define AGENT_QUAD(Q) Q(state, entered_tick, id, group)

/* A row is a quad: Q(store, four fields). A field is 0 unless `spawned` sets it. */
#define BODY_QUADS(Q)                                                                              \
    Q(body, x, y, vx, vy)                                                                          \
    Q(body, health, flags, heading, shot_tick)
#define COURSE_QUADS(Q)                                                                            \
    Q(course, target_x, target_y, cursor, goals)                                                   \
    Q(course, intent, rank, best_remaining, progress_tick)
#define BEARING_QUADS(Q)                                                                           \
    Q(bearing, wish, manner, post_x, post_y)
#define RECORD_QUADS(Q)                                                                            \
    Q(record, distance_low, distance_high, leg, renew_tick)                                        \
    Q(record, quarry, seen_x, seen_y, seen_z)
#define DEPTH_QUADS(Q)                                                                             \
    Q(depth, z, vz, target_z, post_z)

/* A store is a buffer, with STORE_stride quads for each slot: S(store, its rows, the binding that a
 * shader writes it through). In a flat world the fields of the 3D stores are 0, and take no room.
 * With at most two quads in each, four million NPCs fit in buffers of 128 MiB. */
#define STORES_2D(S)                                                                               \
    S(body, BODY_QUADS, 0) S(course, COURSE_QUADS, 1) S(bearing, BEARING_QUADS, 4)                 \
    S(record, RECORD_QUADS, 2)
#define STORES_3D(S) S(depth, DEPTH_QUADS, 3)
#define ALL_STORES(S) STORES_2D(S) STORES_3D(S)
#if defined(DIMS) && DIMS == 2
#define STORES(S) STORES_2D(S)
#define ABSENT_STORES(S) STORES_3D(S)
#else
#define STORES(S) ALL_STORES(S)
#define ABSENT_STORES(S)
#endif

#define DECLARE_NPC_QUAD(store, a, b, c, d) int a, b, c, d;
#define DECLARE_STORE(store, QUADS, binding) QUADS(DECLARE_NPC_QUAD)
#define COUNT_NPC_QUAD(store, a, b, c, d) + 1
#define DECLARE_STRIDE(store, QUADS, binding) CONSTANT(store##_stride, 0 QUADS(COUNT_NPC_QUAD))
#define DECLARE_AGENT(a, b, c, d) QUAD_RECORD(Agent, agent, a, b, c, d)
STRUCT(Npc) { ALL_STORES(DECLARE_STORE) };
ALL_STORES(DECLARE_STRIDE)
AGENT_QUAD(DECLARE_AGENT)

/* `state` holds its row of the FSM texture, the rule of this tick's transition or 0, and the state
 * of its kind that it was in before. It is 0 in an empty slot. */
#define state_word(row, rule, previous) (((row) + 1) | four_bytes(0, 0, rule, previous))
#define row_in(state) (((state) & 0xffff) - 1)
#define rule_in(state) byte_of(state, 2)
#define previous_in(state) byte_of(state, 3)

/* `goals` holds the goal that it is bound for, and the one that it was ordered to. */
#define goals_word(current, ordered) ((current) | ((ordered) << 16))
#define current_goal(npc) ((npc).goals & 0xffff)
#define ordered_goal(npc) ((npc).goals >> 16)

/* `rank` is its standing among neighbours. From the top: its rank proper, where the lower goes
 * first; three bits that are equal for those bound the same way; how near it is to oncoming traffic,
 * from 0 to 3; and its mass. */
#define RANK_ROUNDING 8191
#define standing_word(rank, stream, traffic, mass)                                                 \
    (((rank) & ~RANK_ROUNDING) | (((stream) & 7) << 10) | ((traffic) << 8) | (mass))
#define rank_in(standing) ((standing) | RANK_ROUNDING)
#define stream_in(standing) (((standing) >> 10) & 7)
#define traffic_in(standing) (((standing) >> 8) & 3)
#define mass_in(standing) byte_of(standing, 0)
#define with_traffic(standing, level) (((standing) & ~(3 << 8)) | ((level) << 8))

/* `manner` holds, from the top: the radius of the crowd that shares its goal; how long it has been
 * in strife; the flags below; and how far it steers aside, in signed steps to the right. */
#define MANNER_SLIPS 16     /* it is passing through a jam; see rules/move/jams.h */
#define MANNER_GIVES_WAY 32 /* its intent is to get out of another's way */
#define MANNER_PASSED_BY 64 /* a walker was beside it in the last tick */
#define MOST_VEER 4
#define SPREAD_ROUNDING 2047
#define spread_in(manner) ((manner) & ~SPREAD_ROUNDING)
#define MOST_STRIFE 15
#define strife_in(manner) (((manner) >> 7) & MOST_STRIFE)
#define with_strife(manner, strife) (((manner) & ~(MOST_STRIFE << 7)) | ((strife) << 7))
#define veer_in(manner) ((((manner) + 8) & 15) - 8)
#define with_spread(manner, spread) (((manner) & SPREAD_ROUNDING) | spread_in(spread))
#define with_veer(manner, veer) (((manner) & ~15) | ((veer) & 15))

/* `leg` holds the point of its patrol that it is bound for, and above that, its bidding: */
#define LEG_MASK 8191
#define BID_ORDERED 8192  /* it has yet to carry out its present order */
#define BID_MORE 16384    /* the host holds others, to follow */
#define BID_AFTER 32768   /* the order has a target, which is its quarry unless that is lost */
#define BID_INTERIM 65536 /* its way does not lead to its goal, so it does not arrive by it */
#define BID_CUT_OFF 131072
#define BID_FACES 262144  /* at the end it turns to the angle above, in 256ths of a circle */
#define BID_FACING_SHIFT 19
#define BID_FACING (BID_FACES | (255 << BID_FACING_SHIFT))
#define BID_OF_WAY (BID_INTERIM | BID_CUT_OFF)
#define BID_ALL (BID_ORDERED | BID_MORE | BID_AFTER | BID_OF_WAY | BID_FACING)
#define leg_of(npc) ((npc).leg & LEG_MASK)
#define is_ordered(npc) (any_of((npc).leg, BID_ORDERED) || ((npc).leg & (BID_MORE | BID_AFTER)) == BID_MORE)

/* `quarry` is a slot, or -1, or else the end of a link that its way leads to. */
#define quarry_for_link(end) (-2 - (end))
#define link_of(npc) (-2 - (npc).quarry)

/* The distance that it has covered, in 256ths of a cell, as far as a word holds it. */
#define distance_covered(npc)                                                                      \
    INT((UINT((npc).distance_high) << 24) | (UINT((npc).distance_low) >> 8))

/* clang-format on */

/* `flags` */
#define NPC_PRESENT 1
#define NPC_REMOVED 2 /* by the host, and yet to be reported */
#define NPC_DEAD 4
#define NPC_ARRIVED 8
#define NPC_EVER_ARRIVED 16
#define NPC_ASKED 32
#define NPC_DRIVEN 64 /* its target is a velocity */
#define NPC_TRACKED 128
#define NPC_HAS_SEEN 256
#define NPC_LOOSE 512      /* it is leaving a heap; see rules/move/heap.h */
#define NPC_INSISTS 1024   /* it could not give way, and now goes first */
#define NPC_DISPLACED 2048 /* it was shoved off its post, and will walk back */
#define NPC_MODE_SHIFT 12  /* a MODE_ of ways.h */
#define NPC_MODE_MASK (7 << NPC_MODE_SHIFT)
#define NPC_DETOURS 32768   /* from a straight chase or flight; see rules/move/navigate.h */
#define NPC_SERIAL_SHIFT 16 /* counts goals, so that a late answer is ignored */
#define NPC_SERIAL_MASK (255 << NPC_SERIAL_SHIFT)
#define NPC_MISLAID (1 << 24) /* it is not where the host believes */
#define NPC_SHOT_LAG_SHIFT 25 /* how long after it was due its last shot came, in SUBTICKS */
#define NPC_SHOT_LAG_MASK ((SUBTICKS - 1) << NPC_SHOT_LAG_SHIFT)

/* clang-format off */
#define mode_of(flags) (((flags) & NPC_MODE_MASK) >> NPC_MODE_SHIFT)
#define with_mode(flags, mode) (((flags) & ~NPC_MODE_MASK) | ((mode) << NPC_MODE_SHIFT))
#define serial_of(flags) (((flags) & NPC_SERIAL_MASK) >> NPC_SERIAL_SHIFT)
#define shot_lag_of(flags) (((flags) & NPC_SHOT_LAG_MASK) >> NPC_SHOT_LAG_SHIFT)
#define with_shot_lag(flags, lag) (((flags) & ~NPC_SHOT_LAG_MASK) | ((lag) << NPC_SHOT_LAG_SHIFT))
/* clang-format on */

#endif
