/* The records of the behaviour language. Those that are compiled stand in the tables from `code_at`
 * on, and name each other by their offsets from there, with 0 for none. */
#ifndef RULES_SCHEMA_BEHAVIOUR_H
#define RULES_SCHEMA_BEHAVIOUR_H

#include "rules/schema/units.h"
#include "rules/schema/values.h"

#define MOST_COLUMNS 32 /* variables of a kind */
#define MOST_SENSES 8   /* of a kind */
#define MOST_CARRIED 6  /* values that a shot in flight holds of the one who fired */

/* clang-format off */

/* The code starts with one for each row of the FSM texture.
 *
 * The bits of the program `comparisons` follow those of the state's conditions. `effects` act in
 * each tick. `starts` set a new NPC's columns, and `columns` has a word for each variable of the
 * scenario: its column, or -1. `marks` has the filters that one in this state may pass. `sensing`
 * has a bit for each sense that it needs, and above those one for each that it counts with. */
#define BEHAVIOUR_QUADS(Q)                                                                         \
    Q(comparisons, pairs, pair_count, effects)                                                     \
    Q(rules, quota, starts, columns)                                                               \
    Q(senses, sensing, target, marks)                                                              \
    Q(weapon, layer_source, layer, spare)
RECORD_OF(Behaviour, BEHAVIOUR_QUADS)

/* A quad of `variables` holds two columns. For each, this has what constant rates add in a tick,
 * its bounds, and which of a slot's `hits` adds to it, or 0. */
#define PAIR_STEPS 0
#define PAIR_LEAST 1
#define PAIR_MOST 2
#define PAIR_HITS 3
#define PAIR_QUADS 4

/* A transition. `group` and `row` are what it becomes, or -1. If it leads into a state with a
 * limit, `room` is the bit of the column that says that there is some, and else 0. */
#define TRANSITION_QUADS(Q) Q(effects, stays, group, row) Q(room, quota, limit, spare)
RECORD_OF(Transition, TRANSITION_QUADS)

/* One of a list, which ends at the first whose `next` is 0. */
QUAD_RECORD(Effect, effect, target, index, program, next)
#define SET_COLUMN 0
#define ADD_TO_COLUMN 1
#define SET_HEALTH 2
#define ADD_TO_HEALTH 3
#define ADD_TO_GLOBAL 4
#define ADD_TO_LAYER 5 /* the index is its plane */
#define SET_PACE 6
#define SET_COOLDOWN 7
#define SET_CARRIED 8
#define DEAL_DAMAGE 9
#define ADD_TO_HIT 10 /* the index is which of the slot's `hits` */

/* `who` is a group, or one of these. `marks` has the bit of its filter, or is 0. */
QUAD_RECORD(Sense, sense, who, range, marks, spare)
#define WHO_ENEMIES (-1)
#define WHO_ALLIES (-2)
#define WHO_ANYONE (-3)

/* An NPC passes if these conditions and comparisons give `bits`. */
QUAD_RECORD(Filter, sense_filter, conditions, condition_count, comparisons, bits)

/* `firing` has the effects on the one who fires, and `hitting` those on each who is hit. */
#define WEAPON_QUADS(Q) Q(range, self_damage, firing, hitting) Q(step, splash, push, work)
RECORD_OF(Weapon, WEAPON_QUADS)

/* A living layer is a plane of `layers`, with a quad for each cell: its value, and what has been
 * added to it in this tick, which has fewer bits after the point. One that spreads goes back and
 * forth between that plane and its spare, in an even number of substeps. */
#define DEPOSIT_SHIFT 9
#define LAYER_QUADS(Q)                                                                             \
    Q(substeps, spare_plane, flow_low, flow_high)                                                  \
    Q(loss_low, loss_high, gain_low, gain_high)                                                    \
    Q(least_low, least_high, most_low, most_high)
RECORD_OF(Layer, LAYER_QUADS)
#define FLOW_SHIFT 3 /* differences are shifted down by this, and `flow` up */

/* A global is a quad with its value, and then the Tally of this tick. */
#define GLOBAL_QUADS 2

/* A slot's quad of `worked`, up to the affect pass. `holding` has the bits of its comparisons where
 * its column has them. It may be a candidate for a place in a quota, of which `room` are left. */
QUAD_RECORD(Finding, finding, holding, marks, entered_tick, room)
#define HOLDING_MASK 4095
#define CONTESTED_SHIFT 12     /* a byte: the rule that would take it there */
#define CONTESTING (1 << 24)   /* the contest goes on */
#define ADMITTED (1 << 25)

/* The same quad, for the move pass. The direction is packed. */
QUAD_RECORD(Wish, wish, pace, direction, weapon_range, spare)

/* A slot's first quad of `hits`, which a Tally follows for each variable that weapons add to. */
QUAD_RECORD(Impact, impact, x, y, z, landed)

/* A slot's quads of `extras`. `health_rest` is the low word of the value that its health lacks. */
#define EXTRAS_QUADS 2
#define HEALTH_REST(slot) (4 * EXTRAS_QUADS * (slot))
#define COOLDOWN_TICKS(slot) (HEALTH_REST(slot) + 1)
#define COOLDOWN_SUBTICKS(slot) (HEALTH_REST(slot) + 2)
#define THROWN(slot) (HEALTH_REST(slot) + 4) /* three words: its step in the coming tick */
#define MOST_THROWN (8 * CELL)

/* A quota is the places of a state with a limit. In `quotas` it has a quad that counts those taken,
 * and then for each byte of the candidates' keys, how many have each sixteen values and each one. */
#define KEY_BYTES 8
#define HISTOGRAM_QUADS (4 + 64)
#define QUOTA_QUADS (1 + KEY_BYTES * HISTOGRAM_QUADS)
#define bytes_of(value) ((value) >> 24 != 0 ? 4 : ((value) >> 16 != 0 ? 3 : ((value) >> 8 != 0 ? 2 : 1)))

/* A shot in flight, as it is reported, and as the host sends it back to land. The values that it
 * carries follow, two in a quad. */
#define SHOT_QUADS(Q) Q(address, id, group, state) Q(x, y, z, lands) Q(from_x, from_y, from_z, fired)
RECORD_OF(Shot, SHOT_QUADS)
#define FLYING_SHOT_QUADS (Shot_quads + MOST_CARRIED / 2)

#define STRIKE_WORK 6000 /* bins, bodies and instructions that one shot may take */

/* clang-format on */

#endif
