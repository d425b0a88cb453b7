/* The reports of the last three ticks: fetched when they are first wanted, and acted on always at
 * the start of the second step after theirs. */
#ifndef TG_SIM_INBOX_H
#define TG_SIM_INBOX_H

#include "sim/roster.h"

/* What happened to one NPC in a tick. */
typedef struct tg_event {
    uint32_t id, slot;
    uint8_t group;
    uint8_t what; /* EVENT_ bits */
    uint8_t from, to, rule;
    uint32_t other, covered;
} tg_event;

typedef struct tg_request {
    uint32_t id, slot;
    uint8_t what; /* REQUEST_ bits */
    uint8_t serial;
    uint16_t goal;
    tg_point position;
    /* Where it last saw an enemy; or else its place on its route (-1 for none), its leg, and what
     * its random goal is drawn for. */
    tg_point details;
} tg_request;

/* Both are in order of id. */
typedef struct tg_mail {
    bool fetched;
    TG_ARRAY(tg_event) events;
    TG_ARRAY(tg_request) requests;
} tg_mail;

/* Zero is empty. */
typedef struct tg_inbox {
    tg_mail mail[TG_COPIES]; /* by tick */
    tg_keyed_list order;
    uint32_t given_tick; /* the last whose reports the host has had */
    TG_ARRAY(throng_report) reports;
} tg_inbox;

void tg_inbox_free(tg_inbox *inbox);

/* Fetches the mail of the ticks that have not been acted on. */
throng_status tg_inbox_fetch_pending(throng_sim *sim, throng_error *error);

/* Acts on the mail that is due before the coming step, and makes room for that step's. */
throng_status tg_inbox_take_in(throng_sim *sim, throng_error *error);

/* Adds an event to its group's totals. */
void tg_totals_add(const throng_sim *sim, tg_totals *totals, const tg_event *event, uint32_t tick);

#endif
