/* What a transition can test. Each is an integer of 0 or more. */
#ifndef RULES_SCHEMA_CONDITIONS_H
#define RULES_SCHEMA_CONDITIONS_H

/* How it is written. With none of these it is one word, and its value is 0 or 1. */
#define CONDITION_COMPARED 1  /* a sign and a number follow */
#define CONDITION_OF_LAYER 2  /* ".NAME" follows its word; the value is a byte */
#define CONDITION_OF_ZONE 4   /* a name follows */
#define CONDITION_OF_SIGNAL 8 /* likewise */
#define CONDITION_DRAWN 16    /* a probability follows; each `argument` is a draw of its own */

/* The unit of its value, where that is not the one in which it is written. */
#define CONDITION_THOUSANDTHS 32
#define CONDITION_TICKS 64
#define CONDITION_LENGTH 128 /* NEVER stands for infinity */

/* What it needs of the sense pass. */
#define CONDITION_SEES_ENEMIES 256
#define CONDITION_COUNTS_ENEMIES 512
#define CONDITION_COUNTS_ALLIES 1024

#define CONDITION_OF_ORDERS 2048 /* it needs FEATURE_ORDERS */

/* C(name, its word in a scenario, flags, its value in `value_of` of rules/decide/decide.h) */
/* clang-format off */
#define CONDITIONS(C)                                                                              \
    C(HEALTH, health, CONDITION_COMPARED | CONDITION_THOUSANDTHS, npc.health)                      \
    C(ENEMY_DISTANCE, enemy_distance,                                                              \
      CONDITION_COMPARED | CONDITION_LENGTH | CONDITION_SEES_ENEMIES, senses.enemy_distance)       \
    C(ENEMIES, enemies, CONDITION_COMPARED | CONDITION_SEES_ENEMIES | CONDITION_COUNTS_ENEMIES,    \
      senses.enemies)                                                                              \
    C(ALLIES, allies, CONDITION_COMPARED | CONDITION_COUNTS_ALLIES, senses.allies)                 \
    C(TIME, time_in_state, CONDITION_COMPARED | CONDITION_TICKS, PARAM(tick) - agent.entered_tick) \
    C(LAYER, layer, CONDITION_COMPARED | CONDITION_OF_LAYER,                                       \
      layer_under(env, position_of(npc), argument))                                                \
    C(ARRIVED, arrived, 0, (npc.flags & NPC_ARRIVED) / NPC_ARRIVED)                                \
    C(ZONE, in_zone, CONDITION_OF_ZONE, is_in_zone(env, position_of(npc), argument) ? 1 : 0)       \
    C(SIGNAL, signal, CONDITION_OF_SIGNAL, signal_bit(env, argument))                              \
    C(CHANCE, chance, CONDITION_DRAWN,                                                             \
      draw(env, agent.id, PARAM(tick), DRAW_CHANCE + argument) & NEVER)                            \
    C(ORDERED, ordered, CONDITION_OF_ORDERS, HAS(FEATURE_ORDERS) && is_ordered(npc) ? 1 : 0)       \
    C(CUT_OFF, cut_off, CONDITION_OF_ORDERS,                                                       \
      HAS(FEATURE_ORDERS) && any_of(npc.leg, BID_CUT_OFF) ? 1 : 0)
/* clang-format on */

#endif
