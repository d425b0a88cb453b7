/* The commands that the host sends, and the reports that it gets. */
#ifndef RULES_SCHEMA_MESSAGES_H
#define RULES_SCHEMA_MESSAGES_H

#include "rules/schema/language.h"

/* clang-format off */

/* Each starts with an address: a slot, and what follows. */
#define address_of(slot, type) ((slot) | ((type) << 24))
#define slot_in(address) ((address) & 0xffffff)
#define type_in(address) ((address) >> 24)

#define COMMAND_SPAWN 0  /* a SpawnCommand */
#define COMMAND_SERVE 1  /* a ServeCommand; those that name no other are a Command */
#define COMMAND_PLACE 2  /* at the vector */
#define COMMAND_ORDER 3  /* an OrderCommand */
#define COMMAND_DRIVE 4  /* at the vector, if the value is not 0 */
#define COMMAND_DAMAGE 5 /* by the value */
#define COMMAND_REMOVE 6
#define COMMAND_TRACK 7
#define COMMAND_RESCUE 8 /* a RescueCommand */
#define COMMAND_STATE 9  /* the value is a row of its kind's */
#define COMMAND_PUSH 10  /* by the vector */
#define COMMAND_VARIABLE 11 /* a VariableCommand */
#define COMMAND_BLAST 12 /* a BlastCommand, which comes alone and is for every slot */
#define COMMAND_AMEND 13 /* an AmendCommand */

#define COMMAND_QUADS(Q) Q(address, value, spare_0, spare_1) Q(x, y, z, spare_2)
RECORD_OF(Command, COMMAND_QUADS)

/* The host has asked the way to `asked_goal` for it, unless that is 0. */
#define SPAWN_QUADS(Q) Q(address, id, group, heading) Q(x, y, z, asked_goal)
RECORD_OF(SpawnCommand, SPAWN_QUADS)

/* The answer to a request. `flags` has its serial and the mode, where an NPC's flags have them,
 * and below those the radius of the crowd that is bound there, in halves of its own. Above them
 * are the bits of BID_OF_WAY, and whether its request was REQUEST_BIDDABLE. The vector is the target. */
#define SERVE_SPREAD_MASK 4095
#define SERVE_BID_SHIFT 8
#define SERVE_BIDDABLE (1 << 26)
#define SERVE_QUADS(Q) Q(address, flags, cursor, quarry) Q(x, y, z, renew_tick)
RECORD_OF(ServeCommand, SERVE_QUADS)

/* A new order, with its bidding; a goal of 0 takes it back. */
#define ORDER_QUADS(Q) Q(address, goal, bidding, quarry) Q(spare_0, spare_1, spare_2, spare_3)
RECORD_OF(OrderCommand, ORDER_QUADS)

/* Changes some bits of its bidding. Raising BID_INTERIM says that its place has moved, and `renews`
 * only that its way may be out of date. A `quarry` of -1 leaves that as it is. */
#define AMEND_QUADS(Q) Q(address, cleared, raised, quarry) Q(renews, spare_0, spare_1, spare_2)
RECORD_OF(AmendCommand, AMEND_QUADS)

/* Puts it at the vector, if it is still where it asked from. */
#define RESCUE_QUADS(Q) Q(address, from_x, from_y, from_z) Q(x, y, z, spare)
RECORD_OF(RescueCommand, RESCUE_QUADS)

#define VARIABLE_QUADS(Q) Q(address, variable, low, high) Q(spare_0, spare_1, spare_2, spare_3)
RECORD_OF(VariableCommand, VARIABLE_QUADS)

#define BLAST_QUADS(Q) Q(address, damage, push, radius) Q(x, y, z, spare)
RECORD_OF(BlastCommand, BLAST_QUADS)

/* Reports follow a quad, in no order. Its x is their length in quads, and its z counts Hits. */
#define REPORT_EVENT 0
#define REPORT_REQUEST 1
#define REPORT_DETAILED 2 /* an Event and a Detail, for a hit or a departure */
#define REPORT_BECAME 3   /* the same; `other` is its new group, and above that its new state */
#define REPORT_REVIVED 4  /* an Event */
#define REPORT_HIT 5      /* a Hit. Its address has the group of the one who fired */
#define REPORT_SHOT 6     /* FLYING_SHOT_QUADS */
#define REPORT_OVERFLOW 7 /* an address alone: there were more Hits than `hit_room` */

/* Two words hold a place, in 256ths of a cell: x and y, each below a part of z. */
#define PLACE_BITS 21
#define PLACE_MASK ((1 << PLACE_BITS) - 1)
QUAD_RECORD(Event, event, address, what, place_0, place_1)

/* `covered` is its distance_covered. The place is that of the one whom it hit. */
QUAD_RECORD(Detail, detail, other, covered, place_0, place_1)

#define HIT_QUADS(Q) Q(address, what, place_0, place_1) Q(other, id, spare_0, spare_1)
RECORD_OF(Hit, HIT_QUADS)

#define event_what(events, from, to, rule) four_bytes(events, from, to, rule)
#define events_in(what) byte_of(what, 0)
#define from_state_in(what) byte_of(what, 1)
#define to_state_in(what) byte_of(what, 2)
#define event_rule_in(what) byte_of(what, 3)

#define EVENT_STATE 1
#define EVENT_HIT 2
#define EVENT_ARRIVED 4
#define EVENT_DIED 8
#define EVENT_LEFT 16
#define EVENT_REMOVED 32
#define EVENT_FIRST_ARRIVAL 64
#define EVENT_SLIPPED 128

/* `cursor` is -1 unless it is on a route. `draw` is the tick at which it entered a state that has a
 * goal, or else -1. For GOAL_LAST_SEEN, `cursor`, `leg` and `draw` are that place instead. */
#define REQUEST_QUADS(Q) Q(address, what, cursor, leg) Q(x, y, z, draw)
RECORD_OF(Request, REQUEST_QUADS)
#define request_what(requests, serial, goal) ((requests) | ((serial) << 8) | ((goal) << 16))
#define requests_in(what) byte_of(what, 0)
#define serial_in(what) byte_of(what, 1)
#define goal_in(what) (((what) >> 16) & 0xffff)

#define REQUEST_WAY 1
#define REQUEST_TRACK 2
#define REQUEST_RESCUE 4
#define REQUEST_BIDDABLE 8 /* its goal is one that an order overrides, so the newest order counts */
#define REQUEST_NEXT 16    /* it is done with its order, or has lost its target */
#define SLOWED_SHIFT 5
#define MOST_SLOWED 7
#define REQUEST_SLOWED (MOST_SLOWED << SLOWED_SHIFT) /* sevenths of its speed that it loses */
#define slowed_in(requests) (((requests) & REQUEST_SLOWED) >> SLOWED_SHIFT)

/* The most for one NPC in a tick, but for harm and the behaviour language. */
#define REPORT_QUADS (1 + Request_quads)

/* clang-format on */

#endif
