/* Checking the reports of a back end that may have failed. */
#include "sim/readback/raw.h"

static bool has_state(const tg_model *model, int32_t group, int32_t state) {
    return (uint32_t)group < model->def->group_count &&
           (uint32_t)state < tg_archetype_of(model, (uint32_t)group)->kind->state_count;
}

static bool is_possible_event(const tg_mirror *mirror, int32_t group, Event event) {
    const tg_model *model = mirror->model;
    const int32_t from = from_state_in(event.what);
    return has_state(model, group, from) && has_state(model, group, to_state_in(event.what)) &&
           (uint32_t)event_rule_in(event.what) <=
               tg_origin_of(model, (uint32_t)group, from)->rule_count &&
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

bool tg_is_possible_report(const tg_mirror *mirror, const Quad *quads) {
    const int32_t type = tg_report_type(*quads);
    const uint32_t slot = tg_report_slot(*quads);
    if (type == REPORT_HIT) {
        return is_possible_event(mirror, (int32_t)slot, as_event(*quads)) &&
               (uint32_t)tg_hit_at(quads).other < mirror->roster.next_id &&
               (uint32_t)tg_hit_at(quads).id < mirror->roster.next_id;
    }
    if (type == REPORT_SHOT || type == REPORT_OVERFLOW) {
        return type == REPORT_OVERFLOW || tg_is_possible_shot(mirror, tg_shot_at(quads));
    }
    if (slot >= mirror->roster.used || tg_info_of(mirror, slot)->standing == TG_VACANT) {
        return false;
    }
    if (type == REPORT_REQUEST) {
        return is_possible_request(mirror, quads);
    }
    const int32_t other = tg_report_length(*quads) > 1 ? as_detail(quads[1]).other : 0;
    return is_possible_event(mirror, tg_info_of(mirror, slot)->latest_group, as_event(*quads)) &&
           (type == REPORT_BECAME ? has_state(mirror->model, byte_of(other, 0), byte_of(other, 1))
                                  : (uint32_t)other < mirror->roster.next_id);
}
