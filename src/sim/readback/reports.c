/* Filing a tick's reports, on all threads. */
#include "sim/readback/raw.h"

/* In room that has been measured. */
#define APPEND(list, item)                                                                         \
    (TG_ASSERT((list).count < (list).capacity), (list).items[(list).count++] = (item))

static tg_npc_event new_event(uint32_t id, uint32_t slot, uint32_t group, Event report) {
    return (tg_npc_event){.id = id,
                          .slot = slot,
                          .group = (uint8_t)group,
                          .from = (uint8_t)from_state_in(report.what),
                          .to = (uint8_t)to_state_in(report.what),
                          .rule = (uint8_t)event_rule_in(report.what)};
}

/* The states may have been replaced by the time that the host acts on it. */
static void note_rule(const tg_model *model, tg_npc_event *event) {
    const tg_fsm_rule *rule =
        &tg_origin_of(model, event->group, event->from)->rules[event->rule - 1];
    event->what |= (rule->stays ? TG_EVENT_STAYED : 0) | (rule->spawn >= 0 ? TG_EVENT_SPAWNS : 0);
    event->child_group = (uint8_t)tg_max(rule->spawn, 0);
}

/* An NPC's reports come from several passes, and in their order. */
static void file_event(const tg_model *model, tg_tick_reports *received, tg_npc_info *info,
                       const Quad *quads) {
    const Event report = as_event(*quads);
    const int32_t type = tg_report_type(*quads);
    if (!received->events.count ||
        received->events.items[received->events.count - 1].id != info->id) {
        APPEND(received->events,
               new_event(info->id, tg_report_slot(*quads), info->latest_group, report));
    }
    tg_npc_event *event = &received->events.items[received->events.count - 1];
    event->what |=
        (uint16_t)(events_in(report.what) | (type == REPORT_REVIVED ? TG_EVENT_REVIVED : 0));
    event->place = (tg_packed_place){{report.place_0, report.place_1}};
    if (events_in(report.what) & EVENT_STATE && event->rule) {
        note_rule(model, event);
    }
    if (type == REPORT_DETAILED || type == REPORT_BECAME) {
        const Detail detail = as_detail(quads[1]);
        event->covered = (uint32_t)detail.covered;
        if (type == REPORT_DETAILED) {
            event->other = (uint32_t)detail.other;
            event->other_place = (tg_packed_place){{detail.place_0, detail.place_1}};
        } else {
            event->what |= TG_EVENT_BECAME;
            event->new_group = info->latest_group = (uint8_t)byte_of(detail.other, 0);
            event->new_state = (uint8_t)byte_of(detail.other, 1);
        }
    }
}

static void file_hit(tg_tick_reports *received, const Quad *quads) {
    const Hit hit = tg_hit_at(quads);
    tg_npc_event event =
        new_event((uint32_t)hit.id, TG_NO_SLOT, tg_report_slot(*quads), as_event(*quads));
    event.what = EVENT_HIT;
    event.other = (uint32_t)hit.other;
    event.other_place = (tg_packed_place){{hit.place_0, hit.place_1}};
    APPEND(received->events, event);
}

static void file_shot(tg_tick_reports *received, const Quad *quads) {
    tg_flying_shot flying;
    memcpy(flying.quads, quads, sizeof flying.quads);
    APPEND(received->shots, flying);
}

static void file_request(const tg_mirror *mirror, tg_tick_reports *received,
                         const tg_npc_info *info, const Quad *quads) {
    Request report;
    memcpy(&report, quads, sizeof report);
    tg_request request = {.id = info->id,
                          .slot = tg_report_slot(*quads),
                          .what = (uint8_t)requests_in(report.what),
                          .serial = (uint8_t)serial_in(report.what),
                          .goal = (uint16_t)goal_in(report.what),
                          .position = TG_POINT_OF(report),
                          .cursor = report.cursor,
                          .leg = report.leg,
                          .draw = report.draw};
    if (tg_goal_at(mirror->model, request.goal).type != GOAL_LAST_SEEN && request.cursor >= 0) {
        const bool counts = info->way && (request.what & REQUEST_WAY);
        request.cursor = counts ? request.cursor - info->way->at : -1;
    }
    APPEND(received->requests, request);
}

