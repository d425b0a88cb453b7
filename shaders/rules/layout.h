/* Every layout that the CPU and the passes share. Buffers are arrays of quads: four 32-bit words.
 *
 * Lengths are 16.16 cells, speeds are lengths a tick, and fractions and directions count in UNIT.
 */
#ifndef RULES_LAYOUT_H
#define RULES_LAYOUT_H

#define CELL 65536
#define UNIT 16384
#define NEVER 0x7fffffff
#define MOST_REMAINING (16000 * CELL) /* a longer way to a goal counts as this long */

/* clang-format off */

/* Each buffer, and its texture unit. */
#define BUFFERS(B)                                                                                 \
    B(body, 0) B(course, 1) B(record, 2) B(depth, 3) /* what lasts of an NPC; see NPC_QUADS */     \
    B(sensed, 4)   /* enemy distance, that enemy's body, enemies, allies */                        \
    B(damage, 5)   /* taken in this tick: low word, carries */                                     \
    B(tickets, 6)  /* an NPC's bin and its place there: for contact, then for sight */             \
    B(bins, 7)     /* key, count, first body, representative */                                    \
    B(places, 8)   /* bodies by bin: x, y, z, radius << 8 | BODY_ flags or group */                \
    B(traits, 9)   /* beside those: velocity, intent or heading, rank or slot, id */               \
    B(tables, 10)  /* the definition, compiled */                                                  \
    B(pool, 11)    /* waypoints, flow fields and shapes */                                         \
    B(commands, 12)

/* An NPC's words: buffer, quads for each NPC there, which of those, and four fields. */
#define NPC_QUADS(Q)                                                                               \
    Q(body, 2, 0, x, y, vx, vy)                                                                    \
    Q(body, 2, 1, health, flags, heading, shot_tick)                                               \
    Q(course, 2, 0, target_x, target_y, cursor, goals)                                             \
    Q(course, 2, 1, intent, rank, best_remaining, progress_tick)                                   \
    Q(record, 2, 0, distance_low, distance_high, leg, renew_tick)                                  \
    Q(record, 2, 1, quarry, seen_x, seen_y, seen_z)
/* Only 3D worlds store this one. */
#define NPC_DEPTH_QUAD(Q) Q(depth, 1, 0, z, vz, target_z, spare)

/* What every pass is told about the tick. */
#define PARAMS(P)                                                                                  \
    P(tick) P(seed) P(tick_rate) P(features) P(slot_count) P(command_count) P(report_room)         \
    P(width) P(height) P(depth)                                                                    \
    P(changed_tick)  /* when the world last changed for planners */                                \
    P(look_mask)     /* an NPC checks its way when these bits of tick + id are 0 */                \
    P(agility)       /* the share of a steering force that acts in one tick */                     \
    P(signals_0) P(signals_1) P(signals_2) P(signals_3)                                            \
    P(states_at) P(goals_at) P(zones_at) P(layers_at) /* in the tables, which start with groups */ \
    P(contact_layers) P(layer_count) P(bin_count) P(key_bits)                                      \
    P(first_layer_plane) P(last_in_pool)                                                           \
    P(shape_grid_at) P(shape_shift) P(shape_margin) P(shape_columns) P(shape_rows)

/* A group and its kind, in the tables. */
#define KIND_QUADS(Q)                                                                              \
    Q(0, radius, step, flags, margin)                                                              \
    Q(1, min_step, acceleration, sight, cone)                                                      \
    Q(2, weapon_damage, weapon_range, cooldown, self_damage)                                       \
    Q(3, flock_range, separation, cohesion, alignment)                                             \
    Q(4, goal, route, health, team)                                                                \
    Q(5, first_row, initial_row, track_mask, wall_margin)                                          \
    Q(6, contact_layer, social_layer, home_heading, spare)
#define KIND_SIZE 7

#define STATE_QUADS(Q)                                                                             \
    Q(0, action, pace, goal, target)                                                               \
    Q(1, conditions_at, condition_count, first_row, counts_allies)
