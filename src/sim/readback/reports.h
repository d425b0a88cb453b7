/* The reports of one tick, as the host keeps them. */
#ifndef TG_SIM_READBACK_REPORTS_H
#define TG_SIM_READBACK_REPORTS_H

#include "sim/navigator/navigator.h"

/* Above the EVENT_ bits of the passes. */
enum {
    TG_EVENT_REVIVED = 1 << 8,
    TG_EVENT_BECAME = 1 << 9,
    TG_EVENT_STAYED = 1 << 10,   /* its transition had no `to` */
    TG_EVENT_SPAWNS = 1 << 11,   /* and had a `spawn` */
    TG_EVENT_PUT = 1 << 12,      /* the host set its state */
    TG_EVENT_OVERFLOW = 1 << 13, /* of no NPC */
    TG_EVENT_BITS = 14
};

/* Two words, as PLACE_BITS describes. */
typedef struct tg_packed_place {
    int32_t words[2];
} tg_packed_place;

static inline tg_point tg_unpack_place(tg_packed_place place) {
    const uint32_t z = ((uint32_t)place.words[0] >> PLACE_BITS & 1023) |
                       (uint32_t)place.words[1] >> PLACE_BITS << 10;
    return (tg_point){(place.words[0] & PLACE_MASK) << 8, (place.words[1] & PLACE_MASK) << 8,
                      (int32_t)(z << 8)};
}

/* What happened to one NPC in a tick. Each hit of the strike pass is an event of its own, with
 * TG_NO_SLOT, since the one who fired may be gone. */
typedef struct tg_npc_event {
    uint32_t id, slot;
    uint16_t what; /* EVENT_ and TG_EVENT_ bits */
    uint8_t group, from, to, rule;
    uint8_t new_group, new_state, child_group;
    uint32_t other, covered;
    tg_packed_place place, other_place;
} tg_npc_event;

typedef union tg_flying_shot {
    Shot shot;
    Quad quads[FLYING_SHOT_QUADS];
} tg_flying_shot;

typedef TG_ARRAY(tg_flying_shot) tg_flying_shots;

/* All are in order of id. Those of TG_EVENT_PUT follow the other events. */
typedef struct tg_tick_reports {
    bool fetched;
    TG_ARRAY(tg_npc_event) events;
    TG_ARRAY(tg_request) requests;
    tg_flying_shots shots;
} tg_tick_reports;

/* Checks, sorts and files what the back end gave. Ticks come in order. `order` is scratch. */
throng_status tg_reports_file(tg_mirror *mirror, const Quad *quads, size_t count,
                              tg_keyed_list *order, tg_tick_reports *received, throng_error *error);

/* Whether the strike pass can land it. */
bool tg_is_possible_shot(const tg_mirror *mirror, Shot shot);

#endif