static void file(const tg_mirror *mirror, tg_tick_reports *received, const Quad *quads) {
    switch (tg_report_type(*quads)) {
    case REPORT_HIT:
        file_hit(received, quads);
        break;
    case REPORT_SHOT:
        file_shot(received, quads);
        break;
    case REPORT_OVERFLOW:
        APPEND(received->events,
               ((tg_npc_event){UINT32_MAX, TG_NO_SLOT, .what = TG_EVENT_OVERFLOW}));
        break;
    case REPORT_REQUEST:
        file_request(mirror, received, tg_info_of(mirror, tg_report_slot(*quads)), quads);
        break;
    default:
        file_event(mirror->model, received, tg_info_of(mirror, tg_report_slot(*quads)), quads);
        break;
    }
}

typedef struct filing {
    const tg_mirror *mirror;
    const Quad *quads;
    const tg_keyed_list *order;
    tg_tick_reports parts[TG_MOST_SHARES]; /* each has its own stretch of the tick's lists */
} filing;

/* Moves the border between two shares, so that one has all the reports of an id. */
static size_t border_at(const tg_keyed_list *order, size_t at) {
    while (at && at < order->count && order->items[at].key == order->items[at - 1].key) {
        at++;
    }
    return at;
}

static void measure_part(void *context, tg_share share) {
    filing *job = context;
    tg_tick_reports part = {0};
    uint32_t last_id = UINT32_MAX;
    for (size_t i = border_at(job->order, share.first), end = border_at(job->order, share.end);
         i < end; i++) {
        const tg_keyed item = job->order->items[i];
        const int32_t type = tg_report_type(job->quads[item.value]);
        if (type == REPORT_REQUEST) {
            part.requests.capacity++;
        } else if (type == REPORT_SHOT) {
            part.shots.capacity++;
        } else {
            part.events.capacity +=
                type == REPORT_HIT || type == REPORT_OVERFLOW || item.key != last_id;
            last_id = item.key;
        }
    }
    job->parts[share.index] = part;
}

static void file_part(void *context, tg_share share) {
    filing *job = context;
    tg_tick_reports part = job->parts[share.index];
    for (size_t i = border_at(job->order, share.first), end = border_at(job->order, share.end);
         i < end; i++) {
        file(job->mirror, &part, job->quads + job->order->items[i].value);
    }
    TG_ASSERT(part.events.count == part.events.capacity);
}

/* Gives each part its stretch of one list. It yields false without memory. */
#define DEFINE_ALLOTTING(list)                                                                     \
    static bool allot_##list(filing *job, tg_tick_reports *received) {                             \
        size_t total = 0;                                                                          \
        for (size_t i = 0; i < tg_share_count(job->order->count); i++) {                           \
            total += job->parts[i].list.capacity;                                                  \
        }                                                                                          \
        if (!TG_RESERVE(received->list, total)) {                                                  \
            return false;                                                                          \
        }                                                                                          \
        received->list.count = 0;                                                                  \
        for (size_t i = 0; received->list.count < total; i++) {                                    \
            job->parts[i].list.items = received->list.items + received->list.count;                \
            received->list.count += job->parts[i].list.capacity;                                   \
        }                                                                                          \
        return true;                                                                               \
    }
DEFINE_ALLOTTING(events)
DEFINE_ALLOTTING(requests)
DEFINE_ALLOTTING(shots)

throng_status tg_reports_file(tg_mirror *mirror, const Quad *quads, size_t count,
                              tg_keyed_list *order, tg_tick_reports *received,
                              throng_error *error) {
    TG_TRY(tg_order_reports(mirror, quads, count, order, error));
    filing job = {.mirror = mirror, .quads = quads, .order = order};
    tg_thread_pool_split(mirror->threads, measure_part, &job, order->count);
    if (!allot_events(&job, received) || !allot_requests(&job, received) ||
        !allot_shots(&job, received)) {
        received->events.count = received->requests.count = received->shots.count = 0;
        return TG_FAIL_MEMORY(error, "reports");
    }
    tg_thread_pool_split(mirror->threads, file_part, &job, order->count);
    received->fetched = true;
    return THRONG_OK;
}
