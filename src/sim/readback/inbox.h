/* The reports of the last three ticks: fetched when they are first wanted, and acted on always at
 * the start of the second step after theirs. */
#ifndef TG_SIM_READBACK_INBOX_H
#define TG_SIM_READBACK_INBOX_H

#include "sim/readback/reports.h"

typedef struct tg_inbox {
    const tg_model *model;
    tg_mirror *mirror;
    tg_navigator *navigator;

    uint32_t muted; /* a bit for each throng_report_type that the host is not given */
    tg_tick_reports received[TG_COPIES]; /* by tick */
    tg_keyed_list order;
    TG_ARRAY(uint32_t) left_over; /* this and the next are scratch for acting on them */
    TG_ARRAY(tg_totals) totals;
    bool has_births;     /* among those that were acted on last */
    uint32_t given_tick; /* the last whose reports the host has had */
    TG_ARRAY(throng_report) reports;
    TG_ARRAY(throng_vec) positions; /* of those */
    TG_ARRAY(throng_shot) shots;    /* as the host was last given them */
} tg_inbox;

void tg_inbox_walk(tg_walk *walk, tg_inbox *inbox);

/* Fetches the reports of the ticks that have not been acted on. */
throng_status tg_inbox_fetch_pending(tg_inbox *inbox, throng_error *error);

/* Acts on the reports that is due before the coming step, and makes room for that step's. */
throng_status tg_inbox_take_in(tg_inbox *inbox, throng_error *error);

/* acting.c: the first for all of a tick, and the second for one event. */
throng_status tg_inbox_act(tg_inbox *inbox, const tg_tick_reports *received, uint32_t tick,
                           throng_error *error);
throng_status tg_inbox_act_on_event(tg_inbox *inbox, const tg_npc_event *event, uint32_t tick,
                                    throng_error *error);

/* As throng_sim_reports. */
throng_status tg_inbox_give(tg_inbox *inbox, throng_timing timing, const throng_report **reports,
                            size_t *count, throng_error *error);

/* The reports that the coming step acts on, once they have been taken in; NULL in the first two. */
const tg_tick_reports *tg_inbox_due(const tg_inbox *inbox);

/* Tells all that follows reports that the host has put one in a state. Fetch the pending first. */
throng_status tg_inbox_note_put(tg_inbox *inbox, uint32_t slot, uint32_t state,
                                throng_error *error);

/* Adds an event to the totals of all groups. */
void tg_totals_add(const tg_inbox *inbox, tg_totals *totals, const tg_npc_event *event,
                   uint32_t tick);

#endif
