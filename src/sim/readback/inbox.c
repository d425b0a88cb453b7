#include "sim/readback/inbox.h"

void tg_inbox_walk(tg_walk *walk, tg_inbox *inbox) {
    for (int i = 0; i < TG_COPIES; i++) {
        TG_WALK_ARRAY(walk, inbox->received[i].events);
        TG_WALK_ARRAY(walk, inbox->received[i].requests);
        TG_WALK_ARRAY(walk, inbox->received[i].shots);
    }
    TG_WALK_ARRAY(walk, inbox->order);
    TG_WALK_ARRAY(walk, inbox->left_over);
    TG_WALK_ARRAY(walk, inbox->totals);
    TG_WALK_ARRAY(walk, inbox->reports);
    TG_WALK_ARRAY(walk, inbox->positions);
    TG_WALK_ARRAY(walk, inbox->shots);
}

static throng_status fetch(tg_inbox *inbox, uint32_t tick, throng_error *error) {
    tg_tick_reports *received = &inbox->received[tick % TG_COPIES];
    if (received->fetched) {
        return THRONG_OK;
    }
    const Quad *quads;
    size_t count;
    tg_backend *backend = inbox->mirror->backend;
    TG_TRY(backend->calls->reports(backend, tick, &quads, &count, error));
    return tg_reports_file(inbox->mirror, quads, count, &inbox->order, received, error);
}

throng_status tg_inbox_fetch_pending(tg_inbox *inbox, throng_error *error) {
    for (uint32_t age = TG_DELAY; age-- > 0;) {
        TG_TRY(age < inbox->mirror->tick ? fetch(inbox, inbox->mirror->tick - age, error)
                                         : THRONG_OK);
    }
    return THRONG_OK;
}

throng_status tg_inbox_take_in(tg_inbox *inbox, throng_error *error) {
    const uint32_t coming = inbox->mirror->tick + 1;
    if (coming > TG_DELAY) {
        const uint32_t tick = coming - TG_DELAY;
        const tg_tick_reports *received = &inbox->received[tick % TG_COPIES];
        TG_TRY(fetch(inbox, tick, error));
        TG_TRY(tg_inbox_act(inbox, received, tick, error));
    }
    tg_tick_reports *next = &inbox->received[coming % TG_COPIES];
    next->fetched = false;
    next->events.count = next->requests.count = next->shots.count = 0;
    return THRONG_OK;
}

const tg_tick_reports *tg_inbox_due(const tg_inbox *inbox) {
    const uint32_t coming = inbox->mirror->tick + 1;
    return coming > TG_DELAY ? &inbox->received[(coming - TG_DELAY) % TG_COPIES] : NULL;
}

/* Reports that are still pending would undo it, so it waits behind them. */
throng_status tg_inbox_note_put(tg_inbox *inbox, uint32_t slot, uint32_t state,
                                throng_error *error) {
    const tg_npc_info *info = tg_info_of(inbox->mirror, slot);
    const uint32_t tick = inbox->mirror->tick;
    const tg_npc_event event = {info->id,
                                slot,
                                TG_EVENT_PUT,
                                info->latest_group,
                                .from = (uint8_t)state,
                                .to = (uint8_t)state};
    if (tick == 0) {
        return tg_inbox_act_on_event(inbox, &event, tick, error);
    }
    return TG_PUSH(inbox->received[tick % TG_COPIES].events, event)
               ? THRONG_OK
               : TG_FAIL_MEMORY(error, "reports");
}

static bool list_report(tg_inbox *inbox, uint32_t tick, const tg_npc_event *event,
                        throng_report_type type) {
    const bool hit = type == THRONG_REPORT_HIT;
    throng_report report = {type,        tick,      event->id,   event->group,
                            event->from, event->to, event->rule, hit ? event->other : 0};
    if (type == THRONG_REPORT_BECAME) {
        report.other = event->new_group;
        report.to = event->new_state;
    }
    return TG_PUSH(inbox->reports, report) &&
           TG_PUSH(inbox->positions,
                   tg_vec_of(tg_unpack_place(hit ? event->other_place : event->place)));
}

static bool list_reports(tg_inbox *inbox, uint32_t tick) {
    static const struct {
        throng_report_type type;
        uint16_t bit, unless;
    } types[] = {{THRONG_REPORT_STATE, EVENT_STATE, TG_EVENT_STAYED | TG_EVENT_BECAME},
                 {THRONG_REPORT_STAYED, TG_EVENT_STAYED, 0},
                 {THRONG_REPORT_HIT, EVENT_HIT, 0},
                 {THRONG_REPORT_ARRIVED, EVENT_ARRIVED, 0},
                 {THRONG_REPORT_DIED, EVENT_DIED, 0},
                 {THRONG_REPORT_LEFT, EVENT_LEFT, 0},
                 {THRONG_REPORT_BECAME, TG_EVENT_BECAME, 0},
                 {THRONG_REPORT_OVERFLOW, TG_EVENT_OVERFLOW, 0}};
    const tg_tick_reports *received = &inbox->received[tick % TG_COPIES];
    for (size_t i = 0; i < received->events.count; i++) {
        const tg_npc_event *event = &received->events.items[i];
        for (size_t row = 0; row < TG_COUNT_OF(types); row++) {
            if (event->what & types[row].bit && !(inbox->muted >> types[row].type & 1) &&
                !(event->what & types[row].unless) &&
                !list_report(inbox, tick, event, types[row].type)) {
                return false;
            }
        }
    }
    return true;
}

throng_status tg_inbox_give(tg_inbox *inbox, throng_timing timing, const throng_report **reports,
                            size_t *count, throng_error *error) {
    if (timing == THRONG_NOW) {
        TG_TRY(tg_inbox_fetch_pending(inbox, error));
    }
    const uint32_t oldest = inbox->mirror->tick > TG_DELAY ? inbox->mirror->tick - TG_DELAY : 0;
    const uint32_t last = timing == THRONG_NOW ? inbox->mirror->tick : oldest;
    inbox->reports.count = inbox->positions.count = 0;
    for (uint32_t tick = oldest; tick <= last; tick++) {
        if (tick > inbox->given_tick && !list_reports(inbox, tick)) {
            return TG_FAIL_MEMORY(error, "reports");
        }
    }
    inbox->given_tick = last > inbox->given_tick ? last : inbox->given_tick;
    *reports = inbox->reports.items;
    *count = inbox->reports.count;
    return THRONG_OK;
}
