#include "sim/readback/inbox.h"

void tg_inbox_walk(tg_walk *walk, tg_inbox *inbox) {
    for (int i = 0; i < TG_COPIES; i++) {
        TG_WALK_ARRAY(walk, inbox->received[i].events);
        TG_WALK_ARRAY(walk, inbox->received[i].requests);
    }
    TG_WALK_ARRAY(walk, inbox->order);
    TG_WALK_ARRAY(walk, inbox->reports);
}

/* Every report starts as an event does. */
static uint32_t slot_of(Quad report) {
    return (uint32_t)slot_in(as_event(report).address);
}

static bool is_request(Quad report) {
    return type_in(as_event(report).address) == REPORT_REQUEST;
}

static bool is_possible_event(const tg_inbox *inbox, const tg_npc_info *info, Event event) {
    const throng_kind_def *kind = tg_archetype_of(inbox->model, info->group)->kind;
    const uint32_t from = (uint32_t)from_state_in(event.what);
    return from < kind->state_count && (uint32_t)to_state_in(event.what) < kind->state_count &&
           (uint32_t)event_rule_in(event.what) <=
               kind->transition_count + kind->states[from].transition_count &&
           (uint32_t)event.victim < inbox->mirror->roster.next_id;
}

static bool is_possible_request(const tg_inbox *inbox, const Quad *quads) {
    Request request;
    memcpy(&request, quads, sizeof request);
    if ((size_t)goal_in(request.what) >= inbox->model->goals.list.count ||
        !tg_is_in_world(inbox->mirror, TG_POINT_OF(request))) {
        return false;
    }
    if (tg_goal_at(inbox->model, goal_in(request.what)).type == GOAL_LAST_SEEN) {
        return tg_is_in_world(inbox->mirror, (tg_point){request.cursor, request.leg, request.draw});
    }
    return (request.cursor == -1 || (size_t)request.cursor < inbox->mirror->pool.quads.count) &&
           (uint32_t)request.leg <= TG_MAX_ROUTE && request.draw >= -1;
}

/* A GPU that has failed may give anything. After this, every field may be used as an index. */
static bool are_possible(const tg_inbox *inbox, const Quad *quads, size_t count) {
    for (size_t at = 0; at < count; at += is_request(quads[at]) ? Request_quads : 1) {
        const uint32_t slot = slot_of(quads[at]);
        if (slot >= inbox->mirror->roster.used ||
            tg_info_of(inbox->mirror, slot)->standing == TG_VACANT) {
            return false;
        }
        const Event event = as_event(quads[at]);
        const bool possible =
            is_request(quads[at])
                ? at + Request_quads <= count && is_possible_request(inbox, quads + at)
                : type_in(event.address) == REPORT_EVENT &&
                      is_possible_event(inbox, tg_info_of(inbox->mirror, slot), event);
        if (!possible) {
            return false;
        }
    }
    return true;
}

static bool file_event(tg_tick_reports *received, const tg_npc_info *info, Event report) {
    if (!received->events.count ||
        received->events.items[received->events.count - 1].id != info->id) {
        const tg_npc_event first = {.id = info->id,
                                    .slot = (uint32_t)slot_in(report.address),
                                    .group = info->group,
                                    .from = (uint8_t)from_state_in(report.what),
                                    .to = (uint8_t)to_state_in(report.what),
                                    .rule = (uint8_t)event_rule_in(report.what)};
        if (!TG_PUSH(received->events, first)) {
            return false;
        }
    }
    /* A death comes from another pass than the rest. */
    tg_npc_event *event = &received->events.items[received->events.count - 1];
    event->what |= (uint8_t)events_in(report.what);
    event->other |= (uint32_t)report.victim;
    event->covered |= (uint32_t)report.covered;
    return true;
}

static bool file_request(const tg_inbox *inbox, tg_tick_reports *received, const tg_npc_info *info,
                         const Quad *quads) {
    Request report;
    memcpy(&report, quads, sizeof report);
    tg_request request = {.id = info->id,
                          .slot = slot_of(*quads),
                          .what = (uint8_t)requests_in(report.what),
                          .serial = (uint8_t)serial_in(report.what),
                          .goal = (uint16_t)goal_in(report.what),
                          .position = TG_POINT_OF(report),
                          .cursor = report.cursor,
                          .leg = report.leg,
                          .draw = report.draw};
    if (tg_goal_at(inbox->model, request.goal).type != GOAL_LAST_SEEN && request.cursor >= 0) {
        const bool counts = info->way && (request.what & REQUEST_WAY);
        request.cursor = counts ? request.cursor - info->way->at : -1;
    }
    return TG_PUSH(received->requests, request);
}

static bool sort_reports(tg_inbox *inbox, tg_tick_reports *received, const Quad *quads,
                         size_t count) {
    tg_keyed_list *order = &inbox->order;
    if (!TG_RESERVE(*order, count)) {
        return false;
    }
    order->count = 0;
    for (uint32_t at = 0; at < count; at += is_request(quads[at]) ? Request_quads : 1) {
        const uint32_t id = tg_info_of(inbox->mirror, slot_of(quads[at]))->id;
        order->items[order->count++] = (tg_keyed){id, at};
    }
    bool filed = tg_sort_keyed(order);
    received->events.count = received->requests.count = 0;
    for (size_t i = 0; i < order->count && filed; i++) {
        const Quad *report = quads + order->items[i].value;
        const tg_npc_info *info = tg_info_of(inbox->mirror, slot_of(*report));
        filed = is_request(*report) ? file_request(inbox, received, info, report)
                                    : file_event(received, info, as_event(*report));
    }
    return filed;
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
    if (backend->fallible && !are_possible(inbox, quads, count)) {
        return tg_backend_fail(backend, "it gave a report that cannot be", error);
    }
    received->fetched = sort_reports(inbox, received, quads, count);
    return received->fetched ? THRONG_OK : TG_FAIL_MEMORY(error, "reports");
}