#define STATE_SIZE 2

/* A grid of bins, and the bodies that are sorted into it. */
#define LAYER_QUADS(Q)                                                                             \
    Q(0, shift, scale, radius, step)                                                               \
    Q(1, first_bin, columns, rows, team)
#define LAYER_SIZE 2

/* clang-format on */

#define DECLARE_NPC_QUAD(store, stride, part, a, b, c, d) int a, b, c, d;
#define DECLARE_QUAD(part, a, b, c, d) int a, b, c, d;

/* The agent texture has a texel for each slot: 1 + row | rule << 16 | previous state << 24, the
 * tick of entry, the id and the group. The first word of an empty slot is 0. */
#define AGENT_WIDTH_BITS 10
#define AGENT_WIDTH (1 << AGENT_WIDTH_BITS)

/* The planes of the world texture. The first is 0 in a wall; elsewhere everything within one cell
 * less than its value is free. Layers follow. */
#define PLANE_CLEARANCE 0
#define PLANE_COST 1
#define MAX_CLEARANCE 32

/* What a simulation uses. A pass skips the rest, which changes no result. */
#define FEATURE_SIGHT 1
#define FEATURE_FLOCK 2
#define FEATURE_HARM 4
#define FEATURE_SHAPES 8
#define FEATURE_COSTS 16
#define FEATURE_INERTIA 32
#define FEATURE_FRAGILE 64
#define FEATURE_QUARRY 128
#define FEATURE_ROAM 256
#define FEATURE_HASHED 512
#define FEATURE_ROUTES 1024
#define FEATURE_FIELDS 2048
#define FEATURE_ZONES 4096
#define FEATURE_ALL 8191

#define NPC_PRESENT 1
#define NPC_REMOVED 2 /* by the host, and yet to be reported */
#define NPC_DEAD 4
#define NPC_ARRIVED 8
#define NPC_EVER_ARRIVED 16
#define NPC_ASKED 32
#define NPC_DRIVEN 64 /* its target is a velocity */
#define NPC_TRACKED 128
#define NPC_HAS_SEEN 256
#define NPC_LOOSE 512    /* it is leaving a heap; see heap.h */
#define NPC_INSISTS 1024 /* it could not give way, and now goes first */
#define NPC_MODE_SHIFT 12
#define NPC_MODE_MASK (7 << NPC_MODE_SHIFT)
#define NPC_SERIAL_SHIFT 16 /* counts goals, so that a late answer is ignored */
#define NPC_SERIAL_MASK (255 << NPC_SERIAL_SHIFT)

#define MODE_NONE 0
#define MODE_WAIT 1   /* the goal is cut off */
#define MODE_DIRECT 2 /* straight to the target, or the quarry */
#define MODE_ROUTE 3  /* the cursor is a waypoint */
#define MODE_FIELD 4  /* the cursor is a flow field */
#define MODE_VIA 5    /* to the target, which is not the goal; the cursor is how far that is */
#define MODE_FOLLOW 6 /* the quarry is a leader; the cursor is how far the goal is from it */

#define FLOCK_RADIUS_MASK 1023 /* in cells, in the low bits of a follower's cursor */

#define KIND_SOLID 1 /* never pushed */
#define KIND_FRAGILE 2
#define KIND_FLIES 4 /* cannot stop at will, so keeps a braking distance */
#define KIND_TRACKED 8
#define KIND_CORNER_NODES 16 /* its flow fields have their nodes at cell corners */

/* Above the KIND_SOLID, KIND_FRAGILE and KIND_FLIES of its kind. */
#define BODY_SETTLED 8 /* it rests at its goal, whose tag stands in place of its intent */
#define BODY_LIVING 16

#define DO_IDLE 0
#define DO_GOTO 1
#define DO_PATROL 2
#define DO_WANDER 3
#define DO_FLOCK 4
#define DO_CHASE 5
#define DO_FLEE 6
#define DO_ATTACK 7
#define DO_DIE 8
#define DO_LEAVE 9

