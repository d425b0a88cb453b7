/* The reports of one tick, as the back end gives them: of several lengths, and in no order. */
#ifndef TG_SIM_READBACK_RAW_H
#define TG_SIM_READBACK_RAW_H

#include "sim/readback/reports.h"

/* Every report starts with an address. */
static inline uint32_t tg_report_slot(Quad report) {
    return (uint32_t)slot_in(report.x);
}

static inline int32_t tg_report_type(Quad report) {
    return type_in(report.x);
}

/* In quads; 0 for one of no known type. */
static inline uint32_t tg_report_length(Quad report) {
    static const uint8_t lengths[] = {[REPORT_EVENT] = 1,
                                      [REPORT_REQUEST] = Request_quads,
                                      [REPORT_DETAILED] = 2,
                                      [REPORT_BECAME] = 2,
                                      [REPORT_REVIVED] = 1,
                                      [REPORT_HIT] = Hit_quads,
                                      [REPORT_SHOT] = FLYING_SHOT_QUADS,
                                      [REPORT_OVERFLOW] = 1};
    return (uint32_t)tg_report_type(report) < TG_COUNT_OF(lengths) ? lengths[tg_report_type(report)]
                                                                   : 0;
}

static inline Hit tg_hit_at(const Quad *quads) {
    Hit hit;
    memcpy(&hit, quads, sizeof hit);
    return hit;
}

static inline Shot tg_shot_at(const Quad *quads) {
    Shot shot;
    memcpy(&shot, quads, sizeof shot);
    return shot;
}

static inline const tg_fsm_origin *tg_origin_of(const tg_model *model, uint32_t group,
                                                int32_t state) {
    return &model->fsm.origins[tg_archetype_of(model, group)->words.first_row + state];
}

/* possible.c: a GPU that has failed may give anything. If this holds for a whole report of a known
 * type, every field of it may be used as an index. */
bool tg_is_possible_report(const tg_mirror *mirror, const Quad *quads);

/* order.c: checks them, and lists where each starts by its id, and for one id with the hits last.
 * Which of too many hits found room is chance, so then none is listed. */
throng_status tg_order_reports(tg_mirror *mirror, const Quad *quads, size_t count,
                               tg_keyed_list *order, throng_error *error);

#endif