throng_status tg_inbox_fetch_pending(tg_inbox *inbox, throng_error *error) {
    for (uint32_t age = 0; age < TG_DELAY && age < inbox->mirror->tick; age++) {
        TG_TRY(fetch(inbox, inbox->mirror->tick - age, error));
    }
    return THRONG_OK;
}

void tg_totals_add(const tg_inbox *inbox, tg_totals *totals, const tg_npc_event *event,
                   uint32_t tick) {
    totals->dead += (event->what & EVENT_DIED) != 0;
    totals->slips += (event->what & EVENT_SLIPPED) != 0;
    totals->left += (event->what & EVENT_LEFT) != 0;
    totals->gone_distance += event->what & (EVENT_LEFT | EVENT_REMOVED) ? event->covered : 0;
    if (event->what & EVENT_FIRST_ARRIVAL) {
        const uint32_t ticks = tick - tg_info_of(inbox->mirror, event->slot)->spawn_tick;
        totals->arrived++;
        totals->travel_ticks += ticks;
        totals->longest_travel = ticks > totals->longest_travel ? ticks : totals->longest_travel;
    }
}

static throng_status take_in_event(tg_inbox *inbox, const tg_npc_event *event, uint32_t tick,
                                   throng_error *error) {
    tg_npc_info *info = tg_info_of(inbox->mirror, event->slot);
    tg_totals_add(inbox, &inbox->mirror->roster.totals[event->group], event, tick);
    if (!(event->what & ~(EVENT_HIT | EVENT_SLIPPED))) {
        return THRONG_OK;
    }
    info->state = event->to;
    info->dead |= (event->what & EVENT_DIED) != 0;
    if (event->what & EVENT_STATE) {
        const int32_t row =
            tg_archetype_of(inbox->model, event->group)->words.first_row + event->to;
        tg_set_signal(inbox->mirror, inbox->model->fsm.rows[row].signal, true);
    }
    const bool gone = event->what & (EVENT_LEFT | EVENT_REMOVED);
    if (gone) {
        tg_roster_withdraw(&inbox->mirror->roster, event->slot);
    }
    TG_TRY(tg_navigator_note_change(inbox->navigator, event->slot, event->what & EVENT_ARRIVED,
                                    error));
    if (gone) {
        tg_navigator_forget(inbox->navigator, event->slot);
        tg_roster_vacate(&inbox->mirror->roster, event->slot);
    }
    return THRONG_OK;
}

/* Only a forged snapshot has reports from one that has gone. */
static bool is_on_roster(const tg_inbox *inbox, uint32_t slot, uint32_t id) {
    return tg_info_of(inbox->mirror, slot)->standing != TG_VACANT &&
           tg_info_of(inbox->mirror, slot)->id == id;
}

throng_status tg_inbox_take_in(tg_inbox *inbox, throng_error *error) {
    const uint32_t coming = inbox->mirror->tick + 1;
    if (coming > TG_DELAY) {
        const uint32_t tick = coming - TG_DELAY;
        const tg_tick_reports *received = &inbox->received[tick % TG_COPIES];
        TG_TRY(fetch(inbox, tick, error));
        for (size_t i = 0; i < received->requests.count; i++) {
            const tg_request *request = &received->requests.items[i];
            if (is_on_roster(inbox, request->slot, request->id)) {
                TG_TRY(tg_navigator_accept(inbox->navigator, request, error));
            }
        }
        for (size_t i = 0; i < received->events.count; i++) {
            const tg_npc_event *event = &received->events.items[i];
            if (is_on_roster(inbox, event->slot, event->id)) {
                TG_TRY(take_in_event(inbox, event, tick, error));
            }
        }
    }
    tg_tick_reports *next = &inbox->received[coming % TG_COPIES];
    next->fetched = false;
    next->events.count = next->requests.count = 0;
    return THRONG_OK;
}

static bool list_reports(tg_inbox *inbox, uint32_t tick) {
    static const uint8_t bits[] = {EVENT_STATE, EVENT_HIT, EVENT_ARRIVED, EVENT_DIED, EVENT_LEFT};
    const tg_tick_reports *received = &inbox->received[tick % TG_COPIES];
    for (size_t i = 0; i < received->events.count; i++) {
        const tg_npc_event event = received->events.items[i];
        for (size_t type = 0; type < TG_COUNT_OF(bits); type++) {
            const throng_report report = {(throng_report_type)type,
                                          tick,
                                          event.id,
                                          event.group,
                                          event.from,
                                          event.to,
                                          event.rule,
                                          type == THRONG_REPORT_HIT ? event.other : 0};
            if (event.what & bits[type] && !TG_PUSH(inbox->reports, report)) {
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
    inbox->reports.count = 0;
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
