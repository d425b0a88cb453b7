/* The reports of the last three ticks: fetched when they are first wanted, and acted on always at
 * the start of the second step after theirs. */
#ifndef TG_SIM_READBACK_INBOX_H
#define TG_SIM_READBACK_INBOX_H

#include "sim/navigator/navigator.h"

/* What happened to one NPC in a tick. */
typedef struct tg_npc_event {
    uint32_t id, slot;
    uint8_t group;
    uint8_t what; /* EVENT_ bits */
    uint8_t from, to, rule;
    uint32_t other, covered;
} tg_npc_event;

/* Both are in order of id. */
typedef struct tg_tick_reports {
    bool fetched;
    TG_ARRAY(tg_npc_event) events;
    TG_ARRAY(tg_request) requests;
} tg_tick_reports;

typedef struct tg_inbox {
    const tg_model *model;
    tg_mirror *mirror;
    tg_navigator *navigator;

    tg_tick_reports received[TG_COPIES]; /* by tick */
    tg_keyed_list order;
    uint32_t given_tick; /* the last whose reports the host has had */
    TG_ARRAY(throng_report) reports;
} tg_inbox;

void tg_inbox_walk(tg_walk *walk, tg_inbox *inbox);

/* Fetches the reports of the ticks that have not been acted on. */
throng_status tg_inbox_fetch_pending(tg_inbox *inbox, throng_error *error);

/* Acts on the reports that is due before the coming step, and makes room for that step's. */
throng_status tg_inbox_take_in(tg_inbox *inbox, throng_error *error);

/* As throng_sim_reports. */
throng_status tg_inbox_give(tg_inbox *inbox, throng_timing timing, const throng_report **reports,
                            size_t *count, throng_error *error);

/* Adds an event to its group's totals. */
void tg_totals_add(const tg_inbox *inbox, tg_totals *totals, const tg_npc_event *event,
                   uint32_t tick);

#endif
