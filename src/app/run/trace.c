#include "app/run/trace.h"

#include "app/output/explain.h"
#include "app/output/look.h"
#include "app/output/summary.h"
#include "base/error.h"
#include "base/text.h"

static bool spawns_later(const throng_sim *sim) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    for (uint32_t i = 0; i < def->event_count; i++) {
        if (def->events[i].type == THRONG_EVENT_SPAWN) {
            return true;
        }
    }
    return tg_debug_breeds(sim);
}

throng_status tg_trace_check(tg_trace trace, throng_sim *sim, throng_error *error) {
    if (!trace.file || spawns_later(sim)) {
        return THRONG_OK;
    }
    tg_census census;
    TG_TRY(tg_census_take(sim, &census, error));
    if (trace.id >= census.spawned) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: --trace %u names no NPC; there are %u, with ids from 0", trace.id,
                       census.spawned);
    }
    return THRONG_OK;
}

/* What the tick has left one that has variables with. */
static throng_status print_outcome(tg_trace trace, throng_sim *sim, throng_error *error) {
    throng_frame *frame = NULL;
    throng_npc npc;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    const throng_status status = throng_frame_npc(frame, trace.id, &npc, error);
    if (status != THRONG_OK ||
        tg_kind_of_group(throng_sim_get_def(sim), npc.group)->variable_count == 0) {
        return status == THRONG_ERROR_STALE ? THRONG_OK : status;
    }
    (void)fprintf(trace.file, "  now health %s", tg_format_number(npc.health, 3).text);
    TG_TRY(tg_explain_variables(&(tg_sink){.file = trace.file}, sim, &npc, ", ", "", error));
    (void)fputc('\n', trace.file);
    return THRONG_OK;
}

static throng_status print_reports(tg_trace trace, throng_sim *sim, throng_timing timing,
                                   throng_error *error) {
    const throng_report *reports = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_reports(sim, timing, &reports, &count, error));
    bool touched = false;
    for (size_t i = 0; i < count; i++) {
        const throng_report *report = &reports[i];
        if (report->id == trace.id) {
            tg_explain_report(&(tg_sink){.file = trace.file}, throng_sim_get_def(sim), report);
            touched |= report->rule > 0;
        } else if (report->type == THRONG_REPORT_HIT && report->other == trace.id) {
            (void)fprintf(trace.file, "tick %u: is hit by NPC %u\n", report->tick, report->id);
            touched = true;
        }
    }
    return touched && throng_sim_variable_count(sim) ? print_outcome(trace, sim, error) : THRONG_OK;
}

throng_status tg_trace_step(tg_trace trace, throng_sim *sim, throng_error *error) {
    /* Variables must be read in the very tick of the report. */
    const throng_timing timing = throng_sim_variable_count(sim) ? THRONG_NOW : THRONG_DELAYED;
    return trace.file ? print_reports(trace, sim, timing, error) : THRONG_OK;
}

throng_status tg_trace_end(tg_trace trace, throng_sim *sim, throng_error *error) {
    if (!trace.file) {
        return THRONG_OK;
    }
    TG_TRY(print_reports(trace, sim, THRONG_NOW, error));
    tg_inspection inspection;
    const throng_status status = tg_debug_inspect(sim, trace.id, &inspection, error);
    if (status == THRONG_ERROR_STALE) {
        (void)fprintf(trace.file, "NPC %u is not present\n\n", trace.id);
        return THRONG_OK;
    }
    TG_TRY(status);
    TG_TRY(tg_explain_npc(&(tg_sink){.file = trace.file}, sim, &inspection, error));
    (void)fputc('\n', trace.file);
    return THRONG_OK;
}
