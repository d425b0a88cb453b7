/* The counting sort of bodies into bins. An NPC has a contact body, which others bump into, and a
 * social one in each of up to four grids, which they see and flock with. */
#ifndef RULES_SCHEMA_BINS_H
#define RULES_SCHEMA_BINS_H

#include "rules/schema/language.h"

/* Two bodies' bins, or -1, and how many came there before each. A slot's first has its contact body
 * and its first social one. Any further ones follow those of all slots. */
QUAD_RECORD(Ticket, ticket, bin, order, second_bin, second_order)
#define TICKETS_A_SLOT (1 + (PARAM(most_socials) >> 1))

/* `representative` is ~ the body with the lowest id, in a social grid. A dense table has a quad
 * after its last bin. A hashed one has none, since its size and a driver's limit are both powers of
 * two. */
#define BIN_QUADS (PARAM(bin_count) + (any_of(PARAM(features), FEATURE_HASHED) ? 0 : 1))
QUAD_RECORD(Bin, bin, key, count, first, representative)
#define BIN_KEY(entry) (4 * (entry))
#define BIN_COUNT(entry) (4 * (entry) + 1)
#define BIN_FIRST(entry) (4 * (entry) + 2)
#define BIN_REPRESENTATIVE(entry) (4 * (entry) + 3)

/* A body is a quad of `places`, which is all that tells whether it is near, and one of `traits`.
 * Its mark holds its radius, as 13 bits and a shift; 1 + its team; and a byte: the flags of a
 * contact body, or the group of a social one. In a flat world, `z` is a contact body's slot. */
QUAD_RECORD(Place, place, x, y, z, mark)
#define MOST_MARKED 8191
#define mark_of(radius, shift, team)                                                               \
    (((shift) << 27) | (((radius) >> (shift)) << 14) | (((team) + 1) << 8))
#define mark_in(body) KNOWN(kind, mark, (body).mark)
#define radius_of(place) (((mark_in(place) >> 14) & MOST_MARKED) << (mark_in(place) >> 27))
#define team_of(place) (((mark_in(place) >> 8) & 63) - 1)
#define flags_of(place) (byte_of((place).mark, 0) & (MAY_BE(kind, flags) | -BODY_SETTLED))
#define group_of(place) byte_of((place).mark, 0)

/* Above the KIND_SOLID, KIND_FRAGILE and KIND_FLIES of its kind. */
#define BODY_SETTLED 8 /* it rests at its goal, whose goal_tag stands in place of its intent */
#define BODY_LIVING 16
#define BODY_STANDS 32 /* it has no wish of its own */
#define BODY_GIVES_WAY 64
#define BODY_SLIPS 128

/* The vectors are packed. */
QUAD_RECORD(ContactTraits, contact_traits, velocity, intent, standing, id)
QUAD_RECORD(SocialTraits, social_traits, velocity, heading, slot, id)

/* Unless the table is FEATURE_UNORDERED, the bodies of so many bins follow each other, so that a
 * row of bins is one run of bodies. A hashed table is unordered, and so is one with few bodies. */
#define BINS_IN_ORDER (BINS_A_BATCH * GROUP_SIZE)

/* An invocation allots a batch of bins. Where they far outnumber the slots, it takes a batch of
 * bodies instead: one or both of each ticket. */
#define BINS_A_BATCH 16
#define BINS_ARE_SPARSE                                                                            \
    (any_of(PARAM(features), FEATURE_UNORDERED) && PARAM(bin_count) / 4 > PARAM(slot_count))
#define TICKET_BITS (PARAM(most_socials) > 0 ? 1 : 0)
#define TICKET_COUNT (PARAM(slot_count) * TICKETS_A_SLOT)
#define BIN_BATCHES                                                                                \
    (((BINS_ARE_SPARSE ? TICKET_COUNT << TICKET_BITS : PARAM(bin_count)) + BINS_A_BATCH - 1) /     \
     BINS_A_BATCH)

#endif
