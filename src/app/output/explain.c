#include "app/output/explain.h"

#include "app/output/look.h"
#include "base/text.h"

enum {
    WAYPOINTS_SHOWN = 2
};

tg_point_text tg_explain_point(const throng_sim_def *def, throng_vec point) {
    tg_point_text out;
    if (def->world->depth > 0) {
        (void)snprintf(out.text, sizeof out.text, "(%.1f, %.1f, %.1f)", point.x, point.y, point.z);
    } else {
        (void)snprintf(out.text, sizeof out.text, "(%.1f, %.1f)", point.x, point.y);
    }
    return out;
}

static void explain_transition(FILE *file, const throng_kind_def *kind,
                               const throng_report *report) {
    const throng_state_def *from = &kind->states[report->from];
    (void)fprintf(file, "%s -> %s", from->name, kind->states[report->to].name);
    const uint32_t rule = report->rule - 1;
    const uint32_t own = rule - kind->transition_count;
    if (rule < kind->transition_count) {
        (void)fprintf(file, ", when %s (rule %u of %s)", kind->transitions[rule].when, rule + 1,
                      kind->name);
    } else if (own < from->transition_count) {
        (void)fprintf(file, ", when %s (rule %u of %s)", from->transitions[own].when, own + 1,
                      from->name);
    }
    (void)fputc('\n', file);
}

void tg_explain_report(FILE *file, const throng_sim_def *def, const throng_report *report) {
    (void)fprintf(file, "tick %u: ", report->tick);
    switch (report->type) {
    case THRONG_REPORT_STATE:
    case THRONG_REPORT_STAYED:
    case THRONG_REPORT_BECAME:
        explain_transition(file, tg_kind_of_group(def, report->group), report);
        break;
    case THRONG_REPORT_HIT:
        (void)fprintf(file, "hits NPC %u\n", report->other);
        break;
    case THRONG_REPORT_ARRIVED:
        (void)fputs("arrives\n", file);
        break;
    case THRONG_REPORT_DIED:
        (void)fputs("has no health left\n", file);
        break;
    case THRONG_REPORT_LEFT:
        (void)fputs("leaves\n", file);
        break;
    }
}

static void explain_route(FILE *file, const throng_sim_def *def, const tg_inspection *inspection) {
    const uint32_t count = inspection->route_count;
    (void)fprintf(file, "navigation: %s\n", inspection->navigation);
    if (count == 0) {
        return;
    }
    (void)fputs("route:", file);
    for (uint32_t i = 0; i + 1 < count && i < WAYPOINTS_SHOWN; i++) {
        (void)fprintf(file, " %s", tg_explain_point(def, inspection->route[i]).text);
    }
    (void)fprintf(file, "%s %s\n", count > WAYPOINTS_SHOWN + 1 ? " ..." : "",
                  tg_explain_point(def, inspection->route[count - 1]).text);
}

void tg_explain_npc(FILE *file, const throng_sim_def *def, const tg_inspection *inspection) {
    const throng_npc *npc = &inspection->npc;
    const throng_kind_def *kind = tg_kind_of_group(def, npc->group);
    (void)fprintf(file, "NPC %u: %s of %s\n", npc->id, kind->name, def->groups[npc->group].name);
    (void)fprintf(file, "state: %s, for %.1f s\n", kind->states[npc->state].name,
                  inspection->seconds_in_state);
    (void)fprintf(file, "at %s, health %s of %s\n", tg_explain_point(def, npc->position).text,
                  tg_format_number(npc->health, 3).text, tg_format_number(kind->health, 3).text);
    for (uint32_t i = 0; i < inspection->condition_count; i++) {
        (void)fprintf(file, "  %-3s %s\n", inspection->conditions[i].holds ? "yes" : "no",
                      inspection->conditions[i].text);
    }
    explain_route(file, def, inspection);
}
