#include "app/view/history.h"

#include "app/output/explain.h"
#include "base/assert.h"
#include "base/error.h"

/* Makes an array reach an id, with zeros. */
#define REACH(array, id)                                                                           \
    reach(&(array).items, &(array).count, &(array).capacity, sizeof *(array).items, id)

static bool reach(void *items, size_t *count, size_t *capacity, size_t item_size, uint32_t id) {
    const size_t needed = (size_t)id + 1;
    if (needed > *capacity && !tg_grow(items, capacity, needed, item_size)) {
        return false;
    }
    if (needed > *count) {
        char *bytes = NULL;
        memcpy((void *)&bytes, items, sizeof bytes);
        memset(bytes + *count * item_size, 0, (needed - *count) * item_size);
        *count = needed;
    }
    return true;
}

void tg_history_free(tg_history *history) {
    tg_free(history->recent.items);
    tg_free(history->shots.items);
    *history = (tg_history){0};
}

static bool remember(tg_history *history, const throng_report *report) {
    if (report->type == THRONG_REPORT_HIT && history->keeps_shots) {
        if (!REACH(history->shots, report->id)) {
            return false;
        }
        history->shots.items[report->id] = (tg_shot){report->tick, report->other};
    }
    if (report->type != THRONG_REPORT_STATE && report->type != THRONG_REPORT_STAYED &&
        report->type != THRONG_REPORT_BECAME) {
        return true;
    }
    if (!REACH(history->recent, report->id)) {
        return false;
    }
    tg_recent_transitions *recent = &history->recent.items[report->id];
    TG_ASSERT(report->from <= UINT8_MAX && report->to <= UINT8_MAX && report->rule <= UINT8_MAX);
    const size_t last = TG_HISTORY_DEPTH - 1;
    memmove(recent->transitions, recent->transitions + 1, last * sizeof *recent->transitions);
    recent->transitions[last] = (tg_past_transition){
        report->tick,        (uint8_t)report->type, (uint8_t)report->group, (uint8_t)report->from,
        (uint8_t)report->to, (uint8_t)report->rule, (uint8_t)report->other};
    return true;
}

throng_status tg_history_collect(tg_history *history, throng_sim *sim, throng_timing timing,
                                 throng_error *error) {
    const throng_report *reports = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_reports(sim, timing, &reports, &count, error));
    for (size_t i = 0; i < count; i++) {
        if (!remember(history, &reports[i])) {
            return TG_FAIL_MEMORY(error, "the NPCs' last transitions");
        }
    }
    return THRONG_OK;
}

void tg_history_print(const tg_history *history, tg_sink *sink, const throng_sim_def *def,
                      uint32_t id) {
    for (size_t i = 0; id < history->recent.count && i < TG_HISTORY_DEPTH; i++) {
        const tg_past_transition past = history->recent.items[id].transitions[i];
        const throng_report report = {.type = (throng_report_type)past.type,
                                      .tick = past.tick,
                                      .id = id,
                                      .group = past.group,
                                      .from = past.from,
                                      .to = past.to,
                                      .rule = past.rule,
                                      .other = past.new_group};
        if (report.tick > 0) {
            tg_explain_report(sink, def, &report);
        }
    }
}
