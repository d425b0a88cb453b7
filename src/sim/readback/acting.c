/* Acting on a tick's reports. Most concern only the NPC that made them, and all threads take those.
 * The rest follow on one, in order. */
#include "sim/readback/inbox.h"

/* The events that may be of the first sort. */
#define PRIVATE_EVENTS                                                                             \
    (EVENT_STATE | EVENT_HIT | EVENT_ARRIVED | EVENT_FIRST_ARRIVAL | EVENT_DIED | EVENT_SLIPPED |  \
     TG_EVENT_STAYED)

void tg_totals_add(const tg_inbox *inbox, tg_totals *totals, const tg_npc_event *event,
                   uint32_t tick) {
    if (event->what & TG_EVENT_BECAME) {
        totals[event->new_group].count++;
    }
    totals += event->group;
    totals->dead += (event->what & EVENT_DIED) != 0;
    totals->slips += (event->what & EVENT_SLIPPED) != 0;
    totals->left += (event->what & EVENT_LEFT) != 0;
    totals->gone_distance +=
        event->what & (EVENT_LEFT | EVENT_REMOVED | TG_EVENT_BECAME) ? event->covered : 0;
    if (event->what & EVENT_FIRST_ARRIVAL) {
        const uint32_t ticks = tick - tg_info_of(inbox->mirror, event->slot)->spawn_tick;
        totals->arrived++;
        totals->travel_ticks += ticks;
        totals->longest_travel = ticks > totals->longest_travel ? ticks : totals->longest_travel;
    }
}

static bool changes_npc(const tg_npc_event *event) {
    return event->what & ~(EVENT_HIT | EVENT_SLIPPED);
}

/* Gives the signal that the event raises, or -1. */
static int32_t note_state(const tg_inbox *inbox, const tg_npc_event *event) {
    tg_npc_info *info = tg_info_of(inbox->mirror, event->slot);
    info->state = event->to;
    info->dead = event->what & EVENT_DIED || (info->dead && !(event->what & TG_EVENT_REVIVED));
    const bool enters = event->what & (EVENT_STATE | TG_EVENT_PUT) &&
                        !(event->what & (TG_EVENT_STAYED | TG_EVENT_BECAME));
    return enters ? tg_row_of(inbox->model, event->group, event->to)->signal : -1;
}

throng_status tg_inbox_act_on_event(tg_inbox *inbox, const tg_npc_event *event, uint32_t tick,
                                    throng_error *error) {
    tg_totals_add(inbox, inbox->mirror->roster.totals, event, tick);
    if (!changes_npc(event)) {
        return THRONG_OK;
    }
    tg_set_signal(inbox->mirror, note_state(inbox, event), true);
    const bool gone = event->what & (EVENT_LEFT | EVENT_REMOVED);
    if (gone) {
        tg_roster_withdraw(&inbox->mirror->roster, event->slot);
    }
    TG_TRY(tg_navigator_note_change(inbox->navigator, event->slot, event->what & EVENT_ARRIVED,
                                    error));
    if (event->what & TG_EVENT_BECAME) {
        tg_set_signal(inbox->mirror,
                      tg_row_of(inbox->model, event->new_group, event->new_state)->signal, true);
        TG_TRY(tg_navigator_regroup(inbox->navigator, event->slot, event->new_group,
                                    event->new_state, tg_unpack_place(event->place), error));
    } else if (event->what & TG_EVENT_REVIVED) {
        tg_navigator_note_revival(inbox->navigator, event->slot);
    }
    if (gone) {
        tg_navigator_forget(inbox->navigator, event->slot);
        tg_roster_vacate(&inbox->mirror->roster, event->slot);
    }
    return THRONG_OK;
}

/* What one share of the events came to. Its totals are in the inbox's scratch. */
typedef struct outcome {
    uint32_t signals[TG_MAX_SIGNALS / 32];
    bool lost_quarry[TG_MAX_GROUPS];
    bool has_births;
    size_t left_over;
} outcome;

typedef struct acting {
    tg_inbox *inbox;
    const tg_tick_reports *received;
    uint32_t tick;
    outcome *outcomes;
} acting;

