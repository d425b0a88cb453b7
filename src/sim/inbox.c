#include "sim/sim.h"

void tg_inbox_free(tg_inbox *inbox) {
    for (int i = 0; i < TG_COPIES; i++) {
        free(inbox->mail[i].events.items);
        free(inbox->mail[i].requests.items);
    }
    free(inbox->order.items);
    free(inbox->reports.items);
}

static bool file_event(tg_mail *mail, const tg_dossier *dossier, tg_quad quad) {
    const uint32_t bits = (uint32_t)quad.y;
    if (!mail->events.count || mail->events.items[mail->events.count - 1].id != dossier->id) {
        const tg_event first = {.id = dossier->id,
                                .slot = (uint32_t)quad.x,
                                .group = dossier->group,
                                .from = (uint8_t)(bits >> 8),
                                .to = (uint8_t)(bits >> 16),
                                .rule = (uint8_t)(bits >> 24)};
        if (!TG_PUSH(mail->events, first)) {
            return false;
        }
    }
    /* A death comes from another pass than the rest. */
    tg_event *event = &mail->events.items[mail->events.count - 1];
    event->what |= (uint8_t)bits;
    event->other |= (uint32_t)quad.z;
    event->covered |= (uint32_t)quad.w;
    return true;
}

static bool file_request(const throng_sim *sim, tg_mail *mail, const tg_dossier *dossier,
                         const tg_quad *quads) {
    const uint32_t bits = (uint32_t)quads[0].y;
    tg_request request = {.id = dossier->id,
                          .slot = (uint32_t)quads[0].x & SLOT_MASK,
                          .what = (uint8_t)bits,
                          .serial = (uint8_t)(bits >> 8),
                          .goal = (uint16_t)(bits >> 16),
                          .position = tg_point_of(quads[1]),
                          .details = {quads[0].z, quads[0].w, quads[1].w}};
    if (sim->goals.list.items[request.goal].type != GOAL_LAST_SEEN && request.details.x >= 0) {
        const bool counts = dossier->way && (request.what & REQUEST_WAY);
        request.details.x = counts ? request.details.x - dossier->way->at : -1;
    }
    return TG_PUSH(mail->requests, request);
}

static bool sort_mail(throng_sim *sim, tg_mail *mail, const tg_quad *quads, size_t count) {
    tg_keyed_list *order = &sim->inbox.order;
    if (!TG_RESERVE(*order, count)) {
        return false;
    }
    order->count = 0;
    for (uint32_t at = 0; at < count; at += quads[at].x & IS_REQUEST ? 2 : 1) {
        const uint32_t id = tg_sim_dossier(sim, (uint32_t)quads[at].x & SLOT_MASK)->id;
        order->items[order->count++] = (tg_keyed){id, at};
    }
    bool filed = tg_sort_keyed(order);
    mail->events.count = mail->requests.count = 0;
    for (size_t i = 0; i < order->count && filed; i++) {
        const tg_quad *report = quads + order->items[i].value;
        const tg_dossier *dossier = tg_sim_dossier(sim, (uint32_t)report->x & SLOT_MASK);
        filed = report->x & IS_REQUEST ? file_request(sim, mail, dossier, report)
                                       : file_event(mail, dossier, *report);
    }
    return filed;
}

static throng_status fetch(throng_sim *sim, uint32_t tick, throng_error *error) {
    tg_mail *mail = &sim->inbox.mail[tick % TG_COPIES];
    if (mail->fetched) {
        return THRONG_OK;
    }
    const tg_quad *quads;
    size_t count;
    TG_TRY(sim->backend->calls->reports(sim->backend, tick, &quads, &count, error));
    mail->fetched = sort_mail(sim, mail, quads, count);
    return mail->fetched ? THRONG_OK : TG_FAIL_MEMORY(error, "reports");
}

throng_status tg_inbox_fetch_pending(throng_sim *sim, throng_error *error) {
    for (uint32_t age = 0; age < TG_DELAY && age < sim->tick; age++) {
        TG_TRY(fetch(sim, sim->tick - age, error));
    }
    return THRONG_OK;
}