/* A condition is a quad: one of these, its argument, and the least and most that hold. */
#define SOURCE_HEALTH 0
#define SOURCE_ENEMY_DISTANCE 1
#define SOURCE_ENEMIES 2
#define SOURCE_ALLIES 3
#define SOURCE_TIME 4
#define SOURCE_LAYER 5
#define SOURCE_ARRIVED 6
#define SOURCE_ZONE 7
#define SOURCE_SIGNAL 8
#define SOURCE_CHANCE 9

/* A goal is a quad: one of these, where its items are in the tables, their count, and a group.
 * Goal 0 is none. An NPC's `goals` are the current one | the ordered one << 16. */
#define GOAL_NONE 0
#define GOAL_POINT 1
#define GOAL_ROUTE 2
#define GOAL_ZONES 3 /* two items each: the low and the high corner */
#define GOAL_RANDOM 4
#define GOAL_HOME 5
#define GOAL_LAST_SEEN 6
#define GOAL_ORDERED_POINT 7
#define GOAL_GROUP 8
#define GOAL_ORDERED_NPC 9

/* A waypoint is a quad: x, y, z, and the length that follows it, whose low bits are these. */
#define WAYPOINT_LAST 1
#define WAYPOINT_BROKEN 2
#define WAYPOINT_TIGHT 4 /* it rounds an `obstacle`, which the rules cannot see from afar */
#define WAYPOINT_LENGTH 0x3ffffff8

/* A node of a flow field is a word: sixteenths of a cell to go << 8 | 256ths of a turn. */
#define FIELD_NO_WAY (-1)

/* A command is two quads: slot | type << 24, then three words; a vector, then one word. */
#define SLOT_MASK 0xffffff
#define COMMAND_SPAWN 0  /* id, group | asked goal << 8, heading; position, NPC_ flags */
#define COMMAND_SERVE 1  /* serial | mode << 8, cursor, quarry; target, renew tick */
#define COMMAND_PLACE 2  /* position */
#define COMMAND_ORDER 3  /* goal */
#define COMMAND_DRIVE 4  /* whether; velocity */
#define COMMAND_DAMAGE 5 /* amount */
#define COMMAND_REMOVE 6
#define COMMAND_TRACK 7

/* Reports follow a quad that holds their count, in no order. An event is one quad: slot, these |
 * from << 8 | to << 16 | rule << 24, the id that it hit, and its distance in 256ths of a cell. */
#define EVENT_STATE 1
#define EVENT_HIT 2
#define EVENT_ARRIVED 4
#define EVENT_DIED 8
#define EVENT_LEFT 16
#define EVENT_REMOVED 32
#define EVENT_FIRST_ARRIVAL 64

/* A request is two: slot | IS_REQUEST, these | serial << 8 | goal << 16, two details; its position
 * and a third. The details are where it last saw an enemy, or its cursor, leg and tick of entry. */
#define IS_REQUEST (1 << 24)
#define REQUEST_WAY 1
#define REQUEST_TRACK 2
#define REQUEST_RESCUE 4
#define REPORT_QUADS 3 /* the most for one NPC in a tick, and one more with FEATURE_HARM */

/* An invocation allots so many bins. Where they far outnumber the slots, it takes so many tickets
 * instead, of which a slot has one or two. */
#define BINS_A_TURN 16
#define IS_SPARSE(bins, slots) ((bins) / 4 > (slots))
#define TICKET_BITS(features) (((features) & (FEATURE_SIGHT | FEATURE_FLOCK)) != 0 ? 1 : 0)
#define ALLOT_TURNS(bins, slots, features)                                                         \
    (((IS_SPARSE(bins, slots) ? (slots) << TICKET_BITS(features) : (bins)) + BINS_A_TURN - 1) /    \
     BINS_A_TURN)

#define GROUP_SIZE 256 /* invocations of a compute pass */

#endif