/* The host's setting of a state comes after these, and so does not split one NPC's events. */
static bool is_private(const tg_inbox *inbox, const tg_npc_event *event) {
    return !changes_npc(event) || (!(event->what & ~PRIVATE_EVENTS) &&
                                   tg_navigator_is_loner(inbox->navigator, event->slot));
}

static void act_privately(const tg_inbox *inbox, const tg_npc_event *event, outcome *own) {
    const int32_t signal = note_state(inbox, event);
    if (signal >= 0) {
        own->signals[signal / 32] |= 1U << signal % 32;
    }
    own->lost_quarry[tg_info_of(inbox->mirror, event->slot)->group] |=
        !tg_is_quarry(inbox->navigator, event->slot, event->id);
}

static void act_on_share(void *context, tg_share share) {
    acting *job = context;
    const tg_inbox *inbox = job->inbox;
    const uint32_t groups = inbox->model->def->group_count;
    tg_totals totals[TG_MAX_GROUPS];
    outcome own = {0};
    memset(totals, 0, groups * sizeof *totals);
    for (size_t i = share.first; i < share.end; i++) {
        const tg_npc_event *event = &job->received->events.items[i];
        own.has_births |= any_of(event->what, TG_EVENT_SPAWNS);
        if (event->what == EVENT_HIT || !tg_is_on_roster(inbox->mirror, event->slot, event->id)) {
            continue;
        }
        if (!is_private(inbox, event)) {
            inbox->left_over.items[share.first + own.left_over++] = (uint32_t)i;
            continue;
        }
        tg_totals_add(inbox, totals, event, job->tick);
        if (changes_npc(event)) {
            act_privately(inbox, event, &own);
        }
    }
    memcpy(inbox->totals.items + (size_t)share.index * groups, totals, groups * sizeof *totals);
    job->outcomes[share.index] = own;
}

static void take_outcome(tg_inbox *inbox, const outcome *own, const tg_totals *totals) {
    inbox->has_births |= own->has_births;
    for (size_t i = 0; i < TG_COUNT_OF(own->signals); i++) {
        inbox->mirror->signals[i] |= own->signals[i];
    }
    for (uint32_t group = 0; group < inbox->model->def->group_count; group++, totals++) {
        tg_totals *all = &inbox->mirror->roster.totals[group];
        all->dead += totals->dead;
        all->slips += totals->slips;
        all->arrived += totals->arrived;
        all->travel_ticks += totals->travel_ticks;
        if (totals->longest_travel > all->longest_travel) {
            all->longest_travel = totals->longest_travel;
        }
        inbox->navigator->trackers[group].moved |= own->lost_quarry[group];
    }
}

static throng_status act_on_events(tg_inbox *inbox, const tg_tick_reports *received, uint32_t tick,
                                   throng_error *error) {
    const size_t count = received->events.count;
    const size_t groups = inbox->model->def->group_count;
    if (!TG_RESERVE(inbox->left_over, count) ||
        !TG_RESERVE(inbox->totals, tg_share_count(count) * groups + 1)) {
        return TG_FAIL_MEMORY(error, "reports");
    }
    outcome outcomes[TG_MOST_SHARES];
    acting job = {inbox, received, tick, outcomes};
    tg_thread_pool_split(inbox->mirror->threads, act_on_share, &job, count);
    inbox->has_births = false;
    for (uint32_t share = 0; share < tg_share_count(count); share++) {
        const uint32_t *left_over = inbox->left_over.items + tg_share_at(count, share).first;
        take_outcome(inbox, &outcomes[share], inbox->totals.items + share * groups);
        for (size_t i = 0; i < outcomes[share].left_over; i++) {
            const tg_npc_event *event = &received->events.items[left_over[i]];
            if (tg_is_on_roster(inbox->mirror, event->slot, event->id)) {
                TG_TRY(tg_inbox_act_on_event(inbox, event, tick, error));
            }
        }
    }
    return THRONG_OK;
}

throng_status tg_inbox_act(tg_inbox *inbox, const tg_tick_reports *received, uint32_t tick,
                           throng_error *error) {
    TG_TRY(tg_navigator_accept_all(inbox->navigator, received->requests.items,
                                   received->requests.count, error));
    return act_on_events(inbox, received, tick, error);
}