void tg_totals_add(const throng_sim *sim, tg_totals *totals, const tg_event *event, uint32_t tick) {
    totals->dead += (event->what & EVENT_DIED) != 0;
    totals->left += (event->what & EVENT_LEFT) != 0;
    totals->gone_distance += event->what & (EVENT_LEFT | EVENT_REMOVED) ? event->covered : 0;
    if (event->what & EVENT_FIRST_ARRIVAL) {
        totals->arrived++;
        totals->travel_ticks += tick - tg_sim_dossier(sim, event->slot)->spawn_tick;
    }
}

static throng_status take_in_event(throng_sim *sim, const tg_event *event, uint32_t tick,
                                   throng_error *error) {
    tg_dossier *dossier = tg_sim_dossier(sim, event->slot);
    tg_totals_add(sim, &sim->roster.totals[event->group], event, tick);
    if (!(event->what & ~EVENT_HIT)) {
        return THRONG_OK;
    }
    dossier->state = event->to;
    dossier->dead |= (event->what & EVENT_DIED) != 0;
    if (event->what & EVENT_STATE) {
        const int32_t row = tg_sim_breed(sim, event->group)->words.first_row + event->to;
        tg_sim_set_signal(sim, sim->fsm.rows[row].signal, true);
    }
    const bool gone = event->what & (EVENT_LEFT | EVENT_REMOVED);
    if (gone) {
        tg_roster_withdraw(&sim->roster, event->slot);
    }
    TG_TRY(tg_navigator_note_change(sim, event->slot, event->what & EVENT_ARRIVED, error));
    if (gone) {
        tg_navigator_forget(sim, event->slot);
        tg_roster_vacate(&sim->roster, event->slot);
    }
    return THRONG_OK;
}

/* Only a forged snapshot has mail from one that has gone. */
static bool is_on_roster(const throng_sim *sim, uint32_t slot, uint32_t id) {
    return tg_sim_dossier(sim, slot)->standing != TG_VACANT && tg_sim_dossier(sim, slot)->id == id;
}

throng_status tg_inbox_take_in(throng_sim *sim, throng_error *error) {
    const uint32_t coming = sim->tick + 1;
    if (coming > TG_DELAY) {
        const uint32_t tick = coming - TG_DELAY;
        const tg_mail *mail = &sim->inbox.mail[tick % TG_COPIES];
        TG_TRY(fetch(sim, tick, error));
        for (size_t i = 0; i < mail->requests.count; i++) {
            const tg_request *request = &mail->requests.items[i];
            if (is_on_roster(sim, request->slot, request->id)) {
                TG_TRY(tg_navigator_accept(sim, request, error));
            }
        }
        for (size_t i = 0; i < mail->events.count; i++) {
            const tg_event *event = &mail->events.items[i];
            if (is_on_roster(sim, event->slot, event->id)) {
                TG_TRY(take_in_event(sim, event, tick, error));
            }
        }
    }
    tg_mail *next = &sim->inbox.mail[coming % TG_COPIES];
    next->fetched = false;
    next->events.count = next->requests.count = 0;
    return THRONG_OK;
}

static bool list_reports(tg_inbox *inbox, uint32_t tick) {
    static const uint8_t bits[] = {EVENT_STATE, EVENT_HIT, EVENT_ARRIVED, EVENT_DIED, EVENT_LEFT};
    const tg_mail *mail = &inbox->mail[tick % TG_COPIES];
    for (size_t i = 0; i < mail->events.count; i++) {
        const tg_event event = mail->events.items[i];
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

throng_status throng_sim_reports(throng_sim *sim, throng_timing timing,
                                 const throng_report **reports, size_t *count,
                                 throng_error *error) {
    tg_inbox *inbox = &sim->inbox;
    TG_TRY(tg_sim_enter(sim, error));
    if (timing == THRONG_NOW) {
        TG_TRY(tg_sim_leave(sim, tg_inbox_fetch_pending(sim, error)));
    }
    const uint32_t oldest = sim->tick > TG_DELAY ? sim->tick - TG_DELAY : 0;
    const uint32_t last = timing == THRONG_NOW ? sim->tick : oldest;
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
