#include "sim/readback/reports.h"

/* Every report starts with an address. */
static uint32_t slot_of(Quad report) {
    return (uint32_t)slot_in(report.x);
}

static int32_t type_of(Quad report) {
    return type_in(report.x);
}

/* In quads; 0 for one of no known type. */
static uint32_t length_of(Quad report) {
    static const uint8_t lengths[] = {[REPORT_EVENT] = 1,
                                      [REPORT_REQUEST] = Request_quads,
                                      [REPORT_DETAILED] = 2,
                                      [REPORT_BECAME] = 2,
                                      [REPORT_REVIVED] = 1,
                                      [REPORT_HIT] = Hit_quads,
                                      [REPORT_SHOT] = FLYING_SHOT_QUADS,
                                      [REPORT_OVERFLOW] = 1};
    return (uint32_t)type_of(report) < TG_COUNT_OF(lengths) ? lengths[type_of(report)] : 0;
}

static Hit hit_at(const Quad *quads) {
    Hit hit;
    memcpy(&hit, quads, sizeof hit);
    return hit;
}

static Shot shot_at(const Quad *quads) {
    Shot shot;
    memcpy(&shot, quads, sizeof shot);
    return shot;
}

static bool has_state(const tg_model *model, int32_t group, int32_t state) {
    return (uint32_t)group < model->def->group_count &&
           (uint32_t)state < tg_archetype_of(model, (uint32_t)group)->kind->state_count;
}

static const tg_fsm_origin *origin_of(const tg_model *model, uint32_t group, int32_t state) {
    return &model->fsm.origins[tg_archetype_of(model, group)->words.first_row + state];
}

static bool is_possible_event(const tg_mirror *mirror, int32_t group, Event event) {
    const tg_model *model = mirror->model;
    const int32_t from = from_state_in(event.what);
    return has_state(model, group, from) && has_state(model, group, to_state_in(event.what)) &&
           (uint32_t)event_rule_in(event.what) <=
               origin_of(model, (uint32_t)group, from)->rule_count &&
           tg_is_in_world(mirror,
                          tg_unpack_place((tg_packed_place){{event.place_0, event.place_1}}));
}

bool tg_is_possible_shot(const tg_mirror *mirror, Shot shot) {
    return has_state(mirror->model, shot.group, shot.state) &&
           tg_row_of(mirror->model, (uint32_t)shot.group, (uint32_t)shot.state)->behaviour.weapon &&
           (uint32_t)shot.id < mirror->roster.next_id && shot.fired >= 0 &&
           shot.lands > shot.fired && tg_is_in_world(mirror, TG_POINT_OF(shot)) &&
           tg_is_in_world(mirror, (tg_point){shot.from_x, shot.from_y, shot.from_z});
}

static bool is_possible_request(const tg_mirror *mirror, const Quad *quads) {
    Request request;
    memcpy(&request, quads, sizeof request);
    if ((size_t)goal_in(request.what) >= mirror->model->goals.list.count ||
        !tg_is_in_world(mirror, TG_POINT_OF(request))) {
        return false;
    }
    if (tg_goal_at(mirror->model, goal_in(request.what)).type == GOAL_LAST_SEEN) {
        return tg_is_in_world(mirror, (tg_point){request.cursor, request.leg, request.draw});
    }
    return (request.cursor == -1 || (size_t)request.cursor < mirror->pool.quads.count) &&
           (uint32_t)request.leg <= TG_MAX_ROUTE && request.draw >= -1;
}

static bool is_possible(const tg_mirror *mirror, const Quad *quads) {
    const int32_t type = type_of(*quads);
    const uint32_t slot = slot_of(*quads);
    if (type == REPORT_HIT) {
        return is_possible_event(mirror, (int32_t)slot, as_event(*quads)) &&
               (uint32_t)hit_at(quads).other < mirror->roster.next_id &&
               (uint32_t)hit_at(quads).id < mirror->roster.next_id;
    }
    if (type == REPORT_SHOT || type == REPORT_OVERFLOW) {
        return type == REPORT_OVERFLOW || tg_is_possible_shot(mirror, shot_at(quads));
    }
    if (slot >= mirror->roster.used || tg_info_of(mirror, slot)->standing == TG_VACANT) {
        return false;
    }
    if (type == REPORT_REQUEST) {
        return is_possible_request(mirror, quads);
    }
    const int32_t other = length_of(*quads) > 1 ? as_detail(quads[1]).other : 0;
    return is_possible_event(mirror, tg_info_of(mirror, slot)->latest_group, as_event(*quads)) &&
           (type == REPORT_BECAME ? has_state(mirror->model, byte_of(other, 0), byte_of(other, 1))
                                  : (uint32_t)other < mirror->roster.next_id);
}

/* A GPU that has failed may give anything. After this, every field may be used as an index. */
static bool are_possible(const tg_mirror *mirror, const Quad *quads, size_t count) {
    for (size_t at = 0, length; at < count; at += length) {
        length = length_of(quads[at]);
        if (!length || at + length > count || !is_possible(mirror, quads + at)) {
            return false;
        }
    }
    return true;
}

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
    const tg_fsm_rule *rule = &origin_of(model, event->group, event->from)->rules[event->rule - 1];
    event->what |= (rule->stays ? TG_EVENT_STAYED : 0) | (rule->spawn >= 0 ? TG_EVENT_SPAWNS : 0);
    event->child_group = (uint8_t)tg_max(rule->spawn, 0);
}

/* An NPC's reports come from several passes, and in their order. */
static bool file_event(const tg_model *model, tg_tick_reports *received, tg_npc_info *info,
                       const Quad *quads) {
    const Event report = as_event(*quads);
    const int32_t type = type_of(*quads);
    if ((!received->events.count ||
         received->events.items[received->events.count - 1].id != info->id) &&
        !TG_PUSH(received->events,
                 new_event(info->id, slot_of(*quads), info->latest_group, report))) {
        return false;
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
    return true;
}

static bool file_hit(tg_tick_reports *received, const Quad *quads) {
    const Hit hit = hit_at(quads);
    tg_npc_event event = new_event((uint32_t)hit.id, TG_NO_SLOT, slot_of(*quads), as_event(*quads));
    event.what = EVENT_HIT;
    event.other = (uint32_t)hit.other;
    event.other_place = (tg_packed_place){{hit.place_0, hit.place_1}};
    return TG_PUSH(received->events, event);
}

static bool file_shot(tg_tick_reports *received, const Quad *quads) {
    tg_flying_shot flying;
    memcpy(flying.quads, quads, sizeof flying.quads);
    return TG_PUSH(received->shots, flying);
}

static bool file_request(const tg_mirror *mirror, tg_tick_reports *received,
                         const tg_npc_info *info, const Quad *quads) {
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
    if (tg_goal_at(mirror->model, request.goal).type != GOAL_LAST_SEEN && request.cursor >= 0) {
        const bool counts = info->way && (request.what & REQUEST_WAY);
        request.cursor = counts ? request.cursor - info->way->at : -1;
    }
    return TG_PUSH(received->requests, request);
}

static bool file(const tg_mirror *mirror, tg_tick_reports *received, const Quad *quads) {
    switch (type_of(*quads)) {
    case REPORT_HIT:
        return file_hit(received, quads);
    case REPORT_SHOT:
        return file_shot(received, quads);
    case REPORT_OVERFLOW:
        return TG_PUSH(received->events,
                       ((tg_npc_event){UINT32_MAX, TG_NO_SLOT, .what = TG_EVENT_OVERFLOW}));
    case REPORT_REQUEST:
        return file_request(mirror, received, tg_info_of(mirror, slot_of(*quads)), quads);
    default:
        return file_event(mirror->model, received, tg_info_of(mirror, slot_of(*quads)), quads);
    }
}

static uint32_t id_of(const tg_mirror *mirror, const Quad *quads) {
    switch (type_of(*quads)) {
    case REPORT_HIT:
        return (uint32_t)hit_at(quads).id;
    case REPORT_SHOT:
        return (uint32_t)shot_at(quads).id;
    case REPORT_OVERFLOW:
        return UINT32_MAX;
    default:
        return tg_info_of(mirror, slot_of(*quads))->id;
    }
}

/* Lists the hits by their victims, and then by all else in which they differ. Which of too many
 * found room is chance, so then none is listed. */
static bool order_hits(const Quad *quads, size_t count, tg_keyed_list *order) {
    for (uint32_t at = 0; at < count; at += length_of(quads[at])) {
        if (type_of(quads[at]) == REPORT_OVERFLOW) {
            order->count = 0;
            break;
        }
        if (type_of(quads[at]) == REPORT_HIT) {
            const uint32_t rest = slot_of(quads[at]) | ((uint32_t)as_event(quads[at]).what & ~255U);
            order->items[order->count++] = (tg_keyed){rest, at};
        }
    }
    const bool sorted = tg_sort_keyed(order);
    for (size_t i = 0; i < order->count; i++) {
        order->items[i].key = (uint32_t)hit_at(quads + order->items[i].value).other;
    }
    return sorted && tg_sort_keyed(order);
}

/* By id, and for one id with the hits last. */
static bool order_reports(const tg_mirror *mirror, const Quad *quads, size_t count,
                          tg_keyed_list *order) {
    order->count = 0;
    if (!TG_RESERVE(*order, count + 1) ||
        (mirror->params.features & FEATURE_STRIKES && !order_hits(quads, count, order))) {
        return false;
    }
    const size_t hits = order->count;
    tg_keyed *items = order->items;
    memmove(items + count - hits, items, hits * sizeof *items);
    order->count = 0;
    for (uint32_t at = 0; at < count; at += length_of(quads[at])) {
        if (type_of(quads[at]) != REPORT_HIT) {
            items[order->count++] = (tg_keyed){id_of(mirror, quads + at), at};
        }
    }
    for (size_t i = count - hits; i < count; i++) {
        items[order->count++] = (tg_keyed){id_of(mirror, quads + items[i].value), items[i].value};
    }
    return tg_sort_keyed(order);
}

throng_status tg_reports_file(tg_mirror *mirror, const Quad *quads, size_t count,
                              tg_keyed_list *order, tg_tick_reports *received,
                              throng_error *error) {
    if (mirror->backend->fallible && !are_possible(mirror, quads, count)) {
        return tg_backend_fail(mirror->backend, "it gave a report that cannot be", error);
    }
    if (!order_reports(mirror, quads, count, order)) {
        return TG_FAIL_MEMORY(error, "reports");
    }
    bool filed = true;
    for (size_t i = 0; i < order->count && filed; i++) {
        filed = file(mirror, received, quads + order->items[i].value);
    }
    received->fetched = filed;
    return filed ? THRONG_OK : tg_or_fail(mirror, TG_FAIL_MEMORY(error, "reports"));
}
